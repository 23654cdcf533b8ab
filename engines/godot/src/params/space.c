// Converts arrays of points, and transforms.
#include "params/space.h"

#include <math.h>

const throng_vec3 *points_of(gd_value packed)
{
    if (gd_type_of(packed) == GD_VECTOR3S) return gd_read(packed);
    int32_t count = gd_size(packed);
    const gd_vec2 *flat = gd_read(packed);
    throng_vec3 *points = gd_scratch((size_t)count, sizeof *points);
    for (int32_t i = 0; i < count; i++) points[i] = (throng_vec3){flat[i].x, flat[i].y, 0};
    return points;
}

gd_value points_value(int dimensions, const throng_vec3 *points, int32_t count)
{
    gd_value packed = gd_packed(dimensions == 2 ? GD_VECTOR2S : GD_VECTOR3S, count);
    float *numbers = gd_write(packed);
    size_t width = dimensions == 2 ? 2 : 3;
    for (size_t i = 0; i < (size_t)count; i++) memcpy(numbers + i * width, &points[i], width * sizeof(float));
    return packed;
}

gd_transform3d transform_of(gd_value transform)
{
    gd_transform3d full;
    gd_transform2d flat;
    gd_to_bytes(transform, GD_TRANSFORM3D, &full, sizeof full);
    gd_to_bytes(transform, GD_TRANSFORM2D, &flat, sizeof flat);
    if (gd_type_of(transform) == GD_TRANSFORM3D) return full;
    return (gd_transform3d){{{flat.x.x, flat.y.x, 0}, {flat.x.y, flat.y.y, 0}, {0, 0, 1}},
                            {flat.origin.x, flat.origin.y, 0}};
}

gd_transform3d global_transform_of(gd_value node) { return transform_of(gd_call(node, "get_global_transform")); }

float yaw_of(int dimensions, const gd_transform3d *transform)
{
    // The subtraction keeps an unturned node's yaw from being a negative zero. Rounding from a double hides the last
    // bit, in which C libraries differ.
    return 0 - (float)atan2((double)transform->rows[dimensions == 2 ? 1 : 2][0], (double)transform->rows[0][0]);
}

throng_quat rotation_of(const gd_transform3d *transform)
{
    throng_quat rotation;
    gd_to_bytes(gd_call(gd_from_bytes(GD_BASIS, transform->rows), "get_rotation_quaternion"), GD_QUATERNION, &rotation,
                sizeof rotation);
    return rotation;
}

throng_vec3 transform_point(const gd_transform3d *transform, throng_vec3 point)
{
    const float(*m)[3] = transform->rows;
    return (throng_vec3){m[0][0] * point.x + m[0][1] * point.y + m[0][2] * point.z + transform->origin.x,
                         m[1][0] * point.x + m[1][1] * point.y + m[1][2] * point.z + transform->origin.y,
                         m[2][0] * point.x + m[2][1] * point.y + m[2][2] * point.z + transform->origin.z};
}

gd_transform3d multiply_transforms(const gd_transform3d *outer, const gd_transform3d *inner)
{
    gd_transform3d product = {.origin = transform_point(outer, inner->origin)};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            for (int k = 0; k < 3; k++) product.rows[row][column] += outer->rows[row][k] * inner->rows[k][column];
    return product;
}
