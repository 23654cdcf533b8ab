// Creating tile maps, and loading them from .map and .png files.
#include "level/tile_map.h"

#include "support/memory.h"
#include "support/png_file.h"

#include <stdlib.h>
#include <string.h>

// Reads a PNG in which dark pixels are solid.
static throng_status read_mask(const char *path, throng_tile_map *map, throng_error *error)
{
    grey_image image;
    TRY(thg_io_png_read_grey(path, false, &image, error));
    throng_status status = thg_io_tile_map_create(map, image.width, image.height, error);
    for (size_t i = 0; status == THRONG_OK && i < (size_t)image.width * (size_t)image.height; i++)
        map->tiles[i] = image.levels[i] < 0x8000 ? THRONG_TILE_SOLID : THRONG_TILE_OPEN;
    free(image.levels);
    return status;
}

typedef struct tile_format {
    const char *extension;
    throng_status (*read)(const char *path, throng_tile_map *map, throng_error *error);
} tile_format;

static const tile_format formats[] = {{".map", thg_io_read_moving_ai_map}, {".png", read_mask}};

static const tile_format *format_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (thg_io_path_has_extension(path, formats[i].extension)) return &formats[i];
    return NULL;
}

throng_status thg_io_tile_map_create(throng_tile_map *map, double columns, double rows, throng_error *error)
{
    if (columns * rows > THRONG_MAX_CELLS)
        return FAIL(error, THRONG_ERROR_LIMIT, "%.0f by %.0f tiles are more than the limit of %d cells", columns, rows,
                    THRONG_MAX_CELLS);
    *map = (throng_tile_map){.columns = (int32_t)columns, .rows = (int32_t)rows};
    map->tiles = thg_io_allocate_zeroed((size_t)(columns * rows), 1);
    return map->tiles ? THRONG_OK : NO_MEMORY(error);
}

int thg_io_tile_from_symbol(char symbol)
{
    switch (symbol) {
    case '.':
    case 'G':
    case 'S': return THRONG_TILE_OPEN;
    case '#':
    case '@':
    case 'O':
    case 'T':
    case 'W': return THRONG_TILE_SOLID;
    default: return -1;
    }
}

throng_status throng_tile_map_load(const char *path, throng_tile_map *map, throng_error *error)
{
    REQUIRE(error, path);
    REQUIRE(error, map);
    *map = (throng_tile_map){0};
    const tile_format *format = format_of(path);
    if (!format)
        return BAD_FILE(error, "%s: a tile map's name must end in .map or .png", thg_io_path_for_message(path));
    throng_status status = format->read(path, map, error);
    if (status != THRONG_OK) throng_tile_map_free(map);
    return status;
}

void throng_tile_map_free(throng_tile_map *map)
{
    if (!map) return;
    free(map->tiles);
    *map = (throng_tile_map){0};
}
