// A scene's level: where its tiles come from, and how it is baked.
#include "level/tiles.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

typedef struct level_keys {
    const char *file;
} level_keys;

typedef struct city_keys {
    int32_t columns, rows;
    uint64_t seed;
} city_keys;

#define OWNER city_keys
static const form_key city_key_list[] = {
    {INT_KEY(columns, 1024, THRONG_MIN_CITY_SIDE, THRONG_MAX_CITY_SIDE, "Tiles along X.")},
    {INT_KEY(rows, 1024, THRONG_MIN_CITY_SIDE, THRONG_MAX_CITY_SIDE, "Tiles along Z.")},
    {PARAM_ROW(seed, UINT64, "", 0, 0, (double)UINT64_MAX, "Decides the plan.")},
};
#undef OWNER
static const form city_form = {"city", "A generated city, with a plaza at its centre and all its streets connected.",
                               KEYS(city_key_list)};

const form bake_form = {"bake", "How the level becomes a surface that routes agents and holds them.",
                        .def = "bake_def"};

#define OWNER level_keys
static const form_key level_key_list[] = {
    {TEXT_KEY(file, "A level file, relative to the scene.")},
    {SHAPED_KEY("rows", TEXTS,
                "Tiles as text, a string for each row from Z = 0: # is a wall, . or a space is ground, and 1 to 9 is "
                "ground of that cost.")},
    {SHAPED_KEY("city", OBJECT, "Generates a city."), .form = &city_form},
    {SHAPED_KEY("bake", OBJECT, "How to bake at the start, or false not to."), .form = &bake_form,
     .shorthands = OR_BOOL, .absent = "true"},
};
#undef OWNER
const form level_form = {"level", "The walls and the ground, from one of \"file\", \"rows\" and \"city\".",
                         KEYS(level_key_list), .def = "tile_grid_def",
                         .omitted = (const char *const[]){"columns", NULL}};

bool level_is_file(const char *path) { return tiles_is_file(path); }

static throng_status read_row(const node *at, throng_tile_map *map)
{
    const char *text = json_string_value(at->value);
    uint8_t *tiles = map->tiles + at->index * (size_t)map->columns;
    for (int32_t column = 0; text[column]; column++) {
        char c = text[column];
        int tile = c >= '1' && c <= '9' ? c - '0' : c == ' ' ? THRONG_TILE_OPEN : tiles_from_symbol(c);
        if (tile < 0)
            return BAD_NODE(at, " has %s at column %d; a tile must be '#', '.', a space, or a cost from 1 to 9",
                            character_phrase(text + column).text, column);
        if (column < map->columns) tiles[column] = (uint8_t)tile;
    }
    if (strlen(text) == (size_t)map->columns) return THRONG_OK;
    return BAD_NODE(at, " has %zu tiles; it must have %d, as the first row has", strlen(text), map->columns);
}

static throng_status read_rows(const node *at, throng_tile_map *map)
{
    size_t rows = json_array_size(at->value), columns = json_string_length(json_array_get(at->value, 0));
    if (!columns) return MUST_BE(at, "at least one row of at least one tile");
    TRY(node_blame(at, tiles_create(map, (double)columns, (double)rows, at->error)));
    for (size_t i = 0; i < rows; i++) {
        node row = node_element(at, i);
        TRY(read_row(&row, map));
    }
    return THRONG_OK;
}

static throng_status read_city(const node *at, throng_tile_map *map)
{
    city_keys city;
    TRY(form_read_new(at, &city_form, &city, NULL));
    return node_blame(at, throng_tile_map_generate_city(city.columns, city.rows, city.seed, map, at->error));
}

static throng_status read_file(const node *at, throng_tile_map *map)
{
    char *path = path_beside(at->doc->name, json_string_value(at->value));
    if (!path) return NO_MEMORY(at->error);
    throng_status status = throng_tile_map_load(path, map, at->error);
    free(path);
    return at->doc->text.length ? node_blame(at, status) : status;
}

throng_status level_read(throng_scene *scene, const node *at)
{
    static const char *const sources[] = {"file", "rows", "city", NULL};
    static throng_status (*const readers[])(const node *, throng_tile_map *) = {read_file, read_rows, read_city};
    scene_level *level = &scene->level;
    level->at = scene_keep(scene, at);
    if (!level->at) return NO_MEMORY(at->error);
    level->grid = throng_default_tile_grid_def(1, 1);
    TRY(form_read(at, &level_form, &(level_keys){0}, &level->grid));
    node bake = node_member(at, "bake");
    level->baked = !json_is_false(bake.value);
    if (json_is_object(bake.value)) TRY(form_read(&bake, &bake_form, NULL, &level->bake));

    int which;
    TRY(form_pick(at, sources, true, &which));
    node source = node_member(at, sources[which]);
    TRY(readers[which](&source, &level->map));
    level->grid.columns = level->map.columns;
    level->grid.rows = level->map.rows;
    return node_blame(at, throng_params_validate(form_table(&level_form), &level->grid, at->error));
}

void level_free(scene_level *level) { throng_tile_map_free(&level->map); }

throng_status level_build(const scene_level *from, throng_world *world, throng_level *level, throng_error *error)
{
    node at = node_reporting(from->at, error);
    if (!world) return node_blame(&at, throng_level_add_tile_grid(level, &from->grid, from->map.tiles, NULL, error));
    throng_status status = throng_world_add_tile_grid(world, &from->grid, from->map.tiles, NULL);
    return node_blame(&at, io_world_status(world, status, error));
}

throng_status throng_scene_bake(const throng_scene *scene, const throng_bake_def *def, int32_t threads,
                                throng_surface **surface, throng_error *error)
{
    REQUIRE(error, scene);
    if (!scene->level.at)
        return FAIL(error, THRONG_ERROR_STATE, "%s: the scene has no level", path_for_message(scene->doc.name));
    throng_level_def level_def = throng_default_level_def();
    level_def.threads = threads;
    throng_level *level;
    TRY(throng_level_create(&level_def, &level, error));
    node at = node_reporting(scene->level.at, error);
    throng_status status = level_build(&scene->level, NULL, level, error);
    if (status == THRONG_OK)
        status = node_blame(&at, throng_level_bake(level, def ? def : &scene->level.bake, surface, error));
    throng_level_destroy(level);
    return status;
}
