// Affine transforms, for the nodes of a mesh file.
#include "level/transform.h"

#include <assimp/scene.h>
#include <assimp/version.h>
#include <string.h>

transform thg_io_transform_product(const transform *outer, const transform *inner)
{
    transform product = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 3; k++) product.m[row][column] += outer->m[row][k] * inner->m[k][column];
        product.m[row][3] += outer->m[row][3];
    }
    return product;
}

transform thg_io_transform_times_matrix(const transform *outer, const struct aiMatrix4x4 *inner)
{
    const transform converted = {{{inner->a1, inner->a2, inner->a3, inner->a4},
                                  {inner->b1, inner->b2, inner->b3, inner->b4},
                                  {inner->c1, inner->c2, inner->c3, inner->c4}}};
    return thg_io_transform_product(outer, &converted);
}

transform thg_io_transform_from_parts(const float translation[3], const float rotation[4], const float scale[3])
{
    double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    // Dividing by the squared length makes up for a quaternion that was quantised.
    double squared_length = x * x + y * y + z * z + w * w, s = squared_length > 0 ? 2 / squared_length : 0;
    transform result = {{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), translation[0]},
                         {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), translation[1]},
                         {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), translation[2]}}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) result.m[row][column] *= scale[column];
    return result;
}

bool thg_io_transform_mirrors(const transform *matrix)
{
    double determinant = 0;
    for (int i = 0; i < 3; i++)
        determinant += matrix->m[0][i] * (matrix->m[1][(i + 1) % 3] * matrix->m[2][(i + 2) % 3] -
                                          matrix->m[1][(i + 2) % 3] * matrix->m[2][(i + 1) % 3]);
    return determinant < 0;
}

static double metadata_number(const struct aiScene *scene, const char *key, double fallback)
{
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0) continue;
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return fallback;
}

// Gives the transform from the axes that an FBX file declares. Returns false if they are not three different ones.
static bool read_fbx_axes(const struct aiScene *scene, double scale, transform *axes)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    *axes = (transform){0};
    unsigned used = 0;
    for (int row = 0; row < 3; row++) {
        double axis = metadata_number(scene, keys[row][0], row);
        if (axis != 0 && axis != 1 && axis != 2) return false;
        used |= 1u << (int)axis;
        axes->m[row][(int)axis] = metadata_number(scene, keys[row][1], 1) < 0 ? -scale : scale;
    }
    return used == 7;
}

// An FBX file gives its unit in centimetres, and its axes, which assimp leaves to its caller before version 5.4.
transform thg_io_file_root_transform(const char *path, const struct aiScene *scene, double scale,
                                     throng_up_axis up_axis)
{
    bool is_fbx = thg_io_path_has_extension(path, ".fbx"),
         assimp_applies_axes = aiGetVersionMajor() * 100 + aiGetVersionMinor() >= 504;
    bool uses_own_axes = up_axis == THRONG_UP_AUTO && is_fbx && !assimp_applies_axes;
    scale *= (is_fbx ? metadata_number(scene, "UnitScaleFactor", 1) / 100 : 1);
    transform axes;
    if (uses_own_axes && read_fbx_axes(scene, scale, &axes)) return axes;
    if (uses_own_axes ? metadata_number(scene, "UpAxis", 1) == 2 : up_axis == THRONG_UP_Z)
        return (transform){{{scale, 0, 0, 0}, {0, 0, scale, 0}, {0, -scale, 0, 0}}};
    return (transform){{{scale, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, scale, 0}}};
}
