/// The level: the geometry that a game gives to a world, or to a level without a world.
///
/// Colliders block and carry agents as soon as they are added. Routes know of them once they are baked into a surface;
/// see surface.h.
#ifndef THRONG_LEVEL_H
#define THRONG_LEVEL_H

#include "types.h"

/// The most cells that a tile grid or a surface can have.
#define THRONG_MAX_CELLS 67108864

/// The most triangles that one level can have in all. Boxes, tile grids, and spheres and capsules with an even scale
/// count as none.
#define THRONG_MAX_TRIANGLES 16777216

/// The most vertices that a convex hull or a polygon can be given.
#define THRONG_MAX_SHAPE_VERTICES 4096

/// As one of a heightfield's heights, in any units: there is no ground in the triangles that meet at this sample.
#define THRONG_HOLE 1e30f

/// The id of a collider. It is stale once the collider is gone. All zero is null.
typedef struct throng_collider_id {
    uint32_t index, generation;
} throng_collider_id;

/// The shape of a collider.
typedef int32_t throng_shape;
enum {
    THRONG_SHAPE_BOX = 0,         ///< A box of `half_extents`, centred on its position.
    THRONG_SHAPE_SPHERE = 1,      ///< A sphere of `radius`.
    THRONG_SHAPE_CAPSULE = 2,     ///< A capsule of `radius`, whose two centres are `length` apart along its local Y.
    THRONG_SHAPE_MESH = 3,        ///< Triangles. They block from both sides, and can be walked on from the front.
    THRONG_SHAPE_HEIGHTFIELD = 4, ///< A grid of heights, which extends from its position along its local X and Z.
    THRONG_SHAPE_TILE_GRID = 5,   ///< A tile grid, made by throng_world_add_tile_grid.
    THRONG_SHAPE_CYLINDER = 6,    ///< A cylinder of `radius`, and `length` along its local Y, centred on its position.
    THRONG_SHAPE_CONVEX_HULL = 7, ///< The convex hull of `vertices`, which must not all lie in a plane.
    /// An outline on the ground, from the X and Z of `vertices`, extruded upward from its position by `length`. It may
    /// be concave and run either way round, but must not cross itself.
    THRONG_SHAPE_POLYGON = 8,
};

/// A collider. Start from throng_default_collider_def, and fill the fields that its shape names. Arrays are copied.
typedef struct throng_collider_def {
    uint32_t size;        ///< The size of this struct, set by its default function.
    throng_shape shape;   ///< The collider's shape.
    throng_vec3 position; ///< The position of the collider's local origin.
    throng_quat rotation; ///< The rotation about the local origin.
    /// The collider's layer, from 0 to 31, for the obstacle, ground, walkable and unwalkable masks.
    int32_t layer;
    /// Whether the collider is only a volume to detect. A trigger is neither ground nor baked.
    throng_bool trigger;
    throng_vec3 half_extents;    ///< Half the size of a box, in metres.
    float radius;                ///< The radius of a sphere, a capsule or a cylinder, in metres.
    float length;                ///< The length of a capsule, a cylinder or a polygon along its local Y, in metres.
    int32_t columns, rows;       ///< A heightfield's samples along X and Z.
    float spacing;               ///< Metres between a heightfield's samples.
    int32_t vertex_count;        ///< How many vertices a mesh, a convex hull or a polygon has.
    int32_t triangle_count;      ///< How many triangles a mesh has.
    uint32_t reserved;           ///< Reserved for later versions.
    uint64_t user_data;          ///< Any value. Hits report it.
    const throng_vec3 *vertices; ///< The corners of a mesh, a convex hull or a polygon.
    size_t vertex_stride;        ///< Bytes from one vertex to the next; 0 for a plain array.
    /// Three indices into `vertices` for each triangle. With corners a, b and c, the front faces along the cross
    /// product of b - a and c - a.
    const uint32_t *indices;
    const float *heights; ///< A heightfield's heights: `columns` of them for each row in turn. See THRONG_HOLE.
    /// The scale along the local axes, applied before the rotation. A negative part mirrors the collider, and its front
    /// faces stay front faces.
    throng_vec3 scale;
    uint32_t reserved_2; ///< Reserved for later versions.
} throng_collider_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_collider_def_init(throng_collider_def *def, size_t size);

/// The default def for a shape: at the origin, on layer 0, and 1 m across.
static inline throng_collider_def throng_default_collider_def(throng_shape shape)
{
    throng_collider_def def;
    throng_collider_def_init(&def, sizeof def);
    def.shape = shape;
    return def;
}

/// The rotation that turns +Z to face a yaw.
THRONG_API throng_quat throng_quat_of_yaw(float yaw);

/// Adds a collider to a world. `collider` may be null.
THRONG_API throng_status throng_world_add_collider(throng_world *world, const throng_collider_def *def,
                                                   throng_collider_id *collider);

/// Moves a collider, which sweeps agents ahead of it in the next step. If it was baked, the surface keeps it where it
/// was until the next bake.
THRONG_API throng_status throng_world_move_collider(throng_world *world, throng_collider_id collider,
                                                    throng_vec3 position, throng_quat rotation);

/// Reads a collider into an initialised def. The def's arrays then point into the world. They are in metres with Y up,
/// and are valid until the collider is removed.
THRONG_API throng_status throng_world_get_collider(const throng_world *world, throng_collider_id collider,
                                                   throng_collider_def *def, throng_error *error);

/// Writes three corners for each of up to `capacity` triangles of a collider, where it stands in the world, as for
/// drawing it. `count` receives how many there are in all, and THRONG_PARTIAL means that they did not fit. With null
/// `corners` and no capacity, it only counts them.
THRONG_API throng_status throng_world_get_collider_triangles(const throng_world *world, throng_collider_id collider,
                                                             throng_vec3 *corners, int32_t capacity, int32_t *count,
                                                             throng_error *error);

/// A ray cast, or a sphere cast along a ray. Start from throng_default_cast_def.
typedef struct throng_cast_def {
    uint32_t size;        ///< The size of this struct, set by its default function.
    throng_vec3 from, to; ///< The start and the end of the cast.
    float radius;         ///< The sphere's radius, in metres; 0 for a ray.
    uint32_t mask;        ///< The layers that the cast can hit.
    throng_bool triggers; ///< Whether the cast hits triggers too.
} throng_cast_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_cast_def_init(throng_cast_def *def, size_t size);

/// The default def: a ray that hits every layer.
static inline throng_cast_def throng_default_cast_def(throng_vec3 from, throng_vec3 to)
{
    throng_cast_def def;
    throng_cast_def_init(&def, sizeof def);
    def.from = from;
    def.to = to;
    return def;
}

/// The first collider that a cast hit.
typedef struct throng_collider_hit {
    uint32_t size;               ///< The size of this struct. Set it before the call.
    throng_collider_id collider; ///< The collider, or null for a miss. The other fields are then zero.
    /// Metres along the cast. It is 0 if the cast began inside a closed shape, or touching one.
    float distance;
    throng_vec3 point;  ///< The point of contact.
    throng_vec3 normal; ///< A unit vector out of the collider, toward the cast.
    uint64_t user_data; ///< The collider's user data.
} throng_collider_hit;

/// Casts against a world's colliders.
THRONG_API throng_status throng_world_cast_colliders(const throng_world *world, const throng_cast_def *def,
                                                     throng_collider_hit *hit, throng_error *error);

/// Whether a level has an endless flat floor at Y = 0, as well as its colliders.
typedef int32_t throng_endless_floor;
enum {
    /// The level has one unless it has ground of its own: a mesh, a heightfield, or a shape that lies wholly below half
    /// a metre.
    THRONG_FLOOR_AUTO = 0,
    THRONG_FLOOR_ON = 1,  ///< The level has one.
    THRONG_FLOOR_OFF = 2, ///< The level has none.
};

/// The value of a tile. Any value but THRONG_TILE_SOLID is walkable, and is the tile's cost to a route, relative to
/// open ground.
enum {
    THRONG_TILE_SOLID = 0, ///< A wall.
    THRONG_TILE_OPEN = 1,  ///< Ordinary ground.
};

/// A flat rectangle of square tiles. Start from throng_default_tile_grid_def.
///
/// If all grids have the same cell size and height, and lie a whole number of cells apart, their tiles become the
/// surface's cells, with walls all round. Where they overlap, a solid tile wins, and then the higher cost. Any other
/// grids are baked as meshes are.
typedef struct throng_tile_grid_def {
    uint32_t size;       ///< The size of this struct, set by its default function.
    int32_t columns;     ///< Tiles along X.
    int32_t rows;        ///< Tiles along Z.
    float cell_size;     ///< The side of a tile, in metres.
    throng_vec3 origin;  ///< The corner with the least X and Z, at the height of the ground.
    float wall_height;   ///< The height of the solid tiles, in metres, for casts and for agents that fly or climb.
    int32_t layer;       ///< The grid's layer, from 0 to 31, as in throng_collider_def.
    throng_bool trigger; ///< Whether the grid is only a volume to detect.
    uint64_t user_data;  ///< Any value. Hits report it.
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

/// Gives the tiles of a tile grid. The array belongs to the world, and is valid until the grid is removed.
/// throng_world_get_collider gives the other properties, with the cell size as `spacing` and the wall height as
/// `length`.
THRONG_API throng_status throng_world_get_tiles(const throng_world *world, throng_collider_id collider,
                                                const uint8_t **tiles, throng_error *error);

/// Replaces a rectangle of a tile grid's tiles. `tiles` holds `columns` bytes for each row in turn. New walls block at
/// once, and the surface follows at the next bake of that region.
THRONG_API throng_status throng_world_set_tiles(throng_world *world, throng_collider_id grid, int32_t first_column,
                                                int32_t first_row, int32_t columns, int32_t rows, const uint8_t *tiles);

/// Removes a collider from a world. The surface keeps it until the next bake.
THRONG_API throng_status throng_world_remove_collider(throng_world *world, throng_collider_id collider);

/// Colliders without a world, for tools and for games that only want routes.
typedef struct throng_level throng_level;

/// The options that are fixed when a level is created. Start from throng_default_level_def.
typedef struct throng_level_def {
    uint32_t size;              ///< The size of this struct, set by its default function.
    int32_t threads;            ///< How many threads share a bake, or THRONG_THREADS_AUTO. Results do not depend on it.
    throng_allocator allocator; ///< The allocator of the level, its surfaces and their fields.
    throng_task_hooks tasks;    ///< The job system that runs the work.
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

/// Frees a level. Surfaces baked from it stay valid. Null is allowed.
THRONG_API void throng_level_destroy(throng_level *level);

/// Adds a collider to a level, as throng_world_add_collider does to a world.
THRONG_API throng_status throng_level_add_collider(throng_level *level, const throng_collider_def *def,
                                                   throng_collider_id *collider, throng_error *error);

/// Moves a level's collider, as throng_world_move_collider does a world's.
THRONG_API throng_status throng_level_move_collider(throng_level *level, throng_collider_id collider,
                                                    throng_vec3 position, throng_quat rotation, throng_error *error);

/// Casts against a level's colliders, as throng_world_cast_colliders does against a world's.
THRONG_API throng_status throng_level_cast_colliders(const throng_level *level, const throng_cast_def *def,
                                                     throng_collider_hit *hit, throng_error *error);

/// Adds a tile grid to a level, as throng_world_add_tile_grid does to a world.
THRONG_API throng_status throng_level_add_tile_grid(throng_level *level, const throng_tile_grid_def *def,
                                                    const uint8_t *tiles, throng_collider_id *collider,
                                                    throng_error *error);

/// Removes a collider from a level, as throng_world_remove_collider does from a world.
THRONG_API throng_status throng_level_remove_collider(throng_level *level, throng_collider_id collider,
                                                      throng_error *error);

#endif
