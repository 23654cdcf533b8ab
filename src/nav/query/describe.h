// A surface and a field as the public structs describe them, in metres.
#ifndef THRONG_NAV_DESCRIBE_H
#define THRONG_NAV_DESCRIBE_H

#include "nav/field.h"

throng_surface_info describe_surface(const surface *surface);

// Walkable cells are numbered from 0, and so are walls.
cell_id cell_of_index(const surface *surface, int32_t index);
// The first walkable cell from this one on. There must be one.
cell_id next_walkable(const surface *surface, cell_id cell);
throng_cell describe_cell(const surface *surface, cell_id cell, int32_t index);
throng_wall describe_wall(const surface *surface, int32_t index);

// False when there is no walkable cell under the point.
bool describe_cell_under(const surface *surface, vec3 point, throng_cell *cell);

throng_flow_sample describe_flow(const field *field, vec3 point);

static inline cell_id cell_under(const surface *surface, vec3 point)
{
    return surface_locate(surface, surface_spot(surface, to_fixed(point.x), to_fixed(point.z)), point.y);
}

// Of a walkable cell.
static inline int32_t island_of(const surface *surface, cell_id cell)
{
    const surface_census *census = &surface->census;
    return census->islands[census->first_region[cell_sheet(cell)] + sheet_of(surface, cell)->region[cell_place(cell)]];
}

#endif
