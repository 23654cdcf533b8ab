// The defaults, ranges and help of the defs of colliders, casts and levels.
#include "collision/collider_params.h"

#include "base/error.h"
#include "collision/colliders.h"

#define MIN_SCALE 1e-4f

#define LAYER_ROW INT_ROW(layer, "", 0, 0, 31, "Its layer, for the obstacle, ground, walkable and unwalkable masks.")
#define TRIGGER_ROW BOOL_ROW(trigger, 0, "Whether it is only a volume to detect, which is neither ground nor baked.")
#define ROTATION_ROW GROUP_ROW(rotation, thg_quat_table, "Its rotation, as a quaternion.")
#define USER_DATA_ROW UINT64_ROW(user_data, 0, "The game's own.")

const char *const thg_endless_floor_names[4] = {"auto", "on", "off", NULL};
static const char *const shape_names[] = {"box",       "sphere",   "capsule",     "mesh",    "heightfield",
                                          "tile_grid", "cylinder", "convex_hull", "polygon", NULL};

static throng_status check_quat(const void *value, throng_error *error)
{
    const throng_quat *q = value;
    if (fabsf(q->x) + fabsf(q->y) + fabsf(q->z) + fabsf(q->w) > 1e-3f) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "w is 0, as are x, y and z; for no rotation, w must be 1");
}

#define OWNER throng_quat
static const throng_param quat_rows[] = {
    FLOAT_ROW(x, "", 0, -10, 10, "The axis's X, times the sine of half the angle."),
    FLOAT_ROW(y, "", 0, -10, 10, "The Y part of the quaternion."),
    FLOAT_ROW(z, "", 0, -10, 10, "The Z part of the quaternion."),
    FLOAT_ROW(w, "", 1, -10, 10, "The cosine of half the angle."),
};
const throng_param_table thg_quat_table = GROUP_TABLE("quat", quat_rows, check_quat);
#undef OWNER

#define OWNER collider_placement
static const throng_param placement_rows[] = {POSITION_ROW(position, "The collider's new position."), ROTATION_ROW};
const throng_param_table thg_placement_table = GROUP_TABLE("placement", placement_rows, NULL);
#undef OWNER

static throng_status check_collider(const void *value, throng_error *error)
{
    const throng_collider_def *def = value;
    if ((def->shape == THRONG_SHAPE_CYLINDER || def->shape == THRONG_SHAPE_POLYGON) && def->length < 0.001f)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "length is %g; for a %s it must be at least 0.001 m",
                    (double)def->length, shape_names[def->shape]);
    // A def from an older header ends before its scale.
    if (def->size < END_OF_FIELD(throng_collider_def, scale)) return THRONG_OK;
    vec3 size = vec3_abs(def->scale);
    if (min_float(min_float(size.x, size.y), size.z) >= MIN_SCALE) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "scale is (%g, %g, %g); no part may be nearer to 0 than %g",
                (double)def->scale.x, (double)def->scale.y, (double)def->scale.z, (double)MIN_SCALE);
}

#define OWNER throng_collider_def
static const throng_param collider_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(shape, THRONG_SHAPE_BOX, shape_names, "The collider's shape."),
    POSITION_ROW(position,
                 "The collider's local origin: the centre of a box or a round shape, or a heightfield's first corner."),
    ROTATION_ROW,
    LAYER_ROW,
    TRIGGER_ROW,
    VEC3_ROW(half_extents, "m", 0.5, 0.001, THRONG_MAX_COORDINATE, "Half the size of a box."),
    FLOAT_ROW(radius, "m", 0.5, 0.001, THRONG_MAX_COORDINATE, "The radius of a sphere, a capsule or a cylinder."),
    FLOAT_ROW(length, "m", 1, 0, THRONG_MAX_COORDINATE,
              "The length of a capsule, a cylinder or a polygon along its local Y."),
    INT_ROW(columns, "", 0, 0, THRONG_MAX_CELLS, "A heightfield's samples along X."),
    INT_ROW(rows, "", 0, 0, THRONG_MAX_CELLS, "A heightfield's samples along Z."),
    FLOAT_ROW(spacing, "m", 1, 0.01, 1000, "The distance between a heightfield's samples."),
    OPAQUE_ROW(vertex_count),
    OPAQUE_ROW(triangle_count),
    OPAQUE_ROW(reserved),
    USER_DATA_ROW,
    OPAQUE_ROW(vertices), // NOLINT(bugprone-sizeof-expression): the pointer's own size
    OPAQUE_ROW(vertex_stride),
    OPAQUE_ROW(indices),
    OPAQUE_ROW(heights),
    VEC3_ROW(scale, "", 1, -1e4, 1e4,
             "The scale along the local axes, applied before the rotation. A negative part mirrors the collider, and "
             "its front faces stay front faces."),
    OPAQUE_ROW(reserved_2),
};
const throng_param_table thg_collider_def_table = DEF_TABLE("collider_def", collider_rows, heights, check_collider);
#undef OWNER

static throng_status check_tile_grid(const void *value, throng_error *error)
{
    const throng_tile_grid_def *grid = value;
    if ((int64_t)grid->columns * grid->rows > THRONG_MAX_CELLS)
        return FAIL(error, THRONG_ERROR_LIMIT, "columns times rows is %lld; a grid can have at most %d cells",
                    (long long)grid->columns * grid->rows, THRONG_MAX_CELLS);
    double far_x = grid->origin.x + (double)grid->columns * grid->cell_size;
    double far_z = grid->origin.z + (double)grid->rows * grid->cell_size;
    if (far_x > THRONG_MAX_COORDINATE || far_z > THRONG_MAX_COORDINATE)
        return FAIL(error, THRONG_ERROR_LIMIT,
                    "%s carry the grid to %.7g m; it must lie within %g m of the origin along each axis",
                    far_x > far_z ? "columns" : "rows", far_x > far_z ? far_x : far_z, (double)THRONG_MAX_COORDINATE);
    return THRONG_OK;
}

#define OWNER throng_tile_grid_def
static const throng_param tile_grid_rows[] = {
    OPAQUE_ROW(size),
    INT_ROW(columns, "", 1, 1, THRONG_MAX_CELLS, "Tiles along X."),
    INT_ROW(rows, "", 1, 1, THRONG_MAX_CELLS, "Tiles along Z."),
    FLOAT_ROW(cell_size, "m", 1, 0.05, 100, "The side of a tile."),
    POSITION_ROW(origin, "The corner with the least X and Z, at the height of the ground."),
    FLOAT_ROW(wall_height, "m", 3, 0.01, 1000,
              "The height of the solid tiles, for casts and for agents that fly or climb."),
    LAYER_ROW,
    TRIGGER_ROW,
    USER_DATA_ROW,
};
const throng_param_table thg_tile_grid_def_table =
    DEF_TABLE("tile_grid_def", tile_grid_rows, user_data, check_tile_grid);
#undef OWNER

#define OWNER throng_cast_def
static const throng_param cast_rows[] = {
    OPAQUE_ROW(size),
    POSITION_ROW(from, "The start of the cast."),
    POSITION_ROW(to, "The end of the cast."),
    FLOAT_ROW(radius, "m", 0, 0, 1000, "The sphere's radius; 0 for a ray."),
    MASK_ROW(mask, UINT32_MAX, "The layers that the cast can hit."),
    BOOL_ROW(triggers, 0, "Whether the cast hits triggers too."),
};
const throng_param_table thg_cast_def_table = DEF_TABLE("cast_def", cast_rows, triggers, NULL);
#undef OWNER

#define OWNER throng_level_def
static const throng_param level_rows[] = {
    OPAQUE_ROW(size),
    INT_ROW(threads, "", THRONG_THREADS_AUTO, THRONG_THREADS_AUTO, MAX_THREADS,
            "How many threads share a bake, or -1 for one for each processor. Results do not depend on it."),
    OPAQUE_ROW(allocator),
    OPAQUE_ROW(tasks),
};
const throng_param_table thg_level_def_table = DEF_TABLE("level_def", level_rows, tasks, NULL);
#undef OWNER
