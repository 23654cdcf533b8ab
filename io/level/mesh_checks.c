// Checks that run before assimp sees a glTF, GLB or OBJ file.
#include "level/mesh_checks.h"

#include "support/byte_order.h"
#include "support/memory.h"
#include "throng/io/file.h"
#include "throng/level.h"
#include "json/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER = 12, GLB_CHUNK_HEADER = 8, GLTF_TRIANGLES = 4 };

throng_status thg_io_mesh_triangle_limit_error(const char *path, throng_error *error)
{
    return FAIL(error, THRONG_ERROR_LIMIT, "%s: it has more than the limit of %d triangles",
                thg_io_path_for_message(path), THRONG_MAX_TRIANGLES);
}

throng_status thg_io_mesh_depth_error(const char *path, throng_error *error)
{
    return FAIL(error, THRONG_ERROR_LIMIT, "%s: nodes are nested deeper than the limit of %d levels",
                thg_io_path_for_message(path), THRONG_MAX_NESTING);
}

static double count_triangles(const json_t *root, const json_t *mesh)
{
    const json_t *primitives = json_object_get(mesh, "primitives");
    double triangles = 0;
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *primitive = json_array_get(primitives, i), *corners = json_object_get(primitive, "indices");
        if (!corners) corners = json_object_get(json_object_get(primitive, "attributes"), "POSITION");
        double count = json_number_value(json_object_get(gltf_element(root, "accessors", corners), "count"));
        // The modes above TRIANGLES are strips and fans.
        if (count > 2)
            triangles +=
                json_integer_value(json_object_get(primitive, "mode")) > GLTF_TRIANGLES ? count - 2 : count / 3;
    }
    return triangles;
}

static double count_instances(const json_t *root, const json_t *node)
{
    json_t *attributes = json_object_get(gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    const json_t *accessor = gltf_element(root, "accessors", json_object_iter_value(json_object_iter(attributes)));
    return fmax(json_number_value(json_object_get(accessor, "count")), 1);
}

// Checks both the triangles that the file stores and those that its nodes show, since many nodes can share a mesh.
static throng_status check_triangles(const char *path, const json_t *root, throng_error *error)
{
    const json_t *meshes = json_object_get(root, "meshes"), *nodes = json_object_get(root, "nodes");
    double *counts = thg_io_allocate_zeroed(json_array_size(meshes), sizeof *counts), stored = 0, shown = 0;
    if (!counts) return NO_MEMORY(error);
    for (size_t i = 0; i < json_array_size(meshes); i++)
        stored += counts[i] = count_triangles(root, json_array_get(meshes, i));
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i), *mesh = json_object_get(node, "mesh");
        if (gltf_element(root, "meshes", mesh)) shown += counts[json_integer_value(mesh)] * count_instances(root, node);
    }
    free(counts);
    return stored > THRONG_MAX_TRIANGLES || shown > THRONG_MAX_TRIANGLES ? thg_io_mesh_triangle_limit_error(path, error)
                                                                         : THRONG_OK;
}

// Checks that the nodes form a tree of limited depth. `parents` starts zeroed, and receives the index of each node's
// parent plus 1.
static throng_status check_tree(const char *path, const json_t *root, size_t *parents, throng_error *error)
{
    const json_t *nodes = json_object_get(root, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            if (!gltf_element(root, "nodes", json_array_get(children, k))) continue;
            size_t child = (size_t)json_integer_value(json_array_get(children, k));
            if (parents[child])
                return BAD_FILE(error, "%s: the file is damaged: node %zu has two parents",
                                thg_io_path_for_message(path), child);
            parents[child] = i + 1;
        }
    }
    for (size_t i = 0; i < json_array_size(nodes); i++)
        for (size_t above = parents[i], depth = 1; above; above = parents[above - 1])
            if (depth++ > THRONG_MAX_NESTING) return thg_io_mesh_depth_error(path, error);
    return THRONG_OK;
}

static throng_status check_nodes(const char *path, const json_t *root, throng_error *error)
{
    size_t *parents = thg_io_allocate_zeroed(json_array_size(json_object_get(root, "nodes")), sizeof *parents);
    throng_status status = parents ? check_tree(path, root, parents, error) : NO_MEMORY(error);
    free(parents);
    return status;
}

throng_status thg_io_mesh_check_gltf(const char *path, span json, gltf_file *gltf, throng_error *error)
{
    buffer copy;
    TRY(thg_io_input_copy(path, json.data, json.length, &copy, error));
    TRY(thg_io_input_decode(path, &copy, error));
    document doc;
    throng_status status = thg_io_document_parse(&doc, path, copy, error);
    if (status == THRONG_OK) status = check_triangles(path, doc.root, error);
    if (status == THRONG_OK) status = check_nodes(path, doc.root, error);
    // glTF 1 keeps its nodes in an object, and goes to assimp as it is.
    if (json_is_array(json_object_get(doc.root, "nodes"))) gltf->root = json_incref(doc.root);
    thg_io_document_free(&doc);
    return status;
}

throng_status thg_io_mesh_check_glb(const char *path, const buffer *file, gltf_file *gltf, throng_error *error)
{
    if (file->length < 4 || memcmp(file->data, "glTF", 4) != 0)
        return BAD_FILE(error, "%s: this is not a GLB file: it does not begin with \"glTF\"",
                        thg_io_path_for_message(path));
    size_t start = GLB_HEADER + GLB_CHUNK_HEADER;
    if (file->length < start || load_le32(file->data + 8) > file->length ||
        load_le32(file->data + GLB_HEADER) > file->length - start)
        return BAD_FILE(error, "%s: the file is cut short, at %zu bytes", thg_io_path_for_message(path), file->length);
    if (load_le32(file->data + 4) != 2)
        return FAIL(error, THRONG_ERROR_UNSUPPORTED, "%s: it is glTF %zu, and only 2 is read",
                    thg_io_path_for_message(path), (size_t)load_le32(file->data + 4));
    span json = {file->data + start, load_le32(file->data + GLB_HEADER)};
    size_t rest = file->length - start - json.length;
    if (rest >= GLB_CHUNK_HEADER) {
        gltf->binary_chunk = (span){json.data + json.length + GLB_CHUNK_HEADER, load_le32(json.data + json.length)};
        if (gltf->binary_chunk.length > rest - GLB_CHUNK_HEADER)
            return BAD_FILE(error, "%s: the file is cut short, at %zu bytes", thg_io_path_for_message(path),
                            file->length);
    }
    return thg_io_mesh_check_gltf(path, json, gltf, error);
}

static size_t count_words(span line)
{
    size_t words = 0;
    for (size_t i = 0; i < line.length; i++) words += line.data[i] > ' ' && (!i || line.data[i - 1] <= ' ');
    return words;
}

throng_status thg_io_mesh_check_obj(const char *path, const buffer *text, throng_error *error)
{
    line_reader lines = {{text->data, text->length}};
    span line = {0}, keyword = {0};
    size_t triangles = 0;
    while (thg_io_read_line(&lines, &line)) {
        keyword = thg_io_span_take_word(&line);
        size_t corners = thg_io_span_equals_word(keyword, "f") ? count_words(line) : 0;
        triangles += corners > 2 ? corners - 2 : 0;
        if (triangles > THRONG_MAX_TRIANGLES) return thg_io_mesh_triangle_limit_error(path, error);
    }
    // An OBJ has no length or end mark, so only a last line that stops short shows that it was cut off.
    if ((!thg_io_span_equals_word(keyword, "f") && !thg_io_span_equals_word(keyword, "v")) ||
        text->data[text->length - 1] == '\n' || count_words(line) >= 3)
        return THRONG_OK;
    return BAD_FILE(error, "%s: the file is cut short, in the middle of its last line", thg_io_path_for_message(path));
}
