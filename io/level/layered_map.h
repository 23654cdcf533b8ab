// A map made of named layers of tiles, some of which are walls. Tiled and LDtk maps are both read into one.
#ifndef THRONG_IO_LEVEL_LAYERED_MAP_H
#define THRONG_IO_LEVEL_LAYERED_MAP_H

#include "level/level_file.h"

typedef struct map_layer {
    char *name;
    int32_t parent;            // The index of the group that the layer is in, or -1.
    double offset_x, offset_y; // The offset in tiles, including that of its groups.
    double tile_side;          // The side of a tile in pixels, for formats whose layers can differ in it.
    bool holds_tiles;          // Whether the layer, or any layer within it, has tiles.
    bool solid;                // Whether its tiles are walls.
} map_layer;

// A rectangle of tiles. It uses doubles because a file can give any number, which is checked later.
typedef struct tile_area {
    double x, y, width, height;
} tile_area;

// A rectangle of one layer's tiles.
typedef struct map_chunk {
    int32_t layer;
    tile_area area;
    uint8_t *filled; // Whether each tile is present, row by row.
} map_chunk;

// Initialise it with only `path` and `error` set.
typedef struct layered_map {
    const char *path;
    throng_error *error;
    map_layer *layers;
    map_chunk *chunks;
    size_t layer_count, layer_capacity, chunk_count, chunk_capacity;
    double tiles; // The number of tiles in all the chunks.
    // A first pass only adds up the chunks' sizes, so that a map past the limit is refused before any of it is
    // decompressed.
    bool is_sizing_pass;
} layered_map;

#define BAD_MAP(map, format, ...) \
    BAD_FILE((map)->error, "%s: " format, thg_io_path_for_message((map)->path), __VA_ARGS__)

// Appends a layer. The offset is relative to its parent's.
throng_status thg_io_map_add_layer(layered_map *map, const char *name, int32_t parent, double offset_x,
                                   double offset_y);

// Appends an empty chunk, whose area is relative to its layer's offset. The sizing pass only counts its tiles.
throng_status thg_io_map_add_chunk(layered_map *map, int32_t layer, tile_area area);

// Marks the layers that are walls: those that the def names, or else those with a usual name. If there are none, the
// error lists the layers.
throng_status thg_io_map_mark_solid_layers(layered_map *map, const throng_level_file_def *def);

// Returns the smallest area that holds every chunk, which is empty if there are none.
tile_area thg_io_map_extent(const layered_map *map);

// Adds a tile grid over an area to `file`, `rise` tiles above the origin. Its walls come from the chunks from `first`
// up to `end`.
throng_status thg_io_map_make_grid(const layered_map *map, size_t first, size_t end, tile_area area, double rise,
                                   const throng_level_file_def *def, throng_level_file *file);

void thg_io_map_free(layered_map *map);

#endif
