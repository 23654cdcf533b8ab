// Turns the nodes of a mesh file into one collider for each layer.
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

enum { LAYERS = 32 };

typedef struct layer_mesh {
    throng_vec3 *vertices;
    uint32_t *indices;
    size_t vertex_count, vertex_capacity, index_count, index_capacity;
} layer_mesh;

typedef struct gatherer {
    const char *path;
    const throng_level_file_def *def;
    const struct aiScene *scene;
    throng_error *error;
    bool *rule_used;
    size_t faces;
    layer_mesh layers[LAYERS];
} gatherer;

static bool mirrors(const transform *m)
{
    double determinant = 0;
    for (int i = 0; i < 3; i++)
        determinant += m->at[0][i] *
                       (m->at[1][(i + 1) % 3] * m->at[2][(i + 2) % 3] - m->at[1][(i + 2) % 3] * m->at[2][(i + 1) % 3]);
    return determinant < 0;
}

static int32_t layer_of(gatherer *self, const struct aiNode *node, const struct aiMesh *mesh)
{
    struct aiString material = {0};
    if (mesh->mMaterialIndex < self->scene->mNumMaterials)
        (void)aiGetMaterialString(self->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME, &material);
    int32_t layer = self->def->layer;
    for (int32_t i = self->def->rule_count - 1; i >= 0; i--) {
        const char *text = self->def->rules[i].text;
        bool fits = thg_io_contains_ignoring_case(material.data, text);
        // The root is named after the file, unless it is the only node.
        for (const struct aiNode *above = node; above && (above->mParent || above == node); above = above->mParent)
            fits |= thg_io_contains_ignoring_case(above->mName.data, text);
        self->rule_used[i] |= fits;
        if (fits) layer = self->def->rules[i].layer;
    }
    return layer;
}

static throng_status add_mesh(gatherer *self, layer_mesh *into, const struct aiMesh *mesh, const transform *place)
{
    self->faces += mesh->mNumFaces;
    if (self->faces > THRONG_MAX_TRIANGLES ||
        into->vertex_count + mesh->mNumVertices > 3 * (size_t)THRONG_MAX_TRIANGLES)
        return thg_io_mesh_triangle_limit_error(self->path, self->error);
    throng_vec3 *vertices = thg_io_grow_array(into->vertices, &into->vertex_capacity,
                                              into->vertex_count + mesh->mNumVertices, sizeof *vertices);
    if (vertices) into->vertices = vertices;
    uint32_t *indices = thg_io_grow_array(into->indices, &into->index_capacity,
                                          into->index_count + 3 * (size_t)mesh->mNumFaces, sizeof *indices);
    if (indices) into->indices = indices;
    if (!vertices || !indices) return NO_MEMORY(self->error);

    bool flipped = mirrors(place);
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        for (int corner = 0; face->mNumIndices == 3 && corner < 3; corner++) {
            unsigned index = face->mIndices[flipped ? 2 - corner : corner];
            if (index >= mesh->mNumVertices)
                return BAD_FILE(self->error, "%s: the file is damaged: a face names a vertex that is not there",
                                thg_io_path_for_message(self->path));
            indices[into->index_count++] = (uint32_t)into->vertex_count + index;
        }
    for (const struct aiVector3D *vertex = mesh->mVertices; vertex < mesh->mVertices + mesh->mNumVertices; vertex++)
        vertices[into->vertex_count++] = transform_apply(place, (throng_vec3){vertex->x, vertex->y, vertex->z}, 1);
    return THRONG_OK;
}

static throng_status add_node(gatherer *self, const struct aiNode *node, const transform *above, int depth)
{
    if (depth > THRONG_MAX_NESTING) return thg_io_mesh_depth_error(self->path, self->error);
    transform place = thg_io_transform_times_matrix(above, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh =
            node->mMeshes[i] < self->scene->mNumMeshes ? self->scene->mMeshes[node->mMeshes[i]] : NULL;
        if (!mesh || !mesh->mNumFaces || !mesh->mVertices) continue;
        int32_t layer = layer_of(self, node, mesh);
        if (layer != THRONG_LAYER_NONE) TRY(add_mesh(self, &self->layers[layer], mesh, &place));
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) TRY(add_node(self, node->mChildren[i], &place, depth + 1));
    return THRONG_OK;
}

static throng_status gather(gatherer *self, throng_level_file *file)
{
    transform root = thg_io_file_root_transform(self->path, self->scene, self->def->scale, self->def->up_axis);
    if (self->scene->mRootNode) TRY(add_node(self, self->scene->mRootNode, &root, 0));
    for (int32_t i = 0; i < self->def->rule_count; i++)
        if (!self->rule_used[i])
            return BAD_FILE(self->error, "%s: no node or material has \"%.64s\" in its name",
                            thg_io_path_for_message(self->path), self->def->rules[i].text);
    for (int32_t layer = 0; layer < LAYERS; layer++) {
        layer_mesh *mesh = &self->layers[layer];
        if (!mesh->index_count) continue;
        level_collider *piece = thg_io_level_file_add_collider(file);
        if (!piece) return NO_MEMORY(self->error);
        throng_collider_def *collider = &piece->collider;
        *collider = throng_default_collider_def(THRONG_SHAPE_MESH);
        collider->position = self->def->origin;
        collider->layer = layer;
        collider->vertices = piece->arrays[0] = mesh->vertices;
        collider->indices = piece->arrays[1] = mesh->indices;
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
    gatherer self = {.path = path, .def = def, .error = error};
    TRY(thg_io_mesh_import(path, &self.scene, error));
    self.rule_used = thg_io_allocate_zeroed((size_t)def->rule_count, sizeof(bool));
    throng_status status = self.rule_used ? gather(&self, file) : NO_MEMORY(error);
    for (int layer = 0; layer < LAYERS; layer++) {
        free(self.layers[layer].vertices);
        free(self.layers[layer].indices);
    }
    free(self.rule_used);
    aiReleaseImport(self.scene);
    return status;
}
