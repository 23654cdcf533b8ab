// The contents of a loaded level file, which the readers of each format fill in.
#ifndef THRONG_IO_LEVEL_LEVEL_FILE_H
#define THRONG_IO_LEVEL_LEVEL_FILE_H

#include "support/input.h"
#include "support/message_text.h"
#include "throng/io/level_file.h"
#include "throng/io/tile_map.h"

// One collider of a level. It is a tile grid if `tiles` is not null, and otherwise `collider` describes it.
typedef struct level_collider {
    throng_tile_grid_def grid;
    uint8_t *tiles;
    throng_collider_def collider;
    void *arrays[2]; // The arrays that `collider` points to, which this struct owns, as it does `tiles`.
} level_collider;

// A marker, which owns its texts and its points.
typedef struct level_marker {
    throng_marker marker;
    char *texts; // The name, the type and the layer, one after another.
    throng_vec3 *points;
} level_marker;

// The contents have Y up, and are in the lengths of the def. What those come to is known only when they meet a world.
struct throng_level_file {
    level_collider *colliders;
    size_t count, capacity;
    level_marker *markers;
    size_t marker_count, marker_capacity;
    short_text *notes;
    size_t note_count, note_capacity;
    bool out_of_memory; // Whether a note could not be stored.
    throng_vec3 origin; // The def's.
    // Whether the lengths along the ground, and the heights, are in metres whatever the world's units.
    bool has_widths_in_metres, has_heights_in_metres;
    bool is_in_metres; // Whether every length, and the origin too, is in metres with Y up.
};

// The families of formats, which take different options.
typedef enum level_kind { LEVEL_UNKNOWN, LEVEL_MESH, LEVEL_TILES, LEVEL_IMAGE, LEVEL_LAYERS } level_kind;

// Returns the family of a file by its extension.
level_kind thg_io_level_kind_of(const char *path);

// Appends a zeroed collider. Returns null when out of memory.
level_collider *thg_io_level_file_add_collider(throng_level_file *file);

// Appends a tile grid, and takes ownership of the map's tiles even on failure. `corner` is the grid's offset from the
// def's origin, in tiles, and each tile of the def is `subdivisions` of the map's along a side.
throng_status thg_io_level_file_add_tiles(throng_level_file *file, const throng_level_file_def *def,
                                          throng_tile_map *map, const double corner[3], int32_t subdivisions,
                                          throng_error *error);

// Adds a note, unless the file has the same one. It starts with the path.
PRINTF_LIKE(3) void thg_io_level_file_add_note(throng_level_file *file, const char *path, const char *format, ...);

// Appends a copy of a marker, and of its `point_count` points. Positions are from the def's origin, and texts may be
// null.
throng_status thg_io_level_file_add_marker(throng_level_file *file, throng_marker marker, const throng_vec3 *points,
                                           throng_error *error);

// Whether `text` contains `part`, ignoring the case of ASCII letters.
bool thg_io_contains_ignoring_case(const char *text, const char *part);

// A reader adds a file's colliders to `file`, which the caller frees even after a failure.
typedef throng_status level_reader(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                   throng_error *error);
level_reader thg_io_level_read_mesh, thg_io_level_read_tiled, thg_io_level_read_ldtk;

// Whether the JSON of a file is that of a Tiled map or an LDtk project.
struct json_t;
bool thg_io_json_is_level(const struct json_t *root);

#endif
