// Turns the empty nodes of a mesh file into markers.
#include "level/mesh_markers.h"

#include <math.h>
#include <string.h>

// A glTF node whose scale differs from 1 by more than this has been stretched over a region.
#define SCALE_TOLERANCE 0.01

// Whether a node stands for a place: it has a name, shows nothing, and does not group other nodes.
static bool is_marker(const imported_mesh *source, const struct aiNode *node)
{
    const struct aiScene *scene = source->scene;
    bool is_made_by_assimp =
        source->gltf.root ? !thg_io_gltf_node(source, node) : !node->mParent || thg_io_mesh_is_pivot(source, node);
    if (is_made_by_assimp || node->mNumMeshes || node->mNumChildren > 1 || !*thg_io_mesh_name(source, &node->mName))
        return false;
    for (unsigned i = 0; i < scene->mNumCameras; i++)
        if (strcmp(scene->mCameras[i]->mName.data, node->mName.data) == 0) return false;
    for (unsigned i = 0; i < scene->mNumLights; i++)
        if (strcmp(scene->mLights[i]->mName.data, node->mName.data) == 0) return false;
    return true;
}

static float length_of(throng_vec3 v) { return hypotf(hypotf(v.x, v.y), v.z); }

throng_status thg_io_add_node_marker(const imported_mesh *source, const struct aiNode *node, const transform *to_world,
                                     double metre, throng_level_file *file, throng_error *error)
{
    if (!is_marker(source, node)) return THRONG_OK;
    const struct aiNode *parent = node->mParent;
    while (parent && thg_io_mesh_is_pivot(source, parent)) parent = parent->mParent;
    bool has_parent =
        parent && (source->gltf.root ? thg_io_gltf_node(source, parent) != NULL : parent->mParent != NULL);
    throng_vec3 right = transform_apply(to_world, (throng_vec3){1, 0, 0}, 0),
                up = transform_apply(to_world, (throng_vec3){0, 1, 0}, 0),
                front = transform_apply(to_world, (throng_vec3){0, 0, 1}, 0);
    // A node of a scene with Z up has its -Y in front.
    if (fabsf(front.y) * length_of(up) > fabsf(up.y) * length_of(front)) {
        throng_vec3 vertical = front;
        front = (throng_vec3){-up.x, -up.y, -up.z};
        up = vertical;
    }
    throng_marker marker = {.name = thg_io_mesh_name(source, &node->mName),
                            .layer = has_parent ? thg_io_mesh_name(source, &parent->mName) : "",
                            .position = transform_apply(to_world, (throng_vec3){0, 0, 0}, 1),
                            .yaw = atan2f(front.x, front.z)};
    // An FBX node's scale often only converts its unit, so it says nothing of a region.
    const throng_vec3 half = {length_of(right), length_of(up), length_of(front)};
    throng_vec3 corners[4];
    if (source->gltf.root && fmax(fabs(half.x / metre - 1), fabs(half.z / metre - 1)) > SCALE_TOLERANCE) {
        marker.shape = THRONG_MARKER_BOX;
        marker.half_extents = half;
        marker.point_count = COUNT_OF(corners);
    }
    float sine = sinf(marker.yaw), cosine = cosf(marker.yaw);
    for (int i = 0; i < marker.point_count; i++) {
        float x = i % 3 ? half.x : -half.x, z = i < 2 ? -half.z : half.z;
        corners[i] = (throng_vec3){marker.position.x + x * cosine + z * sine, marker.position.y,
                                   marker.position.z + z * cosine - x * sine};
    }
    return thg_io_level_file_add_marker(file, marker, corners, error);
}
