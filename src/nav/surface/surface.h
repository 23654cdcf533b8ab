// The baked surface.
//
// Columns are grouped in tiles, and only tiles that the level reaches exist. A tile's floors are dealt into *sheets*:
// windows of 16 by 16 places that hold at most one cell each. Beside its own cells, a sheet holds a *ghost* of every
// cell that they link to, so that whatever looks at a cell's neighbours can work on one dense array, however many
// floors there are. Cells route; exact wall segments hold bodies.
//
// Planar lengths here are in cells, from the corner of a tile. Heights are in metres.
#ifndef THRONG_NAV_SURFACE_H
#define THRONG_NAV_SURFACE_H

#include "base/units.h"
#include "nav/floors.h"
#include "throng/surface.h"

// The foot of a wall. Its open side is on the side of (-d.z, d.x), where d runs from `from` to `to`.
typedef struct wall {
    vec2 from, to;
    float from_y, to_y;
} wall;

// A tile's sheets and walls. Followed by the sheet of each floor, by each sheet's window of floor numbers, and by the
// walls.
typedef struct tile_layout {
    block block;
    int32_t sheet_count, wall_count;
    uint32_t windows_offset, walls_offset;
} tile_layout;

// In a window: nothing there.
enum { VACANT = 255 };

static inline const uint16_t *layout_sheet_of_floor(const tile_layout *layout)
{
    return (const uint16_t *)(layout + 1);
}

static inline const uint8_t *layout_window(const tile_layout *layout, int32_t sheet)
{
    return (const uint8_t *)layout + layout->windows_offset + (size_t)sheet * WINDOW_CELLS;
}

static inline const wall *layout_walls(const tile_layout *layout)
{
    return (const wall *)((const char *)layout + layout->walls_offset);
}

// Another sheet, relative to the tile of this one.
typedef struct sheet_ref {
    int8_t x, z;
    uint16_t number;
} sheet_ref;

// Clearances and rooms are stored in these fractions of a cell.
#define CLEARANCE_STEPS 64.0f
#define ROOM_STEPS 16.0f
#define HALF_DIAGONAL 0.70710678f

// In a sheet's `owner`: not a ghost.
enum { OWN = 0 };

// Followed by its neighbours, by the places of its ghosts, and by the walls near each of its own cells.
typedef struct sheet {
    block block;
    int32_t neighbour_count; // itself included, as the first
    int32_t ghost_count;
    int32_t region_count;
    int32_t walkable_count;
    int32_t narrowest;                  // the least clearance of a link
    uint32_t walls_offset, near_offset; // of the walls, and of the lists of their indices; 0 with too many to list
    uint32_t level;                     // whether every cell is at `level_height`, with no slope
    float level_height;
    uint32_t
        gaps_offset; // of a byte for each place: its distance from a blocked stamp, in ROOM_STEPS; 0 with no stamps
    uint32_t padding[2];
    uint8_t room[WINDOW_CELLS];   // the least distance from anywhere in an own cell to a wall; 0 for other places
    uint8_t owner[WINDOW_CELLS];  // OWN, VACANT, or the neighbour that a ghost belongs to
    uint8_t region[WINDOW_CELLS]; // which connected part of the window a walkable cell is in, or VACANT
    int8_t slope_x[WINDOW_CELLS], slope_z[WINDOW_CELLS];
    // The radius of the largest body that can stand in a cell, and that can cross from it toward +X and +Z. 0 is
    // closed.
    uint16_t clearance[WINDOW_CELLS], east[WINDOW_CELLS], south[WINDOW_CELLS];
    uint16_t wall_distance[WINDOW_CELLS]; // from the centre, in the same steps
    uint16_t first_near[WINDOW_CELLS];    // where its list begins. The last place is on the rim, and has none.
    float cost[WINDOW_CELLS];
    float height[WINDOW_CELLS];
} sheet;

static inline const sheet_ref *sheet_neighbours(const sheet *sheet) { return (const sheet_ref *)(sheet + 1); }
static inline const uint8_t *sheet_ghosts(const sheet *sheet)
{
    return (const uint8_t *)(sheet_neighbours(sheet) + (sheet->neighbour_count + 1) / 2 * 2);
}

static inline int32_t window_place(int32_t x, int32_t z) { return (z + 1) * WINDOW_SIDE + x + 1; }
static inline int32_t window_x(int32_t at) { return at % WINDOW_SIDE - 1; }
static inline int32_t window_z(int32_t at) { return at / WINDOW_SIDE - 1; }
static inline vec2 window_centre(int32_t at) { return (vec2){(float)window_x(at) + 0.5f, (float)window_z(at) + 0.5f}; }

typedef struct tile {
    int32_t x, z;
    int32_t first_sheet, sheet_count;
    throng_bool level; // it has one sheet, all at `level_height`
    float level_height;
} tile;

// Where a surface lies, and what it was baked for.
typedef struct surface_frame {
    double origin_x, origin_z; // metres
    float cell_size;
    int32_t columns, rows;
    float clearance_radius;
    float wall_clearance_strength, wall_clearance_distance;
    float climb;      // how far above a body's feet its floor can be
    float storey;     // walls further than this above or below a floor belong to another
    throng_bool flat; // a tile grid, whose walls have no top
    uint32_t version;
    float headroom, least_flat; // what a floor needs: metres above it, and the Y of its unit normal
    uint32_t walkable_mask, unwalkable_mask;
    throng_bool has_floor; // the endless one
    float low, high;       // the bounds of floors' heights
    float max_drop;        // the highest ledge that a world makes a link of
    throng_bool grows;     // a rebake can change its bounds
    uint32_t unused;
} surface_frame;

// What to add to a tile's column and row in one frame to get those in another on the same lattice.
typedef struct tile_shift {
    int32_t x, z;
} tile_shift;

// All has moved by `moved` metres since the last.
static inline tile_shift tile_shift_between(const surface_frame *frame, const surface_frame *last, vec2 moved)
{
    double side = (double)frame->cell_size * TILE_SIDE;
    return (tile_shift){(int32_t)floor((frame->origin_x - last->origin_x - moved.x) / side + 0.5),
                        (int32_t)floor((frame->origin_z - last->origin_z - moved.z) / side + 0.5)};
}

// Tiles are found through square pages of their indices. Page 0 is empty.
enum { PAGE_SHIFT = 5, PAGE_SIDE = 1 << PAGE_SHIFT, PAGE_TILES = PAGE_SIDE * PAGE_SIDE };

// What depends on all of a surface's tiles at once.
typedef struct surface_census {
    int32_t *first_cell;   // for each sheet, the index of its first walkable cell
    int32_t *first_region; // likewise, in `islands`
    int32_t *islands;
    int32_t *first_wall; // for each tile
    int32_t cells, walkable_cells, floors, island_count, wall_count, region_count;
    int32_t narrowest;
    float low, high;
    float dearest; // the highest cost of ground, before stamps; only of a flat surface
} surface_census;

// What a body in the open reads of its cell, where that is not level.
typedef struct footprint {
    float height;
    int8_t slope_x, slope_z;
    uint8_t room, unused;
} footprint;

struct throng_surface {
    heap *heap;
    heap own_heap;   // for a surface that stands alone
    int32_t sharers; // the navigators of snapshots, beyond its first owner
    units units;     // of its world, for the public calls on it
    surface_frame frame;
    double cells_per_fixed, column_at_zero, row_at_zero;
    float cells_per_metre;
    float reach;      // clearances are measured up to this
    float near_reach; // a cell lists the walls within this of its centre
    int32_t rings;    // of tiles that `reach` spans
    int32_t least_clearance;

    int32_t tiles_x, tiles_z, pages_x, page_count;
    int32_t *page_of;
    int32_t *pages; // a tile's index plus 1, or 0

    int32_t tile_count, sheet_count;
    tile *tiles; // by row, and then by column
    floor_tile **floors;
    tile_layout **layouts;
    sheet **sheets;
    sheet **unstamped; // by sheet: as baked, where flow modifiers have replaced it; otherwise null
    int32_t *tile_of_sheet;
    uint8_t *rooms;        // by cell: the sheets' own, packed together since every body reads them at every step
    footprint *footprints; // likewise; null on a tile grid

    surface_census census;
    int32_t stamped_count; // of sheets
    uint64_t hash;
};
typedef struct throng_surface surface;

// A cell, as its own sheet's index and its place in the window.
typedef int32_t cell_id;
enum { NO_CELL = -1 };
static inline cell_id cell_in(int32_t sheet, int32_t at) { return sheet * WINDOW_CELLS + at; }
static inline int32_t cell_sheet(cell_id cell) { return (int32_t)((uint32_t)cell / WINDOW_CELLS); }
static inline int32_t cell_place(cell_id cell) { return (int32_t)((uint32_t)cell % WINDOW_CELLS); }

// A point in the grid.
typedef struct spot {
    int32_t tile_x, tile_z;
    int32_t at; // its column's place in a window
    vec2 point;
} spot;

// Keeps columns positive anywhere in the world, so that they round down.
enum { TILE_BIAS = 65536, COLUMN_BIAS = TILE_BIAS * TILE_SIDE };

static inline spot spot_at_column(double column, double row)
{
    uint32_t x = (uint32_t)(int32_t)(column + COLUMN_BIAS), z = (uint32_t)(int32_t)(row + COLUMN_BIAS);
    int32_t tile_x = (int32_t)(x / TILE_SIDE) - TILE_BIAS, tile_z = (int32_t)(z / TILE_SIDE) - TILE_BIAS;
    return (spot){tile_x,
                  tile_z,
                  window_place((int32_t)(x % TILE_SIDE), (int32_t)(z % TILE_SIDE)),
                  {(float)(column - tile_x * TILE_SIDE), (float)(row - tile_z * TILE_SIDE)}};
}

static inline spot surface_spot(const surface *surface, fixed x, fixed z)
{
    return spot_at_column(x * surface->cells_per_fixed + surface->column_at_zero,
                          z * surface->cells_per_fixed + surface->row_at_zero);
}

static inline spot spot_moved(spot from, vec2 cells)
{
    return spot_at_column((double)from.tile_x * TILE_SIDE + from.point.x + cells.x,
                          (double)from.tile_z * TILE_SIDE + from.point.z + cells.z);
}

static inline vec2 spot_offset(spot from, spot to)
{
    return (vec2){(float)((to.tile_x - from.tile_x) * TILE_SIDE) + (to.point.x - from.point.x),
                  (float)((to.tile_z - from.tile_z) * TILE_SIDE) + (to.point.z - from.point.z)};
}

// The index of a tile, or -1.
static inline int32_t surface_tile(const surface *surface, int32_t x, int32_t z)
{
    if ((uint32_t)x >= (uint32_t)surface->tiles_x || (uint32_t)z >= (uint32_t)surface->tiles_z) return -1;
    int32_t page = surface->page_of[(z >> PAGE_SHIFT) * surface->pages_x + (x >> PAGE_SHIFT)];
    return surface->pages[(size_t)page * PAGE_TILES + (z & (PAGE_SIDE - 1)) * PAGE_SIDE + (x & (PAGE_SIDE - 1))] - 1;
}

cell_id surface_pick_floor(const surface *surface, const tile *tile, int32_t at, float y);

// The cell that feet at this height stand on: the highest that is not a storey above them, or else the lowest.
static inline cell_id surface_locate(const surface *surface, spot where, float y)
{
    int32_t index = surface_tile(surface, where.tile_x, where.tile_z);
    if (index < 0) return NO_CELL;
    const tile *tile = &surface->tiles[index];
    if (tile->sheet_count != 1) return surface_pick_floor(surface, tile, where.at, y);
    return surface->sheets[tile->first_sheet]->owner[where.at] == OWN ? cell_in(tile->first_sheet, where.at) : NO_CELL;
}

static inline const sheet *sheet_of(const surface *surface, cell_id cell) { return surface->sheets[cell_sheet(cell)]; }

static inline sheet *baked_sheet(const surface *surface, int32_t index)
{
    return surface->unstamped[index] ? surface->unstamped[index] : surface->sheets[index];
}

// The height of a cell's ground at a point of its tile.
static inline float cell_height_at(const surface *surface, cell_id cell, vec2 point)
{
    const sheet *sheet = sheet_of(surface, cell);
    if (sheet->level) return sheet->level_height;
    int32_t at = cell_place(cell);
    vec2 slope = {(float)sheet->slope_x[at], (float)sheet->slope_z[at]};
    return sheet->height[at] +
           vec2_dot(slope, vec2_sub(point, window_centre(at))) * (surface->frame.cell_size * (1 / SLOPE_STEPS));
}

static inline float cell_height(const surface *surface, cell_id cell)
{
    return sheet_of(surface, cell)->height[cell_place(cell)];
}

// From a point of a sheet's tile to the centre of one of its cells, in cells. On a tile grid, height does not count.
static inline float cell_distance_squared(const surface *surface, const sheet *sheet, int32_t at, vec2 point, float y)
{
    vec2 offset = vec2_sub(window_centre(at), point);
    float rise = surface->frame.flat ? 0 : (sheet->height[at] - y) * surface->cells_per_metre;
    return vec2_dot(offset, offset) + rise * rise;
}

// The factor by which the wall clearance raises the cost of ground this far from a wall.
static inline float wall_cost_factor(const surface *surface, uint16_t wall_distance)
{
    float fade = min_float(surface->frame.wall_clearance_distance * surface->cells_per_metre, surface->reach);
    float distance = (float)wall_distance * (1 / CLEARANCE_STEPS);
    return distance < fade ? 1 + surface->frame.wall_clearance_strength * (1 - distance / fade) : 1;
}

// A cell's cost without the wall clearance.
static inline float cell_ground_cost(const surface *surface, cell_id cell)
{
    const sheet *sheet = sheet_of(surface, cell);
    return sheet->cost[cell_place(cell)] / wall_cost_factor(surface, sheet->wall_distance[cell_place(cell)]);
}

// Directions are eighths of a turn from +X toward +Z.
enum { DIRECTIONS = 8 };
extern const int8_t direction_x[DIRECTIONS], direction_z[DIRECTIONS];
static inline int32_t direction_offset(int32_t direction)
{
    return direction_z[direction] * WINDOW_SIDE + direction_x[direction];
}

// The clearance of the link from an own cell. A diagonal cuts no corner.
int32_t sheet_link(const sheet *sheet, int32_t at, int32_t direction);

// The index of a sheet's neighbour.
int32_t surface_neighbour(const surface *surface, int32_t sheet, int32_t neighbour);

// The cell at a place of a sheet's window, which may hold a ghost.
cell_id surface_resolve(const surface *surface, int32_t sheet, int32_t at);

static inline cell_id surface_step(const surface *surface, cell_id from, int32_t direction)
{
    return surface_resolve(surface, cell_sheet(from), cell_place(from) + direction_offset(direction));
}

// Whether a place holds an own cell that a body of the clearance radius can use.
static inline bool is_walkable(const sheet *sheet, int32_t at)
{
    return sheet->owner[at] == OWN && sheet->region[at] != VACANT;
}

// A cell's number among the walkable ones; -1 for any other, and for NO_CELL.
int32_t surface_cell_index(const surface *surface, cell_id cell);

spot cell_spot(const surface *surface, cell_id cell);
place spot_place(const surface *surface, spot where, float y);
static inline place cell_centre(const surface *surface, cell_id cell)
{
    return spot_place(surface, cell_spot(surface, cell), cell_height(surface, cell));
}

// Whether the level reaches a column, walkable or not.
bool surface_covers(const surface *surface, spot where);

// The clearance that a body needs.
int32_t surface_clearance_for(const surface *surface, float radius);

void surface_patch(const surface *surface, int32_t tile, floor_patch *patch);

// A surface with these tiles, given as row << 32 | column in rising order, and no blocks yet. With `alone`, it keeps
// its own copy of the heap.
throng_status surface_create(heap *heap, bool alone, const surface_frame *frame, const uint64_t *tiles, int32_t count,
                             surface **created, throng_error *error);
void surface_destroy(surface *surface);
uint64_t surface_memory(const surface *surface);

#endif
