// Describes a surface and a field in the public structs, in metres.
#ifndef THRONG_NAV_QUERY_DESCRIBE_H
#define THRONG_NAV_QUERY_DESCRIBE_H

#include "nav/flow/flow_field.h"

throng_surface_info thg_describe_surface(const surface *surface);

// The walkable cell with this number. Walkable cells are numbered from 0, and so are walls.
cell_id thg_cell_of_index(const surface *surface, int32_t index);
// The first walkable cell from this id on. There must be one.
cell_id thg_next_walkable_cell(const surface *surface, cell_id cell);
throng_cell thg_describe_cell(const surface *surface, cell_id cell, int32_t index);
throng_wall thg_describe_wall(const surface *surface, int32_t index);

// Describes the walkable cell under a point. Returns false when there is none.
bool thg_describe_cell_under(const surface *surface, vec3 point, throng_cell *cell);

throng_flow_sample thg_describe_flow(const flow_field *field, vec3 point);

static inline cell_id surface_cell_under(const surface *surface, vec3 point)
{
    return surface_locate(surface, surface_grid_point(surface, to_fixed(point.x), to_fixed(point.z)), point.y);
}

// The number of the island that a walkable cell of a base is on.
static inline int32_t cell_island(const surface *surface, cell_id cell)
{
    const surface_numbering *index = thg_surface_numbering(surface);
    return index->island_of_region[index->first_region[cell_layer_index(cell)] +
                                   layer_of_cell(surface, cell)->region[cell_window_index(cell)]];
}

#endif
