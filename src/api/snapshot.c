// The public functions of throng/snapshot.h.
#include "throng/snapshot.h"

#include "base/error.h"
#include "debug/compare_worlds.h"
#include "world/world.h"

throng_status throng_worlds_compare(const throng_world *first, const throng_world *second,
                                    throng_difference *difference, throng_error *error)
{
    REQUIRE(error, first);
    REQUIRE(error, second);
    const throng_difference found = thg_compare_worlds(first, second);
    return thg_params_export(&found, sizeof found, END_OF_FIELD(throng_difference, values), difference, error);
}
