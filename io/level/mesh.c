// Turns the nodes of a mesh file into one mesh collider for each layer.
#include "level/double_sided.h"
#include "level/level_file.h"
#include "level/mesh_checks.h"
#include "level/mesh_import.h"
#include "level/mesh_markers.h"
#include "level/triangulate.h"
#include "support/memory.h"
#include "throng/io/file.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

enum { LAYER_COUNT = 32 };

typedef struct layer_mesh {
    throng_vec3 *vertices;
    uint32_t *indices;
    bool *is_double_sided; // For each triangle.
    size_t vertex_count, vertex_capacity, index_count, index_capacity, flag_capacity;
    size_t first_vertex, first_index; // Where those of the instance that is being added begin.
    bool has_double_sided;            // Whether that instance has a double-sided triangle.
} layer_mesh;

typedef struct mesh_collector {
    const char *path;
    const throng_level_file_def *def;
    throng_level_file *file;
    throng_error *error;
    imported_mesh source;
    triangle_list *triangles; // Those of each of the file's meshes.
    bool *rule_used;          // Whether each of the def's rules has matched something.
    size_t triangle_count;
    layer_mesh layers[LAYER_COUNT];
} mesh_collector;

// Returns the layer of a mesh on a node: that of the first rule that matches, or else the def's. Marks every rule that
// matches as used.
static int32_t layer_of(mesh_collector *self, const struct aiNode *node, const struct aiMesh *mesh)
{
    const imported_mesh *source = &self->source;
    struct aiString material = {0};
    if (self->def->rule_count && thg_io_mesh_material(source, mesh))
        (void)aiGetMaterialString(thg_io_mesh_material(source, mesh), AI_MATKEY_NAME, &material);
    int32_t layer = self->def->layer;
    for (int32_t i = self->def->rule_count - 1; i >= 0; i--) {
        const char *text = self->def->rules[i].text;
        bool matches = thg_io_contains_ignoring_case(thg_io_mesh_name(source, &material), text);
        // The root node is named after the file, so it is not matched unless the mesh is on it.
        for (const struct aiNode *ancestor = node; ancestor && (ancestor->mParent || ancestor == node);
             ancestor = ancestor->mParent)
            matches |= thg_io_contains_ignoring_case(thg_io_mesh_name(source, &ancestor->mName), text);
        self->rule_used[i] |= matches;
        if (matches) layer = self->def->rules[i].layer;
    }
    return layer;
}

// Appends a mesh to the instance that is being added to a layer. Its indices count from that instance's first vertex.
static throng_status add_mesh(mesh_collector *self, layer_mesh *target, const struct aiMesh *mesh,
                              const triangle_list *triangles, const transform *to_world)
{
    self->triangle_count += triangles->count;
    if (self->triangle_count > THRONG_MAX_TRIANGLES ||
        target->vertex_count + mesh->mNumVertices > 3 * (size_t)THRONG_MAX_TRIANGLES)
        return thg_io_mesh_triangle_limit_error(self->path, self->error);
    size_t index_count = target->index_count + 3 * triangles->count;
    throng_vec3 *vertices = thg_io_grow_array(target->vertices, &target->vertex_capacity,
                                              target->vertex_count + mesh->mNumVertices, sizeof *vertices);
    if (vertices) target->vertices = vertices;
    uint32_t *indices = thg_io_grow_array(target->indices, &target->index_capacity, index_count, sizeof *indices);
    if (indices) target->indices = indices;
    bool *flags = thg_io_grow_array(target->is_double_sided, &target->flag_capacity, index_count / 3, sizeof *flags);
    if (flags) target->is_double_sided = flags;
    if (!vertices || !indices || !flags) return NO_MEMORY(self->error);

    bool is_mirrored = thg_io_transform_mirrors(to_world),
         is_double_sided = self->def->double_sided ||
                           json_is_true(json_object_get(thg_io_gltf_material(&self->source, mesh), "doubleSided"));
    target->has_double_sided |= is_double_sided;
    for (size_t i = 0; i < 3 * triangles->count; i++) {
        flags[target->index_count / 3] = is_double_sided;
        indices[target->index_count++] = (uint32_t)(target->vertex_count - target->first_vertex) +
                                         triangles->indices[is_mirrored ? i - i % 3 + 2 - i % 3 : i];
    }
    for (const struct aiVector3D *vertex = mesh->mVertices; vertex < mesh->mVertices + mesh->mNumVertices; vertex++)
        vertices[target->vertex_count++] = transform_apply(to_world, (throng_vec3){vertex->x, vertex->y, vertex->z}, 1);
    return THRONG_OK;
}

// Ends the instance that is being added to a layer. Its meshes are taken together, since one solid may have several
// materials.
static throng_status finish_instance(const mesh_collector *self, layer_mesh *mesh)
{
    if (mesh->has_double_sided &&
        !thg_io_turn_floors_up(mesh->vertices + mesh->first_vertex, mesh->vertex_count - mesh->first_vertex,
                               mesh->indices + mesh->first_index, mesh->is_double_sided + mesh->first_index / 3,
                               (mesh->index_count - mesh->first_index) / 3, self->def->scale))
        return NO_MEMORY(self->error);
    for (; mesh->first_index < mesh->index_count; mesh->first_index++)
        mesh->indices[mesh->first_index] += (uint32_t)mesh->first_vertex;
    mesh->first_vertex = mesh->vertex_count;
    mesh->has_double_sided = false;
    return THRONG_OK;
}

// Adds a node's meshes once.
static throng_status add_instance(mesh_collector *self, const struct aiNode *node, const transform *to_world)
{
    const struct aiScene *scene = self->source.scene;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        unsigned index = node->mMeshes[i];
        if (index >= scene->mNumMeshes || !self->triangles[index].count) continue;
        int32_t layer = layer_of(self, node, scene->mMeshes[index]);
        if (layer == THRONG_LAYER_NONE) continue;
        TRY(add_mesh(self, &self->layers[layer], scene->mMeshes[index], &self->triangles[index], to_world));
        if (scene->mMeshes[index]->mNumBones)
            thg_io_level_file_add_note(self->file, self->path, "meshes with a skin are read without their bones' pose");
    }
    for (int layer = 0; layer < LAYER_COUNT; layer++) TRY(finish_instance(self, &self->layers[layer]));
    return THRONG_OK;
}

static throng_status add_node(mesh_collector *self, const struct aiNode *node, const transform *parent_to_world,
                              int depth)
{
    if (depth > THRONG_MAX_NESTING) return thg_io_mesh_depth_error(self->path, self->error);
    transform to_world = thg_io_transform_times_matrix(parent_to_world, &node->mTransformation), *instances;
    size_t count;
    throng_status status = thg_io_mesh_instances(&self->source, node, &instances, &count, self->error);
    for (size_t i = 0; status == THRONG_OK && i < count; i++) {
        transform placed = thg_io_transform_product(&to_world, &instances[i]);
        status = add_instance(self, node, &placed);
    }
    free(instances);
    TRY(status);
    // The empty nodes of an OBJ file are only the names of its groups, and have no place.
    if (!thg_io_path_has_extension(self->path, ".obj"))
        TRY(thg_io_add_node_marker(&self->source, node, &to_world, self->def->scale, self->file, self->error));
    for (unsigned i = 0; i < node->mNumChildren; i++) TRY(add_node(self, node->mChildren[i], &to_world, depth + 1));
    return THRONG_OK;
}

// Whether an extension of glTF is read, or has no bearing on where triangles are.
static bool is_extension_handled(const char *name)
{
    static const char *const parts[] = {"_materials_",          "_texture_",     "_lights_",
                                        "_meshopt_compression", "_quantization", "_mesh_gpu_instancing",
                                        "KHR_draco_",           "KHR_xmp"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strstr(name, parts[i])) return true;
    return false;
}

static bool has_morph_weights(const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *weights = json_object_get(json_array_get(list, i), "weights");
        for (size_t k = 0; k < json_array_size(weights); k++)
            if (json_number_value(json_array_get(weights, k)) != 0) return true;
    }
    return false;
}

// Adds a note for each kind of thing in the file that would shape the level, but is not read.
static void note_omissions(const mesh_collector *self)
{
    const json_t *root = self->source.gltf.root, *used = json_object_get(root, "extensionsUsed"),
                 *required = json_object_get(root, "extensionsRequired");
    if (self->source.has_curved_surfaces)
        thg_io_level_file_add_note(self->file, self->path, "its curved surfaces are left out; convert them to meshes");
    if (json_array_size(json_object_get(root, "scenes")) > 1)
        thg_io_level_file_add_note(self->file, self->path, "of its %zu scenes, only the default one is read",
                                   json_array_size(json_object_get(root, "scenes")));
    if (has_morph_weights(json_object_get(root, "meshes")) || has_morph_weights(json_object_get(root, "nodes")))
        thg_io_level_file_add_note(self->file, self->path, "its morph targets are left out; apply them before export");
    for (size_t i = 0; i < json_array_size(used) + json_array_size(required); i++) {
        bool is_required = i >= json_array_size(used);
        const char *name = json_string_value(is_required ? json_array_get(required, i - json_array_size(used))
                                                         : json_array_get(used, i));
        if (name && (is_required ? !is_extension_handled(name) : strstr(name, "physics") || strstr(name, "collider")))
            thg_io_level_file_add_note(self->file, self->path, "the extension %.64s is not read; only meshes are",
                                       name);
    }
}

static throng_status collect_meshes(mesh_collector *self, throng_level_file *file)
{
    const struct aiScene *scene = self->source.scene;
    self->rule_used = thg_io_allocate_zeroed((size_t)self->def->rule_count, sizeof *self->rule_used);
    self->triangles = thg_io_allocate_zeroed(scene->mNumMeshes, sizeof *self->triangles);
    if (!self->rule_used || !self->triangles) return NO_MEMORY(self->error);
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mVertices)
            TRY(thg_io_path_prefix_error(
                self->path, thg_io_triangulate(scene->mMeshes[i], &self->triangles[i], self->error), self->error));
    transform root = thg_io_file_root_transform(self->path, scene, self->def->scale, self->def->up_axis);
    if (scene->mRootNode) TRY(add_node(self, scene->mRootNode, &root, 0));
    note_omissions(self);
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
        *mesh = (layer_mesh){.is_double_sided = mesh->is_double_sided};
    }
    return file->count ? THRONG_OK
                       : BAD_FILE(self->error, "%s: it has no triangles", thg_io_path_for_message(self->path));
}

throng_status thg_io_level_read_mesh(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                     throng_error *error)
{
    mesh_collector self = {path, def, file, error};
    throng_status status = thg_io_mesh_import(path, false, &self.source, error);
    if (status == THRONG_OK) status = collect_meshes(&self, file);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        free(self.layers[layer].vertices);
        free(self.layers[layer].indices);
        free(self.layers[layer].is_double_sided);
    }
    for (unsigned i = 0; self.triangles && i < self.source.scene->mNumMeshes; i++) free(self.triangles[i].indices);
    free(self.triangles);
    free(self.rule_used);
    thg_io_mesh_release(&self.source);
    return status;
}
