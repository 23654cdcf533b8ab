/// The level: the geometry that a game hands over, to a world or to a level that stands alone.
///
/// Colliders take effect when they are baked into a surface; see surface.h.
#ifndef THRONG_LEVEL_H
#define THRONG_LEVEL_H

#include "types.h"

/// The most cells that a tile grid or a surface can have.
#define THRONG_MAX_CELLS 67108864

/// Names one collider for its whole life, and nothing afterwards. All zero is null.
typedef struct throng_collider_id {
    uint32_t index, generation;
} throng_collider_id;

/// The byte of a tile. Any but THRONG_TILE_SOLID is walkable, and says how many metres of open ground a metre of it is
/// worth to a route.
enum {
    THRONG_TILE_SOLID = 0, ///< A wall.
    THRONG_TILE_OPEN = 1,  ///< Ordinary ground.
};

/// A flat rectangle of square tiles. Start from throng_default_tile_grid_def.
///
/// The grids of one level must have one cell size and one height, and lie a whole number of cells apart. Where they
/// overlap, solid wins, and then the higher cost.
typedef struct throng_tile_grid_def {
    uint32_t size;      ///< The size of this struct, set by its default function.
    int32_t columns;    ///< Tiles along X.
    int32_t rows;       ///< Tiles along Z.
    float cell_size;    ///< The side of a tile, in metres.
    throng_vec3 origin; ///< The corner with the least X and Z, at the height of the ground.
} throng_tile_grid_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_tile_grid_def_init(throng_tile_grid_def *def, size_t size);

/// The default def for a grid of this many tiles: 1 m each, from the origin.
static inline throng_tile_grid_def throng_default_tile_grid_def(int32_t columns, int32_t rows)
{
    throng_tile_grid_def def;
    throng_tile_grid_def_init(&def, sizeof def);
    def.columns = columns;
    def.rows = rows;
    return def;
}

/// Adds a tile grid to a world. `tiles` holds `columns` bytes for each row in turn, and is copied. `collider` may be
/// null.
THRONG_API throng_status throng_world_add_tile_grid(throng_world *world, const throng_tile_grid_def *def,
                                                    const uint8_t *tiles, throng_collider_id *collider);

/// Removes a collider from a world. The surface keeps it until the next bake.
THRONG_API throng_status throng_world_remove_collider(throng_world *world, throng_collider_id collider);

/// Colliders without a world, for tools and for games that only want routes.
typedef struct throng_level throng_level;

/// What is fixed when a level is created. Start from throng_default_level_def.
typedef struct throng_level_def {
    uint32_t size;              ///< The size of this struct, set by its default function.
    int32_t threads;            ///< How many threads share a bake, or THRONG_THREADS_AUTO. Results do not depend on it.
    throng_allocator allocator; ///< Where memory comes from, for the level's surfaces and their fields too.
    throng_task_hooks tasks;    ///< Who runs the work.
} throng_level_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_level_def_init(throng_level_def *def, size_t size);

/// The default def.
static inline throng_level_def throng_default_level_def(void)
{
    throng_level_def def;
    throng_level_def_init(&def, sizeof def);
    return def;
}

/// Creates an empty level.
THRONG_API throng_status throng_level_create(const throng_level_def *def, throng_level **level, throng_error *error);

/// Frees a level. Surfaces baked from it live on. Null is allowed.
THRONG_API void throng_level_destroy(throng_level *level);

/// As throng_world_add_tile_grid.
THRONG_API throng_status throng_level_add_tile_grid(throng_level *level, const throng_tile_grid_def *def,
                                                    const uint8_t *tiles, throng_collider_id *collider,
                                                    throng_error *error);

/// As throng_world_remove_collider.
THRONG_API throng_status throng_level_remove_collider(throng_level *level, throng_collider_id collider,
                                                      throng_error *error);

#endif
