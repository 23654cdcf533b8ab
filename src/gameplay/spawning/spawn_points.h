// The test of whether an agent can be placed at a point, which directors and the recycler share.
#ifndef THRONG_GAMEPLAY_SPAWNING_SPAWN_POINTS_H
#define THRONG_GAMEPLAY_SPAWNING_SPAWN_POINTS_H

#include "gameplay/query/scenery.h"
#include "gameplay/spawning/views.h"

// A read-only view of what decides whether a point is fit to spawn on.
typedef struct spawn_scene {
    const crowd *crowd;
    scenery scenery;
    const slot_map *links;
    const view_list *views;
} spawn_scene;

typedef enum spawn_point_status {
    SPAWN_POINT_FREE,
    SPAWN_POINT_ON_SCREEN,
    SPAWN_POINT_UNWALKABLE,
    SPAWN_POINT_UNREACHABLE,
    SPAWN_POINT_OCCUPIED
} spawn_point_status;

// Moves a point to the height of its ground, and tests it for an agent of an archetype. The point must have a route to
// the goal in `goal_slot`, or with -1 to any goal that the archetype could choose.
spawn_point_status thg_check_spawn_point(const spawn_scene *scene, const view_frustums *hidden_from, int32_t archetype,
                                         int32_t goal_slot, world_pos *point);

// Whether the agents of an archetype use flow fields.
static inline bool follows_routes(const throng_archetype_def *def)
{
    return !def->immovable && !def->passive && !def->behaviour.ignore_routes;
}

// Whether an archetype is kept from spawn points that have no route. Flyers and climbers can get over a wall.
static inline bool needs_route(const throng_archetype_def *def) { return !def->flying && !def->climbing.enabled; }

#endif
