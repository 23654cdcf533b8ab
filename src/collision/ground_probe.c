// The probe that finds the ground under a body.
#include "collision/cast.h"
#include "collision/character.h"

typedef struct probe {
    collider_search search;
    float radius, least_flat;
    float feet; // from the search's origin, as is the next
    float best;
} probe;

static void try_ground(collider_search *search, const facet *found)
{
    probe *self = (probe *)search;
    sweep_hit touch;
    if (!thg_sweep_facet(found, search->sweep.delta, self->radius, 1, &touch)) return;
    float flatness = found->radius > 0 ? touch.normal.y : fabsf(vec3_normalize(facet_normal(found)).y);
    if (flatness >= self->least_flat && touch.fraction > 0)
        self->best = max_float(self->best, touch.point.y);
    else if (self->radius == 0 && touch.fraction > 0)
        self->best = max_float(self->best, min_float(touch.point.y, self->feet));
}

static float cast_down(const character *body, world_pos at, float depth, float radius)
{
    vec3 origin = world_pos_to_vec3(at);
    float lift = body->step_height + radius + 2e-3f;
    origin.y += lift;
    probe self = {
        {origin,
         {.delta = {0, -(body->step_height + depth + 4e-3f), 0}, .half_extents = vec3_splat(radius), .max_fraction = 1},
         body->layers,
         COLLIDERS_ALL,
         .visit = try_ground},
        radius,
        body->min_normal_y,
        at.y - origin.y,
        -INFINITY};
    thg_search_colliders(body->colliders, &self.search);
    return origin.y + self.best;
}

float thg_character_probe_ground(const character *body, world_pos at, float depth, float probe_radius)
{
    float ground = cast_down(body, at, depth, 0);
    if (ground >= at.y - body->step_height || probe_radius == 0) return ground;
    float bridged = cast_down(body, at, depth, probe_radius);
    return bridged <= at.y + body->step_height ? max_float(ground, bridged) : ground;
}
