// Gathers the vertices of a model's meshes with the joints that move them, and welds those that are alike. An FBX file
// has a vertex for each corner of each face, which is about six times as many as are needed.
#include "character/skin.h"

#include "level/triangulate.h"
#include "level/weld.h"
#include "support/memory.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A mesh with no more than this has been welded by its exporter, and keeps its vertices as they are numbered in the
// file. With a vertex for each corner, quads have 2 and triangles 3.
#define MOST_VERTICES_PER_TRIANGLE 1.5

_Static_assert(sizeof(vertex_attributes) == 48, "vertices are welded by their bytes, so there must be no padding");

void thg_io_skin_warn(const skin *self, const char *format, ...)
{
    if (!self->def->log.write) return;
    char text[THRONG_MESSAGE_SIZE];
    int length = snprintf(text, sizeof text, "%.100s: ", thg_io_path_for_message(self->path));
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + length, sizeof text - (size_t)length, format, arguments);
    va_end(arguments);
    self->def->log.write(THRONG_LOG_INFO, text, self->def->log.context);
}

static throng_status add_joint(skin *self, int32_t node, transform offset)
{
    skin_joint *joints = thg_io_grow_array(self->joints, &self->joint_capacity, self->joint_count + 1, sizeof *joints);
    if (!joints) return NO_MEMORY(self->error);
    self->joints = joints;
    joints[self->joint_count++] =
        (skin_joint){node, offset, thg_io_transform_product(&self->nodes[node].pose, &offset)};
    return THRONG_OK;
}

static throng_status add_bone(skin *self, const struct aiBone *bone)
{
    static const transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    for (size_t i = 0; i < self->node_count; i++)
        if (strcmp(self->nodes[i].node->mName.data, bone->mName.data) == 0)
            return add_joint(self, (int32_t)i, thg_io_transform_times_matrix(&identity, &bone->mOffsetMatrix));
    return BAD_FILE(self->error, "the bone \"%.64s\" is not in its scene",
                    thg_io_mesh_name(&self->source, &bone->mName));
}

// Counts the influences of each of a mesh's vertices, and reserves a run for them. Every vertex has room for one.
static throng_status reserve_influences(skin *self, const struct aiMesh *mesh, skin_vertex *vertices)
{
    for (unsigned i = 0; i < mesh->mNumBones; i++)
        for (unsigned k = 0; k < mesh->mBones[i]->mNumWeights; k++) {
            const struct aiVertexWeight *weight = &mesh->mBones[i]->mWeights[k];
            if (weight->mVertexId >= mesh->mNumVertices)
                return BAD_FILE(self->error, "the file is damaged: a bone moves a vertex that is not there");
            vertices[weight->mVertexId].influence_count += weight->mWeight > 0;
        }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        vertices[i].first_influence = (uint32_t)self->influence_count;
        self->influence_count += vertices[i].influence_count ? vertices[i].influence_count : 1;
        vertices[i].influence_count = 0;
    }
    skin_influence *influences =
        self->influence_count > UINT32_MAX
            ? NULL
            : thg_io_grow_array(self->influences, &self->influence_capacity, self->influence_count, sizeof *influences);
    if (!influences) return NO_MEMORY(self->error);
    self->influences = influences;
    return THRONG_OK;
}

// Makes the weights of a vertex add up to 1, and hashes its influences with FNV-1a.
static void finish_influences(skin *self, skin_vertex *vertex)
{
    skin_influence *own = self->influences + vertex->first_influence;
    float sum = 0;
    for (uint32_t i = 0; i < vertex->influence_count; i++) sum += own[i].weight;
    for (uint32_t i = 0; i < vertex->influence_count; i++) own[i].weight /= sum;
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < vertex->influence_count * sizeof *own; i++)
        hash = (hash ^ ((const uint8_t *)own)[i]) * 0x100000001b3u;
    vertex->attributes.influence_hash = hash;
}

// Adds a mesh's joints, and gives each of its vertices its influences. A vertex that no bone moves goes with the node.
static throng_status bind_vertices(skin *self, const struct aiMesh *mesh, int32_t node, const transform *instance,
                                   skin_vertex *vertices)
{
    TRY(reserve_influences(self, mesh, vertices));
    const uint32_t rigid_joint = (uint32_t)self->joint_count;
    TRY(add_joint(self, node, *instance));
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        TRY(add_bone(self, mesh->mBones[i]));
        for (unsigned k = 0; k < mesh->mBones[i]->mNumWeights; k++) {
            const struct aiVertexWeight *weight = &mesh->mBones[i]->mWeights[k];
            skin_vertex *vertex = &vertices[weight->mVertexId];
            if (weight->mWeight > 0)
                self->influences[vertex->first_influence + vertex->influence_count++] =
                    (skin_influence){rigid_joint + 1 + i, weight->mWeight};
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (!vertices[i].influence_count)
            self->influences[vertices[i].first_influence + vertices[i].influence_count++] =
                (skin_influence){rigid_joint, 1};
        finish_influences(self, &vertices[i]);
    }
    self->has_bones |= mesh->mNumBones > 0;
    return THRONG_OK;
}

static uint8_t unit_to_byte(float fraction) { return (uint8_t)(255 * fminf(fmaxf(fraction, 0), 1) + 0.5f); }

// Adding 0 turns a negative zero into the positive one, which it must equal to be welded.
static throng_vec3 vector_of(struct aiVector3D v) { return (throng_vec3){v.x + 0.0f, v.y + 0.0f, v.z + 0.0f}; }

static throng_status read_attributes(skin *self, const struct aiMesh *mesh, skin_vertex *vertices)
{
    texture_use use;
    TRY(thg_io_skin_find_texture(self, mesh, &use));
    const struct aiVector3D *texcoords = mesh->mTextureCoords[use.channel];
    const struct aiMaterial *material = thg_io_mesh_material(&self->source, mesh);
    struct aiColor4D base = {1, 1, 1, 1};
    // In glTF a texture is multiplied by the material's colour. In FBX it takes its place.
    if (material && (self->source.gltf.root || use.texture == NO_TEXTURE))
        (void)aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &base);
    self->has_texcoords |= texcoords != NULL;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiColor4D colour = mesh->mColors[0] ? mesh->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
        vertex_attributes *out = &vertices[i].attributes;
        *out = (vertex_attributes){vector_of(mesh->mVertices[i]),
                                   .colour = {unit_to_byte(base.r * colour.r), unit_to_byte(base.g * colour.g),
                                              unit_to_byte(base.b * colour.b), UINT8_MAX},
                                   .texture = use.texture};
        if (mesh->mNormals) out->normal = vector_of(mesh->mNormals[i]);
        for (int axis = 0; texcoords && axis < 2; axis++) {
            // assimp's V runs up from the bottom.
            double value =
                use.matrix[axis][0] * texcoords[i].x + use.matrix[axis][1] * (1 - texcoords[i].y) + use.matrix[axis][2];
            if (!(fabs(value) <= 1e6))
                return BAD_FILE(self->error, "the file is damaged: a texture coordinate is %g", value);
            out->texcoord[axis] = (float)value;
        }
    }
    return THRONG_OK;
}

// Appends the distinct ones of a mesh's vertices, in their order, and its triangles. `remap` is scratch space, with an
// item for each vertex.
static throng_status append_welded(skin *self, const skin_vertex *vertices, size_t count,
                                   const triangle_list *triangles, unsigned *remap)
{
    size_t first = self->vertex_count, distinct = count;
    for (size_t i = 0; i < count; i++) remap[i] = (unsigned)i;
    if ((double)count > MOST_VERTICES_PER_TRIANGLE * (double)triangles->count)
        distinct = thg_io_weld(vertices, count, sizeof vertices->attributes, sizeof *vertices, remap);
    if (!distinct) return NO_MEMORY(self->error);
    if (first + distinct > THRONG_MAX_CHARACTER_TEXELS ||
        self->index_count / 3 + triangles->count > THRONG_MAX_TRIANGLES)
        return FAIL(self->error, THRONG_ERROR_LIMIT, "it has more than %d vertices or %d triangles",
                    THRONG_MAX_CHARACTER_TEXELS, THRONG_MAX_TRIANGLES);
    skin_vertex *all = thg_io_grow_array(self->vertices, &self->vertex_capacity, first + distinct, sizeof *all);
    if (all) self->vertices = all;
    uint32_t *indices = thg_io_grow_array(self->indices, &self->index_capacity,
                                          self->index_count + 3 * triangles->count, sizeof *indices);
    if (indices) self->indices = indices;
    if (!all || !indices) return NO_MEMORY(self->error);
    for (size_t i = 0; i < count; i++) all[first + remap[i]] = vertices[i];
    self->vertex_count += distinct;
    for (size_t i = 0; i < 3 * triangles->count; i++) {
        const uint32_t *corners = triangles->indices + (i - i % 3);
        const skin_joint *joint = &self->joints[self->influences[vertices[corners[0]].first_influence].joint];
        size_t corner = thg_io_transform_mirrors(&joint->pose) ? 2 - i % 3 : i % 3;
        indices[self->index_count++] = (uint32_t)first + remap[corners[corner]];
    }
    return THRONG_OK;
}

throng_status thg_io_skin_add_mesh(skin *self, const struct aiMesh *mesh, int32_t node, const transform *instance)
{
    triangle_list triangles;
    throng_status status = thg_io_triangulate(mesh, &triangles, self->error);
    skin_vertex *vertices = thg_io_allocate_zeroed(mesh->mNumVertices, sizeof *vertices);
    unsigned *remap = thg_io_allocate_zeroed(mesh->mNumVertices, sizeof *remap);
    if (status == THRONG_OK && triangles.count) {
        status = vertices && remap ? read_attributes(self, mesh, vertices) : NO_MEMORY(self->error);
        if (status == THRONG_OK) status = bind_vertices(self, mesh, node, instance, vertices);
        if (status == THRONG_OK) status = append_welded(self, vertices, mesh->mNumVertices, &triangles, remap);
    }
    free(triangles.indices);
    free(vertices);
    free(remap);
    return status;
}

void thg_io_skin_free(skin *self)
{
    for (size_t i = 0; i < self->texture_count; i++) {
        free(self->textures[i].name);
        free(self->textures[i].pixels);
    }
    free(self->textures);
    free(self->nodes);
    free(self->joints);
    free(self->influences);
    free(self->vertices);
    free(self->indices);
    thg_io_mesh_release(&self->source);
}
