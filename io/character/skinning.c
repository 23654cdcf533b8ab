// Poses a model that assimp has read: linear blend skinning, in which a rigid part has its node as its one joint.
#include "character/skin.h"
#include "character/tracks.h"
#include "support/memory.h"
#include "throng/io/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Keys that move a node less than this, in metres, are only the noise of an export.
#define LEAST_ROOT_MOTION 0.002f

// assimp puts up to this many pivots between an FBX node and its parent.
#define MOST_PIVOTS 17

typedef struct skinned_model {
    model model;
    skin skin;
    transform root;
    source_clip *clips;
    double *starts;        // The time at which each clip starts, in ticks.
    int32_t *moving_roots; // For each clip, the node that carries its root motion, or -1.
} skinned_model;

// Lists a node and those under it, in their rest pose. `depth` counts the file's own nodes above it, and `pivots` the
// pivots since the last of those.
static throng_status add_node(skinned_model *self, const struct aiNode *node, int32_t parent, int depth, int pivots)
{
    skin *mesh = &self->skin;
    if (depth > THRONG_MAX_NESTING)
        return FAIL(mesh->error, THRONG_ERROR_LIMIT, "nodes are nested deeper than the limit of %d levels",
                    THRONG_MAX_NESTING);
    skin_node *nodes = thg_io_grow_array(mesh->nodes, &mesh->node_capacity, mesh->node_count + 1, sizeof *nodes);
    if (!nodes) return NO_MEMORY(mesh->error);
    mesh->nodes = nodes;
    int32_t index = (int32_t)mesh->node_count++;
    nodes[index] = (skin_node){
        node, parent,
        thg_io_transform_times_matrix(parent < 0 ? &self->root : &nodes[parent].pose, &node->mTransformation)};
    bool is_pivot = pivots < MOST_PIVOTS && thg_io_mesh_is_pivot(&mesh->source, node);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        TRY(add_node(self, node->mChildren[i], index, depth + !is_pivot, is_pivot ? pivots + 1 : 0));
    return THRONG_OK;
}

static throng_status add_meshes(skin *self, int32_t index)
{
    const struct aiScene *scene = self->source.scene;
    const struct aiNode *node = self->nodes[index].node;
    transform *instances;
    size_t count;
    throng_status status = thg_io_mesh_instances(&self->source, node, &instances, &count, self->error);
    for (size_t i = 0; status == THRONG_OK && i < count * node->mNumMeshes; i++) {
        unsigned mesh = node->mMeshes[i % node->mNumMeshes];
        if (mesh < scene->mNumMeshes && scene->mMeshes[mesh]->mVertices)
            status = thg_io_skin_add_mesh(self, scene->mMeshes[mesh], index, &instances[i / node->mNumMeshes]);
    }
    free(instances);
    return status;
}

// Adds up how much of the mesh each node moves.
static void weigh_nodes(skin *self)
{
    for (size_t i = 0; i < self->vertex_count; i++)
        for (uint32_t k = 0; k < self->vertices[i].influence_count; k++) {
            const skin_influence *influence = &self->influences[self->vertices[i].first_influence + k];
            self->nodes[self->joints[influence->joint].node].weight += influence->weight;
        }
    for (size_t i = self->node_count; i-- > 1;) self->nodes[self->nodes[i].parent].weight += self->nodes[i].weight;
}

// Whether a node is one of the pivots that assimp made for `owner`, whose names begin with the owner's.
static bool is_pivot_of(const skin *self, const struct aiNode *node, const struct aiNode *owner)
{
    size_t length = owner->mName.length;
    return thg_io_mesh_is_pivot(&self->source, node) && strncmp(node->mName.data, owner->mName.data, length) == 0 &&
           strncmp(node->mName.data + length, "_$", 2) == 0;
}

// Returns the pose that a node's transform is relative to. assimp animates an FBX node either by tracks for its pivots,
// or by one track of its own, which holds the pre-rotation too. With such a track the pivots must be passed over.
static const transform *parent_pose(const skinned_model *self, size_t index, bool has_track)
{
    const skin_node *nodes = self->skin.nodes;
    int32_t parent = nodes[index].parent;
    while (has_track && parent >= 0 && is_pivot_of(&self->skin, nodes[parent].node, nodes[index].node))
        parent = nodes[parent].parent;
    return parent < 0 ? &self->root : &nodes[parent].pose;
}

// Returns the node that carries a clip's root motion, or -1: of those that move most of the mesh, the one whose own
// keys take it furthest over the ground. The nodes must be in their rest pose.
static int32_t find_moving_root(const skinned_model *self, const struct aiAnimation *clip)
{
    const skin_node *nodes = self->skin.nodes;
    int32_t found = -1;
    float furthest = LEAST_ROOT_MOTION;
    for (size_t i = 0; i < self->skin.node_count; i++) {
        const struct aiNodeAnim *track =
            nodes[i].weight > nodes[0].weight / 2 ? thg_io_find_track(clip, nodes[i].node) : NULL;
        for (unsigned k = 0; track && k < track->mNumPositionKeys; k++) {
            struct aiVector3D from = track->mPositionKeys[0].mValue, to = track->mPositionKeys[k].mValue;
            throng_vec3 moved = transform_apply(parent_pose(self, i, true),
                                                (throng_vec3){to.x - from.x, to.y - from.y, to.z - from.z}, 0);
            if (hypotf(moved.x, moved.z) > furthest) furthest = hypotf(moved.x, moved.z), found = (int32_t)i;
        }
    }
    return found;
}

static double ticks_per_second(const struct aiAnimation *clip)
{
    return clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : 25;
}

// Finds a clip's start and length. It runs from its first key, which need not be at time 0, to its last.
static void measure_clip(skinned_model *self, unsigned index)
{
    const struct aiAnimation *clip = self->skin.source.scene->mAnimations[index];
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

static void pose_nodes(const skinned_model *self, int32_t clip, double phase)
{
    const struct aiAnimation *animation = self->skin.source.scene->mAnimations[clip];
    const double time = self->starts[clip] + phase * self->clips[clip].seconds * ticks_per_second(animation);
    skin_node *nodes = self->skin.nodes;
    for (size_t i = 0; i < self->skin.node_count; i++) {
        const struct aiNodeAnim *track = thg_io_find_track(animation, nodes[i].node);
        const struct aiMatrix4x4 *rest = &nodes[i].node->mTransformation,
                                 local = track ? thg_io_sample_track(track, rest, time) : *rest;
        nodes[i].pose = thg_io_transform_times_matrix(parent_pose(self, i, track != NULL), &local);
    }
}

static void add_weighted(throng_vec3 *sum, throng_vec3 v, float weight)
{
    *sum = (throng_vec3){sum->x + v.x * weight, sum->y + v.y * weight, sum->z + v.z * weight};
}

// Gives each vertex that has no normal the sum of the normals of its faces, weighted by their areas.
static void derive_normals(const skin *self, const throng_vec3 *positions, throng_vec3 *normals)
{
    for (size_t i = 0; i < self->index_count; i++) {
        throng_vec3 own = self->vertices[self->indices[i]].attributes.normal;
        if (own.x != 0 || own.y != 0 || own.z != 0) continue;
        const uint32_t *corners = self->indices + (i - i % 3);
        throng_vec3 a = positions[corners[0]], b = positions[corners[1]], c = positions[corners[2]];
        throng_vec3 u = {b.x - a.x, b.y - a.y, b.z - a.z}, v = {c.x - a.x, c.y - a.y, c.z - a.z};
        add_weighted(&normals[self->indices[i]],
                     (throng_vec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x}, 1);
    }
}

static void pose_skin(const model *source, int32_t clip, double phase, throng_vec3 *positions, throng_vec3 *normals)
{
    const skin *mesh = &((const skinned_model *)source)->skin;
    pose_nodes((const skinned_model *)source, clip, phase);
    for (size_t i = 0; i < mesh->joint_count; i++)
        mesh->joints[i].pose =
            thg_io_transform_product(&mesh->nodes[mesh->joints[i].node].pose, &mesh->joints[i].offset);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const skin_vertex *vertex = &mesh->vertices[i];
        for (uint32_t k = 0; k < vertex->influence_count; k++) {
            const skin_influence *influence = &mesh->influences[vertex->first_influence + k];
            const transform *pose = &mesh->joints[influence->joint].pose;
            add_weighted(&positions[i], transform_apply(pose, vertex->attributes.position, 1), influence->weight);
            add_weighted(&normals[i], transform_apply(pose, vertex->attributes.normal, 0), influence->weight);
        }
    }
    derive_normals(mesh, positions, normals);
}

static throng_vec3 locate_root(const model *source, int32_t clip, double phase)
{
    const skinned_model *self = (const skinned_model *)source;
    if (self->moving_roots[clip] < 0) return (throng_vec3){0, 0, 0};
    pose_nodes(self, clip, phase);
    return transform_apply(&self->skin.nodes[self->moving_roots[clip]].pose, (throng_vec3){0, 0, 0}, 1);
}

static void build_skin(const model *source, throng_character *character)
{
    const skin *mesh = &((const skinned_model *)source)->skin;
    memcpy(character->indices, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        memcpy(character->colours[i], mesh->vertices[i].attributes.colour, sizeof *character->colours);
}

// Whether any clip has a track for a node that moves some of the mesh.
static bool is_moved_by_clips(const skin *self)
{
    for (unsigned clip = 0; clip < self->source.scene->mNumAnimations; clip++)
        for (size_t i = 0; i < self->node_count; i++)
            if (self->nodes[i].weight > 0 &&
                thg_io_find_track(self->source.scene->mAnimations[clip], self->nodes[i].node))
                return true;
    return false;
}

// Gathers the model's nodes, meshes and clips, and refuses one that cannot be animated.
static throng_status read_model(skinned_model *self, throng_error *error)
{
    skin *mesh = &self->skin;
    const struct aiScene *scene = mesh->source.scene;
    if (scene->mRootNode) TRY(add_node(self, scene->mRootNode, -1, 0, 0));
    for (size_t i = 0; i < mesh->node_count; i++) TRY(add_meshes(mesh, (int32_t)i));
    weigh_nodes(mesh);
    unsigned clip_count = scene->mNumAnimations;
    if (!mesh->index_count || (!mesh->has_bones && !is_moved_by_clips(mesh)))
        return BAD_FILE(error,
                        "it has no skin%s: no mesh is bound to bones or moved by a clip; export it with its "
                        "armature and weights",
                        clip_count ? "" : " and no clips");
    if (!clip_count) return BAD_FILE(error, "it has a skin but no clips; export it with its animations");
    self->starts = thg_io_allocate_zeroed(clip_count, sizeof *self->starts);
    self->moving_roots = thg_io_allocate_zeroed(clip_count, sizeof *self->moving_roots);
    self->model.clips = self->clips = thg_io_allocate_zeroed(clip_count, sizeof *self->clips);
    if (!self->starts || !self->moving_roots || !self->clips) return NO_MEMORY(error);
    self->model.vertex_count = (int32_t)mesh->vertex_count;
    self->model.triangle_count = (int32_t)(mesh->index_count / 3);
    self->model.clip_count = (int32_t)clip_count;
    bool has_morphs = false;
    for (unsigned i = 0; i < clip_count; i++) {
        measure_clip(self, i);
        self->moving_roots[i] = find_moving_root(self, scene->mAnimations[i]);
        has_morphs |= scene->mAnimations[i]->mNumMorphMeshChannels > 0;
    }
    if (has_morphs) thg_io_skin_warn(mesh, "its clips move morph targets, which are left out");
    return THRONG_OK;
}

static throng_status bake_model(skinned_model *self, throng_character **character, throng_error *error)
{
    self->root = thg_io_file_root_transform(self->skin.path, self->skin.source.scene, 1, THRONG_UP_AUTO);
    TRY(read_model(self, error));
    TRY(thg_io_sample_model(&self->model, self->skin.def, character, error));
    throng_status status = thg_io_skin_make_texture(&self->skin, *character);
    if (status == THRONG_OK) return THRONG_OK;
    throng_character_destroy(*character);
    *character = NULL;
    return status;
}

throng_status thg_io_bake_skinned_model(const char *path, const throng_character_def *def, throng_character **character,
                                        throng_error *error)
{
    skinned_model self = {{.build = build_skin, .pose = pose_skin, .root = locate_root}, {path, def, error}};
    throng_status status = thg_io_mesh_import(path, true, &self.skin.source, error);
    if (status == THRONG_OK) status = thg_io_path_prefix_error(path, bake_model(&self, character, error), error);
    free(self.clips);
    free(self.starts);
    free(self.moving_roots);
    thg_io_skin_free(&self.skin);
    return status;
}
