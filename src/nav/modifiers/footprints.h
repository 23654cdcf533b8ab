// Stamps: what flow modifiers do to the routes. A stamped sheet is a copy of the baked one, with less clearance or more
// cost, so stamps come off without trace.
#ifndef THRONG_NAV_MODIFIERS_FOOTPRINTS_H
#define THRONG_NAV_MODIFIERS_FOOTPRINTS_H

#include "nav/bake/bake.h"
#include "throng/modifier.h"

// A rectangle, swollen by a radius. It has no padding, and is hashed as bytes.
typedef struct modifier_footprint {
    vec3 centre;
    vec2 forward; // its own Z
    vec3 half_extents;
    float radius;
    throng_modifier_route route; // THRONG_ROUTE_FREE stamps nothing
    float cost;
    uint32_t
        exempt_layers; // the layers that do not heed it. With any, it is pressed by each field, and not on the surface.
} modifier_footprint;

typedef struct footprint_span {
    const modifier_footprint *items;
    int32_t count;
} footprint_span;

static inline bool footprint_is_masked(const modifier_footprint *stamp)
{
    return stamp->exempt_layers && stamp->route != THRONG_ROUTE_FREE;
}

// Metres from its outline to a point that is `offset` from its centre; 0 inside it.
static inline float footprint_distance(const modifier_footprint *stamp, vec2 offset)
{
    vec2 outside = {max_float(fabsf(vec2_cross(offset, stamp->forward)) - stamp->half_extents.x, 0),
                    max_float(fabsf(vec2_dot(offset, stamp->forward)) - stamp->half_extents.z, 0)};
    return max_float(vec2_length(outside) - stamp->radius, 0);
}

bounds thg_footprint_bounds(const modifier_footprint *stamp);
bool thg_validate_footprint(const modifier_footprint *shape);

// Copies the sheets that a stamp reaches, which changes no route. It must succeed before the stamp joins the others.
bool thg_footprints_reserve(surface *surface, const modifier_footprint *stamp);

// Brings the sheets that one stamp reaches, or once reached, into line with all that there are now.
void thg_footprints_apply(surface *surface, const modifier_footprint *changed, const modifier_footprint *all,
                          int32_t count);

// The arrays of a sheet as a layer finds them, under some partial stamps: the sheet's own, or a copy's in `scratch`.
const tile_layer *thg_layer_with_masked_footprints(const surface *surface, int32_t index, footprint_span partial,
                                                   int32_t layer, tile_layer *scratch);

// Whether any of those that a layer heeds comes within `radius` metres of a line.
bool thg_footprints_intersect_line(footprint_span partial, int32_t layer, world_pos from, world_pos to, float radius);

// Takes every stamp off.
void thg_footprints_clear(surface *surface);

#endif
