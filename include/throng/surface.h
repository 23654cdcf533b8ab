/// The surface (Throng's navmesh): colliders baked into linked cells for routes, and exact wall segments that block
/// bodies.
///
/// Three clearances must not be mixed up. The *clearance radius* is a body size, and closes gaps. The *wall clearance*
/// is a route preference, and closes nothing. The *wall margin*, in throng_navigation_settings, is a gap at run time.
#ifndef THRONG_SURFACE_H
#define THRONG_SURFACE_H

#include "level.h"
#include "types.h"
#include "world.h"

/// A baked surface. Any number of threads may query it, except while a call is changing the world that it belongs to.
typedef struct throng_surface throng_surface;

/// As a length in a bake def: chosen from the level and the archetypes.
#define THRONG_BAKE_AUTO (-1.0f)

/// A progress callback for a bake. It is called on the thread that called Throng.
typedef struct throng_progress_hook {
    /// Receives the fraction that is done, from 0 to 1. It returns 0 to cancel the bake, and must not call the world.
    throng_bool (*report)(float share, void *context);
    /// Passed to `report`.
    void *context;
} throng_progress_hook;

/// How to bake. Start from throng_default_bake_def.
typedef struct throng_bake_def {
    /// The size of this struct, set by its default function.
    uint32_t size;
    /// The radius of the smallest body that routes are for, in metres. A gap narrower than twice this is closed, and 0
    /// closes none. THRONG_BAKE_AUTO takes the smallest archetype's radius, or 0.5; a tile grid then keeps its
    /// corridors of one tile.
    float clearance_radius;
    /// The extra cost of ground at a wall, as a fraction of its normal cost, so that routes go round corners with room
    /// to spare. 0 turns it off, and gives shortest routes.
    float wall_clearance_strength;
    /// Metres from a wall at which that extra cost has faded to nothing.
    float wall_clearance_distance;
    /// The side of a cell, in metres. THRONG_BAKE_AUTO takes a tile grid's own, or else four fifths of the clearance
    /// radius, from 0.1 to 1 m, raised if the level would have more than four million cells.
    float cell_size;
    /// The headroom that a floor needs, in metres, for bodies of every height. With 0, a floor needs only enough to be
    /// told apart from the floor above. With THRONG_BAKE_AUTO each agent needs its own height, and the bake leaves out
    /// the floors that are too low for the shortest archetype, or for 1.5 m when there is none.
    float agent_height;
    /// The steepest ground that can be walked on.
    float max_slope_deg;
    /// The highest ledge that can be stepped up or down, in metres.
    float max_step_height;
    /// The layers that can be stood on. They block too.
    uint32_t walkable_mask;
    /// The layers that only block, even if they are in `walkable_mask`. The bake ignores a layer that is in neither
    /// mask.
    uint32_t unwalkable_mask;
    /// Whether to bake an endless floor round the colliders. With THRONG_FLOOR_AUTO, a tile grid rules it out too.
    throng_endless_floor floor;
    /// Whether to bake only what lies between `min` and `max`. If not, the bake takes the whole level, but trims a bare
    /// plain that is far larger than what stands on it. Agents beyond the bounds steer straight.
    throng_bool bounded;
    /// The highest ledge that a world's agents may drop from, in metres. The bake turns those ledges into links; 0
    /// makes none.
    float max_drop_height;
    uint32_t reserved;             ///< Reserved for later versions.
    throng_vec3 min, max;          ///< The corners of a bounded bake.
    throng_progress_hook progress; ///< The progress callback.
} throng_bake_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_bake_def_init(throng_bake_def *def, size_t size);

/// The default def.
static inline throng_bake_def throng_default_bake_def(void)
{
    throng_bake_def def;
    throng_bake_def_init(&def, sizeof def);
    return def;
}

/// Bakes a world's colliders, and replaces its surface. Agents that are then in a wall move to the nearest walkable
/// ground. With no colliders, the world loses its surface.
THRONG_API throng_status throng_world_bake(throng_world *world, const throng_bake_def *def);

/// Bakes again the region between two corners in X and Z, with the last bake's def. The surface grows to cover the
/// region, unless that bake was bounded, was trimmed or had an endless floor. The call takes time in proportion to the
/// region; if floors appear or vanish, it may also make one quick pass over the rest. Agents follow the old routes
/// until the new ones are built.
THRONG_API throng_status throng_world_rebake(throng_world *world, throng_vec3 min, throng_vec3 max);

/// Replaces a world's surface with one from throng_surface_save, as if the world's colliders had been baked to it.
THRONG_API throng_status throng_world_load_surface(throng_world *world, const void *bytes, size_t size);

/// A world's surface, or null when it has none. It is valid until the next bake, rebake, restore or load, and with
/// `auto_rebake` until the next step.
THRONG_API const throng_surface *throng_world_surface(const throng_world *world);

/// Bakes a level, which must have a collider, into a new surface.
THRONG_API throng_status throng_level_bake(throng_level *level, const throng_bake_def *def, throng_surface **surface,
                                           throng_error *error);

/// Writes a surface, without its flow modifiers, as bytes that any platform and any later version can load. `size`
/// receives how many it takes. With `bytes` null it writes none, and THRONG_ERROR_LIMIT means that they did not fit.
THRONG_API throng_status throng_surface_save(const throng_surface *surface, void *bytes, size_t capacity, size_t *size,
                                             throng_error *error);

/// Loads a saved surface, with the threads and memory of a level, which may be empty.
THRONG_API throng_status throng_level_load_surface(throng_level *level, const void *bytes, size_t size,
                                                   throng_surface **surface, throng_error *error);

/// Frees a surface from throng_level_bake or throng_level_load_surface, after its fields. Null is allowed.
THRONG_API void throng_surface_destroy(throng_surface *surface);

/// A surface's statistics.
typedef struct throng_surface_info {
    uint32_t size;          ///< The size of this struct. Set it before the call.
    uint32_t version;       ///< 1 for the first bake of a world or level, and higher for each later one.
    int32_t columns, rows;  ///< The extent of the grid along X and Z, in cells.
    int32_t cells;          ///< Cells that the level covers, solid ones included.
    int32_t walkable_cells; ///< Cells that a body of the clearance radius can use.
    int32_t floors;         ///< The most walkable cells in any one column.
    int32_t islands;        ///< Sets of walkable cells with no route between them.
    int32_t walls;          ///< Wall segments.
    float cell_size;        ///< The side of a cell, in metres.
    float clearance_radius; ///< The clearance radius that was given or chosen, in metres.
    throng_vec3 min, max;   ///< The bounds. Column 0 and row 0 begin at `min`.
    /// Whether flow modifiers have changed any cells. The islands take no account of modifiers.
    throng_bool has_modifiers;
    uint64_t memory_bytes; ///< The memory that the surface holds, in bytes.
} throng_surface_info;

/// Describes a surface.
THRONG_API throng_status throng_surface_get_info(const throng_surface *surface, throng_surface_info *info,
                                                 throng_error *error);

/// The units of a surface, which are its world's. One that has no world, and null, give metres with Y up.
THRONG_API throng_units throng_surface_units(const throng_surface *surface);

/// One walkable cell.
typedef struct throng_cell {
    uint32_t size;       ///< The size of this struct. Set it before the call; in an array, that of the first is enough.
    int32_t index;       ///< The cell's index, from 0 up to the count of walkable cells.
    int32_t column, row; ///< The cell's place in the grid.
    int32_t floor;       ///< Which of its column's walkable cells this is, from 0 at the bottom.
    int32_t island;      ///< The cell's island, from 0 for the largest.
    throng_vec3 centre;  ///< The cell's centre, on the ground.
    float clearance;     ///< The radius of the largest body that routes lead through the cell, in metres, up to a cap.
    float cost;          ///< The cost of a metre of the cell to a route, including the wall clearance.
    uint32_t links;      ///< Bit k is set when the cell links to its neighbour k eighths of a turn from +X toward +Z.
} throng_cell;

/// Reads `count` walkable cells from index `first` on, into an array whose stride is the size in its first element.
THRONG_API throng_status throng_surface_read_cells(const throng_surface *surface, int32_t first, int32_t count,
                                                   throng_cell *cells, throng_error *error);

/// Reads the walkable cell under a point. THRONG_ERROR_NOT_FOUND when there is none.
THRONG_API throng_status throng_surface_find_cell(const throng_surface *surface, throng_vec3 point, throng_cell *cell,
                                                  throng_error *error);

/// The foot of a straight piece of wall. With d = `to` - `from`, the open side lies toward (-d.z, d.x).
typedef struct throng_wall {
    uint32_t size;        ///< The size of this struct. Set it in the first element before the call.
    throng_vec3 from, to; ///< The wall's two ends.
} throng_wall;

/// Reads `count` walls from index `first` on, into an array whose stride is the size in its first element.
THRONG_API throng_status throng_surface_read_walls(const throng_surface *surface, int32_t first, int32_t count,
                                                   throng_wall *walls, throng_error *error);

/// Finds the nearest walkable point where a body of this radius fits, within `reach` metres of `point` in X and Z.
/// THRONG_ERROR_NOT_FOUND when there is none.
THRONG_API throng_status throng_surface_nearest_point(const throng_surface *surface, throng_vec3 point, float radius,
                                                      float reach, throng_vec3 *nearest, throng_error *error);

/// Picks a uniformly random point where a body of this radius fits, on the island that `from` is on. The same seed
/// gives the same point. THRONG_ERROR_NOT_FOUND when `from` is not on walkable ground, or the body fits nowhere.
THRONG_API throng_status throng_surface_random_point(const throng_surface *surface, throng_vec3 from, float radius,
                                                     uint64_t seed, throng_vec3 *point, throng_error *error);

/// Tells whether a body of this radius, 0 for a line of sight, can go straight from one point to the other.
THRONG_API throng_status throng_surface_line_is_clear(const throng_surface *surface, throng_vec3 from, throng_vec3 to,
                                                      float radius, throng_bool *clear, throng_error *error);

#endif
