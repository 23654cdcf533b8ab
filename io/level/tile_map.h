// Creating tile maps, for the readers of each format.
#ifndef THRONG_IO_LEVEL_TILE_MAP_H
#define THRONG_IO_LEVEL_TILE_MAP_H

#include "support/input.h"
#include "throng/io/tile_map.h"

// Allocates a map whose tiles are all solid, or refuses it as too large.
throng_status thg_io_tile_map_create(throng_tile_map *map, double columns, double rows, throng_error *error);

// Returns the tile that a Moving AI symbol or '#' stands for, or -1.
int thg_io_tile_from_symbol(char symbol);

// Reads a Moving AI .map file. The caller frees the map even after a failure.
throng_status thg_io_read_moving_ai_map(const char *path, throng_tile_map *map, throng_error *error);

#endif
