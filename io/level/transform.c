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

// An FBX file gives its unit in centimetres, and its up axis, which assimp leaves to its caller before version 5.4.
transform thg_io_file_root_transform(const char *path, const struct aiScene *scene, double scale,
                                     throng_up_axis up_axis)
{
    bool is_fbx = thg_io_path_has_extension(path, ".fbx"),
         assimp_applies_axis = aiGetVersionMajor() * 100 + aiGetVersionMinor() >= 504;
    scale *= (is_fbx ? metadata_number(scene, "UnitScaleFactor", 1) / 100 : 1);
    bool z_up = up_axis == THRONG_UP_AUTO ? is_fbx && !assimp_applies_axis && metadata_number(scene, "UpAxis", 1) == 2
                                          : up_axis == THRONG_UP_Z;
    if (z_up) return (transform){{{scale, 0, 0, 0}, {0, 0, scale, 0}, {0, -scale, 0, 0}}};
    return (transform){{{scale, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, scale, 0}}};
}
