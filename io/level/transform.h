// Affine transforms, for the nodes of a mesh file.
#ifndef THRONG_IO_LEVEL_TRANSFORM_H
#define THRONG_IO_LEVEL_TRANSFORM_H

#include "support/input.h"
#include "throng/io/level_file.h"

struct aiMatrix4x4;
struct aiScene;

// A 3 by 4 matrix. It uses doubles because a node may bring a mesh in from far away.
typedef struct transform {
    double m[3][4];
} transform;

// These return the transform that applies `inner` first, and then `outer`.
transform thg_io_transform_product(const transform *outer, const transform *inner);
transform thg_io_transform_times_matrix(const transform *outer, const struct aiMatrix4x4 *inner);

// Returns the transform that scales, then rotates by a quaternion of X, Y, Z and W, and then translates.
transform thg_io_transform_from_parts(const float translation[3], const float rotation[4], const float scale[3]);

// Whether a transform mirrors, which reverses the winding of triangles.
bool thg_io_transform_mirrors(const transform *matrix);

// Returns the transform that converts a file's coordinates to metres with Y up.
transform thg_io_file_root_transform(const char *path, const struct aiScene *scene, double scale,
                                     throng_up_axis up_axis);

// Transforms a vector. `w` is 1 for a point, and 0 for a direction.
static inline throng_vec3 transform_apply(const transform *matrix, throng_vec3 v, double w)
{
    float result[3];
    for (int row = 0; row < 3; row++)
        result[row] = (float)(matrix->m[row][0] * v.x + matrix->m[row][1] * v.y + matrix->m[row][2] * v.z +
                              matrix->m[row][3] * w);
    return (throng_vec3){result[0], result[1], result[2]};
}

#endif
