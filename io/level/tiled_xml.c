// Reads Tiled's .tmx maps, with expat.
#include "level/tiled.h"
#include "support/memory.h"
#include "throng/io/file.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct tmx_reader {
    layered_map map;
    XML_Parser parser;
    throng_status status;
    int depth;
    int tileset_depth; // The depth of the open <tileset>, or 0 outside one.
    int32_t layer;     // The innermost layer that is open, or -1.
    bool infinite, in_data, in_chunk;
    double width, height, tile_width, tile_height;
    tile_area layer_area;
    char encoding[40], compression[40];
    buffer text; // The text of the chunk that is open.
    size_t text_capacity, tile_count;
} tmx_reader;

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0) return attributes[1];
    return NULL;
}

static double number_attribute(const char **attributes, const char *name, double fallback)
{
    double number;
    return attribute(attributes, name) &&
                   thg_io_span_to_number(thg_io_span_from_string(attribute(attributes, name)), &number)
               ? number
               : fallback;
}

static bool is_layer(const char *element)
{
    return strcmp(element, "layer") == 0 || strcmp(element, "group") == 0 || strcmp(element, "objectgroup") == 0;
}

static throng_status open_chunk(tmx_reader *self, tile_area area)
{
    self->in_chunk = !self->map.is_sizing_pass;
    self->text.length = self->tile_count = 0;
    return thg_io_map_add_chunk(&self->map, self->layer, area);
}

static throng_status open_map(tmx_reader *self, const char *element, const char **attributes)
{
    if (strcmp(element, "map") != 0)
        return BAD_MAP(&self->map, "this is not a Tiled map: it begins with <%.32s>", element);
    self->infinite = number_attribute(attributes, "infinite", 0) != 0;
    self->width = number_attribute(attributes, "width", 0);
    self->height = number_attribute(attributes, "height", 0);
    self->tile_width = number_attribute(attributes, "tilewidth", 1);
    self->tile_height = number_attribute(attributes, "tileheight", 1);
    return thg_io_tiled_check_orientation(&self->map, attribute(attributes, "orientation"));
}

static throng_status open_element(tmx_reader *self, const char *element, const char **attributes)
{
    layered_map *map = &self->map;
    if (++self->depth > THRONG_MAX_NESTING)
        return FAIL(map->error, THRONG_ERROR_LIMIT, "%s: elements are nested deeper than the limit of %d levels",
                    thg_io_path_for_message(map->path), THRONG_MAX_NESTING);
    if (self->depth == 1) return open_map(self, element, attributes);
    if (!self->tileset_depth && strcmp(element, "tileset") == 0) self->tileset_depth = self->depth;
    if (self->tileset_depth) return THRONG_OK;
    tile_area area = {number_attribute(attributes, "x", 0), number_attribute(attributes, "y", 0),
                      number_attribute(attributes, "width", self->width),
                      number_attribute(attributes, "height", self->height)};
    if (is_layer(element)) {
        TRY(thg_io_map_add_layer(map, attribute(attributes, "name"), self->layer,
                                 number_attribute(attributes, "offsetx", 0) / self->tile_width,
                                 number_attribute(attributes, "offsety", 0) / self->tile_height));
        self->layer = (int32_t)map->layer_count - 1;
        self->layer_area = area;
    } else if (strcmp(element, "data") == 0 && self->layer >= 0) {
        self->in_data = true;
        (void)snprintf(self->encoding, sizeof self->encoding, "%s",
                       attribute(attributes, "encoding") ? attribute(attributes, "encoding") : "");
        (void)snprintf(self->compression, sizeof self->compression, "%s",
                       attribute(attributes, "compression") ? attribute(attributes, "compression") : "");
        map->layers[self->layer].holds_tiles = true;
        if (!self->infinite) return open_chunk(self, self->layer_area);
    } else if (strcmp(element, "chunk") == 0 && self->in_data) {
        return open_chunk(self, area);
    } else if (strcmp(element, "tile") == 0 && self->in_chunk) {
        map_chunk *chunk = &map->chunks[map->chunk_count - 1];
        double number = number_attribute(attributes, "gid", 0);
        if ((double)self->tile_count < chunk->area.width * chunk->area.height)
            chunk->filled[self->tile_count] = number >= 0 && number <= UINT32_MAX && tiled_is_filled((uint32_t)number);
        self->tile_count++;
    }
    return THRONG_OK;
}

static throng_status close_element(tmx_reader *self, const char *element)
{
    bool in_tileset = self->tileset_depth;
    if (self->depth-- == self->tileset_depth) self->tileset_depth = 0;
    if (in_tileset) return THRONG_OK;
    if (is_layer(element)) self->layer = self->map.layers[self->layer].parent;
    bool ends_data = strcmp(element, "data") == 0;
    self->in_data &= !ends_data;
    if (!self->in_chunk || (!ends_data && strcmp(element, "chunk") != 0)) return THRONG_OK;
    self->in_chunk = false;
    if (!*self->encoding) return thg_io_tiled_check_count(&self->map, self->tile_count);
    return thg_io_tiled_decode(&self->map, (span){self->text.data, self->text.length}, self->encoding,
                               self->compression);
}

// Stores the result of a callback, and stops the parser if that is a failure.
static void stop_on_failure(tmx_reader *self, throng_status status)
{
    self->status = status;
    if (status != THRONG_OK) XML_StopParser(self->parser, XML_FALSE);
}

static void on_open(void *context, const char *element, const char **attributes)
{
    tmx_reader *self = context;
    if (self->status == THRONG_OK) stop_on_failure(self, open_element(self, element, attributes));
}

static void on_close(void *context, const char *element)
{
    tmx_reader *self = context;
    if (self->status == THRONG_OK) stop_on_failure(self, close_element(self, element));
}

static void on_text(void *context, const char *text, int length)
{
    tmx_reader *self = context;
    if (self->status != THRONG_OK || !self->in_chunk) return;
    char *grown = thg_io_grow_array(self->text.data, &self->text_capacity, self->text.length + (size_t)length, 1);
    if (!grown) {
        stop_on_failure(self, NO_MEMORY(self->map.error));
        return;
    }
    memcpy(grown + self->text.length, text, (size_t)length);
    self->text = (buffer){grown, self->text.length + (size_t)length};
}

static throng_status parse(tmx_reader *self, const buffer *text)
{
    XML_SetUserData(self->parser, self);
    XML_SetElementHandler(self->parser, on_open, on_close);
    XML_SetCharacterDataHandler(self->parser, on_text);
    size_t blank = strspn(text->data, " \t\n");
    if (XML_Parse(self->parser, text->data + blank, (int)(text->length - blank), XML_TRUE) == XML_STATUS_OK ||
        self->status != THRONG_OK)
        return self->status;
    enum XML_Error code = XML_GetErrorCode(self->parser);
    bool is_truncated =
        code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN || code == XML_ERROR_PARTIAL_CHAR;
    return BAD_FILE(self->map.error, "%s:%lu: bad XML: %s%s", thg_io_path_for_message(self->map.path),
                    (unsigned long)XML_GetCurrentLineNumber(self->parser), XML_ErrorString(code),
                    !is_truncated           ? ""
                    : blank == text->length ? "; the file is empty"
                                            : "; the file is cut short");
}

// Parses the whole text once. With a null `file`, this is the sizing pass.
static throng_status read_pass(const char *path, const buffer *text, const throng_level_file_def *def,
                               throng_level_file *file, throng_error *error)
{
    // The text has been decoded to UTF-8, whatever encoding it declares.
    tmx_reader self = {.map = {path, error, .is_sizing_pass = !file}, .parser = XML_ParserCreate("UTF-8"), .layer = -1};
    throng_status status = self.parser ? parse(&self, text) : NO_MEMORY(error);
    if (status == THRONG_OK && file)
        status = thg_io_tiled_finish(&self.map, self.infinite, self.width, self.height, def, file);
    XML_ParserFree(self.parser);
    thg_io_map_free(&self.map);
    free(self.text.data);
    return status;
}

throng_status thg_io_level_read_tmx(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                    throng_error *error)
{
    buffer text;
    TRY(thg_io_input_read_text(path, &text, error));
    throng_status status = read_pass(path, &text, def, NULL, error);
    if (status == THRONG_OK) status = read_pass(path, &text, def, file, error);
    free(text.data);
    return status;
}
