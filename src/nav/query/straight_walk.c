// Tests a straight walk against all that a field's routes avoid.
#include "nav/query/straight_walk.h"

#include "nav/flow/flow_field.h"
#include "nav/query/walls.h"

// A line may cross ground that costs this many times its limit, which allows for rounding.
#define COST_SLACK 1.01f

// The height of the ground at the end of a straight move, found cell by cell so that it follows slopes.
static float height_after(const surface *surface, surface_point at, vec2 metres)
{
    vec2 cells = vec2_scale(metres, surface->cells_per_metre);
    int32_t strides = (int32_t)vec2_length(cells) + 1;
    for (int32_t i = 0; i < strides && at.cell != NO_CELL; i++)
        at = thg_surface_point_moved(surface, at, vec2_scale(cells, 1 / (float)strides));
    return at.y;
}

bool thg_field_can_walk_straight(const flow_field *field, world_pos from, world_pos *to, float radius)
{
    const surface *surface = field->surface;
    surface_point start = thg_find_surface_point(surface, surface_grid_point(surface, from.x, from.z), from.y);
    to->y = surface->frame.is_tile_grid ? start.y : height_after(surface, start, world_pos_delta(from, *to));
    float max_cost = start.cell == NO_CELL ? 1 : cell_ground_cost(surface, start.cell);
    if (field->state.goal_cell != NO_CELL)
        max_cost = max_float(max_cost, cell_ground_cost(surface, field->state.goal_cell));
    return thg_surface_line_is_clear(surface, (line_query){from, *to, radius, true, max_cost * COST_SLACK}) &&
           !thg_footprints_intersect_line(field_masked_footprints(field), field->state.agent_layer, from, *to,
                                          radius) &&
           !thg_obstacles_intersect_line(field_obstacles(field), from, *to, radius);
}
