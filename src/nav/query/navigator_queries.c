// The queries that a crowd makes on a navigator's surface.
#include "nav/navigator.h"
#include "nav/query/describe.h"
#include "nav/query/walls.h"

void thg_navigator_constrain_moves(const navigator *navigator, body_span bodies, const float *heights, fixed *to_x,
                                   fixed *to_z, float *to_y, uint8_t *constraints)
{
    navigator->kernels->constrain(navigator, bodies, heights, to_x, to_z, to_y, constraints);
}

bool thg_navigator_line_is_clear(const navigator *navigator, world_pos from, world_pos to, float radius)
{
    return thg_surface_line_is_clear(navigator->surface, (line_query){from, to, .radius = radius});
}

bool thg_navigator_snap_to_walkable(const navigator *navigator, world_pos *at, float radius, float reach)
{
    return thg_surface_snap_to_walkable(navigator->surface, at, radius, reach);
}

// The island that a position is on, or -1.
static int32_t island_at(const surface *surface, world_pos at)
{
    cell_id cell = surface_locate(surface, surface_grid_point(surface, at.x, at.z), at.y);
    if (cell != NO_CELL) cell = thg_surface_seek_clearance(surface, cell, surface->walkable_clearance);
    if (cell == NO_CELL || !layer_is_walkable(layer_of_cell(surface, cell), cell_window_index(cell))) return -1;
    return cell_island(surface, cell);
}

bool thg_navigator_may_connect(const navigator *navigator, world_pos first, world_pos second)
{
    int32_t one = island_at(navigator->surface, first), other = island_at(navigator->surface, second);
    return navigator->has_links || one == other || one < 0 || other < 0;
}
