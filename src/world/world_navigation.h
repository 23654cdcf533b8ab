// What ties a world to its navigation: replacing and rebaking the surface, and updating the flow fields.
#ifndef THRONG_WORLD_WORLD_NAVIGATION_H
#define THRONG_WORLD_WORLD_NAVIGATION_H

#include "world/world.h"

static inline modifier_context world_modifier_context(throng_world *world)
{
    return (modifier_context){&world->heap, &world->colliders, world->navigator};
}

// Works on the flow fields, within their budget. Returns false, and sets the world's error, when out of memory.
bool thg_world_update_flow_fields(throng_world *world, const crowd_step *step);

// Replaces the world's surface, which has moved by `shift` metres. It takes ownership of `next`, even when it fails.
throng_status thg_world_replace_surface(throng_world *world, surface *next, vec2 shift);

// Bakes a region of the surface again, at once.
throng_status thg_world_rebake(throng_world *world, bounds region);

// Makes room in the rebake queue for one more region, so that thg_world_queue_rebake cannot fail.
throng_status thg_world_reserve_rebake(throng_world *world);

// Queues a region for a rebake, if auto_rebake is on and the world has a surface. `changed` is the collider whose new
// parts the region covers, or null.
void thg_world_queue_rebake(throng_world *world, bounds region, collider *changed);

// Bakes as much of the queue as the budget allows. Returns false, and sets the world's error, when a rebake fails.
bool thg_world_run_rebakes(throng_world *world);

// Reserves the events, or the archetype variants, that unloading every agent in a region would need.
throng_status thg_world_reserve_unload_events(throng_world *world, bounds region);

// Moves each agent in a region onto the nearest ground where it fits. Call it whenever the world's surface has been
// replaced or removed. After a rebake, agents whose ground has gone are unloaded instead, for which
// thg_world_reserve_unload_events must have made room.
void thg_world_snap_agents_to_surface(throng_world *world, bounds region, bool is_rebake);

// Builds the variants of the surface that the world's archetypes need. This comes before anything places or moves a
// body.
throng_status thg_world_prepare_surface(throng_world *world, throng_error *error);
// The same within a step, which goes on after a failure. Returns whether it succeeded.
bool thg_world_prepare_surface_in_step(throng_world *world);

#endif
