// A surface that was loaded without its colliders. Its floors and its walls, which have no top, then stand for them.
#ifndef THRONG_GAMEPLAY_QUERY_BARE_SURFACE_H
#define THRONG_GAMEPLAY_QUERY_BARE_SURFACE_H

#include "collision/facets.h"
#include "gameplay/gameplay.h"

// Null when the world has no such surface, and for an empty mask.
static inline const throng_surface *find_bare_surface(const playing *game, uint32_t mask)
{
    const crowd_step *step = game->step;
    bool is_bare = game->play->surface_is_bare || !step->level.colliders->count;
    return mask && step->navigator && is_bare ? thg_navigator_surface(step->navigator) : NULL;
}

bool thg_bare_surface_line_is_clear(const throng_surface *bare, vec3 from, vec3 to, float radius);

// Fills the distance, the point and the normal of the first wall on a ray or in the way of a sphere, or of the floor
// where its centre goes under. False for none.
bool thg_bare_surface_cast(const throng_surface *bare, vec3 from, vec3 to, float radius, throng_hit *hit);

// Visits the walls that may reach into a search's beam, which must be a box at rest.
void thg_bare_surface_visit_walls(const throng_surface *bare, collider_search *search);

// Takes a body toward a place, sliding along the walls of the floor below it.
world_pos thg_bare_surface_slide(const throng_surface *bare, float radius, world_pos from, world_pos to);

// The height of the floor under a place, however far below; -INFINITY for none.
float thg_bare_surface_ground_height(const throng_surface *bare, world_pos at);

#endif
