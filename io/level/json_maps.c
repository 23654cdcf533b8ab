// Reads the maps that are JSON: Tiled's .tmj, and LDtk's projects.
#include "level/tiled.h"
#include "support/memory.h"
#include "json/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The height between LDtk's world depths, in wall heights.
#define WALL_HEIGHTS_PER_DEPTH 2

static const char *string_member(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}
static bool member_equals(const json_t *object, const char *key, const char *text)
{
    return string_member(object, key) && strcmp(string_member(object, key), text) == 0;
}

static double number_member(const json_t *object, const char *key, double fallback)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : fallback;
}

// Reads and parses a JSON file. Call thg_io_document_free even after a failure.
static throng_status open_json(const char *path, document *doc, throng_error *error)
{
    *doc = (document){0};
    buffer text;
    TRY(thg_io_input_read_text(path, &text, error));
    return thg_io_document_parse(doc, path, text, error);
}

// Fills the last chunk from a JSON array of tile numbers.
static throng_status fill_from_numbers(layered_map *map, const json_t *numbers)
{
    TRY(thg_io_tiled_check_count(map, json_array_size(numbers)));
    map_chunk *chunk = &map->chunks[map->chunk_count - 1];
    for (size_t i = 0; i < json_array_size(numbers); i++) {
        const json_t *value = json_array_get(numbers, i);
        double number = json_number_value(value);
        if (!json_is_number(value) || number < 0 || number > UINT32_MAX)
            return BAD_MAP(map, "tile %zu of the layer \"%.64s\" is not a number of 32 bits", i,
                           map->layers[chunk->layer].name);
        chunk->filled[i] = tiled_is_filled((uint32_t)number);
    }
    return THRONG_OK;
}

// Reads one chunk of a layer's tiles. `holder` is a chunk's object or, in a finite map, the layer itself.
static throng_status read_tiled_chunk(layered_map *map, int32_t index, const json_t *layer, const json_t *holder)
{
    TRY(thg_io_map_add_chunk(map, index,
                             (tile_area){number_member(holder, "x", 0), number_member(holder, "y", 0),
                                         number_member(holder, "width", 0), number_member(holder, "height", 0)}));
    if (map->is_sizing_pass) return THRONG_OK;
    if (!string_member(holder, "data")) return fill_from_numbers(map, json_object_get(holder, "data"));
    return thg_io_tiled_decode(map, thg_io_span_from_string(string_member(holder, "data")),
                               string_member(layer, "encoding") ? string_member(layer, "encoding") : "base64",
                               string_member(layer, "compression"));
}

static throng_status read_tiled_layers(layered_map *map, const json_t *root, const json_t *list, int32_t parent)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *layer = json_array_get(list, i), *chunks = json_object_get(layer, "chunks");
        int32_t index = (int32_t)map->layer_count;
        TRY(thg_io_map_add_layer(map, string_member(layer, "name"), parent,
                                 number_member(layer, "offsetx", 0) / number_member(root, "tilewidth", 1),
                                 number_member(layer, "offsety", 0) / number_member(root, "tileheight", 1)));
        TRY(read_tiled_layers(map, root, json_object_get(layer, "layers"), index));
        if (!member_equals(layer, "type", "tilelayer")) continue;
        map->layers[index].holds_tiles = true;
        if (!chunks) TRY(read_tiled_chunk(map, index, layer, layer));
        for (size_t k = 0; k < json_array_size(chunks); k++)
            TRY(read_tiled_chunk(map, index, layer, json_array_get(chunks, k)));
    }
    return THRONG_OK;
}

static throng_status read_tmj(layered_map *map, const json_t *root, const throng_level_file_def *def,
                              throng_level_file *file)
{
    if (!json_is_array(json_object_get(root, "layers")))
        return BAD_MAP(map, "this is not a Tiled map: it has no %s", "\"layers\"");
    TRY(thg_io_tiled_check_orientation(map, string_member(root, "orientation")));
    layered_map sizing_map = {map->path, map->error, .is_sizing_pass = true};
    throng_status status = read_tiled_layers(&sizing_map, root, json_object_get(root, "layers"), -1);
    thg_io_map_free(&sizing_map);
    TRY(status);
    TRY(read_tiled_layers(map, root, json_object_get(root, "layers"), -1));
    return thg_io_tiled_finish(map, json_is_true(json_object_get(root, "infinite")), number_member(root, "width", 0),
                               number_member(root, "height", 0), def, file);
}

// Reads a level's IntGrid layers. Each becomes a chunk, measured in its own grid's tiles. `x` and `y` are in pixels.
static throng_status read_ldtk_layers(layered_map *map, const json_t *level, double x, double y)
{
    const json_t *list = json_object_get(level, "layerInstances");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *layer = json_array_get(list, i);
        if (!member_equals(layer, "__type", "IntGrid")) continue;
        double tile_pixels = number_member(layer, "__gridSize", 1);
        TRY(thg_io_map_add_layer(map, string_member(layer, "__identifier"), -1, 0, 0));
        map->layers[map->layer_count - 1].tile_side = tile_pixels;
        TRY(thg_io_map_add_chunk(map, (int32_t)map->layer_count - 1,
                                 (tile_area){(x + number_member(layer, "__pxTotalOffsetX", 0)) / tile_pixels,
                                             (y + number_member(layer, "__pxTotalOffsetY", 0)) / tile_pixels,
                                             number_member(layer, "__cWid", 0), number_member(layer, "__cHei", 0)}));
        TRY(fill_from_numbers(map, json_object_get(layer, "intGridCsv")));
    }
    return THRONG_OK;
}

// Reads a level's layers, from the project or from the separate file that it names.
static throng_status read_ldtk_level(layered_map *map, const json_t *level, double x, double y)
{
    if (!string_member(level, "externalRelPath")) return read_ldtk_layers(map, level, x, y);
    char *path = thg_io_path_relative_to_file(map->path, string_member(level, "externalRelPath"));
    if (!path) return NO_MEMORY(map->error);
    document doc;
    throng_status status = thg_io_path_prefix_error(map->path, open_json(path, &doc, map->error), map->error);
    if (status == THRONG_OK) status = read_ldtk_layers(map, doc.root, x, y);
    thg_io_document_free(&doc);
    free(path);
    return status;
}

// Where an LDtk level lies in the world, and which of the map's chunks are its layers.
typedef struct ldtk_level {
    tile_area pixels;
    double depth;
    size_t first_chunk, end_chunk;
} ldtk_level;

// Adds a tile grid for each level of a world. `placed` is scratch space, with an item for each level.
static throng_status read_ldtk_levels(layered_map *map, const json_t *world, ldtk_level *placed,
                                      const throng_level_file_def *def, throng_level_file *file)
{
    const json_t *levels = json_object_get(world, "levels");
    // In a linear layout, levels have no position, and simply follow each other.
    bool horizontal = member_equals(world, "worldLayout", "LinearHorizontal"),
         vertical = member_equals(world, "worldLayout", "LinearVertical");
    double linear_offset = 0, tile_pixels = 0;
    for (size_t i = 0; i < json_array_size(levels); i++) {
        const json_t *level = json_array_get(levels, i);
        tile_area pixels = {horizontal ? linear_offset
                            : vertical ? 0
                                       : number_member(level, "worldX", 0),
                            vertical     ? linear_offset
                            : horizontal ? 0
                                         : number_member(level, "worldY", 0),
                            number_member(level, "pxWid", 0), number_member(level, "pxHei", 0)};
        linear_offset += horizontal ? pixels.width : pixels.height;
        placed[i] = (ldtk_level){pixels, number_member(level, "worldDepth", 0), map->chunk_count, 0};
        TRY(read_ldtk_level(map, level, pixels.x, pixels.y));
        placed[i].end_chunk = map->chunk_count;
    }
    TRY(thg_io_map_mark_solid_layers(map, def));
    for (size_t i = 0; i < map->layer_count; i++) {
        if (!map->layers[i].solid) continue;
        if (tile_pixels != 0 && map->layers[i].tile_side != tile_pixels)
            return BAD_MAP(map, "the solid layers have tiles of %g and of %g pixels; choose some of one size",
                           tile_pixels, map->layers[i].tile_side);
        tile_pixels = map->layers[i].tile_side;
    }
    for (const ldtk_level *level = placed; level < placed + json_array_size(levels); level++) {
        tile_area tiles = {floor(level->pixels.x / tile_pixels + 0.5), floor(level->pixels.y / tile_pixels + 0.5),
                           ceil(level->pixels.width / tile_pixels), ceil(level->pixels.height / tile_pixels)};
        TRY(thg_io_map_make_grid(map, level->first_chunk, level->end_chunk, tiles,
                                 level->depth * WALL_HEIGHTS_PER_DEPTH * def->wall_height / def->cell_size, def, file));
    }
    return THRONG_OK;
}

static throng_status read_ldtk(layered_map *map, const json_t *root, const throng_level_file_def *def,
                               throng_level_file *file)
{
    const json_t *worlds = json_object_get(root, "worlds"),
                 *world = json_array_size(worlds) ? json_array_get(worlds, 0) : root;
    if (json_array_size(worlds) > 1)
        return FAIL(map->error, THRONG_ERROR_UNSUPPORTED, "%s: the project has %zu worlds, and a level can be only one",
                    thg_io_path_for_message(map->path), json_array_size(worlds));
    size_t count = json_array_size(json_object_get(world, "levels"));
    if (!count) return BAD_MAP(map, "this is not an LDtk project, or it has no %s", "levels");
    ldtk_level *placed = thg_io_allocate_zeroed(count, sizeof *placed);
    throng_status status = placed ? read_ldtk_levels(map, world, placed, def, file) : NO_MEMORY(map->error);
    free(placed);
    return status;
}

typedef throng_status json_map_reader(layered_map *map, const json_t *root, const throng_level_file_def *def,
                                      throng_level_file *file);

static throng_status read_json_map(json_map_reader *read, const char *path, const throng_level_file_def *def,
                                   throng_level_file *file, throng_error *error)
{
    document doc;
    layered_map map = {path, error};
    throng_status status = open_json(path, &doc, error);
    if (status == THRONG_OK) status = read(&map, doc.root, def, file);
    thg_io_map_free(&map);
    thg_io_document_free(&doc);
    return status;
}

throng_status thg_io_level_read_tmj(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                    throng_error *error)
{
    return read_json_map(read_tmj, path, def, file, error);
}

throng_status thg_io_level_read_ldtk(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                     throng_error *error)
{
    return read_json_map(read_ldtk, path, def, file, error);
}
