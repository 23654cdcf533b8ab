// Saving overrides into a scene file.
#include "scene/scene.h"
#include "support/output.h"
#include "throng/io/editing.h"
#include "json/rewrite.h"

#include <stdlib.h>
#include <string.h>

// What saving a scene allocates, so that it can be freed in one place.
typedef struct save_buffers {
    buffer file, text, result;
    document doc;
    json_t *before;
    throng_scene *reloaded; // The result, loaded to prove that it is valid.
} save_buffers;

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
    *file = (buffer){text, strlen(text)};
    return THRONG_OK;
}

static throng_status rewrite_scene(save_buffers *self, const char *source, const char *destination,
                                   const char *const *overrides, int32_t count, throng_error *error)
{
    TRY(throng_path_is_level(source) ? make_level_scene_text(source, &self->file, error)
                                     : thg_io_scene_read_file(source, &self->file, error));
    TRY(thg_io_input_copy(source, self->file.data, self->file.length, &self->text, error));
    TRY(thg_io_input_decode(source, &self->text, error));
    buffer copy;
    TRY(thg_io_input_copy(source, self->text.data, self->text.length, &copy, error));
    TRY(thg_io_document_parse(&self->doc, source, copy, error));
    doc_node root = thg_io_node_root(&self->doc, error);
    if (!json_is_object(root.value)) return MUST_BE(&root, "an object, in { }");
    self->before = json_deep_copy(self->doc.root);
    if (!self->before) return NO_MEMORY(error);
    for (int32_t i = 0; i < count; i++) {
        REQUIRE(error, overrides && overrides[i]);
        TRY(thg_io_document_override(&self->doc, overrides[i], error));
    }
    TRY(thg_io_path_prefix_error(
        source, thg_io_rewrite_json(self->file, self->text.data, self->before, self->doc.root, &self->result, error),
        error));
    TRY(throng_scene_parse(destination, self->result.data, self->result.length, NULL, 0, &self->reloaded, error));
    return thg_io_output_write_file(destination, &(span){self->result.data, self->result.length}, 1, error);
}

throng_status throng_scene_save_changes(const char *source, const char *destination, const char *const *overrides,
                                        int32_t override_count, throng_error *error)
{
    REQUIRE(error, source);
    REQUIRE(error, destination);
    if (thg_io_has_level_extension(destination) || throng_path_is_level(destination))
        return BAD_FILE(error, "%s: a scene cannot be saved under a level file's name",
                        thg_io_path_for_message(destination));
    save_buffers self = {0};
    throng_status status = rewrite_scene(&self, source, destination, overrides, override_count, error);
    throng_scene_destroy(self.reloaded);
    json_decref(self.before);
    thg_io_document_free(&self.doc);
    free(self.file.data);
    free(self.text.data);
    free(self.result.data);
    return status;
}
