// The decoding that Tiled's XML and JSON formats share.
#ifndef THRONG_IO_LEVEL_TILED_H
#define THRONG_IO_LEVEL_TILED_H

#include "level/layered_map.h"

// Whether a tile number stands for a tile. Its top four bits only flip and rotate it. Which tile it is does not matter,
// so tilesets are never opened.
static inline uint8_t tiled_is_filled(uint32_t number) { return (number & 0x0fffffffu) != 0; }

// Fills the map's last chunk from CSV or base64 text. `compression` may be null or empty.
throng_status thg_io_tiled_decode(layered_map *map, span text, const char *encoding, const char *compression);

// Fails unless `count` is the number of tiles in the map's last chunk.
throng_status thg_io_tiled_check_count(layered_map *map, size_t count);

// Refuses a map whose tiles are not square. `orientation` may be null.
throng_status thg_io_tiled_check_orientation(layered_map *map, const char *orientation);

// Marks the solid layers, and adds the map's grid to `file`. An infinite map is as large as its chunks.
throng_status thg_io_tiled_finish(layered_map *map, bool infinite, double width, double height,
                                  const throng_level_file_def *def, throng_level_file *file);

#endif
