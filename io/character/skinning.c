// Poses a skinned model that assimp has read: linear blend skinning, with keys interpolated as in glTF.
#include "character/character.h"

#include "level/mesh_import.h"
#include "level/transform.h"
#include "support/memory.h"
#include "throng/io/file.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A node of the model. In the array of nodes, parents come before their children.
typedef struct skin_node {
    const struct aiNode *node;
    int32_t parent;
    transform pose;
} skin_node;

// A mesh as one node shows it.
typedef struct mesh_instance {
    const struct aiMesh *mesh;
    int32_t node, first_vertex;
    int32_t *bones; // The index of each bone's node.
} mesh_instance;

typedef struct skinned_model {
    model model;
    const struct aiScene *scene;
    transform root;
    skin_node *nodes;
    mesh_instance *instances;
    size_t node_count, node_capacity, instance_count, instance_capacity;
    source_clip *clips;
    double *starts; // The time at which each clip starts, in ticks.
    float *weights; // The sum of each vertex's bone weights.
} skinned_model;

static throng_status add_instance(skinned_model *self, const struct aiMesh *mesh, int32_t node, throng_error *error)
{
    if (mesh->mNumVertices > (unsigned)(THRONG_MAX_CHARACTER_TEXELS - self->model.vertex_count) ||
        mesh->mNumFaces > (unsigned)(THRONG_MAX_TRIANGLES - self->model.triangle_count))
        return FAIL(error, THRONG_ERROR_LIMIT, "it has more than %d vertices or %d triangles",
                    THRONG_MAX_CHARACTER_TEXELS, THRONG_MAX_TRIANGLES);
    mesh_instance *instances =
        thg_io_grow_array(self->instances, &self->instance_capacity, self->instance_count + 1, sizeof *instances);
    if (!instances) return NO_MEMORY(error);
    self->instances = instances;
    instances[self->instance_count++] = (mesh_instance){mesh, node, self->model.vertex_count};
    self->model.vertex_count += (int32_t)mesh->mNumVertices;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        self->model.triangle_count += face->mNumIndices == 3;
        for (unsigned i = 0; i < face->mNumIndices; i++)
            if (face->mIndices[i] >= mesh->mNumVertices)
                return BAD_FILE(error, "the file is damaged: a face names a vertex that is not there");
    }
    return THRONG_OK;
}

static throng_status add_node(skinned_model *self, const struct aiNode *node, int32_t parent, int depth,
                              throng_error *error)
{
    if (depth > THRONG_MAX_NESTING)
        return FAIL(error, THRONG_ERROR_LIMIT, "nodes are nested deeper than the limit of %d levels",
                    THRONG_MAX_NESTING);
    skin_node *nodes = thg_io_grow_array(self->nodes, &self->node_capacity, self->node_count + 1, sizeof *nodes);
    if (!nodes) return NO_MEMORY(error);
    self->nodes = nodes;
    int32_t index = (int32_t)self->node_count++;
    nodes[index] = (skin_node){node, parent};
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (node->mMeshes[i] < self->scene->mNumMeshes && self->scene->mMeshes[node->mMeshes[i]]->mVertices)
            TRY(add_instance(self, self->scene->mMeshes[node->mMeshes[i]], index, error));
    for (unsigned i = 0; i < node->mNumChildren; i++) TRY(add_node(self, node->mChildren[i], index, depth + 1, error));
    return THRONG_OK;
}

static int32_t find_node(const skinned_model *self, const struct aiString *name)
{
    for (size_t i = 0; i < self->node_count; i++)
        if (strcmp(self->nodes[i].node->mName.data, name->data) == 0) return (int32_t)i;
    return -1;
}

// Finds the node of each of a mesh's bones, and adds up its vertices' weights.
static throng_status bind_bones(skinned_model *self, mesh_instance *instance, throng_error *error)
{
    instance->bones = thg_io_allocate_zeroed(instance->mesh->mNumBones, sizeof *instance->bones);
    if (!instance->bones) return NO_MEMORY(error);
    for (unsigned i = 0; i < instance->mesh->mNumBones; i++) {
        const struct aiBone *bone = instance->mesh->mBones[i];
        instance->bones[i] = find_node(self, &bone->mName);
        if (instance->bones[i] < 0) return BAD_FILE(error, "the bone \"%.64s\" is not in its scene", bone->mName.data);
        for (const struct aiVertexWeight *influence = bone->mWeights; influence < bone->mWeights + bone->mNumWeights;
             influence++) {
            if (influence->mVertexId >= instance->mesh->mNumVertices)
                return BAD_FILE(error, "the file is damaged: a bone moves a vertex that is not there");
            self->weights[instance->first_vertex + (int32_t)influence->mVertexId] += influence->mWeight;
        }
    }
    return THRONG_OK;
}

static double ticks_per_second(const struct aiAnimation *clip)
{
    return clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : 25;
}

// Finds a clip's start and length. It runs from its first key, which need not be at time 0, to its last.
static void measure_clip(skinned_model *self, unsigned index)
{
    const struct aiAnimation *clip = self->scene->mAnimations[index];
    double start = INFINITY, end = -INFINITY;
    for (unsigned i = 0; i < clip->mNumChannels; i++) {
        const struct aiNodeAnim *track = clip->mChannels[i];
#define EXTEND_TIME_RANGE(keys, count) \
    if ((count) > 1) start = fmin(start, (keys)[0].mTime), end = fmax(end, (keys)[(count)-1].mTime)
        EXTEND_TIME_RANGE(track->mPositionKeys, track->mNumPositionKeys);
        EXTEND_TIME_RANGE(track->mRotationKeys, track->mNumRotationKeys);
        EXTEND_TIME_RANGE(track->mScalingKeys, track->mNumScalingKeys);
#undef EXTEND_TIME_RANGE
    }
    bool is_animated = end > start && isfinite(end - start);
    self->starts[index] = is_animated ? start : 0;
    self->clips[index] = (source_clip){clip->mName.length ? clip->mName.data : "unnamed",
                                       is_animated ? (end - start) / ticks_per_second(clip) : 0};
}

// Finds the last key at or before a time, and returns the fraction of the way from it to the next. Both of assimp's key
// structs begin with their time.
static double find_key(const void *keys, size_t size, unsigned count, double time, unsigned *key)
{
#define TIME_OF(index) (*(const double *)(const void *)((const char *)keys + (index)*size))
    *key = 0;
    for (unsigned end = count; end - *key > 1;) {
        unsigned middle = (*key + end) / 2;
        *(TIME_OF(middle) <= time ? key : &end) = middle;
    }
    return *key + 1 < count && time > TIME_OF(*key) ? (time - TIME_OF(*key)) / (TIME_OF(*key + 1) - TIME_OF(*key)) : 0;
#undef TIME_OF
}

static void sample_vector(const struct aiVectorKey *keys, unsigned count, double time, struct aiVector3D *value)
{
    unsigned key;
    if (!count) return;
    float fraction = (float)find_key(keys, sizeof *keys, count, time, &key);
    struct aiVector3D from = keys[key].mValue, to = keys[key + (fraction > 0)].mValue;
    *value = (struct aiVector3D){from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction,
                                 from.z + (to.z - from.z) * fraction};
}

// Returns a node's local transform at a time. Whatever the track lacks comes from the rest pose.
static struct aiMatrix4x4 sample_track(const struct aiNodeAnim *track, const struct aiMatrix4x4 *rest, double time)
{
    struct aiVector3D scale, position;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(rest, &scale, &rotation, &position);
    sample_vector(track->mPositionKeys, track->mNumPositionKeys, time, &position);
    sample_vector(track->mScalingKeys, track->mNumScalingKeys, time, &scale);
    if (track->mNumRotationKeys) {
        unsigned key;
        const struct aiQuatKey *keys = track->mRotationKeys;
        float fraction = (float)find_key(keys, sizeof *keys, track->mNumRotationKeys, time, &key);
        aiQuaternionInterpolate(&rotation, &keys[key].mValue, &keys[key + (fraction > 0)].mValue, fraction);
        aiQuaternionNormalize(&rotation);
    }
    // assimp's function would scale after rotating, but a node scales first.
    struct aiVector3D unit_scale = {1, 1, 1};
    struct aiMatrix4x4 matrix, scaling;
    aiMatrix4FromScalingQuaternionPosition(&matrix, &unit_scale, &rotation, &position);
    aiMatrix4Scaling(&scaling, &scale);
    aiMultiplyMatrix4(&matrix, &scaling);
    return matrix;
}

static void pose_nodes(const skinned_model *self, const struct aiAnimation *clip, double time)
{
    for (skin_node *current = self->nodes; current < self->nodes + self->node_count; current++) {
        struct aiMatrix4x4 local = current->node->mTransformation;
        for (unsigned i = 0; i < clip->mNumChannels; i++)
            if (strcmp(clip->mChannels[i]->mNodeName.data, current->node->mName.data) == 0)
                local = sample_track(clip->mChannels[i], &current->node->mTransformation, time);
        current->pose = thg_io_transform_times_matrix(
            current->parent < 0 ? &self->root : &self->nodes[current->parent].pose, &local);
    }
}

// Adds a transformed vector, times a weight, to a sum. `w` is 1 for a point, and 0 for a direction.
static void add_weighted(const transform *matrix, const struct aiVector3D *from, double w, float weight,
                         throng_vec3 *sum)
{
    throng_vec3 moved = transform_apply(matrix, (throng_vec3){from->x, from->y, from->z}, w);
    *sum = (throng_vec3){sum->x + moved.x * weight, sum->y + moved.y * weight, sum->z + moved.z * weight};
}

// Computes normals for a mesh that has none: the sum of the normals of a vertex's faces, weighted by their areas.
static void derive_normals(const struct aiMesh *mesh, const throng_vec3 *positions, throng_vec3 *normals)
{
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices != 3) continue;
        throng_vec3 a = positions[face->mIndices[0]], b = positions[face->mIndices[1]],
                    c = positions[face->mIndices[2]];
        throng_vec3 u = {b.x - a.x, b.y - a.y, b.z - a.z}, v = {c.x - a.x, c.y - a.y, c.z - a.z};
        for (int i = 0; i < 3; i++) {
            throng_vec3 *sum = &normals[face->mIndices[i]];
            *sum = (throng_vec3){sum->x + u.y * v.z - u.z * v.y, sum->y + u.z * v.x - u.x * v.z,
                                 sum->z + u.x * v.y - u.y * v.x};
        }
    }
}

// Skins one mesh. A vertex that no bone influences moves with the mesh's node.
static void pose_instance(const skinned_model *self, const mesh_instance *instance, throng_vec3 *positions,
                          throng_vec3 *normals)
{
    const struct aiMesh *mesh = instance->mesh;
    const float *weights = self->weights + instance->first_vertex;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (weights[i] > 0) continue;
        add_weighted(&self->nodes[instance->node].pose, &mesh->mVertices[i], 1, 1, &positions[i]);
        if (mesh->mNormals) add_weighted(&self->nodes[instance->node].pose, &mesh->mNormals[i], 0, 1, &normals[i]);
    }
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        transform matrix = thg_io_transform_times_matrix(&self->nodes[instance->bones[i]].pose, &bone->mOffsetMatrix);
        for (const struct aiVertexWeight *influence = bone->mWeights; influence < bone->mWeights + bone->mNumWeights;
             influence++) {
            unsigned vertex = influence->mVertexId;
            if (!(weights[vertex] > 0)) continue;
            add_weighted(&matrix, &mesh->mVertices[vertex], 1, influence->mWeight / weights[vertex],
                         &positions[vertex]);
            if (mesh->mNormals) add_weighted(&matrix, &mesh->mNormals[vertex], 0, influence->mWeight, &normals[vertex]);
        }
    }
    if (!mesh->mNormals) derive_normals(mesh, positions, normals);
}

static void pose_skin(const model *source, int32_t clip, double phase, throng_vec3 *positions, throng_vec3 *normals)
{
    const skinned_model *self = (const skinned_model *)source;
    const struct aiAnimation *animation = self->scene->mAnimations[clip];
    pose_nodes(self, animation, self->starts[clip] + phase * self->clips[clip].seconds * ticks_per_second(animation));
    for (const mesh_instance *instance = self->instances; instance < self->instances + self->instance_count; instance++)
        pose_instance(self, instance, positions + instance->first_vertex, normals + instance->first_vertex);
}

static uint8_t unit_to_byte(float fraction) { return (uint8_t)(255 * fminf(fmaxf(fraction, 0), 1) + 0.5f); }

static void build_skin(const model *source, throng_character *character)
{
    const skinned_model *self = (const skinned_model *)source;
    uint32_t *out = character->indices;
    for (const mesh_instance *instance = self->instances; instance < self->instances + self->instance_count;
         instance++) {
        const struct aiMesh *mesh = instance->mesh;
        for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
            for (int i = 0; face->mNumIndices == 3 && i < 3; i++)
                *out++ = (uint32_t)instance->first_vertex + face->mIndices[i];
        struct aiColor4D base = {1, 1, 1, 1};
        if (mesh->mMaterialIndex < self->scene->mNumMaterials)
            (void)aiGetMaterialColor(self->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_COLOR_DIFFUSE, &base);
        for (unsigned i = 0; i < mesh->mNumVertices; i++) {
            struct aiColor4D vertex_colour = mesh->mColors[0] ? mesh->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
            memcpy(character->colours[(unsigned)instance->first_vertex + i],
                   (uint8_t[]){unit_to_byte(base.r * vertex_colour.r), unit_to_byte(base.g * vertex_colour.g),
                               unit_to_byte(base.b * vertex_colour.b), 255},
                   4);
        }
    }
}

// Gathers the model's nodes, meshes, bones and clips, and refuses one that cannot be animated.
static throng_status read_model(skinned_model *self, throng_error *error)
{
    if (self->scene->mRootNode) TRY(add_node(self, self->scene->mRootNode, -1, 0, error));
    bool skinned = false;
    for (size_t i = 0; i < self->instance_count; i++) skinned |= self->instances[i].mesh->mNumBones > 0;
    unsigned clip_count = self->scene->mNumAnimations;
    if (!skinned || !self->model.triangle_count)
        return BAD_FILE(error, "it has no skin%s: no mesh is bound to bones; export it with its armature and weights",
                        clip_count ? "" : " and no clips");
    if (!clip_count) return BAD_FILE(error, "it has a skin but no clips; export it with its animations");
    self->weights = thg_io_allocate_zeroed((size_t)self->model.vertex_count, sizeof *self->weights);
    self->starts = thg_io_allocate_zeroed(clip_count, sizeof *self->starts);
    self->model.clips = self->clips = thg_io_allocate_zeroed(clip_count, sizeof *self->clips);
    if (!self->weights || !self->starts || !self->clips) return NO_MEMORY(error);
    self->model.clip_count = (int32_t)clip_count;
    for (unsigned i = 0; i < clip_count; i++) measure_clip(self, i);
    for (size_t i = 0; i < self->instance_count; i++) TRY(bind_bones(self, &self->instances[i], error));
    return THRONG_OK;
}

throng_status thg_io_bake_skinned_model(const char *path, const throng_character_def *def, throng_character **character,
                                        throng_error *error)
{
    skinned_model self = {{.build = build_skin, .pose = pose_skin}};
    TRY(thg_io_mesh_import(path, &self.scene, error));
    self.root = thg_io_file_root_transform(path, self.scene, 1, THRONG_UP_AUTO);
    throng_status status = read_model(&self, error);
    if (status == THRONG_OK) status = thg_io_sample_model(&self.model, def, character, error);
    for (size_t i = 0; i < self.instance_count; i++) free(self.instances[i].bones);
    free(self.instances);
    free(self.nodes);
    free(self.clips);
    free(self.starts);
    free(self.weights);
    aiReleaseImport(self.scene);
    return thg_io_path_prefix_error(path, status, error);
}
