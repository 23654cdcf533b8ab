// Turns the nodes of a mesh file into one mesh collider for each layer.
#include "level/level_file.h"
#include "level/mesh_checks.h"
#include "level/mesh_import.h"
#include "level/transform.h"
#include "support/memory.h"
#include "throng/io/file.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

enum { LAYER_COUNT = 32 };

typedef struct layer_mesh {
    throng_vec3 *vertices;
    uint32_t *indices;
    size_t vertex_count, vertex_capacity, index_count, index_capacity;
} layer_mesh;

typedef struct mesh_collector {
    const char *path;
    const throng_level_file_def *def;
    const struct aiScene *scene;
    throng_error *error;
    bool *rule_used; // Whether each of the def's rules has matched something.
    size_t faces;
    layer_mesh layers[LAYER_COUNT];
} mesh_collector;

// Whether a transform mirrors, which reverses the winding of triangles.
static bool is_mirroring(const transform *matrix)
{
    double determinant = 0;
    for (int i = 0; i < 3; i++)
        determinant += matrix->m[0][i] * (matrix->m[1][(i + 1) % 3] * matrix->m[2][(i + 2) % 3] -
                                          matrix->m[1][(i + 2) % 3] * matrix->m[2][(i + 1) % 3]);
    return determinant < 0;
}

// Returns the layer of a mesh on a node: that of the first rule that matches, or else the def's. Marks every rule that
// matches as used.
static int32_t layer_of(mesh_collector *self, const struct aiNode *node, const struct aiMesh *mesh)
{
    struct aiString material = {0};
    if (mesh->mMaterialIndex < self->scene->mNumMaterials)
        (void)aiGetMaterialString(self->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME, &material);
    int32_t layer = self->def->layer;
    for (int32_t i = self->def->rule_count - 1; i >= 0; i--) {
        const char *text = self->def->rules[i].text;
        bool matches = thg_io_contains_ignoring_case(material.data, text);
        // The root node is named after the file, so it is not matched unless the mesh is on it.
        for (const struct aiNode *ancestor = node; ancestor && (ancestor->mParent || ancestor == node);
             ancestor = ancestor->mParent)
            matches |= thg_io_contains_ignoring_case(ancestor->mName.data, text);
        self->rule_used[i] |= matches;
        if (matches) layer = self->def->rules[i].layer;
    }
    return layer;
}

static throng_status add_mesh(mesh_collector *self, layer_mesh *target, const struct aiMesh *mesh,
                              const transform *to_world)
{
    self->faces += mesh->mNumFaces;
    if (self->faces > THRONG_MAX_TRIANGLES ||
        target->vertex_count + mesh->mNumVertices > 3 * (size_t)THRONG_MAX_TRIANGLES)
        return thg_io_mesh_triangle_limit_error(self->path, self->error);
    throng_vec3 *vertices = thg_io_grow_array(target->vertices, &target->vertex_capacity,
                                              target->vertex_count + mesh->mNumVertices, sizeof *vertices);
    if (vertices) target->vertices = vertices;
    uint32_t *indices = thg_io_grow_array(target->indices, &target->index_capacity,
                                          target->index_count + 3 * (size_t)mesh->mNumFaces, sizeof *indices);
    if (indices) target->indices = indices;
    if (!vertices || !indices) return NO_MEMORY(self->error);

    bool flipped = is_mirroring(to_world);
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        for (int corner = 0; face->mNumIndices == 3 && corner < 3; corner++) {
            unsigned index = face->mIndices[flipped ? 2 - corner : corner];
            if (index >= mesh->mNumVertices)
                return BAD_FILE(self->error, "%s: the file is damaged: a face names a vertex that is not there",
                                thg_io_path_for_message(self->path));
            indices[target->index_count++] = (uint32_t)target->vertex_count + index;
        }
    for (const struct aiVector3D *vertex = mesh->mVertices; vertex < mesh->mVertices + mesh->mNumVertices; vertex++)
        vertices[target->vertex_count++] = transform_apply(to_world, (throng_vec3){vertex->x, vertex->y, vertex->z}, 1);
    return THRONG_OK;
}

static throng_status add_node(mesh_collector *self, const struct aiNode *node, const transform *parent_to_world,
                              int depth)
{
    if (depth > THRONG_MAX_NESTING) return thg_io_mesh_depth_error(self->path, self->error);
    transform to_world = thg_io_transform_times_matrix(parent_to_world, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh =
            node->mMeshes[i] < self->scene->mNumMeshes ? self->scene->mMeshes[node->mMeshes[i]] : NULL;
        if (!mesh || !mesh->mNumFaces || !mesh->mVertices) continue;
        int32_t layer = layer_of(self, node, mesh);
        if (layer != THRONG_LAYER_NONE) TRY(add_mesh(self, &self->layers[layer], mesh, &to_world));
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) TRY(add_node(self, node->mChildren[i], &to_world, depth + 1));
    return THRONG_OK;
}

static throng_status collect_meshes(mesh_collector *self, throng_level_file *file)
{
    transform root = thg_io_file_root_transform(self->path, self->scene, self->def->scale, self->def->up_axis);
    if (self->scene->mRootNode) TRY(add_node(self, self->scene->mRootNode, &root, 0));
    for (int32_t i = 0; i < self->def->rule_count; i++)
        if (!self->rule_used[i])
            return BAD_FILE(self->error, "%s: no node or material has \"%.64s\" in its name",
                            thg_io_path_for_message(self->path), self->def->rules[i].text);
    for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
        layer_mesh *mesh = &self->layers[layer];
        if (!mesh->index_count) continue;
        level_collider *entry = thg_io_level_file_add_collider(file);
        if (!entry) return NO_MEMORY(self->error);
        throng_collider_def *collider = &entry->collider;
        *collider = throng_default_collider_def(THRONG_SHAPE_MESH);
        collider->position = self->def->origin;
        collider->layer = layer;
        collider->vertices = entry->arrays[0] = mesh->vertices;
        collider->indices = entry->arrays[1] = mesh->indices;
        collider->vertex_count = (int32_t)mesh->vertex_count;
        collider->triangle_count = (int32_t)(mesh->index_count / 3);
        *mesh = (layer_mesh){0};
    }
    return file->count ? THRONG_OK
                       : BAD_FILE(self->error, "%s: it has no triangles", thg_io_path_for_message(self->path));
}

throng_status thg_io_level_read_mesh(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                     throng_error *error)
{
    mesh_collector self = {.path = path, .def = def, .error = error};
    TRY(thg_io_mesh_import(path, &self.scene, error));
    self.rule_used = thg_io_allocate_zeroed((size_t)def->rule_count, sizeof(bool));
    throng_status status = self.rule_used ? collect_meshes(&self, file) : NO_MEMORY(error);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        free(self.layers[layer].vertices);
        free(self.layers[layer].indices);
    }
    free(self.rule_used);
    aiReleaseImport(self.scene);
    return status;
}
