// A glTF 2 file, rewritten into the plain form that assimp reads rightly.
#ifndef THRONG_IO_LEVEL_GLTF_H
#define THRONG_IO_LEVEL_GLTF_H

#include "support/input.h"

#include <jansson.h>

// What the URI of a buffer in memory starts with. Its index follows.
#define GLTF_MEMORY_URI "throng-buffer-"

// Initialise it with `path`, `error`, `root` and, for a GLB file, `binary_chunk`.
typedef struct gltf_file {
    const char *path;
    throng_error *error;
    json_t *root;
    span binary_chunk;
    buffer *buffers; // The contents of each of the JSON's buffers, once it has been needed.
    size_t buffer_count, buffer_capacity;
    double decoded_bytes; // The size of all that has been decompressed or converted.
} gltf_file;

// Returns the element of a top-level array that a JSON number indexes, or null.
static inline json_t *gltf_element(const json_t *root, const char *list, const json_t *index)
{
    return json_is_integer(index) ? json_array_get(json_object_get(root, list), (size_t)json_integer_value(index))
                                  : NULL;
}

static inline json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

// Reads a file that another names, by the name as it is written or else decoded as a URI.
throng_status thg_io_read_linked_file(const char *from, const char *name, buffer *contents, throng_error *error);

// Replaces each buffer view that is compressed with meshopt by a plain one.
throng_status thg_io_gltf_decompress_views(gltf_file *self);

// The elements of an accessor as floats. The caller frees `values`, even after a failure.
typedef struct float_array {
    float *values;
    size_t count, components;
} float_array;

// Reads an accessor of any component type, with its sparse values.
throng_status thg_io_gltf_read_floats(gltf_file *self, const json_t *accessor, float_array *array);

// Makes an accessor hold an array, and takes ownership of its values even on failure.
throng_status thg_io_gltf_store_floats(gltf_file *self, json_t *accessor, float_array array);

// Rewrites the JSON for assimp. Nodes and materials are renamed "INDEX:NAME". With `with_animation`, keys that are not
// joined by straight lines are replaced by more keys that are.
throng_status thg_io_gltf_rewrite(gltf_file *self, bool with_animation);

void thg_io_gltf_free(gltf_file *self);

#endif
