// The baked surface.
//
// Columns are grouped in tiles, and only tiles that the level reaches exist. A tile's floors are dealt into *sheets*:
// windows of 16 by 16 places that hold at most one cell each. Beside its own cells, a sheet holds a *ghost* of every
// cell that they link to, so that whatever looks at a cell's neighbours can work on one dense array, however many
// floors there are. Cells route; exact wall segments hold bodies.
//
// Planar lengths here are in cells, from the corner of a tile. Heights are in metres.
#ifndef THRONG_NAV_SURFACE_SURFACE_H
#define THRONG_NAV_SURFACE_SURFACE_H

#include "base/params/units.h"
#include "nav/surface/floors.h"
#include "throng/surface.h"

// The foot of a wall. Its open side is on the side of (-d.z, d.x), where d runs from `from` to `to`.
typedef struct wall {
    vec2 from, to;
    float from_y, to_y;
} wall;

// A tile's sheets and walls. Followed by the sheet of each floor, by each sheet's window of floor numbers, and by the
// walls.
typedef struct tile_layout {
    shared_block block;
    int32_t layer_count, wall_count;
    uint32_t windows_offset, walls_offset;
} tile_layout;

// In a window: nothing there.
enum { EMPTY_ENTRY = 255 };

static inline const uint16_t *layout_layer_of_floor(const tile_layout *layout)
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
typedef struct layer_ref {
    int8_t x, z;
    uint16_t number;
} layer_ref;

// Clearances and rooms are stored in these fractions of a cell.
#define CLEARANCE_STEPS 64.0f
#define FREE_RADIUS_STEPS 16.0f
#define HALF_DIAGONAL 0.70710678f

// In a sheet's `owner`: not a ghost.
enum { OWNER_SELF = 0 };

// Followed by its neighbours, by the places of its ghosts, and by the walls near each of its own cells.
typedef struct tile_layer {
    shared_block block;
    int32_t neighbour_count; // itself included, as the first
    int32_t ghost_count;
    int32_t region_count;
    int32_t walkable_count;
    int32_t min_clearance; // the least clearance of a link
    uint32_t walls_offset,
        near_walls_offset; // of the walls, and of the lists of their indices; 0 with too many to list
    uint32_t is_level;     // whether every cell is at `level_height`, with no slope
    float level_height;
    uint32_t blocked_distance_offset; // of a byte for each place: its distance from a blocked stamp, in ROOM_STEPS; 0
                                      // with no stamps
    uint32_t padding[2];
    uint8_t free_radius[WINDOW_CELLS]; // the least distance from anywhere in an own cell to a wall; 0 for other places
    uint8_t owner[WINDOW_CELLS];       // OWN, VACANT, or the neighbour that a ghost belongs to
    uint8_t region[WINDOW_CELLS];      // which connected part of the window a walkable cell is in, or VACANT
    int8_t slope_x[WINDOW_CELLS], slope_z[WINDOW_CELLS];
    // The radius of the largest body that can stand in a cell, and that can cross from it toward +X and +Z. 0 is
    // closed.
    uint16_t clearance[WINDOW_CELLS], clearance_x[WINDOW_CELLS], clearance_z[WINDOW_CELLS];
    uint16_t wall_distance[WINDOW_CELLS];   // from the centre, in the same steps
    uint16_t first_near_wall[WINDOW_CELLS]; // where its list begins. The last place is on the rim, and has none.
    float cost[WINDOW_CELLS];
    float height[WINDOW_CELLS];
} tile_layer;

static inline const layer_ref *layer_neighbours(const tile_layer *sheet) { return (const layer_ref *)(sheet + 1); }
static inline const uint8_t *layer_ghosts(const tile_layer *sheet)
{
    return (const uint8_t *)(layer_neighbours(sheet) + (sheet->neighbour_count + 1) / 2 * 2);
}

static inline int32_t window_index(int32_t x, int32_t z) { return (z + 1) * WINDOW_SIDE + x + 1; }
static inline int32_t window_x(int32_t at) { return at % WINDOW_SIDE - 1; }
static inline int32_t window_z(int32_t at) { return at / WINDOW_SIDE - 1; }
static inline vec2 window_centre(int32_t at) { return (vec2){(float)window_x(at) + 0.5f, (float)window_z(at) + 0.5f}; }

typedef struct tile {
    int32_t x, z;
    int32_t first_layer, layer_count;
    throng_bool is_level; // it has one sheet, all at `level_height`
    float level_height;
} tile;

// Where a surface lies, and what it was baked for.
typedef struct surface_frame {
    double origin_x, origin_z; // metres
    float cell_size;
    int32_t columns, rows;
    float clearance_radius;
    float wall_clearance_strength, wall_clearance_distance;
    float step_height;        // how far above a body's feet its floor can be
    float storey_height;      // walls further than this above or below a floor belong to another
    throng_bool is_tile_grid; // a tile grid, whose walls have no top
    uint32_t version;
    float headroom, min_normal_y; // what a floor needs: metres above it, and the Y of its unit normal
    uint32_t walkable_mask, unwalkable_mask;
    throng_bool has_endless_floor; // the endless one
    float min_y, max_y;            // the bounds of floors' heights
    float max_drop;                // the highest ledge that a world makes a link of
    throng_bool can_grow;          // a rebake can change its bounds
    uint32_t unused;
} surface_frame;

// What to add to a tile's column and row in one frame to get those in another on the same lattice.
typedef struct tile_offset {
    int32_t x, z;
} tile_offset;

// All has moved by `moved` metres since the last.
static inline tile_offset tile_offset_between(const surface_frame *frame, const surface_frame *last, vec2 moved)
{
    double side = (double)frame->cell_size * TILE_SIDE;
    return (tile_offset){(int32_t)floor((frame->origin_x - last->origin_x - moved.x) / side + 0.5),
                         (int32_t)floor((frame->origin_z - last->origin_z - moved.z) / side + 0.5)};
}

// Tiles are found through square pages of their indices. Page 0 is empty.
enum { PAGE_SHIFT = 5, PAGE_SIDE = 1 << PAGE_SHIFT, PAGE_TILES = PAGE_SIDE * PAGE_SIDE };

// What depends on all of a surface's tiles at once.
typedef struct surface_index {
    int32_t *first_cell;   // for each sheet, the index of its first walkable cell
    int32_t *first_region; // likewise, in `islands`
    int32_t *island_of_region;
    int32_t *first_wall; // for each tile
    int32_t cells, walkable_cells, max_floors, island_count, wall_count, region_count;
    int32_t min_clearance;
    float min_y, max_y;
    float max_ground_cost; // the highest cost of ground, before stamps; only of a flat surface
} surface_index;

// What a body in the open reads of its cell, where that is not level.
typedef struct ground_sample {
    float height;
    int8_t slope_x, slope_z;
    uint8_t free_radius, unused;
} ground_sample;

struct throng_surface {
    heap *heap;
    heap own_heap;            // for a surface that stands alone
    int32_t extra_references; // the navigators of snapshots, beyond its first owner
    game_units units;         // of its world, for the public calls on it
    surface_frame frame;
    double cells_per_fixed, column_at_zero, row_at_zero;
    float cells_per_metre;
    float max_clearance;          // clearances are measured up to this
    float near_wall_range;        // a cell lists the walls within this of its centre
    int32_t clearance_tile_rings; // of tiles that `reach` spans
    int32_t walkable_clearance;

    int32_t tiles_x, tiles_z, pages_x, page_count;
    int32_t *page_of;
    int32_t *pages; // a tile's index plus 1, or 0

    int32_t tile_count, layer_count;
    tile *tiles; // by row, and then by column
    floor_tile **floors;
    tile_layout **layouts;
    tile_layer **layers;
    tile_layer **baked_layers; // by sheet: as baked, where flow modifiers have replaced it; otherwise null
    int32_t *tile_of_layer;
    uint8_t *free_radii; // by cell: the sheets' own, packed together since every body reads them at every step
    ground_sample *ground_samples; // likewise; null on a tile grid

    surface_index index;
    int32_t modified_layer_count; // of sheets
    uint64_t hash;
};
typedef struct throng_surface surface;

// A cell, as its own sheet's index and its place in the window.
typedef int32_t cell_id;
enum { NO_CELL = -1 };
static inline cell_id make_cell_id(int32_t sheet, int32_t at) { return sheet * WINDOW_CELLS + at; }
static inline int32_t cell_layer_index(cell_id cell) { return (int32_t)((uint32_t)cell / WINDOW_CELLS); }
static inline int32_t cell_window_index(cell_id cell) { return (int32_t)((uint32_t)cell % WINDOW_CELLS); }

// A point in the grid.
typedef struct grid_point {
    int32_t tile_x, tile_z;
    int32_t at; // its column's place in a window
    vec2 point;
} grid_point;

// Keeps columns positive anywhere in the world, so that they round down.
enum { TILE_BIAS = 65536, COLUMN_BIAS = TILE_BIAS * TILE_SIDE };

static inline grid_point grid_point_at(double column, double row)
{
    uint32_t x = (uint32_t)(int32_t)(column + COLUMN_BIAS), z = (uint32_t)(int32_t)(row + COLUMN_BIAS);
    int32_t tile_x = (int32_t)(x / TILE_SIDE) - TILE_BIAS, tile_z = (int32_t)(z / TILE_SIDE) - TILE_BIAS;
    return (grid_point){tile_x,
                        tile_z,
                        window_index((int32_t)(x % TILE_SIDE), (int32_t)(z % TILE_SIDE)),
                        {(float)(column - tile_x * TILE_SIDE), (float)(row - tile_z * TILE_SIDE)}};
}

static inline grid_point surface_grid_point(const surface *surface, fixed x, fixed z)
{
    return grid_point_at(x * surface->cells_per_fixed + surface->column_at_zero,
                         z * surface->cells_per_fixed + surface->row_at_zero);
}

static inline grid_point grid_point_moved(grid_point from, vec2 cells)
{
    return grid_point_at((double)from.tile_x * TILE_SIDE + from.point.x + cells.x,
                         (double)from.tile_z * TILE_SIDE + from.point.z + cells.z);
}

static inline vec2 grid_point_offset(grid_point from, grid_point to)
{
    return (vec2){(float)((to.tile_x - from.tile_x) * TILE_SIDE) + (to.point.x - from.point.x),
                  (float)((to.tile_z - from.tile_z) * TILE_SIDE) + (to.point.z - from.point.z)};
}

// The index of a tile, or -1.
static inline int32_t surface_find_tile(const surface *surface, int32_t x, int32_t z)
{
    if ((uint32_t)x >= (uint32_t)surface->tiles_x || (uint32_t)z >= (uint32_t)surface->tiles_z) return -1;
    int32_t page = surface->page_of[(z >> PAGE_SHIFT) * surface->pages_x + (x >> PAGE_SHIFT)];
    return surface->pages[(size_t)page * PAGE_TILES + (z & (PAGE_SIDE - 1)) * PAGE_SIDE + (x & (PAGE_SIDE - 1))] - 1;
}

cell_id thg_surface_pick_floor(const surface *surface, const tile *tile, int32_t at, float y);

// The cell that feet at this height stand on: the highest that is not a storey above them, or else the lowest.
static inline cell_id surface_locate(const surface *surface, grid_point where, float y)
{
    int32_t index = surface_find_tile(surface, where.tile_x, where.tile_z);
    if (index < 0) return NO_CELL;
    const tile *tile = &surface->tiles[index];
    if (tile->layer_count != 1) return thg_surface_pick_floor(surface, tile, where.at, y);
    return surface->layers[tile->first_layer]->owner[where.at] == OWNER_SELF ? make_cell_id(tile->first_layer, where.at)
                                                                             : NO_CELL;
}

static inline const tile_layer *layer_of_cell(const surface *surface, cell_id cell)
{
    return surface->layers[cell_layer_index(cell)];
}

static inline tile_layer *surface_baked_layer(const surface *surface, int32_t index)
{
    return surface->baked_layers[index] ? surface->baked_layers[index] : surface->layers[index];
}

// The height of a cell's ground at a point of its tile.
static inline float cell_height_at(const surface *surface, cell_id cell, vec2 point)
{
    const tile_layer *sheet = layer_of_cell(surface, cell);
    if (sheet->is_level) return sheet->level_height;
    int32_t at = cell_window_index(cell);
    vec2 slope = {(float)sheet->slope_x[at], (float)sheet->slope_z[at]};
    return sheet->height[at] +
           vec2_dot(slope, vec2_sub(point, window_centre(at))) * (surface->frame.cell_size * (1 / SLOPE_STEPS));
}

static inline float cell_height(const surface *surface, cell_id cell)
{
    return layer_of_cell(surface, cell)->height[cell_window_index(cell)];
}

// From a point of a sheet's tile to the centre of one of its cells, in cells. On a tile grid, height does not count.
static inline float cell_distance_squared(const surface *surface, const tile_layer *sheet, int32_t at, vec2 point,
                                          float y)
{
    vec2 offset = vec2_sub(window_centre(at), point);
    float rise = surface->frame.is_tile_grid ? 0 : (sheet->height[at] - y) * surface->cells_per_metre;
    return vec2_dot(offset, offset) + rise * rise;
}

// The factor by which the wall clearance raises the cost of ground this far from a wall.
static inline float wall_cost_factor(const surface *surface, uint16_t wall_distance)
{
    float fade = min_float(surface->frame.wall_clearance_distance * surface->cells_per_metre, surface->max_clearance);
    float distance = (float)wall_distance * (1 / CLEARANCE_STEPS);
    return distance < fade ? 1 + surface->frame.wall_clearance_strength * (1 - distance / fade) : 1;
}

// A cell's cost without the wall clearance.
static inline float cell_ground_cost(const surface *surface, cell_id cell)
{
    const tile_layer *sheet = layer_of_cell(surface, cell);
    return sheet->cost[cell_window_index(cell)] /
           wall_cost_factor(surface, sheet->wall_distance[cell_window_index(cell)]);
}

// Directions are eighths of a turn from +X toward +Z.
enum { DIRECTIONS = 8 };
extern const int8_t thg_direction_x[DIRECTIONS], thg_direction_z[DIRECTIONS];
static inline int32_t direction_offset(int32_t direction)
{
    return thg_direction_z[direction] * WINDOW_SIDE + thg_direction_x[direction];
}

// The clearance of the link from an own cell. A diagonal cuts no corner.
int32_t thg_connection_clearance(const tile_layer *sheet, int32_t at, int32_t direction);

// The index of a sheet's neighbour.
int32_t thg_surface_neighbour_layer(const surface *surface, int32_t sheet, int32_t neighbour);

// The cell at a place of a sheet's window, which may hold a ghost.
cell_id thg_surface_resolve_ghost(const surface *surface, int32_t sheet, int32_t at);

static inline cell_id surface_adjacent_cell(const surface *surface, cell_id from, int32_t direction)
{
    return thg_surface_resolve_ghost(surface, cell_layer_index(from),
                                     cell_window_index(from) + direction_offset(direction));
}

// Whether a place holds an own cell that a body of the clearance radius can use.
static inline bool layer_is_walkable(const tile_layer *sheet, int32_t at)
{
    return sheet->owner[at] == OWNER_SELF && sheet->region[at] != EMPTY_ENTRY;
}

// A cell's number among the walkable ones; -1 for any other, and for NO_CELL.
int32_t thg_surface_cell_index(const surface *surface, cell_id cell);

grid_point thg_cell_grid_point(const surface *surface, cell_id cell);
world_pos thg_grid_point_to_world(const surface *surface, grid_point where, float y);
static inline world_pos cell_centre(const surface *surface, cell_id cell)
{
    return thg_grid_point_to_world(surface, thg_cell_grid_point(surface, cell), cell_height(surface, cell));
}

// Whether the level reaches a column, walkable or not.
bool thg_surface_covers(const surface *surface, grid_point where);

// The clearance that a body needs.
int32_t thg_surface_clearance_for(const surface *surface, float radius);

void thg_surface_floor_patch(const surface *surface, int32_t tile, floor_patch *patch);

// A surface with these tiles, given as row << 32 | column in rising order, and no blocks yet. With `alone`, it keeps
// its own copy of the heap.
throng_status thg_surface_create(heap *heap, bool alone, const surface_frame *frame, const uint64_t *tiles,
                                 int32_t count, surface **created, throng_error *error);
void thg_surface_destroy(surface *surface);
uint64_t thg_surface_memory(const surface *surface);

#endif
