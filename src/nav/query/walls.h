// Queries on a surface's walls: finding those near a point, testing lines, sliding, and finding room for a body.
// Lengths are in cells unless a comment says otherwise.
#ifndef THRONG_NAV_QUERY_WALLS_H
#define THRONG_NAV_QUERY_WALLS_H

#include "nav/surface/surface.h"

// How far along a wall, from 0 to 1, its nearest point to `point` is.
static inline float wall_nearest_fraction(const wall *wall, vec2 point)
{
    vec2 along = vec2_sub(wall->to, wall->from);
    return clamp_float(vec2_dot(vec2_sub(point, wall->from), along) / max_float(vec2_dot(along, along), 1e-12f), 0, 1);
}

// The vector to a point from the nearest point of a wall.
static inline vec2 wall_offset(const wall *wall, vec2 point)
{
    vec2 along = vec2_sub(wall->to, wall->from);
    return vec2_sub(vec2_sub(point, wall->from), vec2_scale(along, wall_nearest_fraction(wall, point)));
}

static inline float wall_distance_squared(const wall *wall, vec2 point)
{
    vec2 offset = wall_offset(wall, point);
    return vec2_dot(offset, offset);
}

// Which side of a wall a point is on: positive on the open side.
static inline float wall_side(const wall *wall, vec2 point)
{
    return vec2_cross(vec2_sub(wall->to, wall->from), vec2_sub(point, wall->from));
}

// Whether a wall stands on the storey of any height from `low` to `high`.
static inline bool wall_in_height_range(const wall *wall, float low, float high, float storey)
{
    return min_float(wall->from_y, wall->to_y) - storey < high && max_float(wall->from_y, wall->to_y) + storey > low;
}

static inline wall wall_shifted(wall moved, int32_t tiles_x, int32_t tiles_z)
{
    vec2 shift = {(float)(tiles_x * TILE_SIDE), (float)(tiles_z * TILE_SIDE)};
    moved.from = vec2_add(moved.from, shift);
    moved.to = vec2_add(moved.to, shift);
    return moved;
}

// Whether a line segment crosses or touches a wall.
bool thg_wall_intersects_segment(const wall *wall, vec2 from, vec2 to);

enum { MAX_NEAR_WALLS = 128 };

// Walls in the coordinates of one tile. When more are found than fit, the list keeps the nearest.
typedef struct wall_list {
    int32_t count;
    wall walls[MAX_NEAR_WALLS];
} wall_list;

// The walls within `near_wall_range` of an own cell's centre, as indices into an array.
typedef struct near_walls {
    const wall *walls;
    const uint16_t *first, *end;
} near_walls;

// The layer must have lists.
static inline near_walls layer_near_walls(const tile_layer *layer, int32_t at)
{
    const uint16_t *indices = (const uint16_t *)((const char *)layer + layer->near_walls_offset);
    return (near_walls){(const wall *)((const char *)layer + layer->walls_offset), indices + layer->first_near_wall[at],
                        indices + layer->first_near_wall[at + 1]};
}

// Lists the walls within `reach` of a point, on the storey of height `y`. `cell` is the cell at that point, or NO_CELL.
void thg_gather_walls(const surface *surface, grid_point where, cell_id cell, float y, float reach, wall_list *list);

// Where a body stands on the surface.
typedef struct surface_point {
    grid_point where;
    cell_id cell; // NO_CELL when there is no floor on the body's storey
    float y;      // the ground's height, or the body's own when there is no cell
} surface_point;

// Finds the ground under feet at a height, however far below it is.
surface_point thg_find_surface_point(const surface *surface, grid_point where, float y);

// The point a short way on, on the same storey.
surface_point thg_surface_point_moved(const surface *surface, surface_point from, vec2 cells);

// The least distance to a wall from anywhere in a point's cell.
static inline float surface_point_free_radius(const surface *surface, surface_point at)
{
    return at.cell == NO_CELL ? 0 : (float)surface->free_radii[at.cell] * (1 / FREE_RADIUS_STEPS);
}

// Whether a point is inside a wall, and not merely in a column whose centre is.
bool thg_surface_point_is_in_wall(const surface *surface, surface_point at);

// A straight move to be tested.
typedef struct line_query {
    world_pos from, to;
    float radius;              // metres
    bool ignore_walls_at_ends; // a wall does not count if the line comes no nearer to it than an end is
    float max_cost;            // costlier ground is in the way, as is a blocking modifier; 0 ignores both
} line_query;

bool thg_surface_line_is_clear(const surface *surface, line_query query);

// Moves a body as far along `move` as walls allow, sliding along them. The margin shrinks where a passage needs that.
surface_point thg_slide_along_walls(const surface *surface, surface_point from, vec2 move, float radius, float margin);

// The nearest cell with this clearance, within `reach`; NO_CELL when there is none.
cell_id thg_surface_nearest_cell(const surface *surface, grid_point where, float y, int32_t clearance, float reach);

// Follows connections away from the walls to a cell with this clearance; NO_CELL when that leads to none.
cell_id thg_surface_seek_clearance(const surface *surface, cell_id from, int32_t clearance);

// The point nearest a cell's centre where a body of this many metres' radius is clear of the walls; the centre if there
// is none nearby.
world_pos thg_cell_standing_point(const surface *surface, cell_id cell, float radius);

// Does the work of thg_navigator_snap_to_walkable. The radius and the reach are in metres.
bool thg_surface_snap_to_walkable(const surface *surface, world_pos *at, float radius, float reach);

#endif
