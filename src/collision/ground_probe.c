// Finds the ground under a character, by casting a ray or a sphere down.
#include "collision/cast.h"
#include "collision/character.h"

typedef struct ground_probe {
    collider_search search;
    float radius, min_normal_y;
    float feet_y;   // relative to the search's origin
    float ground_y; // the highest so far, relative to the search's origin
} ground_probe;

// The search's visitor. Walkable ground counts at its own height. Steeper ground counts only for a ray, and no higher
// than the feet.
static void probe_facet(collider_search *search, const facet *found)
{
    ground_probe *self = (ground_probe *)search;
    sweep_hit hit;
    if (!thg_sweep_facet(found, search->sweep.delta, self->radius, 1, &hit)) return;
    float normal_y = found->radius > 0 ? hit.normal.y : fabsf(vec3_normalize(facet_normal(found)).y);
    if (normal_y >= self->min_normal_y && hit.fraction > 0)
        self->ground_y = max_float(self->ground_y, hit.point.y);
    else if (self->radius == 0 && hit.fraction > 0)
        self->ground_y = max_float(self->ground_y, min_float(hit.point.y, self->feet_y));
}

// The height of the ground that a sphere of this radius finds, or -INFINITY. A radius of 0 casts a ray.
static float cast_down(const character *body, world_pos at, float depth, float radius)
{
    vec3 origin = world_pos_to_vec3(at);
    float lift = body->step_height + radius + 2e-3f;
    origin.y += lift;
    ground_probe self = {
        {origin,
         {.delta = {0, -(body->step_height + depth + 4e-3f), 0}, .half_extents = vec3_splat(radius), .max_fraction = 1},
         body->layers,
         COLLIDERS_ALL,
         .visit = probe_facet},
        radius,
        body->min_normal_y,
        at.y - origin.y,
        -INFINITY};
    thg_search_colliders(body->colliders, &self.search);
    return origin.y + self.ground_y;
}

float thg_character_probe_ground(const character *body, world_pos at, float depth, float probe_radius)
{
    float ground = cast_down(body, at, depth, 0);
    if (ground >= at.y - body->step_height || probe_radius == 0) return ground;
    float bridged = cast_down(body, at, depth, probe_radius);
    return bridged <= at.y + body->step_height ? max_float(ground, bridged) : ground;
}
