// Posing a skinned model that assimp has read: linear blend skinning, with keys interpolated as glTF has them.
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

// Parents come before their children.
typedef struct skin_node {
    const struct aiNode *node;
    int32_t parent;
    transform pose;
} skin_node;

// A mesh on a node.
typedef struct piece {
    const struct aiMesh *mesh;
    int32_t node, first_vertex;
    int32_t *bones; // The node of each.
} piece;

typedef struct skin {
    model model;
    const struct aiScene *scene;
    transform root;
    skin_node *nodes;
    piece *pieces;
    size_t node_count, node_capacity, piece_count, piece_capacity;
    source_clip *clips;
    double *starts; // Of the clips, in ticks.
    float *weights; // The sum for each vertex.
} skin;

static throng_status add_piece(skin *self, const struct aiMesh *mesh, int32_t node, throng_error *error)
{
    if (mesh->mNumVertices > (unsigned)(THRONG_MAX_CHARACTER_TEXELS - self->model.vertex_count) ||
        mesh->mNumFaces > (unsigned)(THRONG_MAX_TRIANGLES - self->model.triangle_count))
        return FAIL(error, THRONG_ERROR_LIMIT, "it has more than %d vertices or %d triangles",
                    THRONG_MAX_CHARACTER_TEXELS, THRONG_MAX_TRIANGLES);
    piece *pieces = thg_io_grow_array(self->pieces, &self->piece_capacity, self->piece_count + 1, sizeof *pieces);
    if (!pieces) return NO_MEMORY(error);
    self->pieces = pieces;
    pieces[self->piece_count++] = (piece){mesh, node, self->model.vertex_count};
    self->model.vertex_count += (int32_t)mesh->mNumVertices;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        self->model.triangle_count += face->mNumIndices == 3;
        for (unsigned i = 0; i < face->mNumIndices; i++)
            if (face->mIndices[i] >= mesh->mNumVertices)
                return BAD_FILE(error, "the file is damaged: a face names a vertex that is not there");
    }
    return THRONG_OK;
}

static throng_status add_node(skin *self, const struct aiNode *node, int32_t parent, int depth, throng_error *error)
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
            TRY(add_piece(self, self->scene->mMeshes[node->mMeshes[i]], index, error));
    for (unsigned i = 0; i < node->mNumChildren; i++) TRY(add_node(self, node->mChildren[i], index, depth + 1, error));
    return THRONG_OK;
}

static int32_t find_node(const skin *self, const struct aiString *name)
{
    for (size_t i = 0; i < self->node_count; i++)
        if (strcmp(self->nodes[i].node->mName.data, name->data) == 0) return (int32_t)i;
    return -1;
}

static throng_status bind_bones(skin *self, piece *own, throng_error *error)
{
    own->bones = thg_io_allocate_zeroed(own->mesh->mNumBones, sizeof *own->bones);
    if (!own->bones) return NO_MEMORY(error);
    for (unsigned i = 0; i < own->mesh->mNumBones; i++) {
        const struct aiBone *bone = own->mesh->mBones[i];
        own->bones[i] = find_node(self, &bone->mName);
        if (own->bones[i] < 0) return BAD_FILE(error, "the bone \"%.64s\" is not in its scene", bone->mName.data);
        for (const struct aiVertexWeight *pull = bone->mWeights; pull < bone->mWeights + bone->mNumWeights; pull++) {
            if (pull->mVertexId >= own->mesh->mNumVertices)
                return BAD_FILE(error, "the file is damaged: a bone moves a vertex that is not there");
            self->weights[own->first_vertex + (int32_t)pull->mVertexId] += pull->mWeight;
        }
    }
    return THRONG_OK;
}

static double ticks_per_second(const struct aiAnimation *clip)
{
    return clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : 25;
}

// A clip runs from its first key, which need not be at 0, to its last.
static void measure_clip(skin *self, unsigned index)
{
    const struct aiAnimation *clip = self->scene->mAnimations[index];
    double start = INFINITY, end = -INFINITY;
    for (unsigned i = 0; i < clip->mNumChannels; i++) {
        const struct aiNodeAnim *track = clip->mChannels[i];
#define COVER(keys, count) \
    if ((count) > 1) start = fmin(start, (keys)[0].mTime), end = fmax(end, (keys)[(count)-1].mTime)
        COVER(track->mPositionKeys, track->mNumPositionKeys);
        COVER(track->mRotationKeys, track->mNumRotationKeys);
        COVER(track->mScalingKeys, track->mNumScalingKeys);
#undef COVER
    }
    bool moves = end > start && isfinite(end - start);
    self->starts[index] = moves ? start : 0;
    self->clips[index] = (source_clip){clip->mName.length ? clip->mName.data : "unnamed",
                                       moves ? (end - start) / ticks_per_second(clip) : 0};
}

// Finds the last key at or before a time, and gives the share of the way from it to the next. Keys begin with their
// time.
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
    float share = (float)find_key(keys, sizeof *keys, count, time, &key);
    struct aiVector3D from = keys[key].mValue, to = keys[key + (share > 0)].mValue;
    *value = (struct aiVector3D){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                                 from.z + (to.z - from.z) * share};
}

static struct aiMatrix4x4 sample_track(const struct aiNodeAnim *track, const struct aiMatrix4x4 *rest, double time)
{
    struct aiVector3D scale, position;
    struct aiQuaternion turn;
    aiDecomposeMatrix(rest, &scale, &turn, &position);
    sample_vector(track->mPositionKeys, track->mNumPositionKeys, time, &position);
    sample_vector(track->mScalingKeys, track->mNumScalingKeys, time, &scale);
    if (track->mNumRotationKeys) {
        unsigned key;
        const struct aiQuatKey *keys = track->mRotationKeys;
        float share = (float)find_key(keys, sizeof *keys, track->mNumRotationKeys, time, &key);
        aiQuaternionInterpolate(&turn, &keys[key].mValue, &keys[key + (share > 0)].mValue, share);
        aiQuaternionNormalize(&turn);
    }
    // assimp would scale after turning, and a node scales first.
    struct aiVector3D whole = {1, 1, 1};
    struct aiMatrix4x4 matrix, scaling;
    aiMatrix4FromScalingQuaternionPosition(&matrix, &whole, &turn, &position);
    aiMatrix4Scaling(&scaling, &scale);
    aiMultiplyMatrix4(&matrix, &scaling);
    return matrix;
}

static void pose_nodes(const skin *self, const struct aiAnimation *clip, double time)
{
    for (skin_node *each = self->nodes; each < self->nodes + self->node_count; each++) {
        struct aiMatrix4x4 local = each->node->mTransformation;
        for (unsigned i = 0; i < clip->mNumChannels; i++)
            if (strcmp(clip->mChannels[i]->mNodeName.data, each->node->mName.data) == 0)
                local = sample_track(clip->mChannels[i], &each->node->mTransformation, time);
        each->pose =
            thg_io_transform_times_matrix(each->parent < 0 ? &self->root : &self->nodes[each->parent].pose, &local);
    }
}

static void add_pull(const transform *by, const struct aiVector3D *from, double w, float weight, throng_vec3 *sum)
{
    throng_vec3 moved = transform_apply(by, (throng_vec3){from->x, from->y, from->z}, w);
    *sum = (throng_vec3){sum->x + moved.x * weight, sum->y + moved.y * weight, sum->z + moved.z * weight};
}

// For a mesh that has none: the sum of its faces', each weighted by its area.
static void derive_normals(const struct aiMesh *mesh, const throng_vec3 *at, throng_vec3 *normals)
{
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices != 3) continue;
        throng_vec3 a = at[face->mIndices[0]], b = at[face->mIndices[1]], c = at[face->mIndices[2]];
        throng_vec3 u = {b.x - a.x, b.y - a.y, b.z - a.z}, v = {c.x - a.x, c.y - a.y, c.z - a.z};
        for (int i = 0; i < 3; i++) {
            throng_vec3 *sum = &normals[face->mIndices[i]];
            *sum = (throng_vec3){sum->x + u.y * v.z - u.z * v.y, sum->y + u.z * v.x - u.x * v.z,
                                 sum->z + u.x * v.y - u.y * v.x};
        }
    }
}

// A vertex that no bone moves rides on its mesh's node.
static void pose_piece(const skin *self, const piece *own, throng_vec3 *positions, throng_vec3 *normals)
{
    const struct aiMesh *mesh = own->mesh;
    const float *weights = self->weights + own->first_vertex;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (weights[i] > 0) continue;
        add_pull(&self->nodes[own->node].pose, &mesh->mVertices[i], 1, 1, &positions[i]);
        if (mesh->mNormals) add_pull(&self->nodes[own->node].pose, &mesh->mNormals[i], 0, 1, &normals[i]);
    }
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        transform by = thg_io_transform_times_matrix(&self->nodes[own->bones[i]].pose, &bone->mOffsetMatrix);
        for (const struct aiVertexWeight *pull = bone->mWeights; pull < bone->mWeights + bone->mNumWeights; pull++) {
            unsigned vertex = pull->mVertexId;
            if (!(weights[vertex] > 0)) continue;
            add_pull(&by, &mesh->mVertices[vertex], 1, pull->mWeight / weights[vertex], &positions[vertex]);
            if (mesh->mNormals) add_pull(&by, &mesh->mNormals[vertex], 0, pull->mWeight, &normals[vertex]);
        }
    }
    if (!mesh->mNormals) derive_normals(mesh, positions, normals);
}

static void pose_skin(const model *source, int32_t clip, double phase, throng_vec3 *positions, throng_vec3 *normals)
{
    const skin *self = (const skin *)source;
    const struct aiAnimation *own = self->scene->mAnimations[clip];
    pose_nodes(self, own, self->starts[clip] + phase * self->clips[clip].seconds * ticks_per_second(own));
    for (const piece *each = self->pieces; each < self->pieces + self->piece_count; each++)
        pose_piece(self, each, positions + each->first_vertex, normals + each->first_vertex);
}

static uint8_t byte_of(float share) { return (uint8_t)(255 * fminf(fmaxf(share, 0), 1) + 0.5f); }

static void build_skin(const model *source, throng_character *character)
{
    const skin *self = (const skin *)source;
    uint32_t *out = character->indices;
    for (const piece *each = self->pieces; each < self->pieces + self->piece_count; each++) {
        const struct aiMesh *mesh = each->mesh;
        for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
            for (int i = 0; face->mNumIndices == 3 && i < 3; i++)
                *out++ = (uint32_t)each->first_vertex + face->mIndices[i];
        struct aiColor4D base = {1, 1, 1, 1};
        if (mesh->mMaterialIndex < self->scene->mNumMaterials)
            (void)aiGetMaterialColor(self->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_COLOR_DIFFUSE, &base);
        for (unsigned i = 0; i < mesh->mNumVertices; i++) {
            struct aiColor4D own = mesh->mColors[0] ? mesh->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
            memcpy(character->colours[(unsigned)each->first_vertex + i],
                   (uint8_t[]){byte_of(base.r * own.r), byte_of(base.g * own.g), byte_of(base.b * own.b), 255}, 4);
        }
    }
}

static throng_status prepare(skin *self, throng_error *error)
{
    if (self->scene->mRootNode) TRY(add_node(self, self->scene->mRootNode, -1, 0, error));
    bool skinned = false;
    for (size_t i = 0; i < self->piece_count; i++) skinned |= self->pieces[i].mesh->mNumBones > 0;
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
    for (size_t i = 0; i < self->piece_count; i++) TRY(bind_bones(self, &self->pieces[i], error));
    return THRONG_OK;
}

throng_status thg_io_bake_skinned_model(const char *path, const throng_character_def *def, throng_character **character,
                                        throng_error *error)
{
    skin self = {{.build = build_skin, .pose = pose_skin}};
    TRY(thg_io_mesh_import(path, &self.scene, error));
    self.root = thg_io_file_root_transform(path, self.scene, 1, THRONG_UP_AUTO);
    throng_status status = prepare(&self, error);
    if (status == THRONG_OK) status = thg_io_sample_model(&self.model, def, character, error);
    for (size_t i = 0; i < self.piece_count; i++) free(self.pieces[i].bones);
    free(self.pieces);
    free(self.nodes);
    free(self.clips);
    free(self.starts);
    free(self.weights);
    aiReleaseImport(self.scene);
    return thg_io_path_prefix_error(path, status, error);
}
