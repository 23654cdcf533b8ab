/// Tile maps: the bytes of a tile grid, read from a file or generated.
#ifndef THRONG_IO_TILE_MAP_H
#define THRONG_IO_TILE_MAP_H

#include "throng/level.h"

/// Tiles for throng_world_add_tile_grid.
typedef struct throng_tile_map {
    int32_t columns;      ///< Tiles along X.
    int32_t rows;         ///< Tiles along Z.
    uint8_t *tiles;       ///< `columns` bytes for each row in turn.
    uint32_t reserved[4]; ///< Reserved for later versions.
} throng_tile_map;

/// Reads a Moving AI `.map`, or a `.png` mask in which dark is solid. The extension decides which.
THRONG_API throng_status throng_tile_map_load(const char *path, throng_tile_map *map, throng_error *error);

/// The fewest tiles along a side of a generated city.
#define THRONG_MIN_CITY_SIDE 32
/// The most tiles along a side of a generated city.
#define THRONG_MAX_CITY_SIDE 8192

/// Generates a city for tiles of about 1 m: blocks of buildings, streets of several widths, parks, diagonal avenues,
/// and a plaza at the very centre. All its open tiles are connected. The same arguments give the same tiles.
THRONG_API throng_status throng_tile_map_generate_city(int32_t columns, int32_t rows, uint64_t seed,
                                                       throng_tile_map *map, throng_error *error);

/// Frees a map's tiles, and zeroes it.
THRONG_API void throng_tile_map_free(throng_tile_map *map);

#endif
