// The overlays of the colliders, the surface and a field.
#include "collision/facets.h"
#include "debug/overlays.h"

#define COLLIDER_COLOUR 0x8a93a0c0u
#define TRIGGER_COLOUR 0xb09af5c0u
#define WALL_COLOUR 0xf2f2f2ffu
#define UNREACHABLE_COLOUR 0xf0322d70u
// Cells of distance in one band of colour.
#define BAND_CELLS 2.0f

static const uint32_t island_colours[] = {0x3fa66b50, 0xe0a03070, 0xc060d070, 0x40a0e070, 0xe0606070, 0xb0c04070};
static const uint32_t band_colours[] = {0xfde72570, 0xa0da3970, 0x4ac16d70, 0x1fa18770,
                                        0x277f8e70, 0x365c8d70, 0x46327e70, 0x44015470};

// Solid tiles, merged along their rows.
static void draw_tile_grid(const debug_draw *pen, const collider *collider)
{
    const throng_collider_def *grid = &collider->def;
    float side = grid->spacing;
    vec2 extent = {(float)grid->columns * side, (float)grid->rows * side};
    if (!thg_debug_draw_is_visible(pen, grid->position, vec3_add_planar(grid->position, extent))) return;
    thg_debug_draw_rectangle(pen, grid->position, extent, COLLIDER_COLOUR);
    for (int32_t row = 0; row < grid->rows; row++) {
        const uint8_t *tiles = collider_tiles(collider) + (size_t)row * (size_t)grid->columns;
        for (int32_t first = 0, end; first < grid->columns; first = end + 1) {
            for (end = first; end < grid->columns && tiles[end] == THRONG_TILE_SOLID;) end++;
            if (end == first) continue;
            throng_vec3 low = vec3_add_planar(grid->position, (vec2){(float)first * side, (float)row * side});
            vec2 size = {(float)(end - first) * side, side};
            if (thg_debug_draw_is_visible(pen, low, vec3_add_planar(low, size)))
                thg_debug_draw_filled_rectangle(pen, low, size, COLLIDER_COLOUR);
        }
    }
}

typedef struct wireframe {
    collider_search search;
    const debug_draw *pen;
} wireframe;

static void draw_facet(collider_search *search, const facet *found)
{
    if (found->radius > 0) {
        thg_tessellate_facet(found, search, draw_facet);
        return;
    }
    const vec3 corners[] = {found->a, found->b, found->c};
    for (int i = 0; i < 3; i++)
        thg_debug_draw_line(((wireframe *)search)->pen, corners[i], corners[(i + 1) % 3],
                            found->owner->def.trigger ? TRIGGER_COLOUR : COLLIDER_COLOUR);
}

static bool needs_wireframe(collider_search *search, const collider *found)
{
    if (found->def.shape != THRONG_SHAPE_TILE_GRID || found->transform.x.x != 1 || found->transform.z.z != 1)
        return true;
    draw_tile_grid(((wireframe *)search)->pen, found);
    return false;
}

static void draw_modifier(const debug_draw *pen, const modifier *item)
{
    static const uint32_t colours[] = {
        [THRONG_ROUTE_BLOCKED] = CLOSED_COLOUR, [THRONG_ROUTE_COSTLY] = 0xf2a541ff, [THRONG_ROUTE_FREE] = OPEN_COLOUR};
    const modifier_footprint *now = &item->footprint;
    bounds box = thg_footprint_bounds(now);
    if (!thg_debug_draw_is_visible(pen, box.min, box.max)) return;
    if (now->radius > 0) thg_debug_draw_ring(pen, now->centre, now->radius, 1, colours[now->route]);
    vec2 ahead = vec2_scale(now->forward, now->half_extents.z),
         aside = vec2_scale((vec2){now->forward.z, -now->forward.x}, now->half_extents.x);
    const vec2 corners[] = {vec2_add(ahead, aside), vec2_sub(ahead, aside), vec2_scale(vec2_add(ahead, aside), -1),
                            vec2_sub(aside, ahead)};
    for (int i = 0; now->radius == 0 && i < 4; i++)
        thg_debug_draw_line(pen, vec3_add_planar(now->centre, corners[i]),
                            vec3_add_planar(now->centre, corners[(i + 1) % 4]), colours[now->route]);
}

static void draw_cell(const debug_draw *pen, const throng_cell *cell, float side, const flow_field *flow)
{
    throng_vec3 low = vec3_add_planar(cell->centre, (vec2){-side / 2, -side / 2});
    vec2 size = {side, side};
    if (!thg_debug_draw_is_visible(pen, low, vec3_add_planar(low, size))) return;
    // The largest island has a colour to itself.
    int island = cell->island ? 1 + (cell->island - 1) % (COUNT_OF(island_colours) - 1) : 0;
    if (pen->surface) thg_debug_draw_filled_rectangle(pen, low, size, island_colours[island]);

    if (!flow) return;
    throng_flow_sample sample = thg_describe_flow(flow, cell->centre);
    bool routed = sample.status == THRONG_FLOW_STATUS_FLOW || sample.status == THRONG_FLOW_STATUS_GOAL;
    uint64_t band = (uint64_t)(sample.distance / (BAND_CELLS * side)) % COUNT_OF(band_colours);
    if (pen->field_distances && (routed || sample.status == THRONG_FLOW_STATUS_UNREACHABLE))
        thg_debug_draw_filled_rectangle(pen, low, size, routed ? band_colours[band] : UNREACHABLE_COLOUR);
    vec2 arrow = vec2_scale(sample.direction, 0.7f * side);
    if (pen->field_directions)
        thg_debug_draw_arrow(pen, vec3_add_planar(cell->centre, vec2_scale(arrow, -0.5f)), arrow, NULL, FLOW_COLOUR);
}

static void draw_wall(const debug_draw *pen, const throng_wall *wall)
{
    throng_vec3 low = {min_float(wall->from.x, wall->to.x), 0, min_float(wall->from.z, wall->to.z)};
    throng_vec3 high = {max_float(wall->from.x, wall->to.x), 0, max_float(wall->from.z, wall->to.z)};
    if (thg_debug_draw_is_visible(pen, low, high)) thg_debug_draw_line(pen, wall->from, wall->to, WALL_COLOUR);
}

static void draw_surface(const debug_draw *pen, const throng_surface *surface, const flow_field *flow)
{
    throng_surface_info info = thg_describe_surface(surface);
    for (int32_t i = 0, cell = NO_CELL; i < info.walkable_cells; i++) {
        throng_cell described = thg_describe_cell(surface, cell = thg_next_walkable_cell(surface, cell + 1), i);
        draw_cell(pen, &described, info.cell_size, flow);
    }
    for (int32_t i = 0; pen->surface && i < info.walls; i++) {
        throng_wall described = thg_describe_wall(surface, i);
        draw_wall(pen, &described);
    }
}

void thg_draw_level_overlays(const debug_draw *pen, const throng_world *world, const flow_field *flow)
{
    swept_box view = {.start = pen->view_centre,
                      .half_extents = {pen->view_reach, 4 * THRONG_MAX_COORDINATE, pen->view_reach},
                      .max_fraction = 1};
    wireframe wires = {
        {.sweep = view, .layers = UINT32_MAX, .include_triggers = true, .visit = draw_facet, .filter = needs_wireframe},
        pen};
    if (pen->colliders) thg_search_colliders(&world->colliders, &wires.search);
    for (uint32_t index = 0; pen->modifiers && index < (uint32_t)world->modifiers.ids.used; index++)
        if (id_pool_in_use(&world->modifiers.ids, index)) draw_modifier(pen, &world->modifiers.items[index]);
    if (!pen->field_distances && !pen->field_directions) flow = NULL;
    if (world->navigator && (pen->surface || flow)) draw_surface(pen, thg_navigator_surface(world->navigator), flow);
}
