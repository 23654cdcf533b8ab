// Picks out of a world the parts that each gameplay feature works on. The results point into the world and to `step`,
// so they last for one step or one call.
#ifndef THRONG_WORLD_GAMEPLAY_CONTEXTS_H
#define THRONG_WORLD_GAMEPLAY_CONTEXTS_H

#include "world/step.h"
#include "world/world_navigation.h"

static inline step_allocator world_step_allocator(throng_world *world)
{
    return (step_allocator){&world->heap, &world->gameplay.out_of_memory};
}

static inline event_writer world_event_writer(throng_world *world)
{
    return (event_writer){&world->events, &world->settings.events, world->step_count + 1, world_step_allocator(world)};
}

static inline scenery world_scenery(const throng_world *world, const crowd_step *step)
{
    const gameplay *gameplay = &world->gameplay;
    return (scenery){step, &world->modifiers, &gameplay->props, &gameplay->prop_colliders, gameplay->surface_is_bare};
}

static inline spawn_scene world_spawn_scene(const throng_world *world, const crowd_step *step)
{
    return (spawn_scene){&world->crowd, world_scenery(world, step), &world->gameplay.links, &world->gameplay.views};
}

static inline entity_host world_entity_host(throng_world *world, const crowd_step *step)
{
    return (entity_host){&world->crowd, step, &world->modifiers, world_modifier_context(world)};
}

static inline prop_context world_prop_context(throng_world *world, const crowd_step *step)
{
    return (prop_context){&world->gameplay.props, &world->gameplay.prop_colliders, world_entity_host(world, step)};
}

static inline population_context world_population_context(throng_world *world, const crowd_step *step)
{
    return (population_context){
        .crowd = &world->crowd,
        .step = step,
        .status_effects = &world->gameplay.status_effects,
        .directors = &world->gameplay.directors,
        .events = world_event_writer(world),
        .allocator = world_step_allocator(world),
    };
}

static inline damage_context world_damage_context(throng_world *world, const crowd_step *step)
{
    return (damage_context){
        .crowd = &world->crowd,
        .settings = &world->settings,
        .status_effects = &world->gameplay.status_effects,
        .corpses = &world->gameplay.corpses,
        .directors = &world->gameplay.directors,
        .props = world_prop_context(world, step),
        .events = world_event_writer(world),
        .allocator = world_step_allocator(world),
    };
}

static inline weapon_context world_weapon_context(throng_world *world, const crowd_step *step)
{
    return (weapon_context){
        .damage = world_damage_context(world, step),
        .scenery = world_scenery(world, step),
        .projectiles = &world->gameplay.projectiles,
        .victims = &world->gameplay.victims,
        .hits = &world->gameplay.scratch_hits,
        .slots = &world->gameplay.scratch_slots,
    };
}

#endif
