// Finding the walls round a point, and what they allow. Lengths are in cells.
#ifndef THRONG_NAV_WALLS_H
#define THRONG_NAV_WALLS_H

#include "nav/surface.h"

// How far along a wall, from 0 to 1, its nearest point is.
static inline float wall_nearest_share(const wall *wall, vec2 point)
{
    vec2 along = vec2_sub(wall->to, wall->from);
    return clamp_float(vec2_dot(vec2_sub(point, wall->from), along) / max_float(vec2_dot(along, along), 1e-12f), 0, 1);
}

// From the nearest point of a wall to a point.
static inline vec2 wall_offset(const wall *wall, vec2 point)
{
    vec2 along = vec2_sub(wall->to, wall->from);
    return vec2_sub(vec2_sub(point, wall->from), vec2_scale(along, wall_nearest_share(wall, point)));
}

static inline float wall_distance_squared(const wall *wall, vec2 point)
{
    vec2 offset = wall_offset(wall, point);
    return vec2_dot(offset, offset);
}

// Positive on the open side.
static inline float wall_side(const wall *wall, vec2 point)
{
    return vec2_cross(vec2_sub(wall->to, wall->from), vec2_sub(point, wall->from));
}

// Whether a wall stands on the storey of any height from `low` to `high`.
static inline bool wall_is_between(const wall *wall, float low, float high, float storey)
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

// Whether a line meets a wall, or touches it.
bool wall_meets(const wall *wall, vec2 from, vec2 to);

enum { MOST_NEAR_WALLS = 128 };

// Walls in the frame of one tile. When there are too many, the nearest.
typedef struct wall_list {
    int32_t count;
    wall walls[MOST_NEAR_WALLS];
} wall_list;

// Lists the walls within `reach` of a spot, on the storey of height `y`. `cell` is the one there, or NO_CELL.
void gather_walls(const surface *surface, spot where, cell_id cell, float y, float reach, wall_list *list);

// A body on the surface.
typedef struct footing {
    spot where;
    cell_id cell; // NO_CELL with no floor on its storey
    float y;      // of the ground, or else as given
} footing;

// What is under feet at a height, however far below.
footing find_footing(const surface *surface, spot where, float y);

// The footing a short way on, on the same storey.
footing footing_moved(const surface *surface, footing from, vec2 cells);

// The least distance from anywhere in a footing's cell to a wall.
static inline float footing_room(const surface *surface, footing at)
{
    return at.cell == NO_CELL ? 0 : (float)surface->rooms[at.cell] * (1 / ROOM_STEPS);
}

// Whether a footing is inside a wall, and not merely in a column whose centre is.
bool footing_is_buried(const surface *surface, footing at);

// A straight way to be checked.
typedef struct line_query {
    place from, to;
    float radius;    // metres
    bool forgiving;  // a wall that is as near to either end does not count
    float most_cost; // ground that costs more is in the way, as is a blocked stamp; 0 heeds neither
} line_query;

bool surface_line_is_clear(const surface *surface, line_query query);

// Takes a body as far along `move` as walls allow, sliding along them. The margin gives way where a passage needs it.
footing slide_along_walls(const surface *surface, footing from, vec2 move, float radius, float margin);

// The nearest cell with this clearance, within `reach`; NO_CELL when there is none.
cell_id surface_nearest_cell(const surface *surface, spot where, float y, int32_t clearance, float reach);

// Follows links away from the walls to a cell with this clearance; NO_CELL when that leads nowhere.
cell_id surface_climb(const surface *surface, cell_id from, int32_t clearance);

// See navigator_settle. The radius and the reach are in metres.
bool surface_settle(const surface *surface, place *at, float radius, float reach);

#endif
