// A map made of named layers of tiles, some of which are walls.
#include "level/layered_map.h"

#include "level/tile_map.h"
#include "support/memory.h"
#include "support/message_text.h"
#include "throng/io/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Tiled stores a tile in four bytes, so this many fill the largest file that is read.
#define MAX_TOTAL_TILES (THRONG_MAX_FILE_BYTES / 4.0)
#define MAX_TILE_COORDINATE 1e9

throng_status thg_io_map_add_layer(layered_map *map, const char *name, int32_t parent, double offset_x, double offset_y)
{
    map_layer *layers = thg_io_grow_array(map->layers, &map->layer_capacity, map->layer_count + 1, sizeof *layers);
    if (layers) map->layers = layers;
    char *copy = layers ? strdup(name ? name : "") : NULL;
    if (!copy) return NO_MEMORY(map->error);
    layers[map->layer_count++] = (map_layer){copy, parent, offset_x + (parent < 0 ? 0 : layers[parent].offset_x),
                                             offset_y + (parent < 0 ? 0 : layers[parent].offset_y)};
    return THRONG_OK;
}

throng_status thg_io_map_add_chunk(layered_map *map, int32_t layer, tile_area area)
{
    map_layer *owner = &map->layers[layer];
    area.x = floor(area.x + owner->offset_x + 0.5);
    area.y = floor(area.y + owner->offset_y + 0.5);
    if (!(area.width >= 1 && area.height >= 1 && fabs(area.x) <= MAX_TILE_COORDINATE &&
          fabs(area.y) <= MAX_TILE_COORDINATE) ||
        area.width != floor(area.width) || area.height != floor(area.height))
        return BAD_MAP(map, "the layer \"%.64s\" is %g by %g tiles at (%g, %g), which cannot be", owner->name,
                       area.width, area.height, area.x, area.y);
    map->tiles += area.width * area.height;
    if (area.width * area.height > THRONG_MAX_CELLS || map->tiles > MAX_TOTAL_TILES)
        return FAIL(
            map->error, THRONG_ERROR_LIMIT,
            "%s: the layer \"%.64s\", of %.0f by %.0f tiles, passes the limit of %d cells, or of 1 GiB for all layers",
            thg_io_path_for_message(map->path), owner->name, area.width, area.height, THRONG_MAX_CELLS);
    if (map->is_sizing_pass) return THRONG_OK;
    map_chunk *chunks = thg_io_grow_array(map->chunks, &map->chunk_capacity, map->chunk_count + 1, sizeof *chunks);
    if (chunks) map->chunks = chunks;
    uint8_t *filled = chunks ? thg_io_allocate_zeroed((size_t)(area.width * area.height), 1) : NULL;
    if (!filled) return NO_MEMORY(map->error);
    chunks[map->chunk_count++] = (map_chunk){layer, area, filled};
    for (int32_t ancestor = layer; ancestor >= 0; ancestor = map->layers[ancestor].parent)
        map->layers[ancestor].holds_tiles = true;
    return THRONG_OK;
}

// Marks the layers whose name equals or contains a text as solid, with the layers within them. Returns whether any
// matched.
static bool mark_solid(layered_map *map, const char *text, bool whole_name)
{
    bool any = false;
    for (size_t i = 0; i < map->layer_count; i++) {
        map_layer *layer = &map->layers[i];
        bool matches = layer->holds_tiles && (whole_name ? strcasecmp(layer->name, text) == 0
                                                         : thg_io_contains_ignoring_case(layer->name, text));
        layer->solid |= matches || (layer->parent >= 0 && map->layers[layer->parent].solid);
        any |= matches;
    }
    return any;
}

static short_text list_layers(const layered_map *map)
{
    short_text names = {0};
    for (size_t i = 0; i < map->layer_count && names.length + 1 < sizeof names.text; i++) {
        short_text quoted = {0};
        thg_io_text_append(&quoted, "\"%.64s\"", map->layers[i].name);
        if (map->layers[i].holds_tiles && !strstr(names.text, quoted.text))
            thg_io_text_append(&names, "%s%s", names.length ? ", " : "", quoted.text);
    }
    if (!names.length) thg_io_text_append(&names, "none");
    return names;
}

throng_status thg_io_map_mark_solid_layers(layered_map *map, const throng_level_file_def *def)
{
    for (int32_t i = 0; i < def->solid_layer_count; i++)
        if (!mark_solid(map, def->solid_layers[i], true))
            return BAD_MAP(map, "no layer of tiles is named \"%.64s\"; there are: %s", def->solid_layers[i],
                           list_layers(map).text);
    if (def->solid_layer_count || mark_solid(map, "colli", false)) return THRONG_OK;
    for (size_t i = 0; i < map->layer_count; i++)
        if (thg_io_contains_ignoring_case(map->layers[i].name, "colli"))
            return BAD_MAP(
                map, "the layer \"%.64s\" holds no tiles, and objects are not read; give solid_layers, out of: %s",
                map->layers[i].name, list_layers(map).text);
    if (mark_solid(map, "wall", false)) return THRONG_OK;
    return BAD_MAP(map, "no layer of tiles is named like \"collision\" or \"wall\"; give solid_layers, out of: %s",
                   list_layers(map).text);
}

tile_area thg_io_map_extent(const layered_map *map)
{
    tile_area all = map->chunk_count ? map->chunks[0].area : (tile_area){0};
    for (size_t i = 1; i < map->chunk_count; i++) {
        tile_area area = map->chunks[i].area;
        double x = fmin(all.x, area.x), y = fmin(all.y, area.y);
        all = (tile_area){x, y, fmax(all.x + all.width, area.x + area.width) - x,
                          fmax(all.y + all.height, area.y + area.height) - y};
    }
    return all;
}

// Makes the grid solid wherever a chunk has a tile. `area` is the area of the grid.
static void paint_chunk(const map_chunk *chunk, tile_area area, throng_tile_map *grid)
{
    int64_t left = (int64_t)(chunk->area.x - area.x), top = (int64_t)(chunk->area.y - area.y),
            width = (int64_t)chunk->area.width;
    for (int64_t y = 0; y < (int64_t)chunk->area.height; y++)
        for (int64_t x = 0; x < width; x++)
            if (chunk->filled[y * width + x] && left + x >= 0 && left + x < grid->columns && top + y >= 0 &&
                top + y < grid->rows)
                grid->tiles[(top + y) * grid->columns + left + x] = THRONG_TILE_SOLID;
}

throng_status thg_io_map_make_grid(const layered_map *map, size_t first, size_t end, tile_area area, double rise,
                                   const throng_level_file_def *def, throng_level_file *file)
{
    if (!(area.width >= 1 && area.height >= 1 && fabs(area.x) <= MAX_TILE_COORDINATE &&
          fabs(area.y) <= MAX_TILE_COORDINATE))
        return BAD_MAP(map, "it is %g by %g tiles at (%g, %g), which cannot be", area.width, area.height, area.x,
                       area.y);
    file->tiles += area.width * area.height;
    if (file->count && file->tiles > MAX_TOTAL_TILES)
        return FAIL(map->error, THRONG_ERROR_LIMIT, "%s: its levels pass the limit of %.0f tiles in all",
                    thg_io_path_for_message(map->path), MAX_TOTAL_TILES);
    throng_tile_map grid;
    TRY(thg_io_path_prefix_error(
        map->path, thg_io_tile_map_create(&grid, floor(area.width), floor(area.height), map->error), map->error));
    memset(grid.tiles, THRONG_TILE_OPEN, (size_t)grid.columns * (size_t)grid.rows);
    for (size_t i = first; i < end; i++)
        if (map->layers[map->chunks[i].layer].solid) paint_chunk(&map->chunks[i], area, &grid);
    return thg_io_level_file_add_tiles(file, def, &grid, (double[]){area.x, rise, area.y}, map->error);
}

void thg_io_map_free(layered_map *map)
{
    for (size_t i = 0; i < map->layer_count; i++) free(map->layers[i].name);
    for (size_t i = 0; i < map->chunk_count; i++) free(map->chunks[i].filled);
    free(map->layers);
    free(map->chunks);
}
