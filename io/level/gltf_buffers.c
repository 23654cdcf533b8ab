// Reads and replaces the binary data of a glTF file: its buffers, its compressed views and its accessors.
#include "level/gltf.h"
#include "support/byte_order.h"
#include "support/memory.h"
#include "throng/io/file.h"

#include <ctype.h>
#include <math.h>
#include <meshoptimizer.h>
#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static throng_status damaged(const gltf_file *self, const char *what)
{
    return BAD_FILE(self->error, "%s: the file is damaged or cut short: %s", thg_io_path_for_message(self->path), what);
}

// Decodes percent escapes in place, and leaves any other % as it is. glTF names its files by URI, in which a space is
// %20.
static void decode_uri(char *text)
{
    char *out = text;
    for (; *text; text++) {
        bool escaped = text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        *out++ = (char)(escaped ? strtol((char[]){text[1], text[2], 0}, NULL, 16) : *text);
        text += escaped ? 2 : 0;
    }
    *out = 0;
}

static throng_status read_beside(const char *from, const char *name, buffer *contents, throng_error *error)
{
    char *path = thg_io_path_relative_to_file(from, name);
    throng_status status = path ? thg_io_input_read(path, contents, error) : NO_MEMORY(error);
    free(path);
    return status;
}

throng_status thg_io_read_linked_file(const char *from, const char *name, buffer *contents, throng_error *error)
{
    throng_status status = read_beside(from, name, contents, error);
    char *decoded = status == THRONG_OK ? NULL : strdup(name);
    if (decoded) decode_uri(decoded);
    if (decoded && read_beside(from, decoded, contents, NULL) == THRONG_OK) status = THRONG_OK;
    free(decoded);
    return status;
}

// Returns a member that is a size or an offset: 0 if it is absent, and more than any file's size if it is no such
// number.
static size_t size_member(const json_t *object, const char *key)
{
    double number = json_number_value(json_object_get(object, key));
    return number >= 0 && number <= THRONG_MAX_FILE_BYTES ? (size_t)number : THRONG_MAX_FILE_BYTES + 1;
}

static bool has_text(const json_t *object, const char *key, const char *text)
{
    const char *own = json_string_value(json_object_get(object, key));
    return own && strcmp(own, text) == 0;
}

// Makes room for the contents of each of the JSON's buffers.
static throng_status reserve_buffers(gltf_file *self)
{
    size_t count = json_array_size(json_object_get(self->root, "buffers"));
    buffer *buffers = thg_io_grow_array(self->buffers, &self->buffer_capacity, count + 1, sizeof *buffers);
    if (!buffers) return NO_MEMORY(self->error);
    self->buffers = buffers;
    while (self->buffer_count < count) buffers[self->buffer_count++] = (buffer){0};
    return THRONG_OK;
}

static throng_status load_buffer(gltf_file *self, const char *uri, buffer *contents)
{
    if (strncmp(uri, "data:", strlen("data:")) != 0) {
        throng_error failure;
        throng_status status = thg_io_read_linked_file(self->path, uri, contents, &failure);
        if (status == THRONG_OK) return THRONG_OK;
        return FAIL(self->error, status, "%s: it needs %s", thg_io_path_for_message(self->path), failure.message);
    }
    const char *digits = strchr(uri, ',') ? strchr(uri, ',') + 1 : uri;
    contents->data = thg_io_allocate_zeroed(strlen(digits) + 1, 1);
    if (!contents->data) return NO_MEMORY(self->error);
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    bool is_decoded =
        base64_decode_update(&decoder, &contents->length, (uint8_t *)contents->data, strcspn(digits, "="), digits);
    return is_decoded ? THRONG_OK : damaged(self, "a buffer is not base64");
}

// Gives the bytes that a buffer view, or the extension that compresses one, points to.
static throng_status find_bytes(gltf_file *self, const json_t *view, span *bytes)
{
    const json_t *index = json_object_get(view, "buffer"), *entry = gltf_element(self->root, "buffers", index);
    if (!entry) return damaged(self, "a buffer or a view of one is missing");
    TRY(reserve_buffers(self));
    buffer *contents = &self->buffers[json_integer_value(index)];
    const char *uri = json_string_value(json_object_get(entry, "uri"));
    if (uri && !contents->data) TRY(load_buffer(self, uri, contents));
    span all = uri ? (span){contents->data, contents->length} : self->binary_chunk;
    size_t offset = size_member(view, "byteOffset"), length = size_member(view, "byteLength");
    if (!length || offset > all.length || length > all.length - offset)
        return damaged(self, "a view reaches past the end of its buffer");
    *bytes = (span){all.data + offset, length};
    return THRONG_OK;
}

// Allocates space for decoded data, of which one file may have as much as the largest file that is read.
static throng_status allocate_decoded(gltf_file *self, size_t count, size_t item_size, void **data)
{
    self->decoded_bytes += (double)count * (double)item_size;
    if (self->decoded_bytes > THRONG_MAX_FILE_BYTES)
        return FAIL(self->error, THRONG_ERROR_LIMIT, "%s: its data decodes to more than the limit of 1 GiB",
                    thg_io_path_for_message(self->path));
    *data = thg_io_allocate_zeroed(count, item_size);
    return *data ? THRONG_OK : NO_MEMORY(self->error);
}

// Appends a value, which may be null for want of memory, to a top-level array. Returns its index, or null.
static json_t *append_element(gltf_file *self, const char *list, json_t *value)
{
    if (!json_is_array(json_object_get(self->root, list))) (void)json_object_set_new(self->root, list, json_array());
    json_t *array = json_object_get(self->root, list);
    return json_array_append_new(array, value) == 0 ? json_integer((json_int_t)json_array_size(array) - 1) : NULL;
}

// Points a view at a new buffer, and takes ownership of its contents even on failure.
static throng_status store_view(gltf_file *self, json_t *view, buffer contents)
{
    size_t index = json_array_size(json_object_get(self->root, "buffers"));
    json_t *entry = json_pack("{sosI}", "uri", json_sprintf(GLTF_MEMORY_URI "%zu", index), "byteLength",
                              (json_int_t)contents.length);
    json_t *members = json_pack("{sosisI}", "buffer", append_element(self, "buffers", entry), "byteOffset", 0,
                                "byteLength", (json_int_t)contents.length);
    if (json_object_update_new(view, members) != 0 || reserve_buffers(self) != THRONG_OK) {
        free(contents.data);
        return NO_MEMORY(self->error);
    }
    self->buffers[index] = contents;
    return THRONG_OK;
}

// Decodes a compressed view, and returns whether it was valid. meshoptimizer asserts what the extension demands of the
// count and the stride, so those are checked first.
static bool decode_view(const json_t *packed, span source, void *out, size_t count, size_t stride)
{
    const unsigned char *bytes = (const unsigned char *)source.data;
    bool is_index = stride == 2 || stride == 4;
    if (has_text(packed, "mode", "TRIANGLES"))
        return is_index && count % 3 == 0 && meshopt_decodeIndexBuffer(out, count, stride, bytes, source.length) == 0;
    if (has_text(packed, "mode", "INDICES"))
        return is_index && meshopt_decodeIndexSequence(out, count, stride, bytes, source.length) == 0;
    if (!has_text(packed, "mode", "ATTRIBUTES") || stride % 4 || stride > 256 ||
        meshopt_decodeVertexBuffer(out, count, stride, bytes, source.length) != 0)
        return false;
    if (has_text(packed, "filter", "OCTAHEDRAL") && stride <= 8)
        meshopt_decodeFilterOct(out, count, stride);
    else if (has_text(packed, "filter", "QUATERNION") && stride == 8)
        meshopt_decodeFilterQuat(out, count, stride);
    else if (has_text(packed, "filter", "EXPONENTIAL"))
        meshopt_decodeFilterExp(out, count, stride);
    else
        return !json_object_get(packed, "filter") || has_text(packed, "filter", "NONE");
    return true;
}

static throng_status decompress_view(gltf_file *self, json_t *view, const json_t *packed, bool is_newer_extension)
{
    span source;
    TRY(find_bytes(self, packed, &source));
    size_t count = size_member(packed, "count"), stride = size_member(packed, "byteStride");
    void *decoded;
    TRY(allocate_decoded(self, count, stride ? stride : 1, &decoded));
    if (count && stride && decode_view(packed, source, decoded, count, stride))
        return store_view(self, view, (buffer){decoded, count * stride});
    free(decoded);
    if (!is_newer_extension) return damaged(self, "a view with EXT_meshopt_compression cannot be decoded");
    return FAIL(self->error, THRONG_ERROR_UNSUPPORTED,
                "%s: its KHR_meshopt_compression is damaged, or too new for this build's meshoptimizer; export it with "
                "EXT_meshopt_compression",
                thg_io_path_for_message(self->path));
}

throng_status thg_io_gltf_decompress_views(gltf_file *self)
{
    const json_t *views = json_object_get(self->root, "bufferViews");
    for (size_t i = 0; i < json_array_size(views); i++) {
        json_t *view = json_array_get(views, i);
        const json_t *newer = gltf_extension(view, "KHR_meshopt_compression"),
                     *packed = newer ? newer : gltf_extension(view, "EXT_meshopt_compression");
        // A file may keep the plain data too, for readers that lack the extension.
        const json_t *plain = gltf_element(self->root, "buffers", json_object_get(view, "buffer"));
        if (packed && !(newer && json_object_get(plain, "uri")))
            TRY(decompress_view(self, view, packed, newer != NULL));
    }
    return THRONG_OK;
}

static size_t component_size(json_int_t type)
{
    return type == BYTE || type == UNSIGNED_BYTE     ? 1
           : type == SHORT || type == UNSIGNED_SHORT ? 2
           : type == UNSIGNED_INT || type == FLOAT   ? 4
                                                     : 0;
}

static double read_component(const char *at, json_int_t type, bool is_normalised)
{
    const uint8_t *bytes = (const uint8_t *)at;
    if (component_size(type) == 4) {
        uint32_t bits = load_le32(bytes);
        float number;
        memcpy(&number, &bits, sizeof number);
        return type == FLOAT ? (double)number : bits;
    }
    double range = component_size(type) == 1 ? 256 : 65536, value = range == 256 ? bytes[0] : bytes[0] + 256 * bytes[1];
    bool is_signed = type == BYTE || type == SHORT;
    if (is_signed && value >= range / 2) value -= range;
    return is_normalised ? fmax(value / ((is_signed ? range / 2 : range) - 1), -1) : value;
}

// Some elements in a buffer view.
typedef struct element_run {
    const char *first;
    size_t stride;
} element_run;

// Finds `count` elements at the "bufferView" and "byteOffset" of `holder`.
static throng_status find_elements(gltf_file *self, const json_t *holder, size_t count, size_t element_size,
                                   element_run *run)
{
    const json_t *view = gltf_element(self->root, "bufferViews", json_object_get(holder, "bufferView"));
    span bytes;
    TRY(find_bytes(self, view, &bytes));
    size_t offset = size_member(holder, "byteOffset"), stride = size_member(view, "byteStride");
    if (!stride) stride = element_size;
    if (!count || !element_size ||
        (double)offset + (double)(count - 1) * (double)stride + (double)element_size > (double)bytes.length)
        return damaged(self, "an accessor reaches past the end of its view");
    *run = (element_run){bytes.data + offset, stride};
    return THRONG_OK;
}

// Reads `count` elements from `source` into the places that `indices` lists or, if that is null, into the first ones.
static throng_status read_elements(gltf_file *self, const json_t *accessor, const json_t *source, const json_t *indices,
                                   size_t count, float_array *array)
{
    json_int_t type = json_integer_value(json_object_get(accessor, "componentType")),
               index_type = json_integer_value(json_object_get(indices, "componentType"));
    bool is_normalised = json_is_true(json_object_get(accessor, "normalized"));
    element_run values, places = {0};
    TRY(find_elements(self, source, count, array->components * component_size(type), &values));
    if (indices) TRY(find_elements(self, indices, count, component_size(index_type), &places));
    for (size_t i = 0; i < count; i++) {
        double place = indices ? read_component(places.first + i * places.stride, index_type, false) : (double)i;
        if (!(place >= 0 && place < (double)array->count)) return damaged(self, "a sparse index is out of range");
        for (size_t k = 0; k < array->components; k++)
            array->values[(size_t)place * array->components + k] =
                (float)read_component(values.first + i * values.stride + k * component_size(type), type, is_normalised);
    }
    return THRONG_OK;
}

static const char *const type_names[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};

throng_status thg_io_gltf_read_floats(gltf_file *self, const json_t *accessor, float_array *array)
{
    *array = (float_array){NULL, size_member(accessor, "count"), 0};
    for (size_t i = 0; i < COUNT_OF(type_names); i++)
        if (type_names[i] && has_text(accessor, "type", type_names[i])) array->components = i;
    if (!array->components || !array->count) return damaged(self, "an accessor is missing, or has no type or count");
    void *values;
    TRY(allocate_decoded(self, array->count, array->components * sizeof(float), &values));
    array->values = values;
    if (json_object_get(accessor, "bufferView"))
        TRY(read_elements(self, accessor, accessor, NULL, array->count, array));
    const json_t *sparse = json_object_get(accessor, "sparse");
    if (!sparse) return THRONG_OK;
    return read_elements(self, accessor, json_object_get(sparse, "values"), json_object_get(sparse, "indices"),
                         size_member(sparse, "count"), array);
}

throng_status thg_io_gltf_store_floats(gltf_file *self, json_t *accessor, float_array array)
{
    json_t *view = json_object();
    throng_status status =
        store_view(self, view, (buffer){(char *)array.values, array.count * array.components * sizeof(float)});
    json_t *members = json_pack("{sosisIss}", "bufferView", append_element(self, "bufferViews", view), "componentType",
                                FLOAT, "count", (json_int_t)array.count, "type", type_names[array.components]);
    (void)json_object_clear(accessor);
    return json_object_update_new(accessor, members) == 0 ? status : NO_MEMORY(self->error);
}

void thg_io_gltf_free(gltf_file *self)
{
    for (size_t i = 0; i < self->buffer_count; i++) free(self->buffers[i].data);
    free(self->buffers);
    json_decref(self->root);
}
