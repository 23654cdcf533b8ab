// What the readers of level files share.
#ifndef THRONG_IO_LEVEL_LEVEL_FILE_H
#define THRONG_IO_LEVEL_LEVEL_FILE_H

#include "support/input.h"
#include "throng/io/level_file.h"
#include "throng/io/tile_map.h"

// One collider, which owns its arrays: a tile grid if it has tiles, and otherwise as `collider` says.
typedef struct level_collider {
    throng_tile_grid_def grid;
    uint8_t *tiles;
    throng_collider_def collider;
    void *arrays[2];
} level_collider;

struct throng_level_file {
    level_collider *pieces;
    size_t count, capacity;
    double tiles; // in the grids of a map with layers
};

// What kind of options a format takes.
typedef enum level_kind { LEVEL_UNKNOWN, LEVEL_MESH, LEVEL_TILES, LEVEL_IMAGE, LEVEL_LAYERS } level_kind;
level_kind thg_io_level_kind_of(const char *path);

// A new piece, all zero; null when memory is out.
level_collider *thg_io_level_file_add_collider(throng_level_file *file);

// Takes a map's tiles over, whatever the result. `corner` is where it lies from the def's origin, in tiles.
throng_status thg_io_level_file_add_tiles(throng_level_file *file, const throng_level_file_def *def,
                                          throng_tile_map *map, const double corner[3], throng_error *error);

// Whether a text has another in it, with no regard to the case of ASCII letters.
bool thg_io_contains_ignoring_case(const char *text, const char *part);

// Each adds to the file, which the caller frees whatever the result.
typedef throng_status level_reader(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                   throng_error *error);
level_reader thg_io_level_read_mesh, thg_io_level_read_tmx, thg_io_level_read_tmj, thg_io_level_read_ldtk;

#endif
