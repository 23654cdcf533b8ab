// The public calls that read a world's surface and fields, and the weighing of its crowd.
#include "base/error.h"
#include "nav/arguments.h"
#include "nav/bake.h"
#include "nav/navigator.h"
#include "world/world.h"

// A body at its full speed counts for this share of its area, since a crowd that flows is no hindrance.
#define FLOWING_SHARE 0.35f
// A crowd gathers within this many times the least radius that would hold it.
#define GATHERING_REACH 1.5f

uint32_t throng_world_effective_obstacle_mask(const throng_world *world)
{
    if (!world || !world->settings.obstacle_blocking.enabled) return 0;
    bool holds = world->navigator && world->settings.navigation.enforce_cell_boundaries;
    return world->settings.obstacle_blocking.mask &
           ~(holds ? baked_layers(&navigator_surface(world->navigator)->frame) : 0);
}

// Those who gather at a destination are in nobody's way to it, and routes round them would only grow them arms.
static bool is_gathering(const crowd *crowd, const body *body)
{
    const goal *goal = goal_of(&crowd->targets, body);
    if (!goal || !goal->destination) return false;
    return (body->status & STATUS_SETTLED) ||
           vec2_length(place_offset(goal_point(&crowd->targets, goal, body_place(body)), body_place(body))) <
               goal->radius + GATHERING_REACH * sqrtf(goal->crowd_area);
}

bool world_weigh_crowd(throng_world *world, const crowd_step *step)
{
    const throng_navigation_settings *settings = &world->settings.navigation;
    congestion *measured = &world->navigator->rules.congestion;
    const surface *ground = navigator_surface(world->navigator);
    float extra_cost = measured->extra_cost;
    bool configured = congestion_configure(measured, &world->heap, ground, settings);
    if (measured->extra_cost != extra_cost) navigator_note_congestion(world->navigator);
    uint64_t interval = (uint64_t)max_float(settings->congestion_interval / world->settings.timestep + 0.5f, 1);
    if (!measured->levels || step->number % interval) return configured;
    const crowd *crowd = &world->crowd;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        const throng_archetype_def *def = &crowd->archetypes.items[body_archetype(body)].def;
        float flow = min_float(vec2_length(body->velocity) / max_float(def->movement.max_speed.max, 1e-3f), 1);
        if (!def->flying && !is_gathering(crowd, body))
            congestion_add(measured, ground, body_place(body),
                           PI * def->radius * def->radius * (1 - (1 - FLOWING_SHARE) * flow));
    }
    if (congestion_end(measured, ground) && settings->congestion_reroute) navigator_note_congestion(world->navigator);
    return true;
}

const throng_surface *throng_world_surface(const throng_world *world)
{
    return world && world->navigator ? navigator_surface(world->navigator) : NULL;
}

throng_status throng_target_get_field(const throng_world *world, throng_target_id target, float radius,
                                      const throng_field **field, throng_error *error)
{
    REQUIRE(error, field);
    *field = NULL;
    REQUIRE(error, world);
    radius = length_in(world->units, radius);
    TRY(check_length("radius", radius, MAX_BODY_RADIUS, error));
    const struct target *found = world_find_target(world, target, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    if (!world->navigator) return FAIL(error, THRONG_ERROR_STATE, "the world has no surface; call throng_world_bake");
    *field = navigator_flow(world->navigator, found->slot, lowest_traveller(world->navigator, radius));
    if (*field) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STATE,
                "the target has no field; it needs a slot, agents, navigation enabled and a step");
}
