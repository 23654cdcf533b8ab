// Chooses the variant of a surface that a body uses. bake/build_variant.c builds them.
#include "nav/surface/variants.h"

surface_fit thg_surface_fit_for(const surface *base, float radius, float height)
{
    surface_fit fit = base->fit;
    if (height > base->frame.headroom)
        fit.headroom_level = level_set_highest_below(&base->index.ceilings, level_of_body(height)) + 1;
    // The range doubles, so that a few variants serve any number of sizes.
    while (fit.tile_rings < MAX_TILE_RINGS &&
           fit.tile_rings < tile_rings_for(radius * base->cells_per_metre + RADIUS_MARGIN))
        fit.tile_rings = min_int(2 * fit.tile_rings, MAX_TILE_RINGS);
    return fit;
}

surface *thg_surface_with_fit(surface *base, surface_fit fit)
{
    surface *each = base;
    while (each && (each->fit.headroom_level != fit.headroom_level || each->fit.tile_rings != fit.tile_rings))
        each = each->next_variant;
    return each;
}

// Orders fits by their headroom, and then by their range.
static int32_t fit_rank(surface_fit fit) { return fit.headroom_level * (MAX_TILE_RINGS + 1) + fit.tile_rings; }

const surface *thg_surface_for_body(const surface *base, float radius, float height)
{
    if (!base->next_variant) return base;
    surface_fit wanted = thg_surface_fit_for(base, radius, height);
    const surface *best = base;
    for (const surface *variant = base->next_variant; variant; variant = variant->next_variant) {
        if (!variant->is_in_use || variant->fit.headroom_level > wanted.headroom_level) continue;
        if (fit_rank(variant->fit) == fit_rank(wanted)) return variant;
        if (variant->fit.headroom_level > best->fit.headroom_level ||
            (variant->fit.headroom_level == best->fit.headroom_level && best != base &&
             fit_rank(variant->fit) > fit_rank(best->fit)))
            best = variant;
    }
    return best;
}
