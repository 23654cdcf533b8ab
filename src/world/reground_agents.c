// Puts agents back on the ground after the surface has changed under them, or unloads those whose ground has gone.
#include "base/error.h"
#include "gameplay/spawning/unloading.h"
#include "world/commands/agents.h"
#include "world/gameplay_contexts.h"
#include "world/world_navigation.h"

// The farthest that an agent is moved to get out of a new wall, in metres.
#define MAX_SNAP_DISTANCE 100.0f

static bool stands_in(bounds region, const body *body)
{
    return bounds_contain_point_xz(region, world_pos_to_vec3(body_place(body)));
}

throng_status thg_world_reserve_unload_events(throng_world *world, bounds region)
{
    crowd *crowd = &world->crowd;
    bool has_archetype[THRONG_MAX_ARCHETYPES] = {false};
    int32_t agents = 0, archetype_count = 0;
    for (const body *body = crowd->agents.now.bodies; body < crowd->agents.now.bodies + crowd->agents.count; body++) {
        if (!stands_in(region, body)) continue;
        agents++;
        archetype_count += !has_archetype[body_archetype(body)];
        has_archetype[body_archetype(body)] = true;
    }
    if (world->settings.navigation.unloading == THRONG_UNLOAD_FREEZE)
        return thg_archetypes_reserve_variants(&crowd->archetypes, &world->heap, archetype_count, &world->error);
    if (thg_events_reserve(&world->events, &world->heap, &world->settings.events, EVENT_DESPAWNS, agents))
        return THRONG_OK;
    return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the events of %d agents", agents);
}

static void snap_or_unload_agent(const population_context *population, int32_t slot, bool is_rebake)
{
    crowd *crowd = population->crowd;
    body *body = &crowd->agents.now.bodies[slot];
    const body_shape *shape = undriven_shape(crowd, slot);
    world_pos at = body_place(body);
    int32_t drive = variant_of(&crowd->archetypes, body).drive;
    if ((body->status & STATUS_ALOFT) || (drive && drive != DRIVE_UNLOADED)) return;
    if ((is_rebake || drive) && thg_has_lost_ground(crowd, population->step, slot)) {
        if (is_rebake) thg_unload_agent(population, slot);
        return;
    }
    thg_crowd_set_drive(crowd, slot, THRONG_DRIVE_NONE);
    if (!thg_find_standing_place(population->step, shape, &at, MAX_SNAP_DISTANCE)) return;
    body->y = at.y;
    if (at.x != body->x || at.z != body->z) thg_crowd_relocate(crowd, slot, at);
}

void thg_world_snap_agents_to_surface(throng_world *world, bounds region, bool is_rebake)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    const population_context population = world_population_context(world, &step);
    thg_world_wake_all_agents(world);
    // The loop runs backward, since the last agent takes the slot of one that is despawned.
    for (int32_t slot = world->crowd.agents.count - 1; slot >= 0; slot--)
        if (stands_in(region, &world->crowd.agents.now.bodies[slot]))
            snap_or_unload_agent(&population, slot, is_rebake);
}
