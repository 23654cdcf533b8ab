// What the readers of Tiled and LDtk maps share: reading their JSON, their tile data, and the names of their layers.
#ifndef THRONG_IO_LEVEL_JSON_MAP_H
#define THRONG_IO_LEVEL_JSON_MAP_H

#include "level/level_file.h"
#include "throng/io/file.h"

#include <jansson.h>

// A tile takes four bytes, so this many in all of a map's layers fill the largest file that is read.
#define MAX_TOTAL_TILES (THRONG_MAX_FILE_BYTES / 4.0)

// Fails with the path and a message. `reader` points to any struct that has a `path` and an `error`.
#define BAD_MAP(reader, format, ...) \
    BAD_FILE((reader)->error, "%s: " format, thg_io_path_for_message((reader)->path), __VA_ARGS__)

// Returns the string under a key, or an empty one.
static inline const char *text_member(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline double number_member(const json_t *object, const char *key, double fallback)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : fallback;
}

// Reads and parses a JSON file. The caller releases `root`, which is null after a failure.
throng_status thg_io_read_json_file(const char *path, json_t **root, throng_error *error);

// Decodes `count` tile numbers from an array or a text, whose encoding `layer` gives. The caller frees `tiles`, even
// after a failure.
throng_status thg_io_decode_tiles(const char *path, const char *layer_name, const json_t *layer, const json_t *data,
                                  size_t count, uint32_t **tiles, throng_error *error);

// What a name says of whether the thing is a wall. A later value is a stronger sign that it is one.
typedef enum name_meaning {
    NAME_DENIES_COLLISION, // Such as "Floor_NoCollision".
    NAME_SAYS_NOTHING,
    NAME_SAYS_OBSTACLE, // Such as "Solids" or "Obstacles".
    NAME_SAYS_WALL,
    NAME_SAYS_COLLISION,
} name_meaning;

name_meaning thg_io_name_meaning(const char *name);

// Adds a name in quotes to a list for a message, unless the list has it.
void thg_io_list_name(short_text *list, const char *name);

#endif
