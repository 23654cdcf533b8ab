// Saving overrides into a scene file.
#include "scene/scene.h"
#include "support/output.h"
#include "throng/io/editing.h"
#include "json/rewrite.h"

#include <stdlib.h>
#include <string.h>

// What rewriting a file for one override allocates, so that it can be freed in one place.
typedef struct rewrite_buffers {
    buffer text, result;
    document doc;
    json_t *before;
} rewrite_buffers;

// Makes the text of a scene that has a level file and nothing else.
static throng_status make_level_scene_text(const char *path, buffer *file, throng_error *error)
{
    document doc = {0};
    throng_status status = thg_io_document_from_level_path(&doc, path, error);
    char *text = status == THRONG_OK ? json_dumps(doc.root, JSON_INDENT(2)) : NULL;
    thg_io_document_free(&doc);
    TRY(status);
    if (!text)
        return BAD_FILE(error, "%s: a scene cannot name a file whose name is not UTF-8", thg_io_path_for_message(path));
    size_t length = strlen(text);
    text[length] = '\n';
    status = thg_io_input_copy(path, text, length + 1, file, error);
    free(text);
    return status;
}

static throng_status rewrite_file(rewrite_buffers *self, const char *source, buffer file, const char *override,
                                  throng_error *error)
{
    TRY(thg_io_input_copy(source, file.data, file.length, &self->text, error));
    TRY(thg_io_input_decode(source, &self->text, error));
    buffer copy;
    TRY(thg_io_input_copy(source, self->text.data, self->text.length, &copy, error));
    TRY(thg_io_document_parse(&self->doc, source, copy, error));
    doc_node root = thg_io_node_root(&self->doc, error);
    if (!json_is_object(root.value)) return MUST_BE(&root, "an object, in { }");
    self->before = json_deep_copy(self->doc.root);
    if (!self->before) return NO_MEMORY(error);
    TRY(thg_io_document_override(&self->doc, override, error));
    return thg_io_path_prefix_error(
        source, thg_io_rewrite_json(file, self->text.data, self->before, self->doc.root, &self->result, error), error);
}

// Applies one override to the bytes of a file. Overrides go one at a time, since the rewriter could not tell which
// elements an array had kept through several.
static throng_status apply_override(const char *source, buffer *file, const char *override, throng_error *error)
{
    rewrite_buffers self = {0};
    throng_status status = rewrite_file(&self, source, *file, override, error);
    json_decref(self.before);
    thg_io_document_free(&self.doc);
    free(self.text.data);
    free(file->data);
    *file = self.result;
    return status;
}

static throng_status rewrite_scene(buffer *file, const char *source, const char *destination,
                                   const char *const *overrides, int32_t count, throng_error *error)
{
    TRY(throng_path_is_level(source) ? make_level_scene_text(source, file, error)
                                     : thg_io_scene_read_file(source, file, error));
    for (int32_t i = 0; i < count; i++) {
        REQUIRE(error, overrides && overrides[i]);
        TRY(apply_override(source, file, overrides[i], error));
    }
    throng_scene *proof;
    TRY(throng_scene_parse(destination, file->data, file->length, NULL, 0, &proof, error));
    throng_scene_destroy(proof);
    return thg_io_output_write_file(destination, &(span){file->data, file->length}, 1, error);
}

throng_status throng_scene_save_changes(const char *source, const char *destination, const char *const *overrides,
                                        int32_t override_count, throng_error *error)
{
    REQUIRE(error, source);
    REQUIRE(error, destination);
    if (thg_io_has_level_extension(destination) || throng_path_is_level(destination))
        return BAD_FILE(error, "%s: a scene cannot be saved under a level file's name",
                        thg_io_path_for_message(destination));
    buffer file = {0};
    throng_status status = rewrite_scene(&file, source, destination, overrides, override_count, error);
    free(file.data);
    return status;
}
