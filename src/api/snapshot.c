// The public functions of throng/snapshot.h.
#include "throng/snapshot.h"

#include "base/error.h"
#include "debug/compare_worlds.h"
#include "persist/save.h"
#include "persist/snapshot.h"
#include "world/world.h"

throng_status throng_world_snapshot(throng_world *world, throng_snapshot **snapshot)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    REQUIRE(&world->error, snapshot);
    return thg_world_snapshot(world, snapshot);
}

throng_status throng_world_restore(throng_world *world, const throng_snapshot *snapshot)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    REQUIRE(&world->error, snapshot);
    return thg_world_restore(world, snapshot);
}

void throng_snapshot_destroy(throng_snapshot *snapshot)
{
    if (snapshot) thg_snapshot_destroy(snapshot);
}

throng_status throng_world_save(const throng_world *world, void *bytes, size_t capacity, size_t *size,
                                throng_error *error)
{
    REQUIRE(error, world);
    REQUIRE(error, size);
    *size = thg_world_save(world, NULL, 0);
    if (bytes && capacity < *size)
        return FAIL(error, THRONG_ERROR_LIMIT, "capacity is %zu; the world takes %zu bytes", capacity, *size);
    if (bytes) thg_world_save(world, bytes, *size);
    return THRONG_OK;
}

throng_status throng_world_load(throng_world *world, const void *bytes, size_t size)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    REQUIRE(&world->error, bytes);
    return thg_world_load(world, bytes, size);
}

throng_status throng_worlds_compare(const throng_world *first, const throng_world *second,
                                    throng_difference *difference, throng_error *error)
{
    REQUIRE(error, first);
    REQUIRE(error, second);
    const throng_difference found = thg_compare_worlds(first, second);
    return thg_params_export(&found, sizeof found, END_OF_FIELD(throng_difference, values), difference, error);
}
