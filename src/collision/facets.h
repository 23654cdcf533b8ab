// Searches over colliders. A search sees every collider as facets: triangles that are inflated by a radius. A sphere is
// a facet whose three corners coincide, and a capsule is one with two that do. Queries and the bake use nothing else.
#ifndef THRONG_COLLISION_FACETS_H
#define THRONG_COLLISION_FACETS_H

#include "collision/solids.h"

typedef struct facet {
    vec3 a, b, c; // relative to the search's origin, which keeps them precise far from the world's origin
    float radius;
    const collider *owner;
    uint8_t cost; // of walking on it; THRONG_TILE_SOLID for the walls of a tile grid
} facet;

typedef struct collider_search collider_search;

// A search that needs state of its own puts this struct first in a larger one, and casts it back in its callbacks.
struct collider_search {
    vec3 origin;
    swept_box sweep; // relative to the origin; a negative max_fraction ends the search
    uint32_t layers;
    int subset; // COLLIDERS_ALL or COLLIDERS_UNBAKED
    bool include_triggers;
    // Called with every facet that the sweep overlaps, and perhaps with others.
    void (*visit)(collider_search *search, const facet *found);
    // If not null, this is called first for each collider, and returns false to skip it.
    bool (*filter)(collider_search *search, const collider *found);
};

static inline void end_search(collider_search *search) { search->sweep.max_fraction = -1; }

// Visits the facets of a set's colliders that the search's layers, subset and filter let through.
void thg_search_colliders(const collider_set *set, collider_search *search);
// Visits the facets of one collider, whatever its layer, and without the filter.
void thg_search_collider(const collider *collider, collider_search *search);

// Whether the bounding box of any collider on these layers, triggers included, overlaps a box.
bool thg_colliders_may_overlap(const collider_set *set, bounds box, uint32_t layers, int subset);

// The normal of a facet's front. Its length is twice the triangle's area.
static inline vec3 facet_normal(const facet *facet)
{
    return vec3_cross(vec3_sub(facet->b, facet->a), vec3_sub(facet->c, facet->a));
}

// Whether a collider has an inside, and all its facets face out.
static inline bool collider_is_closed(const collider *collider)
{
    return collider->def.shape != THRONG_SHAPE_MESH && collider->def.shape != THRONG_SHAPE_HEIGHTFIELD;
}

// Whether a collider is a box or a solid that contains `origin` + `point`. The two are apart to keep precision far out.
static inline bool collider_contains(const collider *collider, vec3 origin, vec3 point)
{
    vec3 local =
        transform_inverse_rotate(&collider->transform, vec3_add(vec3_sub(origin, collider->transform.position), point));
    if (collider->solid.triangle_count) return thg_solid_contains(collider, local);
    vec3 offset = vec3_abs(local), half = collider->local_box.max;
    return collider->def.shape == THRONG_SHAPE_BOX && offset.x < half.x && offset.y < half.y && offset.z < half.z;
}

// Cuts a sphere or a capsule into flat facets that face out, and passes each to `visit`.
void thg_tessellate_facet(const facet *rounded, collider_search *search,
                          void (*visit)(collider_search *search, const facet *found));

#endif
