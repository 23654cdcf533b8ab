// Footprints: the shapes by which flow modifiers change routes. Applying a footprint replaces each layer that it
// overlaps with a copy that has less clearance or more cost. The baked layer is kept, so a footprint comes off without
// trace. Each tile lists the footprints that reach it, so a change costs the same however many there are elsewhere.
//
// A *masked* footprint is one that some agent layers ignore. It is not applied to the surface: each field that heeds it
// applies it to a scratch copy of a layer while it builds.
#ifndef THRONG_NAV_MODIFIERS_FOOTPRINTS_H
#define THRONG_NAV_MODIFIERS_FOOTPRINTS_H

#include "nav/bake/bake.h"
#include "throng/modifier.h"

// A rectangle, rounded by a radius, in metres. The struct has no padding, since it is hashed as bytes.
typedef struct modifier_footprint {
    vec3 centre;
    vec2 forward; // the direction of its local Z
    vec3 half_extents;
    float radius;
    throng_modifier_route route; // THRONG_ROUTE_FREE changes nothing
    float cost;
    uint32_t exempt_layers; // a mask of the agent layers that ignore it
} modifier_footprint;

typedef struct footprint_span {
    const modifier_footprint *items;
    int32_t count;
} footprint_span;

static inline bool footprint_is_masked(const modifier_footprint *footprint)
{
    return footprint->exempt_layers && footprint->route != THRONG_ROUTE_FREE;
}

static inline bool footprints_are_equal(const modifier_footprint *a, const modifier_footprint *b)
{
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

// The distance from a footprint's outline to a point that is `offset` from its centre; 0 inside it.
static inline float footprint_distance(const modifier_footprint *footprint, vec2 offset)
{
    vec2 outside = {max_float(fabsf(vec2_cross(offset, footprint->forward)) - footprint->half_extents.x, 0),
                    max_float(fabsf(vec2_dot(offset, footprint->forward)) - footprint->half_extents.z, 0)};
    return max_float(vec2_length(outside) - footprint->radius, 0);
}

bounds thg_footprint_bounds(const modifier_footprint *footprint);
bool thg_validate_footprint(const modifier_footprint *shape);

// A change of a base's footprints, and so of its variants', has three steps. Only the first can fail.
//
// 1. Reserve makes room for one more footprint, and changes no route. Returns false when out of memory.
// 2. Add puts in a footprint that has been reserved, and remove takes out one that is equal to an added one.
// 3. Settle, for each footprint of the first two steps, recomputes the layers that a removal has left out of date, and
//    frees what is no longer needed.
bool thg_footprints_reserve(surface *surface, const modifier_footprint *footprint);
void thg_footprints_add(surface *surface, const modifier_footprint *footprint);
void thg_footprints_remove(surface *surface, const modifier_footprint *footprint);
void thg_footprints_settle(surface *surface, const modifier_footprint *footprint);

// Applies the footprints to those layers of a range, in one base or variant, that have just been built. Returns false
// when out of memory.
bool thg_footprints_stamp(surface *surface, tile_range range);

// Moves all footprints from a surface to a clone that has none.
void thg_footprints_move(surface *from, surface *to);

// The arrays of layer `index` under the masked footprints that an agent layer heeds. Returns the layer itself if none
// overlaps it, or else a copy in `scratch`.
const tile_layer *thg_layer_with_masked_footprints(const surface *surface, int32_t index, footprint_span masked,
                                                   int32_t agent_layer, tile_layer *scratch);

// Whether any masked footprint that an agent layer heeds is in the way of a body of `radius` metres on a line.
bool thg_footprints_intersect_line(footprint_span masked, int32_t agent_layer, world_pos from, world_pos to,
                                   float radius);

// Removes every footprint, and restores every layer to its baked state.
void thg_footprints_clear(surface *surface);

#endif
