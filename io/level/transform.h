// The transforms of a mesh file's nodes.
#ifndef THRONG_IO_LEVEL_TRANSFORM_H
#define THRONG_IO_LEVEL_TRANSFORM_H

#include "support/input.h"
#include "throng/io/level_file.h"

struct aiMatrix4x4;
struct aiScene;

// Three rows of four, in doubles, since a node may move a mesh from far away.
typedef struct transform {
    double at[3][4];
} transform;

transform thg_io_transform_product(const transform *outer, const transform *inner);
transform thg_io_transform_times_matrix(const transform *outer, const struct aiMatrix4x4 *inner);

// What brings a file to metres with Y up.
transform thg_io_file_root_transform(const char *path, const struct aiScene *scene, double scale,
                                     throng_up_axis up_axis);

// `w` is 1 for a point, and 0 for a direction.
static inline throng_vec3 transform_apply(const transform *by, throng_vec3 v, double w)
{
    float moved[3];
    for (int row = 0; row < 3; row++)
        moved[row] = (float)(by->at[row][0] * v.x + by->at[row][1] * v.y + by->at[row][2] * v.z + by->at[row][3] * w);
    return (throng_vec3){moved[0], moved[1], moved[2]};
}

#endif
