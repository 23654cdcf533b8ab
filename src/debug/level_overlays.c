// Draws the overlays of a world's level: its colliders here, and its navigation through nav/overlays.h.
#include "collision/facets.h"
#include "debug/overlays.h"
#include "nav/overlays.h"

#define COLLIDER_COLOUR 0x8a93a0c0u
#define TRIGGER_COLOUR 0xb09af5c0u

// Draws a tile grid's outline and its solid tiles, which are merged along their rows.
static void draw_tile_grid(const debug_draw *draw, const collider *collider)
{
    const throng_collider_def *grid = &collider->def;
    float side = grid->spacing;
    vec2 extent = {(float)grid->columns * side, (float)grid->rows * side};
    if (!thg_debug_draw_is_visible(draw, grid->position, vec3_add_planar(grid->position, extent))) return;
    thg_debug_draw_rectangle(draw, grid->position, extent, COLLIDER_COLOUR);
    for (int32_t row = 0; row < grid->rows; row++) {
        const uint8_t *tiles = collider_tiles(collider) + (size_t)row * (size_t)grid->columns;
        for (int32_t first = 0, end; first < grid->columns; first = end + 1) {
            for (end = first; end < grid->columns && tiles[end] == THRONG_TILE_SOLID;) end++;
            if (end == first) continue;
            throng_vec3 low = vec3_add_planar(grid->position, (vec2){(float)first * side, (float)row * side});
            vec2 size = {(float)(end - first) * side, side};
            if (thg_debug_draw_is_visible(draw, low, vec3_add_planar(low, size)))
                thg_debug_draw_filled_rectangle(draw, low, size, COLLIDER_COLOUR);
        }
    }
}

typedef struct wireframe {
    collider_search search;
    const debug_draw *draw;
} wireframe;

static void draw_facet(collider_search *search, const facet *found)
{
    if (found->radius > 0) {
        thg_tessellate_facet(found, search, draw_facet);
        return;
    }
    const vec3 corners[] = {found->a, found->b, found->c};
    for (int i = 0; i < 3; i++)
        thg_debug_draw_line(((wireframe *)search)->draw, corners[i], corners[(i + 1) % 3],
                            found->owner->def.trigger ? TRIGGER_COLOUR : COLLIDER_COLOUR);
}

// The search's filter. A tile grid that is not rotated is drawn as rectangles, and its facets are skipped.
static bool needs_wireframe(collider_search *search, const collider *found)
{
    if (found->def.shape != THRONG_SHAPE_TILE_GRID || found->transform.x.x != 1 || found->transform.z.z != 1)
        return true;
    draw_tile_grid(((wireframe *)search)->draw, found);
    return false;
}

void thg_draw_level_overlays(const debug_draw *draw, const throng_world *world, const flow_field *field)
{
    swept_box view = {.start = draw->view_centre,
                      .half_extents = {draw->view_reach, 4 * THRONG_MAX_COORDINATE, draw->view_reach},
                      .max_fraction = 1};
    wireframe wires = {
        {.sweep = view, .layers = UINT32_MAX, .include_triggers = true, .visit = draw_facet, .filter = needs_wireframe},
        draw};
    if (draw->colliders) thg_search_colliders(&world->colliders, &wires.search);
    thg_draw_modifier_overlays(draw, &world->modifiers);
    if (world->navigator) thg_draw_surface_overlays(draw, thg_navigator_surface(world->navigator), field);
}
