// A character's mesh as binary glTF, which every engine imports.
#include "character/character.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// glTF's numbers.
enum { BYTES = 5121, INTEGERS = 5125, FLOATS = 5126, VERTEX_DATA = 34962, INDEX_DATA = 34963 };
enum { FILE_HEAD = 12, CHUNK_HEAD = 8, GLTF_VERSION = 2 };

typedef struct vertex {
    throng_vec3 position, normal;
    float texel[2];
    uint8_t colour[4];
} vertex;

static json_t *attribute(size_t offset, int type, const char *shape, int32_t count)
{
    return json_pack("{si si si ss si sb}", "bufferView", 0, "byteOffset", (int)offset, "componentType", type, "type",
                     shape, "count", count, "normalized", type == BYTES);
}

static char *describe_mesh(const throng_character *self, size_t vertex_bytes, size_t index_bytes)
{
    throng_vec3 low = self->positions[0], high = low;
    for (const throng_vec3 *at = self->positions; at < self->positions + self->vertex_count; at++) {
        low = (throng_vec3){fminf(low.x, at->x), fminf(low.y, at->y), fminf(low.z, at->z)};
        high = (throng_vec3){fmaxf(high.x, at->x), fmaxf(high.y, at->y), fmaxf(high.z, at->z)};
    }
    json_t *positions = attribute(offsetof(vertex, position), FLOATS, "VEC3", self->vertex_count);
    int failed = json_object_update_new(
        positions, json_pack("{s[fff] s[fff]}", "min", low.x, low.y, low.z, "max", high.x, high.y, high.z));
    json_t *root = json_pack(
        "{s{ss ss} si s[{s[i]}] s[{si}] s[{s[{s{si si si si} si}]}] s[oooo{si si ss si}] "
        "s[{si sI si si}{si sI sI si}] s[{sI}]}",
        "asset", "version", "2.0", "generator", "Throng", "scene", 0, "scenes", "nodes", 0, "nodes", "mesh", 0,
        "meshes", "primitives", "attributes", "POSITION", 0, "NORMAL", 1, "TEXCOORD_0", 2, "COLOR_0", 3, "indices", 4,
        "accessors", positions, attribute(offsetof(vertex, normal), FLOATS, "VEC3", self->vertex_count),
        attribute(offsetof(vertex, texel), FLOATS, "VEC2", self->vertex_count),
        attribute(offsetof(vertex, colour), BYTES, "VEC4", self->vertex_count), "bufferView", 1, "componentType",
        INTEGERS, "type", "SCALAR", "count", 3 * self->triangle_count, "bufferViews", "buffer", 0, "byteLength",
        (json_int_t)vertex_bytes, "byteStride", (int)sizeof(vertex), "target", VERTEX_DATA, "buffer", 0, "byteOffset",
        (json_int_t)vertex_bytes, "byteLength", (json_int_t)index_bytes, "target", INDEX_DATA, "buffers", "byteLength",
        (json_int_t)vertex_bytes + (json_int_t)index_bytes);
    char *text = root && !failed ? json_dumps(root, JSON_COMPACT) : NULL;
    json_decref(root);
    return text;
}

static char *put(char *out, const void *bytes, size_t size) { return (char *)memcpy(out, bytes, size) + size; }
static char *put_number(char *out, size_t number) { return put(out, &(uint32_t){(uint32_t)number}, 4); }

throng_status thg_io_character_write_mesh(const throng_character *character, buffer *bytes, throng_error *error)
{
    size_t vertex_bytes = (size_t)character->vertex_count * sizeof(vertex),
           index_bytes = (size_t)character->triangle_count * 3 * sizeof(uint32_t);
    char *text = describe_mesh(character, vertex_bytes, index_bytes);
    if (!text) return NO_MEMORY(error);
    size_t length = strlen(text), padding = -length & 3;
    bytes->length = FILE_HEAD + 2 * CHUNK_HEAD + length + padding + vertex_bytes + index_bytes;
    char *out = bytes->data = malloc(bytes->length);
    if (out) {
        out = put_number(put_number(put(out, "glTF", 4), GLTF_VERSION), bytes->length);
        out = put(put(put(put_number(out, length + padding), "JSON", 4), text, length), "   ", padding);
        out = put(put_number(out, vertex_bytes + index_bytes), "BIN", 4);
        throng_texture_layout layout = throng_character_layout(character->vertex_count);
        for (int32_t i = 0; i < character->vertex_count; i++) {
            int32_t column = i % layout.width, row = i / layout.width;
            vertex own = {
                character->positions[i],
                character->normals[i],
                {((float)column + 0.5f) / (float)layout.width, ((float)row + 0.5f) / (float)layout.rows_per_frame}};
            memcpy(own.colour, character->colours[i], sizeof own.colour);
            out = put(out, &own, sizeof own);
        }
        put(out, character->indices, index_bytes);
    }
    free(text);
    return bytes->data ? THRONG_OK : NO_MEMORY(error);
}
