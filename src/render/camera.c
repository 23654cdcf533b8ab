// A camera's parameter table, and its view-projection matrix.
#include "render/camera.h"

#include "base/error.h"
#include "base/params/units.h"

static throng_status check_camera(const void *value, throng_error *error)
{
    const throng_camera_def *def = value;
    if (vec3_length(vec3_sub(def->look_at, def->position)) < 1e-3f)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "look_at must differ from position");
    return def->far_distance >= 1.01f * def->near_distance
               ? THRONG_OK
               : FAIL(error, THRONG_ERROR_ARGUMENT, "far_distance is %g; it must be above near_distance",
                      (double)def->far_distance);
}

#define OWNER throng_camera_def
static const throng_param camera_rows[] = {
    OPAQUE_ROW(size),
    VEC3_ROW(position, "m", 10, -1e9, 1e9, "The position of the camera."),
    VEC3_ROW(look_at, "m", 0, -1e9, 1e9,
             "The point in the middle of the screen. Looking straight down, -Z is at the top."),
    BOOL_ROW(orthographic, 0, "Whether the projection is orthographic, and not perspective."),
    FLOAT_ROW(field_of_view_deg, "deg", 50, 1, 170, "With perspective: from the top of its screen to the bottom."),
    FLOAT_ROW(height, "m", 24, 0.01, 1e9, "Without: the same as a length."),
    FLOAT_ROW(aspect, "", 16.0 / 9, 0.01, 100, "The screen's width divided by its height."),
    FLOAT_ROW(near_distance, "m", 0.1, 0.001, 1e9, "The distance of the near plane."),
    FLOAT_ROW(far_distance, "m", 500, 0.01, 1e10, "The distance of the far plane."),
    ENUM_ROW(plane, THRONG_PLANE_XZ, thg_plane_names, "The plane of the ground."),
};
const throng_param_table thg_camera_def_table = DEF_TABLE("camera_def", camera_rows, plane, check_camera);
#undef OWNER

// Sets a row of the matrix to give `scale` times a point's distance from the eye along an axis, plus `offset`.
static void set_matrix_row(throng_view *view, int row, vec3 eye, vec3 axis, float scale, float offset)
{
    const float parts[] = {axis.x * scale, axis.y * scale, axis.z * scale, offset - vec3_dot(axis, eye) * scale};
    for (int column = 0; column < 4; column++) view->matrix[4 * column + row] = parts[column];
}

void thg_camera_make_view(const throng_camera_def *def, throng_view *view)
{
    vec3 eye = def->position, forward = vec3_normalize(vec3_sub(def->look_at, eye));
    vec3 sideways = vec3_cross(forward, def->plane == THRONG_PLANE_XY ? (vec3){0, 0, 1} : (vec3){0, 1, 0});
    vec3 right = vec3_length(sideways) < 1e-4f ? (vec3){1, 0, 0} : vec3_normalize(sideways);
    vec2 half_angle = thg_direction_of_yaw(def->field_of_view_deg * RADIANS_PER_DEGREE / 2);
    float zoom = def->orthographic ? 2 / def->height : half_angle.z / half_angle.x;
    float depth = def->far_distance - def->near_distance,
          depth_scale = (def->far_distance + def->near_distance) / depth;
    set_matrix_row(view, 0, eye, right, zoom / def->aspect, 0);
    set_matrix_row(view, 1, eye, vec3_cross(right, forward), zoom, 0);
    set_matrix_row(view, 2, eye, forward, def->orthographic ? 2 / depth : depth_scale,
                   def->orthographic ? -depth_scale : -2 * def->far_distance * def->near_distance / depth);
    set_matrix_row(view, 3, eye, forward, def->orthographic ? 0 : 1, def->orthographic ? 1 : 0);
}
