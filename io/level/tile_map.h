// What the readers of tile maps share.
#ifndef THRONG_IO_LEVEL_TILE_MAP_H
#define THRONG_IO_LEVEL_TILE_MAP_H

#include "support/input.h"
#include "throng/io/tile_map.h"

// Allocates a map that is solid all over, or refuses its size.
throng_status thg_io_tile_map_create(throng_tile_map *map, double columns, double rows, throng_error *error);

// The tile of a Moving AI symbol or of '#', or -1.
int thg_io_tile_from_symbol(char symbol);

// The caller frees the map whatever the result.
throng_status thg_io_read_moving_ai_map(const char *path, throng_tile_map *map, throng_error *error);

#endif
