// The contents of a loaded level file, which the readers of each format fill in.
#ifndef THRONG_IO_LEVEL_LEVEL_FILE_H
#define THRONG_IO_LEVEL_LEVEL_FILE_H

#include "support/input.h"
#include "throng/io/level_file.h"
#include "throng/io/tile_map.h"

// One collider of a level. It is a tile grid if `tiles` is not null, and otherwise `collider` describes it.
typedef struct level_collider {
    throng_tile_grid_def grid;
    uint8_t *tiles;
    throng_collider_def collider;
    void *arrays[2]; // The arrays that `collider` points to, which this struct owns, as it does `tiles`.
} level_collider;

struct throng_level_file {
    level_collider *colliders;
    size_t count, capacity;
    double tiles; // The number of tiles in the grids that a layered map has added.
};

// The families of formats, which take different options.
typedef enum level_kind { LEVEL_UNKNOWN, LEVEL_MESH, LEVEL_TILES, LEVEL_IMAGE, LEVEL_LAYERS } level_kind;

// Returns the family of a file by its extension.
level_kind thg_io_level_kind_of(const char *path);

// Appends a zeroed collider. Returns null when out of memory.
level_collider *thg_io_level_file_add_collider(throng_level_file *file);

// Appends a tile grid, and takes ownership of the map's tiles even on failure. `corner` is the grid's offset from the
// def's origin, in tiles.
throng_status thg_io_level_file_add_tiles(throng_level_file *file, const throng_level_file_def *def,
                                          throng_tile_map *map, const double corner[3], throng_error *error);

// Whether `text` contains `part`, ignoring the case of ASCII letters.
bool thg_io_contains_ignoring_case(const char *text, const char *part);

// A reader adds a file's colliders to `file`, which the caller frees even after a failure.
typedef throng_status level_reader(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                   throng_error *error);
level_reader thg_io_level_read_mesh, thg_io_level_read_tmx, thg_io_level_read_tmj, thg_io_level_read_ldtk;

#endif
