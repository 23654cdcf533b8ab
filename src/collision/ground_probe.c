// The probe that finds the ground under a body.
#include "level/cast.h"
#include "level/obstacles.h"

typedef struct probe {
    facet_search search;
    float radius, least_flat;
    float feet; // from the search's origin, as is the next
    float best;
} probe;

static void try_ground(facet_search *search, const facet *found)
{
    probe *self = (probe *)search;
    touch touch;
    if (!sweep_facet(found, search->beam.along, self->radius, 1, &touch)) return;
    float flatness = found->radius > 0 ? touch.normal.y : fabsf(vec3_unit(facet_normal(found)).y);
    if (flatness >= self->least_flat && touch.share > 0)
        self->best = max_float(self->best, touch.point.y);
    else if (self->radius == 0 && touch.share > 0)
        self->best = max_float(self->best, min_float(touch.point.y, self->feet));
}

static float cast_down(const walker *body, place at, float depth, float radius)
{
    vec3 origin = place_to_vec3(at);
    float lift = body->step + radius + 2e-3f;
    origin.y += lift;
    probe self = {{origin,
                   {.along = {0, -(body->step + depth + 4e-3f), 0}, .half = vec3_splat(radius), .share = 1},
                   body->layers,
                   TAG_ALL,
                   .visit = try_ground},
                  radius,
                  body->least_flat,
                  at.y - origin.y,
                  -INFINITY};
    search_colliders(body->colliders, &self.search);
    return origin.y + self.best;
}

float probe_ground(const walker *body, place at, float depth, float probe_radius)
{
    float ground = cast_down(body, at, depth, 0);
    if (ground >= at.y - body->step || probe_radius == 0) return ground;
    float bridged = cast_down(body, at, depth, probe_radius);
    return bridged <= at.y + body->step ? max_float(ground, bridged) : ground;
}
