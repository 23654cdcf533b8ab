// Tiled's .tmj, and LDtk's projects.
#include "level/tiled.h"
#include "support/memory.h"
#include "json/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// LDtk's depths lie this many wall heights apart.
#define STOREY_PER_WALL 2

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}
static bool text_is(const json_t *object, const char *key, const char *text)
{
    return text_at(object, key) && strcmp(text_at(object, key), text) == 0;
}

static double number_at(const json_t *object, const char *key, double otherwise)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

// Free the document whatever the result.
static throng_status open_json(const char *path, document *doc, throng_error *error)
{
    *doc = (document){0};
    buffer text;
    TRY(thg_io_input_read_text(path, &text, error));
    return thg_io_document_parse(doc, path, text, error);
}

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

// `holder` is a chunk, or the layer itself.
static throng_status read_tiled_chunk(layered_map *map, int32_t index, const json_t *layer, const json_t *holder)
{
    TRY(thg_io_map_add_chunk(map, index,
                             (tile_area){number_at(holder, "x", 0), number_at(holder, "y", 0),
                                         number_at(holder, "width", 0), number_at(holder, "height", 0)}));
    if (map->is_surveying) return THRONG_OK;
    if (!text_at(holder, "data")) return fill_from_numbers(map, json_object_get(holder, "data"));
    return thg_io_tiled_decode(map, thg_io_span_from_string(text_at(holder, "data")),
                               text_at(layer, "encoding") ? text_at(layer, "encoding") : "base64",
                               text_at(layer, "compression"));
}

static throng_status read_tiled_layers(layered_map *map, const json_t *root, const json_t *list, int32_t parent)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *layer = json_array_get(list, i), *chunks = json_object_get(layer, "chunks");
        int32_t index = (int32_t)map->layer_count;
        TRY(thg_io_map_add_layer(map, text_at(layer, "name"), parent,
                                 number_at(layer, "offsetx", 0) / number_at(root, "tilewidth", 1),
                                 number_at(layer, "offsety", 0) / number_at(root, "tileheight", 1)));
        TRY(read_tiled_layers(map, root, json_object_get(layer, "layers"), index));
        if (!text_is(layer, "type", "tilelayer")) continue;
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
    TRY(thg_io_tiled_check_orientation(map, text_at(root, "orientation")));
    layered_map survey = {map->path, map->error, .is_surveying = true};
    throng_status status = read_tiled_layers(&survey, root, json_object_get(root, "layers"), -1);
    thg_io_map_free(&survey);
    TRY(status);
    TRY(read_tiled_layers(map, root, json_object_get(root, "layers"), -1));
    return thg_io_tiled_finish(map, json_is_true(json_object_get(root, "infinite")), number_at(root, "width", 0),
                               number_at(root, "height", 0), def, file);
}

// Each of a level's layers is a chunk, in the tiles of its own grid.
static throng_status read_ldtk_layers(layered_map *map, const json_t *level, double x, double y)
{
    const json_t *list = json_object_get(level, "layerInstances");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *layer = json_array_get(list, i);
        if (!text_is(layer, "__type", "IntGrid")) continue;
        double side = number_at(layer, "__gridSize", 1);
        TRY(thg_io_map_add_layer(map, text_at(layer, "__identifier"), -1, 0, 0));
        map->layers[map->layer_count - 1].tile_side = side;
        TRY(thg_io_map_add_chunk(map, (int32_t)map->layer_count - 1,
                                 (tile_area){(x + number_at(layer, "__pxTotalOffsetX", 0)) / side,
                                             (y + number_at(layer, "__pxTotalOffsetY", 0)) / side,
                                             number_at(layer, "__cWid", 0), number_at(layer, "__cHei", 0)}));
        TRY(fill_from_numbers(map, json_object_get(layer, "intGridCsv")));
    }
    return THRONG_OK;
}

static throng_status read_ldtk_level(layered_map *map, const json_t *level, double x, double y)
{
    if (!text_at(level, "externalRelPath")) return read_ldtk_layers(map, level, x, y);
    char *path = thg_io_path_relative_to_file(map->path, text_at(level, "externalRelPath"));
    if (!path) return NO_MEMORY(map->error);
    document doc;
    throng_status status = thg_io_path_prefix_error(map->path, open_json(path, &doc, map->error), map->error);
    if (status == THRONG_OK) status = read_ldtk_layers(map, doc.root, x, y);
    thg_io_document_free(&doc);
    free(path);
    return status;
}

typedef struct ldtk_level {
    tile_area pixels;
    double depth;
    size_t first_chunk, end_chunk;
} ldtk_level;

static throng_status read_ldtk_levels(layered_map *map, const json_t *world, ldtk_level *placed,
                                      const throng_level_file_def *def, throng_level_file *file)
{
    const json_t *levels = json_object_get(world, "levels");
    // In a linear layout, levels have no place but their order.
    bool across = text_is(world, "worldLayout", "LinearHorizontal"),
         down = text_is(world, "worldLayout", "LinearVertical");
    double run = 0, side = 0;
    for (size_t i = 0; i < json_array_size(levels); i++) {
        const json_t *level = json_array_get(levels, i);
        tile_area pixels = {across ? run
                            : down ? 0
                                   : number_at(level, "worldX", 0),
                            down     ? run
                            : across ? 0
                                     : number_at(level, "worldY", 0),
                            number_at(level, "pxWid", 0), number_at(level, "pxHei", 0)};
        run += across ? pixels.width : pixels.height;
        placed[i] = (ldtk_level){pixels, number_at(level, "worldDepth", 0), map->chunk_count, 0};
        TRY(read_ldtk_level(map, level, pixels.x, pixels.y));
        placed[i].end_chunk = map->chunk_count;
    }
    TRY(thg_io_map_mark_solid_layers(map, def));
    for (size_t i = 0; i < map->layer_count; i++) {
        if (!map->layers[i].solid) continue;
        if (side != 0 && map->layers[i].tile_side != side)
            return BAD_MAP(map, "the solid layers have tiles of %g and of %g pixels; choose some of one size", side,
                           map->layers[i].tile_side);
        side = map->layers[i].tile_side;
    }
    for (const ldtk_level *level = placed; level < placed + json_array_size(levels); level++) {
        tile_area tiles = {floor(level->pixels.x / side + 0.5), floor(level->pixels.y / side + 0.5),
                           ceil(level->pixels.width / side), ceil(level->pixels.height / side)};
        TRY(thg_io_map_make_grid(map, level->first_chunk, level->end_chunk, tiles,
                                 level->depth * STOREY_PER_WALL * def->wall_height / def->cell_size, def, file));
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
