// The public calls that read a world's surface and fields.
#include "base/error.h"
#include "nav/bake/bake.h"
#include "nav/navigator.h"
#include "nav/query/argument_checks.h"
#include "world/world.h"

const throng_surface *throng_world_surface(const throng_world *world)
{
    return world && world->navigator ? thg_navigator_surface(world->navigator) : NULL;
}

throng_status throng_target_get_field(const throng_world *world, throng_target_id target, float radius,
                                      const throng_field **field, throng_error *error)
{
    REQUIRE(error, field);
    *field = NULL;
    REQUIRE(error, world);
    radius = length_from_game(world->units, radius);
    TRY(check_length("radius", radius, MAX_BODY_RADIUS, error));
    const struct target *found = thg_world_find_target(world, target, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    if (!world->navigator) return FAIL(error, THRONG_ERROR_STATE, "the world has no surface; call throng_world_bake");
    *field = thg_navigator_field(world->navigator, found->slot, thg_navigator_default_class(world->navigator, radius));
    if (*field) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STATE,
                "the target has no field; it needs a slot, agents, navigation enabled and a step");
}
