// Draws the overlays of navigation: modifiers, a surface's cells and walls, and a field's distances and directions.
#include "nav/overlays.h"

#include "nav/query/describe.h"

#define WALL_COLOUR 0xf2f2f2ffu
#define UNREACHABLE_COLOUR 0xf0322d70u
// The route distance that one band of colour spans, in cells.
#define BAND_CELLS 2.0f

static const uint32_t island_colours[] = {0x3fa66b50, 0xe0a03070, 0xc060d070, 0x40a0e070, 0xe0606070, 0xb0c04070};
static const uint32_t band_colours[] = {0xfde72570, 0xa0da3970, 0x4ac16d70, 0x1fa18770,
                                        0x277f8e70, 0x365c8d70, 0x46327e70, 0x44015470};

static void draw_modifier(const debug_draw *draw, const modifier *item)
{
    static const uint32_t colours[] = {
        [THRONG_ROUTE_BLOCKED] = CLOSED_COLOUR, [THRONG_ROUTE_COSTLY] = 0xf2a541ff, [THRONG_ROUTE_FREE] = OPEN_COLOUR};
    const modifier_footprint *footprint = &item->footprint;
    bounds box = thg_footprint_bounds(footprint);
    if (!thg_debug_draw_is_visible(draw, box.min, box.max)) return;
    if (footprint->radius > 0)
        thg_debug_draw_ring(draw, footprint->centre, footprint->radius, 1, colours[footprint->route]);
    vec2 ahead = vec2_scale(footprint->forward, footprint->half_extents.z),
         aside = vec2_scale((vec2){footprint->forward.z, -footprint->forward.x}, footprint->half_extents.x);
    const vec2 corners[] = {vec2_add(ahead, aside), vec2_sub(ahead, aside), vec2_scale(vec2_add(ahead, aside), -1),
                            vec2_sub(aside, ahead)};
    for (int i = 0; footprint->radius == 0 && i < 4; i++)
        thg_debug_draw_line(draw, vec3_add_planar(footprint->centre, corners[i]),
                            vec3_add_planar(footprint->centre, corners[(i + 1) % 4]), colours[footprint->route]);
}

void thg_draw_modifier_overlays(const debug_draw *draw, const modifier_set *set)
{
    for (uint32_t index = 0; draw->modifiers && index < (uint32_t)set->ids.used; index++)
        if (id_pool_in_use(&set->ids, index)) draw_modifier(draw, &set->items[index]);
}

static void draw_cell(const debug_draw *draw, const throng_cell *cell, float side, const flow_field *field)
{
    throng_vec3 low = vec3_add_planar(cell->centre, (vec2){-side / 2, -side / 2});
    vec2 size = {side, side};
    if (!thg_debug_draw_is_visible(draw, low, vec3_add_planar(low, size))) return;
    // The largest island has a colour to itself.
    int island = cell->island ? 1 + (cell->island - 1) % (COUNT_OF(island_colours) - 1) : 0;
    if (draw->surface) thg_debug_draw_filled_rectangle(draw, low, size, island_colours[island]);

    if (!field) return;
    throng_flow_sample sample = thg_describe_flow(field, cell->centre);
    bool routed = sample.status == THRONG_FLOW_STATUS_FLOW || sample.status == THRONG_FLOW_STATUS_GOAL;
    uint64_t band = (uint64_t)(sample.distance / (BAND_CELLS * side)) % COUNT_OF(band_colours);
    if (draw->field_distances && (routed || sample.status == THRONG_FLOW_STATUS_UNREACHABLE))
        thg_debug_draw_filled_rectangle(draw, low, size, routed ? band_colours[band] : UNREACHABLE_COLOUR);
    vec2 arrow = vec2_scale(sample.direction, 0.7f * side);
    if (draw->field_directions)
        thg_debug_draw_arrow(draw, vec3_add_planar(cell->centre, vec2_scale(arrow, -0.5f)), arrow, NULL, FLOW_COLOUR);
}

static void draw_wall(const debug_draw *draw, const throng_wall *wall)
{
    throng_vec3 low = {min_float(wall->from.x, wall->to.x), 0, min_float(wall->from.z, wall->to.z)};
    throng_vec3 high = {max_float(wall->from.x, wall->to.x), 0, max_float(wall->from.z, wall->to.z)};
    if (thg_debug_draw_is_visible(draw, low, high)) thg_debug_draw_line(draw, wall->from, wall->to, WALL_COLOUR);
}

void thg_draw_surface_overlays(const debug_draw *draw, const throng_surface *surface, const flow_field *field)
{
    if (!draw->field_distances && !draw->field_directions) field = NULL;
    if (!draw->surface && !field) return;
    throng_surface_info info = thg_describe_surface(surface);
    for (int32_t i = 0, cell = NO_CELL; i < info.walkable_cells; i++) {
        throng_cell described = thg_describe_cell(surface, cell = thg_next_walkable_cell(surface, cell + 1), i);
        draw_cell(draw, &described, info.cell_size, field);
    }
    for (int32_t i = 0; draw->surface && i < info.walls; i++) {
        throng_wall described = thg_describe_wall(surface, i);
        draw_wall(draw, &described);
    }
}
