// Writes a character's mesh as binary glTF, which every engine imports.
#include "character/character.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// glTF's codes for component types and for the targets of buffer views.
enum {
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_ARRAY_BUFFER = 34962,
    GLTF_ELEMENT_ARRAY_BUFFER = 34963
};
enum { GLB_HEADER = 12, GLB_CHUNK_HEADER = 8, GLTF_VERSION = 2 };

typedef struct vertex {
    throng_vec3 position, normal;
    float texel[2];
    uint8_t colour[4];
    float texcoord[2]; // It is written only for a character that has texture coordinates.
} vertex;

static size_t vertex_stride(const throng_character *self)
{
    return self->texcoords ? sizeof(vertex) : offsetof(vertex, texcoord);
}

static json_t *make_accessor(size_t offset, int type, const char *shape, int32_t count)
{
    return json_pack("{si si si ss si sb}", "bufferView", 0, "byteOffset", (int)offset, "componentType", type, "type",
                     shape, "count", count, "normalized", type == GLTF_UNSIGNED_BYTE);
}

// Adds the character's own texture coordinates as the second set. Returns 0 unless out of memory.
static int add_texcoords(json_t *root, const throng_character *self)
{
    json_t *accessors = json_object_get(root, "accessors"), *mesh = json_array_get(json_object_get(root, "meshes"), 0),
           *attributes = json_object_get(json_array_get(json_object_get(mesh, "primitives"), 0), "attributes");
    int failed = json_object_set_new(attributes, "TEXCOORD_1", json_integer((json_int_t)json_array_size(accessors)));
    return failed | json_array_append_new(
                        accessors, make_accessor(offsetof(vertex, texcoord), GLTF_FLOAT, "VEC2", self->vertex_count));
}

// Returns the JSON chunk of the file, which the caller frees, or null when out of memory.
static char *describe_mesh(const throng_character *self, size_t vertex_bytes, size_t index_bytes)
{
    throng_vec3 low, high;
    thg_io_character_bounds(self, 1, &low, &high);
    json_t *positions = make_accessor(offsetof(vertex, position), GLTF_FLOAT, "VEC3", self->vertex_count);
    int failed = json_object_update_new(
        positions, json_pack("{s[fff] s[fff]}", "min", low.x, low.y, low.z, "max", high.x, high.y, high.z));
    json_t *root = json_pack(
        "{s{ss ss} si s[{s[i]}] s[{si}] s[{s[{s{si si si si} si}]}] s[oooo{si si ss si}] "
        "s[{si sI si si}{si sI sI si}] s[{sI}]}",
        "asset", "version", "2.0", "generator", "Throng", "scene", 0, "scenes", "nodes", 0, "nodes", "mesh", 0,
        "meshes", "primitives", "attributes", "POSITION", 0, "NORMAL", 1, "TEXCOORD_0", 2, "COLOR_0", 3, "indices", 4,
        "accessors", positions, make_accessor(offsetof(vertex, normal), GLTF_FLOAT, "VEC3", self->vertex_count),
        make_accessor(offsetof(vertex, texel), GLTF_FLOAT, "VEC2", self->vertex_count),
        make_accessor(offsetof(vertex, colour), GLTF_UNSIGNED_BYTE, "VEC4", self->vertex_count), "bufferView", 1,
        "componentType", GLTF_UNSIGNED_INT, "type", "SCALAR", "count", 3 * self->triangle_count, "bufferViews",
        "buffer", 0, "byteLength", (json_int_t)vertex_bytes, "byteStride", (int)vertex_stride(self), "target",
        GLTF_ARRAY_BUFFER, "buffer", 0, "byteOffset", (json_int_t)vertex_bytes, "byteLength", (json_int_t)index_bytes,
        "target", GLTF_ELEMENT_ARRAY_BUFFER, "buffers", "byteLength",
        (json_int_t)vertex_bytes + (json_int_t)index_bytes);
    if (self->texcoords) failed |= add_texcoords(root, self);
    char *text = root && !failed ? json_dumps(root, JSON_COMPACT) : NULL;
    json_decref(root);
    return text;
}

static char *put(char *out, const void *bytes, size_t size) { return (char *)memcpy(out, bytes, size) + size; }
static char *put_u32(char *out, size_t number) { return put(out, &(uint32_t){(uint32_t)number}, 4); }

throng_status thg_io_character_write_mesh(const throng_character *character, buffer *bytes, throng_error *error)
{
    size_t vertex_bytes = (size_t)character->vertex_count * vertex_stride(character),
           index_bytes = (size_t)character->triangle_count * 3 * sizeof(uint32_t);
    char *text = describe_mesh(character, vertex_bytes, index_bytes);
    if (!text) return NO_MEMORY(error);
    size_t length = strlen(text), padding = -length & 3;
    bytes->length = GLB_HEADER + 2 * GLB_CHUNK_HEADER + length + padding + vertex_bytes + index_bytes;
    char *out = bytes->data = malloc(bytes->length);
    if (out) {
        out = put_u32(put_u32(put(out, "glTF", 4), GLTF_VERSION), bytes->length);
        out = put(put(put(put_u32(out, length + padding), "JSON", 4), text, length), "   ", padding);
        out = put(put_u32(out, vertex_bytes + index_bytes), "BIN", 4);
        throng_texture_layout layout = throng_character_layout(character->vertex_count);
        for (int32_t i = 0; i < character->vertex_count; i++) {
            int32_t column = i % layout.width, row = i / layout.width;
            vertex packed = {
                character->positions[i],
                character->normals[i],
                {((float)column + 0.5f) / (float)layout.width, ((float)row + 0.5f) / (float)layout.rows_per_frame}};
            memcpy(packed.colour, character->colours[i], sizeof packed.colour);
            if (character->texcoords) memcpy(packed.texcoord, character->texcoords[i], sizeof packed.texcoord);
            out = put(out, &packed, vertex_stride(character));
        }
        put(out, character->indices, index_bytes);
    }
    free(text);
    return bytes->data ? THRONG_OK : NO_MEMORY(error);
}
