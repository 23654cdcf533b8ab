// The baked surface: the walkable ground of a level, as a sparse grid with any number of floors.
//
//   column   One square of the XZ grid, `cell_size` metres wide.
//   cell     One floor in one column. A column under a bridge has two cells. Routes go from cell to cell.
//   tile     14 by 14 columns. Only the tiles that the level reaches exist, and a page table finds them.
//   layer    A `tile_layer`: cells of one tile, at most one for each column, in dense arrays. A tile has as many
//            layers as its floors need. (The layers of masks are always called agent or collider layers here.)
//   window   The 16 by 16 entries of a layer's arrays: the tile and a rim of one column. `at` indexes a window.
//   ghost    A window's copy of a cell of another layer, to which one of its own cells connects. With ghosts, code
//            that looks at a cell's neighbours reads one dense array, however many floors there are.
//   wall     An exact line segment at the edge of the walkable ground. Bodies collide with walls, not with cells.
//
//     g g g g g g     A window, drawn for a tile of 4 by 4 columns.
//     g o o o o g       o  one of the layer's own cells
//     g o o . . .       g  a ghost
//     g o o . . .       .  an empty entry: solid, void, or a floor that is in another layer
//     g o o o o g
//     g g g g g g
//
// A tile has three kinds of data, each derived from the one before: a `floor_tile`, a `tile_layout`, and its layers.
// All three are immutable shared blocks, so a rebake replaces only those that change. Tall and very wide bodies use
// variants of the surface, which variants.h describes.
//
// Horizontal lengths here are in cells, from the corner of a tile. Heights are in metres.
#ifndef THRONG_NAV_SURFACE_SURFACE_H
#define THRONG_NAV_SURFACE_SURFACE_H

#include "base/params/units.h"
#include "nav/surface/floors.h"
#include "throng/surface.h"

// The foot of a wall. With d running from `from` to `to`, the open side is toward (-d.z, d.x).
typedef struct wall {
    vec2 from, to;
    float from_y, to_y;
} wall;

// Which layer each floor of a tile is in, and the tile's walls. In memory, the struct is followed by the layer number
// of each floor, by each layer's window of floor numbers, and by the walls.
typedef struct tile_layout {
    shared_block block;
    int32_t layer_count, wall_count;
    uint32_t windows_offset, walls_offset;
} tile_layout;

// Marks an entry of a window that holds no cell.
enum { EMPTY_ENTRY = 255 };

static inline const uint16_t *layout_layer_of_floor(const tile_layout *layout)
{
    return (const uint16_t *)(layout + 1);
}

static inline const uint8_t *layout_window(const tile_layout *layout, int32_t layer)
{
    return (const uint8_t *)layout + layout->windows_offset + (size_t)layer * WINDOW_CELLS;
}

static inline const wall *layout_walls(const tile_layout *layout)
{
    return (const wall *)((const char *)layout + layout->walls_offset);
}

// Names a layer by its tile's offset from the present tile, and by its number within that tile.
typedef struct layer_ref {
    int8_t x, z;
    uint16_t number;
} layer_ref;

// Clearances and free radii are stored as integers, with this many steps to a cell.
#define CLEARANCE_STEPS 64.0f
#define FREE_RADIUS_STEPS 16.0f
// The distance from a cell's centre to its corner, in cells.
#define HALF_DIAGONAL 0.70710678f

// The value of `tile_layer.owner` for a cell that is not a ghost.
enum { OWNER_SELF = 0 };

// One layer of a tile. Each array is a window. In memory, the struct is followed by the references to its neighbouring
// layers, the window indices of its ghosts, the walls near the tile, and each own cell's list of nearby walls.
typedef struct tile_layer {
    shared_block block;
    int32_t neighbour_count; // the layer itself is neighbour 0
    int32_t ghost_count;
    int32_t region_count;
    int32_t walkable_count;
    int32_t min_clearance; // the least clearance of a walkable cell or connection
    // Byte offsets of the walls, and of the lists of wall indices. The second is 0 when there are too many to list.
    uint32_t walls_offset, near_walls_offset;
    uint32_t is_level; // whether every cell is at `level_height`, with no slope
    float level_height;
    // Byte offset of a window of distances to the nearest blocking modifier, in FREE_RADIUS_STEPS; 0 if unmodified.
    uint32_t blocked_distance_offset;
    float max_ground_cost; // the highest cost of a cell or a ghost, without the wall clearance or modifiers
    uint32_t padding;
    // The least distance from any point of an own cell to a wall, in FREE_RADIUS_STEPS; 0 for other entries.
    uint8_t free_radius[WINDOW_CELLS];
    uint8_t owner[WINDOW_CELLS];  // OWNER_SELF, EMPTY_ENTRY, or the neighbour that a ghost belongs to
    uint8_t region[WINDOW_CELLS]; // the connected part of the window that a walkable cell is in, or EMPTY_ENTRY
    int8_t slope_x[WINDOW_CELLS], slope_z[WINDOW_CELLS];
    // The radius of the largest body that can stand at a cell's centre or in the middle of a passage through the cell,
    // and that can cross from the cell toward +X and toward +Z, in CLEARANCE_STEPS. 0 means closed.
    uint16_t clearance[WINDOW_CELLS], clearance_x[WINDOW_CELLS], clearance_z[WINDOW_CELLS];
    uint16_t wall_distance[WINDOW_CELLS]; // from the cell's centre, in CLEARANCE_STEPS
    // Where a cell's list of nearby walls begins; it ends where the next begins. The last entry is on the rim, and has
    // no list.
    uint16_t first_near_wall[WINDOW_CELLS];
    float cost[WINDOW_CELLS]; // the ground's cost, times wall_cost_factor
    float height[WINDOW_CELLS];
} tile_layer;

static inline const layer_ref *layer_neighbours(const tile_layer *layer) { return (const layer_ref *)(layer + 1); }

// The window indices of a layer's ghosts.
static inline const uint8_t *layer_ghosts(const tile_layer *layer)
{
    return (const uint8_t *)(layer_neighbours(layer) + (layer->neighbour_count + 1) / 2 * 2);
}

// Converts between a column of a tile, from -1 to TILE_SIDE along each axis, and its index in a window.
static inline int32_t window_index(int32_t x, int32_t z) { return (z + 1) * WINDOW_SIDE + x + 1; }
static inline int32_t window_x(int32_t at) { return at % WINDOW_SIDE - 1; }
static inline int32_t window_z(int32_t at) { return at / WINDOW_SIDE - 1; }
static inline vec2 window_centre(int32_t at) { return (vec2){(float)window_x(at) + 0.5f, (float)window_z(at) + 0.5f}; }

// A tile's position in the grid, in tiles, and its range of the surface's layers.
typedef struct tile {
    int32_t x, z;
    int32_t first_layer, layer_count;
    throng_bool is_level; // the tile has one layer, all at `level_height`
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
    float storey_height;      // walls further above or below a floor belong to another storey
    throng_bool is_tile_grid; // baked from tile grids alone: one floor, and walls with no top
    uint32_t version;
    float headroom, min_normal_y; // a floor needs this many metres above it, and this Y in its unit normal
    uint32_t walkable_mask, unwalkable_mask;
    throng_bool has_endless_floor; // whether the endless floor at Y = 0 was baked
    float min_y, max_y;            // floors outside these heights are left out
    float max_drop;                // the highest ledge that a world makes a link of
    throng_bool can_grow;          // a rebake may change the bounds
    throng_bool records_ceilings;  // whether the floors tell their headroom, for bodies taller than `headroom`
} surface_frame;

// A rectangle on the ground plane, in metres.
typedef struct ground_rect {
    double min_x, min_z, max_x, max_z;
} ground_rect;

// The bounds of a surface's columns.
static inline ground_rect frame_bounds(const surface_frame *frame)
{
    return (ground_rect){frame->origin_x, frame->origin_z, frame->origin_x + (double)frame->columns * frame->cell_size,
                         frame->origin_z + (double)frame->rows * frame->cell_size};
}

// How far inside a rectangle something is, in metres: 0 on a side, and negative beyond it.
typedef struct rect_margins {
    double from_min, to_max;
} rect_margins;

// Measures `first` against a rectangle's two low sides, and `second` against its two high sides. A box is inside the
// rectangle when neither margin of (min, max) is negative, and wholly outside when either margin of (max, min) is.
static inline rect_margins margins_in_rect(ground_rect rect, vec2 first, vec2 second)
{
    double left = first.x - rect.min_x, top = first.z - rect.min_z;
    double right = rect.max_x - second.x, bottom = rect.max_z - second.z;
    return (rect_margins){left < top ? left : top, right < bottom ? right : bottom};
}

// What to add to a tile's column and row in one frame to get those in another on the same lattice.
typedef struct tile_offset {
    int32_t x, z;
} tile_offset;

// The offset from tiles of `frame` to those of `previous`, when the world has moved by `moved` metres between them.
static inline tile_offset tile_offset_between(const surface_frame *frame, const surface_frame *previous, vec2 moved)
{
    double side = (double)frame->cell_size * TILE_SIDE;
    return (tile_offset){(int32_t)floor((frame->origin_x - previous->origin_x - moved.x) / side + 0.5),
                         (int32_t)floor((frame->origin_z - previous->origin_z - moved.z) / side + 0.5)};
}

// Tiles are found through a two-level table, whose pages are squares of tile indices. Page 0 is always empty.
enum { PAGE_SHIFT = 5, PAGE_SIDE = 1 << PAGE_SHIFT, PAGE_TILES = PAGE_SIDE * PAGE_SIDE };

// Totals over some tiles. A region is a connected part of one layer.
typedef struct surface_totals {
    int32_t walkable_cells, wall_count, region_count;
    int32_t min_clearance;
    float max_ground_cost; // the highest ground cost, without modifiers
    level_set ceilings;
    uint64_t hash;
} surface_totals;
enum { GROUP_TILES = 64 };

// What takes a pass over the whole surface: the numbers of cells and walls, and the islands, which are connected sets
// of regions. The arrays follow the struct in one allocation.
typedef struct surface_numbering {
    volatile int32_t is_current, workers;
    int32_t *first_cell;   // by layer: the number of its first walkable cell
    int32_t *first_region; // by layer: the index of its first region in `island_of_region`
    int32_t *island_of_region;
    int32_t *first_wall; // by tile: the number of its first wall
    uint64_t *scratch;
    size_t size; // of the allocation, in bytes
    int32_t region_capacity;
    int32_t cells, max_floors, island_count;
    float min_y, max_y;
} surface_numbering;

// The bodies that a surface or a variant is for.
typedef struct surface_fit {
    int32_t headroom_level; // the floors of lower levels are left out; 0 in a base
    int32_t tile_rings;     // clearances are measured against the walls of this many rings of tiles
} surface_fit;

// A clearance of 16 bits spans this many rings. Of the rings' width, RIM_CELLS are lost to the window's rim and to
// walls that overhang their tiles.
enum { MAX_TILE_RINGS = 73, RIM_CELLS = 2 };
// In cells: how far beyond a body's radius clearances must be measured, for its gaps to be exact.
#define RADIUS_MARGIN 1.0f

// The rings of tiles that a clearance of this many cells needs.
static inline int32_t tile_rings_for(float cells) { return (int32_t)ceilf((cells + RIM_CELLS) / TILE_SIDE); }

// All that a body far from walls needs of a cell that is not level, packed into 8 bytes.
typedef struct ground_sample {
    float height; // infinite where the column has no more floors
    int8_t slope_x, slope_z;
    uint8_t free_radius;
    uint8_t layer_number; // within its tile; it is of use only in a tile of at most MAX_SAMPLED_LAYERS
} ground_sample;
enum { MAX_SAMPLED_LAYERS = UINT8_MAX + 1 };

// How the wall clearance raises the cost of ground.
typedef struct wall_cost {
    int32_t fade;   // the distance from a wall at which it ends, in CLEARANCE_STEPS
    float per_step; // the factor's rise with each step nearer than that
} wall_cost;

struct throng_surface {
    heap *heap;
    heap own_heap;            // used by a standalone surface, which may outlive its level
    int32_t extra_references; // the snapshots that share the surface with its first owner
    game_units units;         // its world's units, for the public calls on the surface
    throng_simd simd;         // the instruction set that builds its layers, which changes no result
    surface_frame frame;
    surface_fit fit;
    const struct throng_surface *base;   // for a variant; otherwise null
    struct throng_surface *next_variant; // a list that begins at the base, which owns them all
    bool is_in_use;                      // for a variant: whether any of the world's bodies needs it
    double cells_per_fixed, column_at_zero, row_at_zero;
    float cells_per_metre;
    float max_clearance;   // clearances are measured up to this many cells
    float near_wall_range; // a cell lists the walls within this many cells of its centre
    wall_cost wall_cost;
    int32_t walkable_clearance; // the bake's clearance radius, in CLEARANCE_STEPS

    int32_t tiles_x, tiles_z, pages_x, page_count;
    int32_t *page_of; // by square of tiles: the number of its page
    int32_t *pages;   // each entry is a tile's index plus 1, or 0

    int32_t tile_count, layer_count;
    tile *tiles; // by row, and then by column
    floor_tile **floors;
    tile_layout **layouts;
    tile_layer **layers;
    tile_layer **baked_layers; // by layer: the original where a modifier has replaced it; otherwise null
    int32_t *tile_of_layer;
    // By cell: a packed copy of the layers' free radii, since every body reads one in every step.
    uint8_t *free_radii;
    // On a tile grid, by layer and row of its window: a bit for each entry that holds a cell. The whole map's fit in
    // the cache.
    uint16_t *open_rows;
    // By tile, then by window index, and then from the lowest floor up, so that the floors of a column share a cache
    // line. A column has an entry for each layer of its tile. Null on a tile grid, and in a variant.
    ground_sample *ground_samples;

    surface_totals index, *group_totals; // of all the tiles, and of each GROUP_TILES of them
    surface_numbering *numbering;        // null in a variant; read it through thg_surface_numbering
    struct footprint_list *
        *footprints;              // by tile: the modifiers that change it, or null; the array is null in a variant
    int32_t modified_layer_count; // layers that a modifier has replaced
    uint64_t hash;
};
typedef struct throng_surface surface;

static inline int32_t surface_group_count(const surface *surface)
{
    return (surface->tile_count + GROUP_TILES - 1) / GROUP_TILES;
}

// A base's numbering, which is brought up to date first if the surface has been edited.
const surface_numbering *thg_surface_numbering(const surface *surface);

// Makes room for the numbering of a base whose totals are current. Returns false when out of memory.
bool thg_reserve_surface_numbering(surface *surface);

// Names a cell: the index of the layer that owns it, times WINDOW_CELLS, plus its window index.
typedef int32_t cell_id;
enum { NO_CELL = -1 };
static inline cell_id make_cell_id(int32_t layer, int32_t at) { return layer * WINDOW_CELLS + at; }
static inline int32_t cell_layer_index(cell_id cell) { return (int32_t)((uint32_t)cell / WINDOW_CELLS); }
static inline int32_t cell_window_index(cell_id cell) { return (int32_t)((uint32_t)cell % WINDOW_CELLS); }

// A horizontal position in the surface's grid.
typedef struct grid_point {
    int32_t tile_x, tile_z;
    int32_t at; // the window index of its column
    vec2 point; // in cells from the tile's corner
} grid_point;

// A bias that keeps column numbers positive anywhere in the world, so that truncation rounds them down.
enum { TILE_BIAS = 65536, COLUMN_BIAS = TILE_BIAS * TILE_SIDE };

// The grid point at a fractional column and row, counted from the surface's corner.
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

// The vector from one grid point to another, in cells.
static inline vec2 grid_point_offset(grid_point from, grid_point to)
{
    return (vec2){(float)((to.tile_x - from.tile_x) * TILE_SIDE) + (to.point.x - from.point.x),
                  (float)((to.tile_z - from.tile_z) * TILE_SIDE) + (to.point.z - from.point.z)};
}

// The index of the tile at these tile coordinates, or -1 if there is none.
static inline int32_t surface_find_tile(const surface *surface, int32_t x, int32_t z)
{
    if ((uint32_t)x >= (uint32_t)surface->tiles_x || (uint32_t)z >= (uint32_t)surface->tiles_z) return -1;
    int32_t page = surface->page_of[(z >> PAGE_SHIFT) * surface->pages_x + (x >> PAGE_SHIFT)];
    return surface->pages[(size_t)page * PAGE_TILES + (z & (PAGE_SIDE - 1)) * PAGE_SIDE + (x & (PAGE_SIDE - 1))] - 1;
}

// The ground samples of one column of a base's tile, from the lowest floor up.
static inline ground_sample *column_samples(const surface *surface, const tile *tile, int32_t at)
{
    return surface->ground_samples + make_cell_id(tile->first_layer, 0) + at * tile->layer_count;
}

// Does the work of surface_pick_floor for a surface that has no ground samples.
cell_id thg_surface_pick_floor_from_layers(const surface *surface, const tile *tile, int32_t at, float y);

// The ground sample that feet at height `y` stand on, in a column of a base's tile that has at least one layer.
static inline const ground_sample *pick_ground_sample(const surface *surface, const tile *tile, int32_t at, float y)
{
    // Few columns have more floors than this, and counting them takes no branch.
    enum { USUAL_FLOORS = 4 };
    const ground_sample *samples = column_samples(surface, tile, at);
    float ceiling = y + surface->frame.storey_height;
    int32_t last = tile->layer_count - 1, picked = 0;
    for (int32_t k = 1; k < USUAL_FLOORS; k++) picked += samples[min_int(k, last)].height <= ceiling;
    while (UNLIKELY(picked >= USUAL_FLOORS - 1) && picked < last && samples[picked + 1].height <= ceiling) picked++;
    return samples + min_int(picked, last);
}

// The cell of the sample that pick_ground_sample gave for the same arguments, or NO_CELL.
static inline cell_id cell_of_ground_sample(const surface *surface, const tile *tile, int32_t at, float y,
                                            const ground_sample *sample)
{
    if (UNLIKELY(tile->layer_count > MAX_SAMPLED_LAYERS))
        return thg_surface_pick_floor_from_layers(surface, tile, at, y);
    return sample->height == INFINITY ? NO_CELL : make_cell_id(tile->first_layer + sample->layer_number, at);
}

// Does the work of surface_locate for a tile that has several layers, or none.
static inline cell_id surface_pick_floor(const surface *surface, const tile *tile, int32_t at, float y)
{
    if (!tile->layer_count) return NO_CELL;
    if (!surface->ground_samples) return thg_surface_pick_floor_from_layers(surface, tile, at, y);
    return cell_of_ground_sample(surface, tile, at, y, pick_ground_sample(surface, tile, at, y));
}

// Like surface_locate, but without a read of the layer. The id may therefore name an empty entry of a window, which has
// no route.
static inline cell_id surface_locate_entry(const surface *surface, grid_point where, float y)
{
    int32_t index = surface_find_tile(surface, where.tile_x, where.tile_z);
    if (index < 0) return NO_CELL;
    const tile *tile = &surface->tiles[index];
    return tile->layer_count == 1 ? make_cell_id(tile->first_layer, where.at)
                                  : surface_pick_floor(surface, tile, where.at, y);
}

// The cell that feet at height `y` stand on: the highest one that is not a storey above them, or else the lowest.
// Returns NO_CELL for a column with no floor.
static inline cell_id surface_locate(const surface *surface, grid_point where, float y)
{
    int32_t index = surface_find_tile(surface, where.tile_x, where.tile_z);
    if (index < 0) return NO_CELL;
    const tile *tile = &surface->tiles[index];
    if (tile->layer_count != 1) return surface_pick_floor(surface, tile, where.at, y);
    return surface->layers[tile->first_layer]->owner[where.at] == OWNER_SELF ? make_cell_id(tile->first_layer, where.at)
                                                                             : NO_CELL;
}

static inline const tile_layer *layer_of_cell(const surface *surface, cell_id cell)
{
    return surface->layers[cell_layer_index(cell)];
}

// A layer as it was baked, without the effect of modifiers.
static inline tile_layer *surface_baked_layer(const surface *surface, int32_t index)
{
    return surface->baked_layers[index] ? surface->baked_layers[index] : surface->layers[index];
}

// The three kinds of block. The first two are indexed by tile, and the last by layer.
typedef enum block_kind { BLOCK_FLOORS, BLOCK_LAYOUT, BLOCK_LAYER } block_kind;

// A block as it was baked.
static inline void *surface_block(const surface *surface, block_kind kind, int32_t index)
{
    if (kind == BLOCK_LAYER) return surface_baked_layer(surface, index);
    return kind == BLOCK_FLOORS ? (void *)surface->floors[index] : (void *)surface->layouts[index];
}

// The height at a point of a tile, on ground that has this height and slope at the centre of the entry `at`.
static inline float height_on_slope(const surface *surface, float height, vec2 slope, int32_t at, vec2 point)
{
    return height +
           vec2_dot(slope, vec2_sub(point, window_centre(at))) * (surface->frame.cell_size * (1 / SLOPE_STEPS));
}

// The height of a cell's ground at a point of its tile.
static inline float cell_height_at(const surface *surface, cell_id cell, vec2 point)
{
    const tile_layer *layer = layer_of_cell(surface, cell);
    if (layer->is_level) return layer->level_height;
    int32_t at = cell_window_index(cell);
    vec2 slope = {(float)layer->slope_x[at], (float)layer->slope_z[at]};
    return height_on_slope(surface, layer->height[at], slope, at, point);
}

static inline float cell_height(const surface *surface, cell_id cell)
{
    return layer_of_cell(surface, cell)->height[cell_window_index(cell)];
}

// The squared distance, in cells, from a point of a layer's tile to the centre of one of its cells. On a tile grid,
// height does not count.
static inline float cell_distance_squared(const surface *surface, const tile_layer *layer, int32_t at, vec2 point,
                                          float y)
{
    vec2 offset = vec2_sub(window_centre(at), point);
    float rise = surface->frame.is_tile_grid ? 0 : (layer->height[at] - y) * surface->cells_per_metre;
    return vec2_dot(offset, offset) + rise * rise;
}

static inline float wall_cost_at(wall_cost curve, uint16_t wall_distance)
{
    return 1 + curve.per_step * (float)max_int(curve.fade - wall_distance, 0);
}

// The factor by which the wall clearance raises the cost of ground this far from a wall.
static inline float wall_cost_factor(const surface *surface, uint16_t wall_distance)
{
    return wall_cost_at(surface->wall_cost, wall_distance);
}

// A cell's cost without the wall clearance.
static inline float cell_ground_cost(const surface *surface, cell_id cell)
{
    const tile_layer *layer = layer_of_cell(surface, cell);
    return layer->cost[cell_window_index(cell)] /
           wall_cost_factor(surface, layer->wall_distance[cell_window_index(cell)]);
}

// Directions are eighths of a turn from +X toward +Z.
enum { DIRECTIONS = 8 };
extern const int8_t thg_direction_x[DIRECTIONS], thg_direction_z[DIRECTIONS];
static inline int32_t direction_offset(int32_t direction)
{
    return thg_direction_z[direction] * WINDOW_SIDE + thg_direction_x[direction];
}

// The clearance of the connection from one of a layer's own cells to the adjacent cell in a direction. A diagonal
// connection cuts no corner: it is as narrow as the narrowest of the four axial ones round it.
int32_t thg_connection_clearance(const tile_layer *layer, int32_t at, int32_t direction);

// The index in the surface of the layer that a reference names, from a tile.
static inline int32_t surface_resolve_layer(const surface *surface, const tile *from, layer_ref ref)
{
    return surface->tiles[surface_find_tile(surface, from->x + ref.x, from->z + ref.z)].first_layer + ref.number;
}

// The index in the surface of an entry in a layer's list of neighbours.
int32_t thg_surface_neighbour_layer(const surface *surface, int32_t layer, int32_t neighbour);

// The cell at an entry of a layer's window. For a ghost, that is the cell which it copies. NO_CELL for an empty entry.
cell_id thg_surface_resolve_ghost(const surface *surface, int32_t layer, int32_t at);

static inline cell_id surface_adjacent_cell(const surface *surface, cell_id from, int32_t direction)
{
    return thg_surface_resolve_ghost(surface, cell_layer_index(from),
                                     cell_window_index(from) + direction_offset(direction));
}

// Whether a window entry holds an own cell that a body of the bake's clearance radius can use.
static inline bool layer_is_walkable(const tile_layer *layer, int32_t at)
{
    return layer->owner[at] == OWNER_SELF && layer->region[at] != EMPTY_ENTRY;
}

// A cell's number among the base's walkable cells; -1 for any other cell, and for NO_CELL.
int32_t thg_surface_cell_index(const surface *surface, cell_id cell);

// The grid point at a cell's centre.
grid_point thg_cell_grid_point(const surface *surface, cell_id cell);
world_pos thg_grid_point_to_world(const surface *surface, grid_point where, float y);
static inline world_pos cell_centre(const surface *surface, cell_id cell)
{
    return thg_grid_point_to_world(surface, thg_cell_grid_point(surface, cell), cell_height(surface, cell));
}

// Whether the level reaches a column, walkable or not.
bool thg_surface_covers(const surface *surface, grid_point where);

// The clearance, in CLEARANCE_STEPS, that a body with a radius of this many metres needs.
int32_t thg_surface_clearance_for(const surface *surface, float radius);

// Gathers the floors in and round a tile.
void thg_surface_floor_patch(const surface *surface, int32_t tile, floor_patch *patch);

// Creates a surface that has these tiles, given as row << 32 | column in rising order, and no blocks yet. A standalone
// surface keeps its own copy of the heap.
throng_status thg_surface_create(heap *heap, bool standalone, const surface_frame *frame, const uint64_t *tiles,
                                 int32_t count, surface **created, throng_error *error);
// Creates a surface with the same frame and tiles as another, and no blocks yet. `base` is null unless it is a variant.
throng_status thg_surface_create_like(const surface *model, heap *heap, const surface *base, surface_fit fit,
                                      surface **created, throng_error *error);
// Drops one reference to a surface, and frees it and its variants with the last. Null is allowed.
void thg_surface_destroy(surface *surface);
// The bytes that a surface holds, and its variants. Blocks that it shares with other surfaces count in full.
uint64_t thg_surface_memory(const surface *surface);

#endif
