// The public calls on a world's surface and fields.
#include "base/error.h"
#include "nav/arguments.h"
#include "nav/bake.h"
#include "nav/navigator.h"
#include "nav/tables.h"
#include "world/command.h"
#include "world/world.h"

// A body at its full speed counts for this share of its area, since a crowd that flows is no hindrance.
#define FLOWING_SHARE 0.35f
// A crowd gathers within this many times the least radius that would hold it.
#define GATHERING_REACH 1.5f
#define EVERYWHERE bounds_round(vec3_splat(0), vec3_splat(2 * THRONG_MAX_COORDINATE))

// 0 with no archetypes.
static float smallest_radius(const archetypes *archetypes)
{
    float radius = 0;
    for (int32_t i = 0; i < archetypes->count; i++)
        if (!i || archetypes->items[i].def.radius < radius) radius = archetypes->items[i].def.radius;
    return radius;
}

// Takes the surface over, whether or not it succeeds. With a region, only that has been baked again.
static throng_status adopt_surface(throng_world *world, surface *baked, const bounds *region)
{
    throng_status status = THRONG_OK;
    if (!modifiers_restamp(&(modifier_set){0}, &world->modifiers, baked))
        status = FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the cells of the flow modifiers");
    else if (!world->navigator)
        status = navigator_create(&world->heap, baked, &world->navigator, &world->error);
    else if (!navigator_replace_surface(world->navigator, baked))
        status = FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the flow fields of the new surface");
    if (status != THRONG_OK) {
        surface_destroy(baked);
        return status;
    }
    world->colliders.bakes = baked->frame.version;
    colliders_mark_baked(&world->colliders, baked_layers(&baked->frame), region);
    world_settle_agents(world, region ? *region : EVERYWHERE);
    return THRONG_OK;
}

static bake_request request_for(throng_world *world, const throng_bake_def *def)
{
    return (bake_request){&world->colliders, def, smallest_radius(&world->crowd.archetypes), &world->heap,
                          .scheduler = &world->scheduler};
}

static throng_status apply_bake(throng_world *world, const command *command)
{
    if (!world->colliders.count) {
        if (world->navigator) stamps_clear(world->navigator->surface);
        navigator_destroy(world->navigator);
        world->navigator = NULL;
        world_settle_agents(world, EVERYWHERE);
        return THRONG_OK;
    }
    bake_request request = request_for(world, command->arguments);
    surface *baked;
    TRY(bake_surface(&request, &baked, &world->error));
    return adopt_surface(world, baked, NULL);
}

const command_kind bake_command = {OP_BAKE, &bake_def_table, apply_bake};

throng_status throng_world_bake(throng_world *world, const throng_bake_def *def)
{
    return command_run(world, &(command){.kind = &bake_command, .arguments = def});
}

#define OWNER bounds
static const throng_param region_rows[] = {POSITION_ROW(min, "The least corner."), POSITION_ROW(max, "The greatest.")};
static const throng_param_table region_table = GROUP_TABLE("region", region_rows, NULL);
#undef OWNER

static throng_status apply_rebake(throng_world *world, const command *command)
{
    bounds region = *(const bounds *)command->arguments;
    if (region.min.x > region.max.x || region.min.z > region.max.z)
        return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "max must not lie before min in X or in Z");
    if (!world->navigator)
        return FAIL(&world->error, THRONG_ERROR_STATE, "the world has no surface; call throng_world_bake");
    region.min.y = -2 * THRONG_MAX_COORDINATE;
    region.max.y = 2 * THRONG_MAX_COORDINATE;
    bake_request request = request_for(world, NULL);
    surface *baked;
    TRY(rebake_surface(&request, navigator_surface(world->navigator), region, &baked, &world->error));
    return adopt_surface(world, baked, &region);
}

const command_kind rebake_command = {OP_REBAKE, &region_table, apply_rebake};

throng_status throng_world_rebake(throng_world *world, throng_vec3 min, throng_vec3 max)
{
    return command_run(world, &(command){.kind = &rebake_command, .arguments = &(bounds){min, max}});
}

static throng_status apply_load_surface(throng_world *world, const command *command)
{
    bake_request request = request_for(world, NULL);
    surface *loaded;
    TRY(load_surface(&request, command->arrays[0].elements.data, (size_t)command->arrays[0].count, &loaded,
                     &world->error));
    return adopt_surface(world, loaded, NULL);
}

const command_kind load_surface_command = {OP_LOAD_SURFACE, NULL, apply_load_surface};

throng_status throng_world_load_surface(throng_world *world, const void *bytes, size_t size)
{
    if (world && size > INT32_MAX)
        return FAIL(&world->error, THRONG_ERROR_LIMIT, "size is %zu; a saved surface has at most 2 GiB", size);
    return command_run(world,
                       &(command){.kind = &load_surface_command, .arrays = {{"bytes", {bytes, 1}, 1, (int32_t)size}}});
}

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
    int32_t slot = status_goal(body->status);
    const goal *goal = slot < 0 ? NULL : &crowd->targets.goals[slot];
    if (!goal || !goal->destination) return false;
    return (body->status & STATUS_SETTLED) || vec2_length(place_offset(goal->at, body_place(body))) <
                                                  goal->radius + GATHERING_REACH * sqrtf(goal->crowd_area);
}

bool world_weigh_crowd(throng_world *world, const crowd_step *step)
{
    const throng_navigation_settings *settings = &world->settings.navigation;
    congestion *measured = &world->navigator->congestion;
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
    TRY(check_length("radius", radius, MAX_BODY_RADIUS, error));
    const struct target *found = world_find_target(world, target, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    if (!world->navigator) return FAIL(error, THRONG_ERROR_STATE, "the world has no surface; call throng_world_bake");
    *field = navigator_flow(world->navigator, found->slot, radius);
    if (*field) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STATE,
                "the target has no field; it needs a slot, agents, navigation enabled and a step");
}
