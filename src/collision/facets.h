// Every collider as one kind of thing: triangles, swollen by a radius. A sphere is one whose corners coincide, and a
// capsule one with two that do. Queries and the bake see nothing else.
#ifndef THRONG_COLLISION_FACETS_H
#define THRONG_COLLISION_FACETS_H

#include "collision/colliders.h"

typedef struct facet {
    vec3 a, b, c; // from the search's origin, which keeps them precise far from the world's
    float radius;
    const collider *owner;
    uint8_t cost; // of walking on it; THRONG_TILE_SOLID for the walls of a tile grid
} facet;

typedef struct collider_search collider_search;

struct collider_search {
    vec3 origin;
    swept_box sweep; // from the origin. A negative share ends the search.
    uint32_t layers;
    int subset; // TAG_LOOSE leaves out what is baked
    bool include_triggers;
    // Called with at least every facet that the beam meets. A search that needs more begins with this struct.
    void (*visit)(collider_search *search, const facet *found);
    // If not null, it is asked first, and may refuse a whole collider.
    bool (*filter)(collider_search *search, const collider *found);
};

static inline void end_search(collider_search *search) { search->sweep.max_fraction = -1; }

void thg_search_colliders(const collider_set *set, collider_search *search);
// Looks at one collider, whatever its layer.
void thg_search_collider(const collider *collider, collider_search *search);

// Whether any collider on these layers has its box in another.
bool thg_colliders_may_overlap(const collider_set *set, bounds box, uint32_t layers, int tag);

// Twice its area long, toward its front.
static inline vec3 facet_normal(const facet *facet)
{
    return vec3_cross(vec3_sub(facet->b, facet->a), vec3_sub(facet->c, facet->a));
}

// Whether a collider has an inside, and all its facets face out.
static inline bool collider_is_closed(const collider *collider)
{
    return collider->def.shape != THRONG_SHAPE_MESH && collider->def.shape != THRONG_SHAPE_HEIGHTFIELD;
}

// Hands a swollen facet to `visit` as flat ones that face out.
void thg_tessellate_facet(const facet *round, collider_search *search,
                          void (*visit)(collider_search *search, const facet *found));

#endif
