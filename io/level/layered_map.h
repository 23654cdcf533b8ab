// Maps made of named layers of tiles, some of which are walls.
#ifndef THRONG_IO_LEVEL_LAYERED_MAP_H
#define THRONG_IO_LEVEL_LAYERED_MAP_H

#include "level/level_file.h"

typedef struct map_layer {
    char *name;
    int32_t parent;            // the group that it is in, or -1
    double offset_x, offset_y; // in tiles, its groups' included
    double tile_side;          // in pixels, where layers can differ in it
    bool holds_tiles;          // itself, or in a layer below
    bool solid;
} map_layer;

// A rectangle of tiles. Doubles, since a file may say anything.
typedef struct tile_area {
    double x, y, width, height;
} tile_area;

typedef struct map_chunk {
    int32_t layer;
    tile_area area;
    uint8_t *filled; // for each tile
} map_chunk;

// Start it with the path and the error alone.
typedef struct layered_map {
    const char *path;
    throng_error *error;
    map_layer *layers;
    map_chunk *chunks;
    size_t layer_count, layer_capacity, chunk_count, chunk_capacity;
    double tiles; // in all the chunks
    // A first pass only adds up their sizes, so that a map past the limit is refused before any of it is unpacked.
    bool is_surveying;
} layered_map;

#define BAD_MAP(map, format, ...) \
    BAD_FILE((map)->error, "%s: " format, thg_io_path_for_message((map)->path), __VA_ARGS__)

// The new layer is the last. Its offset is from its parent's.
throng_status thg_io_map_add_layer(layered_map *map, const char *name, int32_t parent, double offset_x,
                                   double offset_y);

// The new chunk is the last, and empty; a survey adds none. Its area is from its layer's offset.
throng_status thg_io_map_add_chunk(layered_map *map, int32_t layer, tile_area area);

// Marks the solid layers, or says which there are to choose from.
throng_status thg_io_map_mark_solid_layers(layered_map *map, const throng_level_file_def *def);

// The least area that holds every chunk; an empty one when there are none.
tile_area thg_io_map_extent(const layered_map *map);

// Adds one grid over an area, `rise` tiles up, with the walls of a range of the chunks.
throng_status thg_io_map_make_grid(const layered_map *map, size_t first, size_t end, tile_area area, double rise,
                                   const throng_level_file_def *def, throng_level_file *file);

void thg_io_map_free(layered_map *map);

#endif
