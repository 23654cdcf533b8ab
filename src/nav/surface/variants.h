// Variants of a surface, for bodies that the bake does not suit: those too tall for some of its ceilings, and those
// wider than it has measured clearances for.
//
// A variant is a whole `surface` with the same tiles, layer indices and cell ids as its *base*, so any query works on
// it. It lacks the floors that are too low, has walls where the ceiling comes down, and shares with the base every
// block that is the same. It is derived from the base's floors alone, and so is neither hashed nor saved.
#ifndef THRONG_NAV_SURFACE_VARIANTS_H
#define THRONG_NAV_SURFACE_VARIANTS_H

#include "nav/surface/surface.h"

// What a body with this radius and height, in metres, needs of a surface. Bodies that no ceiling tells apart have the
// same level.
surface_fit thg_surface_fit_for(const surface *base, float radius, float height);

// The base or the variant that has exactly this fit, or null.
surface *thg_surface_with_fit(surface *base, surface_fit fit);

// The surface that a body uses. Until the body has been prepared for, that is the nearest one that is in use.
const surface *thg_surface_for_body(const surface *base, float radius, float height);

// The same for a query that reads walls and floors, but no clearances.
static inline const surface *surface_for_height(const surface *base, float height)
{
    return base->next_variant ? thg_surface_for_body(base, 0, height) : base;
}

// Marks the variant for a body as in use, and first builds it if it is missing. `threads` may be null.
throng_status thg_surface_prepare_body(surface *base, float radius, float height, const scheduler *threads,
                                       throng_error *error);

// Marks every variant as not in use, so that which one a body gets does not depend on the bodies of the past.
static inline void surface_forget_bodies(surface *base)
{
    for (surface *variant = base->next_variant; variant; variant = variant->next_variant) variant->is_in_use = false;
}

#endif
