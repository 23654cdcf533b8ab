// Stamps: what flow modifiers do to the routes. A stamped sheet is a copy of the baked one, with less clearance or more
// cost, so stamps come off without trace.
#ifndef THRONG_NAV_STAMPS_H
#define THRONG_NAV_STAMPS_H

#include "nav/bake.h"
#include "throng/modifier.h"

// A rectangle, swollen by a radius. It has no padding, and is hashed as bytes.
typedef struct stamp {
    vec3 centre;
    vec2 forward; // its own Z
    vec3 half;
    float radius;
    throng_modifier_route route; // THRONG_ROUTE_FREE stamps nothing
    float cost;
    uint32_t spared; // the layers that do not heed it. With any, it is pressed by each field, and not on the surface.
} stamp;

typedef struct stamp_span {
    const stamp *items;
    int32_t count;
} stamp_span;

static inline bool stamp_is_partial(const stamp *stamp) { return stamp->spared && stamp->route != THRONG_ROUTE_FREE; }

// Metres from its outline to a point that is `offset` from its centre; 0 inside it.
static inline float stamp_distance(const stamp *stamp, vec2 offset)
{
    vec2 outside = {max_float(fabsf(vec2_cross(offset, stamp->forward)) - stamp->half.x, 0),
                    max_float(fabsf(vec2_dot(offset, stamp->forward)) - stamp->half.z, 0)};
    return max_float(vec2_length(outside) - stamp->radius, 0);
}

bounds stamp_bounds(const stamp *stamp);
bool stamp_is_sound(const stamp *shape);

// Copies the sheets that a stamp reaches, which changes no route. It must succeed before the stamp joins the others.
bool stamps_prepare(surface *surface, const stamp *stamp);

// Brings the sheets that one stamp reaches, or once reached, into line with all that there are now.
void stamps_apply(surface *surface, const stamp *changed, const stamp *all, int32_t count);

// The arrays of a sheet as a layer finds them, under some partial stamps: the sheet's own, or a copy's in `scratch`.
const sheet *stamps_press_for(const surface *surface, int32_t index, stamp_span partial, int32_t layer, sheet *scratch);

// Whether any of those that a layer heeds comes within `radius` metres of a line.
bool stamps_meet_line(stamp_span partial, int32_t layer, place from, place to, float radius);

// Takes every stamp off.
void stamps_clear(surface *surface);

#endif
