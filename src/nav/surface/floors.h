// Floors: the first thing that a bake learns about each tile. Everything else in a surface is derived from them, so
// they are what a surface file stores.
#ifndef THRONG_NAV_SURFACE_FLOORS_H
#define THRONG_NAV_SURFACE_FLOORS_H

#include "base/maths.h"
#include "nav/surface/blocks.h"
#include "nav/surface/headroom.h"

// A tile and a rim of one cell make a window 16 cells square, which suits every vector width.
enum { TILE_SIDE = 14, TILE_COLUMNS = TILE_SIDE * TILE_SIDE, WINDOW_SIDE = 16, WINDOW_CELLS = 256 };

// The most floors in a column. A bake refuses a level with more.
enum { MAX_FLOORS = 250 };

// The sides of a cell, in quarter turns from +X toward +Z.
enum { SIDES = 4 };
static inline int32_t side_x(int32_t side) { return (side == 0) - (side == 2); }
static inline int32_t side_z(int32_t side) { return (side == 1) - (side == 3); }
static inline vec2 side_vector(int32_t side) { return (vec2){(float)side_x(side), (float)side_z(side)}; }
static inline int32_t side_turned(int32_t side, int32_t turns) { return (side + turns) & 3; }

// The values of `floor_cell.neighbour_floor` that are not the number of a floor.
enum {
    SIDE_TOO_LOW = 253,       // in a variant: the floor has too little headroom, and is no cell
    SIDE_OUT_OF_BOUNDS = 254, // the side is at the bounds of the bake, and the ground goes on beyond
    SIDE_WALL = 255,
};

// Slopes are stored as rise over run, times this.
#define SLOPE_STEPS 32.0f

// Ground that a body could stand on, at the centre of a column.
typedef struct floor_cell {
    float height;
    int8_t slope_x, slope_z; // rise over run, times SLOPE_STEPS
    uint8_t cost;
    uint8_t column;
    uint8_t
        // By side: the number of a floor in the adjacent column. The two connect only if that floor points back.
        neighbour_floor[SIDES];
} floor_cell;

// Where a ray from a cell's centre through a closed side hits the wall. A closed side without a hit has its wall square
// across the cell's edge. Lengths are in cells.
typedef struct wall_hit {
    int32_t key;         // the floor's index times SIDES, plus the side
    float distance;      // from the centre of the cell
    vec2 normal;         // toward the open side; zero when unknown
    float ahead, behind; // how far the wall runs on, with and against its contour
} wall_hit;

// Where the ceiling comes down on the way from a cell's centre through one side: from `near_level` at the wall hit to
// `far_level` at `far_distance`. A body that is taller than the first meets a wall at the hit. One that is only taller
// than the second meets it in between.
typedef struct ceiling_hit {
    wall_hit wall;
    float far_distance;
    uint8_t near_level, far_level;
    uint16_t unused;
} ceiling_hit;

// The floors of one tile. In memory, the struct is followed by the floors, by column and then upward; by the wall hits
// and then the ceiling hits, in order of key; and with `has_ceilings`, by each floor's headroom level.
typedef struct floor_tile {
    shared_block block;
    level_set ceilings; // the levels of all its headrooms and ceiling hits, but for OPEN_SKY
    int32_t wall_hit_count, ceiling_hit_count;
    uint32_t has_ceilings;
    uint16_t covered[TILE_SIDE];            // a bit for each column that the level reaches, walkable or not
    uint16_t first_floor[TILE_COLUMNS + 4]; // by column, and then the total count; the rest is padding
} floor_tile;

static inline int32_t floor_count(const floor_tile *tile) { return tile->first_floor[TILE_COLUMNS]; }
static inline const floor_cell *tile_floors(const floor_tile *tile) { return (const floor_cell *)(tile + 1); }

// The bytes that a tile's floors take, padded as an arena pads them.
static inline size_t floors_size(const floor_tile *tile)
{
    return ((size_t)floor_count(tile) * sizeof(floor_cell) + 7) / 8 * 8;
}

static inline const wall_hit *tile_wall_hits(const floor_tile *tile)
{
    return (const wall_hit *)((const char *)tile_floors(tile) + floors_size(tile));
}

static inline const ceiling_hit *tile_ceiling_hits(const floor_tile *tile)
{
    return (const ceiling_hit *)(tile_wall_hits(tile) + tile->wall_hit_count);
}

static inline const uint8_t *tile_headrooms(const floor_tile *tile)
{
    return (const uint8_t *)(tile_ceiling_hits(tile) + tile->ceiling_hit_count);
}

// Fills in `ceilings`, for a tile that is otherwise complete.
static inline void collect_ceiling_levels(floor_tile *tile)
{
    for (int32_t i = 0; tile->has_ceilings && i < floor_count(tile); i++)
        if (tile_headrooms(tile)[i] != OPEN_SKY) level_set_add(&tile->ceilings, tile_headrooms(tile)[i]);
    for (const ceiling_hit *hit = tile_ceiling_hits(tile); hit < tile_ceiling_hits(tile) + tile->ceiling_hit_count;
         hit++)
        for (int32_t level = hit->far_level; level <= hit->near_level; level++)
            level_set_add(&tile->ceilings, (uint8_t)level);
}

// A patch is a view of a tile's floors and of those up to two columns beyond the tile.
enum { PATCH_RIM = 2, PATCH_SIDE = TILE_SIDE + 2 * PATCH_RIM };

typedef struct patch_column {
    const floor_cell *floors;
    uint16_t first; // the index of its lowest floor in its tile
    uint8_t count, tile;
} patch_column;

typedef struct floor_patch {
    const floor_tile *tiles[9]; // the 3 by 3 tiles, by row; an absent tile is null
    patch_column columns[PATCH_SIDE * PATCH_SIDE];
} floor_patch;

// Names a floor in a patch: its column and row from the corner of the centre tile, and its number in that column.
typedef struct floor_ref {
    int32_t x, z, number;
} floor_ref;

static inline const patch_column *patch_column_of(const floor_patch *patch, floor_ref ref)
{
    return &patch->columns[(ref.z + PATCH_RIM) * PATCH_SIDE + ref.x + PATCH_RIM];
}

// A floor's index within its own tile. The floor must exist, here and in patch_floor.
static inline int32_t patch_index(const floor_patch *patch, floor_ref ref)
{
    return patch_column_of(patch, ref)->first + ref.number;
}

static inline const floor_cell *patch_floor(const floor_patch *patch, floor_ref ref)
{
    return &patch_column_of(patch, ref)->floors[ref.number];
}

// The reference to the centre tile's floor with this index.
static inline floor_ref patch_ref(const floor_patch *patch, int32_t index)
{
    const floor_tile *tile = patch->tiles[4];
    int32_t column = tile_floors(tile)[index].column;
    return (floor_ref){column % TILE_SIDE, column / TILE_SIDE, index - tile->first_floor[column]};
}

static inline bool patch_in_centre_tile(floor_ref ref)
{
    return (uint32_t)ref.x < TILE_SIDE && (uint32_t)ref.z < TILE_SIDE;
}

// Finds the floor across one side of a floor. Returns false when that side is closed.
static inline bool patch_step(const floor_patch *patch, floor_ref from, int32_t side, floor_ref *to)
{
    floor_ref next = {from.x + side_x(side), from.z + side_z(side), patch_floor(patch, from)->neighbour_floor[side]};
    if (next.number >= patch_column_of(patch, next)->count ||
        patch_floor(patch, next)->neighbour_floor[side_turned(side, 2)] != from.number)
        return false;
    *to = next;
    return true;
}

#endif
