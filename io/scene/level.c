// Reading a scene's level: where its geometry comes from, and how it is baked.
#include "level/level_file.h"
#include "level/tile_map.h"
#include "scene/scene.h"
#include "support/memory.h"
#include "json/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct level_keys {
    const char *file, *surface;
    float scale;
    throng_up_axis up_axis;
    throng_range heights;
    const char *world;
    int32_t depth, subdivisions;
    throng_bool double_sided;
} level_keys;

typedef struct city_keys {
    int32_t columns, rows;
    uint64_t seed;
} city_keys;

#define KEY_STRUCT city_keys
static const key_schema city_key_list[] = {
    {INT_KEY(columns, 1024, THRONG_MIN_CITY_SIDE, THRONG_MAX_CITY_SIDE, "Tiles along X.")},
    {INT_KEY(rows, 1024, THRONG_MIN_CITY_SIDE, THRONG_MAX_CITY_SIDE, "Tiles along Z.")},
    {PARAM_KEY(seed, UINT64, "", 0, 0, (double)UINT64_MAX, "Decides the plan.")},
};
#undef KEY_STRUCT
static const object_schema city_schema = {
    "city", "A generated city, with a plaza at its centre and all its streets connected.", KEYS(city_key_list)};

const object_schema thg_io_bake_schema = {"bake", "How the level becomes a surface that routes agents and holds them.",
                                          .def = "bake_def"};

#define KEY_STRUCT throng_layer_rule
static const key_schema rule_keys[] = {
    {TEXT_KEY(text, "Part of the name of a material, or of a node or any above it, in either case."), .required = true},
    {INT_KEY(layer, 0, THRONG_LAYER_NONE, 31, "The layer for what fits; -1 leaves it out."), .required = true},
};
#undef KEY_STRUCT
static const object_schema rule_schema = {"layer_rule", "Which layer some parts of a mesh file go on.",
                                          KEYS(rule_keys)};

static const char *const up_axis_names[] = {"auto", "y", "z", NULL};

#define KEY_STRUCT level_keys
static const key_schema level_key_list[] = {
    {TEXT_KEY(file, "A level file, relative to the scene.")},
    {COMPOUND_KEY("rows", TEXTS,
                  "Tiles as text, a string for each row from Z = 0: # is a wall, . or a space is ground, and 1 to 9 is "
                  "ground of that cost.")},
    {COMPOUND_KEY("city", OBJECT, "Generates a city."), .schema = &city_schema},
    {FLOAT_KEY(scale, "", 1, 1e-6, 1e6, "Multiplies the lengths of a mesh file.")},
    {ENUM_KEY(up_axis, THRONG_UP_AUTO, up_axis_names,
              "Which axis of a mesh file points up; by default what an FBX file says, or Y.")},
    {COMPOUND_KEY("layers", LIST,
                  "Puts parts of a mesh file on layers, by their names. The first rule that fits decides."),
     .schema = &rule_schema},
    {COMPOUND_KEY("solid_layers", TEXTS, "The layers or groups of a Tiled or LDtk map that are the only walls."),
     .shorthands = OR_TEXT,
     .when_absent = "what is marked as colliding, and the layers named like collision, or else like wall"},
    {COMPOUND_KEY("solid_values", TEXTS,
                  "The IntGrid values of an LDtk project that are walls, by name, group or number."),
     .shorthands = OR_TEXT, .when_absent = "those of the solid layers that are not named like a floor or a door"},
    {TEXT_KEY(world, "The world of an LDtk project to read."), .when_absent = "its only one"},
    {INT_KEY(depth, 0, INT32_MIN, INT32_MAX, "Reads only the levels of an LDtk project that are at this depth."),
     .when_absent = "all, as storeys"},
    {INT_KEY(subdivisions, 0, 1, THRONG_MAX_SUBDIVISIONS,
             "The cells along a side of a Tiled or LDtk map's tile, for walls that do not fill whole tiles."),
     .when_absent = "1, 2 or 4, as its shapes need"},
    {BOOL_KEY(double_sided, 0,
              "Whether to take every material of a mesh file as double-sided, so that floors which face down can be "
              "walked on.")},
    {PARAM_KEY(heights, RANGE, "m", 0, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE,
               "Reads a PNG as a heightmap, with these heights for black and for white."),
     .when_absent = "it is a mask"},
    {COMPOUND_KEY("colliders", LIST, "Shapes of the scene's own."), .schema = &thg_io_collider_schema},
    {COMPOUND_KEY("modifiers", LIST, "The flow modifiers that are there at the start."),
     .schema = &thg_io_modifier_schema},
    {TEXT_KEY(surface, "A surface that throng bake has saved, to load in place of the first bake.")},
    {COMPOUND_KEY("bake", OBJECT, "How to bake at the start, or false not to."), .schema = &thg_io_bake_schema,
     .shorthands = OR_BOOL, .when_absent = "true"},
};
#undef KEY_STRUCT
const object_schema thg_io_level_schema = {
    "level",
    "The walls and the ground, from one of \"file\", \"rows\" and \"city\", and from \"colliders\". For a heightmap, "
    "cell_size is the side of a pixel, and for a mesh file that of the bake's cells.",
    KEYS(level_key_list), .def = "tile_grid_def",
    .omitted = (const char *const[]){"columns", "trigger", "user_data", NULL}};

#define KEY_STRUCT tile_patch
static const key_schema patch_keys[] = {
    {INT_KEY(column, 0, 0, INT32_MAX, "The first that changes.")},
    {INT_KEY(row, 0, 0, INT32_MAX, "The first row of the rectangle.")},
    {COMPOUND_KEY("rows", TEXTS, "The new tiles, written as a level's are."), .required = true},
};
#undef KEY_STRUCT
const object_schema thg_io_tile_patch_schema = {
    "tiles", "New tiles. Routes follow at a rebake, or by themselves with navigation.auto_rebake.", KEYS(patch_keys)};

bool thg_io_has_level_extension(const char *path)
{
    return (thg_io_level_kind_of(path) && !thg_io_path_has_extension(path, ".json")) ||
           thg_io_path_has_extension(path, ".surface");
}

static throng_status read_row(const doc_node *node, throng_tile_map *map)
{
    const char *text = json_string_value(node->value);
    uint8_t *tiles = map->tiles + node->index * (size_t)map->columns;
    for (int32_t column = 0; text[column]; column++) {
        char c = text[column];
        int tile = c >= '1' && c <= '9' ? c - '0' : c == ' ' ? THRONG_TILE_OPEN : thg_io_tile_from_symbol(c);
        if (tile < 0)
            return BAD_NODE(node, " has %s at column %d; a tile must be '#', '.', a space, or a cost from 1 to 9",
                            thg_io_describe_character(text + column).text, column);
        if (column < map->columns) tiles[column] = (uint8_t)tile;
    }
    if (strlen(text) == (size_t)map->columns) return THRONG_OK;
    return BAD_NODE(node, " has %zu tiles; it must have %d, as the first row has", strlen(text), map->columns);
}

static throng_status read_rows(const doc_node *node, throng_tile_map *map)
{
    size_t rows = json_array_size(node->value), columns = json_string_length(json_array_get(node->value, 0));
    if (!columns) return MUST_BE(node, "at least one row of at least one tile");
    TRY(thg_io_node_prefix_error(node, thg_io_tile_map_create(map, (double)columns, (double)rows, node->error)));
    for (size_t i = 0; i < rows; i++) {
        doc_node row = thg_io_node_element(node, i);
        TRY(read_row(&row, map));
    }
    return THRONG_OK;
}

static throng_status read_city(const doc_node *node, throng_tile_map *map)
{
    city_keys city;
    TRY(thg_io_read_new_object(node, &city_schema, &city, NULL));
    return thg_io_node_prefix_error(
        node, throng_tile_map_generate_city(city.columns, city.rows, city.seed, map, node->error));
}

// Reads the string or the array of strings under a key.
static throng_status read_texts(memory_arena *arena, const doc_node *level, const char *key, const char *const **texts,
                                int32_t *count)
{
    const json_t *value = json_object_get(level->value, key);
    *count = json_is_string(value) ? 1 : (int32_t)json_array_size(value);
    const char **list = thg_io_arena_allocate(arena, (size_t)*count, sizeof *list);
    if (!list) return NO_MEMORY(level->error);
    for (int32_t i = 0; i < *count; i++)
        list[i] = json_string_value(json_is_string(value) ? value : json_array_get(value, (size_t)i));
    *texts = list;
    return THRONG_OK;
}

// Reads the keys "solid_layers", "solid_values" and "layers" into a level file's def.
static throng_status read_layer_options(memory_arena *arena, const doc_node *level, throng_level_file_def *def)
{
    TRY(read_texts(arena, level, "solid_layers", &def->solid_layers, &def->solid_layer_count));
    TRY(read_texts(arena, level, "solid_values", &def->solid_values, &def->solid_value_count));
    doc_node rules = thg_io_node_member(level, "layers");
    size_t rule_count = json_array_size(rules.value);
    throng_layer_rule *layer_rules = thg_io_arena_allocate(arena, rule_count, sizeof *layer_rules);
    if (!layer_rules) return NO_MEMORY(level->error);
    for (size_t i = 0; i < rule_count; i++) {
        doc_node rule = thg_io_node_element(&rules, i);
        TRY(thg_io_read_new_object(&rule, &rule_schema, &layer_rules[i], NULL));
    }
    def->rules = layer_rules;
    def->rule_count = (int32_t)rule_count;
    return THRONG_OK;
}

// Refuses the keys that are for other kinds of level.
static throng_status check_kind_keys(const doc_node *node, level_kind kind)
{
    enum {
        MESH = 1 << LEVEL_MESH,
        IMAGE = 1 << LEVEL_IMAGE,
        LAYERS = 1 << LEVEL_LAYERS,
        TILES = 1 << LEVEL_TILES | IMAGE | LAYERS
    };
    static const struct {
        const char *key;
        unsigned kinds;
        const char *reason;
    } uses[] = {
        {"scale", MESH, "it is for a mesh file; tiles take \"cell_size\""},
        {"up_axis", MESH, "it is for a mesh file"},
        {"layers", MESH, "it is for a mesh file; a Tiled or LDtk map takes \"solid_layers\""},
        {"solid_layers", LAYERS, "it is for a Tiled or LDtk map"},
        {"solid_values", LAYERS, "it is for an LDtk project"},
        {"world", LAYERS, "it is for an LDtk project"},
        {"depth", LAYERS, "it is for an LDtk project"},
        {"subdivisions", LAYERS, "it is for a Tiled or LDtk map"},
        {"double_sided", MESH, "it is for a mesh file"},
        {"heights", IMAGE, "it is for a PNG"},
        {"wall_height", TILES, "it is for tiles"},
        {"origin", TILES | MESH, "colliders have a \"position\" each"},
        {"layer", TILES | MESH, "colliders have a \"layer\" each"},
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        if (!(uses[i].kinds >> kind & 1)) TRY(thg_io_forbid_key(node, uses[i].key, uses[i].reason));
    return node_has(node, "heights") ? thg_io_forbid_key(node, "wall_height", "it is for tiles") : THRONG_OK;
}

// Puts a node's location before an error, unless the scene only wraps a level file and so has no text to point at.
static throng_status prefix_file_error(const doc_node *node, throng_status status)
{
    return node->doc->text.length ? thg_io_node_prefix_error(node, status) : status;
}

// Loads the file that a string names: a level file or, if `def` is null, a saved surface.
static throng_status read_file(const doc_node *node, const throng_level_file_def *def, scene_level *level)
{
    char *path = thg_io_path_relative_to_file(node->doc->name, json_string_value(node->value));
    if (!path) return NO_MEMORY(node->error);
    throng_status status = def ? throng_level_file_load(path, def, &level->file, node->error)
                               : thg_io_input_read(path, &level->saved_surface, node->error);
    free(path);
    return prefix_file_error(node, status);
}

// Makes the level's tile grid from the value of "rows" or of "city".
static throng_status read_tiles(const doc_node *node, const throng_level_file_def *def, scene_level *level)
{
    throng_tile_map map = {0};
    level->file = thg_io_allocate_zeroed(1, sizeof *level->file);
    throng_status status = !level->file                 ? NO_MEMORY(node->error)
                           : json_is_array(node->value) ? read_rows(node, &map)
                                                        : read_city(node, &map);
    if (status == THRONG_OK) return thg_io_level_file_add_tiles(level->file, def, &map, (double[3]){0}, 1, node->error);
    throng_tile_map_free(&map);
    return status;
}

// Reads whichever of "file", "rows" and "city" the level has.
static throng_status read_source(throng_scene *scene, const doc_node *node, const level_keys *keys,
                                 const throng_tile_grid_def *grid)
{
    static const char *const sources[] = {"file", "rows", "city", NULL};
    scene_level *level = &scene->level;
    int choice;
    TRY(thg_io_find_exclusive_key(
        node, sources, !node_has(node, "colliders") && !node_has(node, "modifiers") && !keys->surface, &choice));
    level_kind kind = keys->file ? thg_io_level_kind_of(keys->file) : choice < 0 ? LEVEL_UNKNOWN : LEVEL_TILES;
    if (kind || !keys->file) TRY(check_kind_keys(node, kind));
    doc_node bake = thg_io_node_member(node, "bake");
    if (kind <= LEVEL_MESH && node_has(&bake, "cell_size"))
        TRY(thg_io_forbid_key(node, "cell_size", "the bake has its own"));
    if (kind <= LEVEL_MESH && node_has(node, "cell_size")) level->bake.cell_size = grid->cell_size;
    if (choice < 0) return THRONG_OK;

    throng_level_file_def def = {sizeof def,        grid->origin, grid->layer,   grid->cell_size,
                                 grid->wall_height, keys->scale,  keys->up_axis, node_has(node, "heights"),
                                 keys->heights};
    def.world = keys->world;
    def.one_depth = node_has(node, "depth");
    def.depth = keys->depth;
    def.subdivisions = keys->subdivisions;
    def.double_sided = keys->double_sided;
    level->is_from_file = keys->file != NULL;
    TRY(read_layer_options(&scene->arena, node, &def));
    doc_node source = thg_io_node_member(node, sources[choice]);
    TRY((keys->file ? read_file : read_tiles)(&source, &def, level));
    // A scene is in metres with Y up, whatever the world in which its markers are asked for.
    level->file->is_in_metres = true;
    for (size_t i = 0; i < level->file->count; i++)
        if (level->file->colliders[i].tiles)
            TRY(thg_io_node_prefix_error(node, throng_params_validate(thg_io_schema_param_table(&thg_io_level_schema),
                                                                      &level->file->colliders[i].grid, node->error)));
    return THRONG_OK;
}

// Turns the whole numbers under "solid_values" into texts, which is how the def has them.
static throng_status quote_solid_values(const doc_node *level)
{
    json_t *values = json_object_get(level->value, "solid_values");
    int failed = 0;
    for (size_t i = 0; i < json_array_size(values); i++)
        if (json_is_integer(json_array_get(values, i)))
            failed |=
                json_array_set_new(values, i, json_sprintf("%lld", json_integer_value(json_array_get(values, i))));
    if (json_is_integer(values))
        failed |= json_object_set_new(level->value, "solid_values", json_sprintf("%lld", json_integer_value(values)));
    return failed ? NO_MEMORY(level->error) : THRONG_OK;
}

const throng_level_file *throng_scene_level_file(const throng_scene *scene)
{
    return scene && scene->level.is_from_file ? scene->level.file : NULL;
}

throng_status thg_io_level_read(throng_scene *scene, const doc_node *node)
{
    scene_level *level = &scene->level;
    level->node = thg_io_keep_node(&scene->arena, node);
    if (!level->node) return NO_MEMORY(node->error);
    level_keys keys;
    throng_tile_grid_def grid = throng_default_tile_grid_def(1, 1);
    TRY(quote_solid_values(node));
    TRY(thg_io_read_new_object(node, &thg_io_level_schema, &keys, &grid));
    doc_node bake = thg_io_node_member(node, "bake"), surface = thg_io_node_member(node, "surface");
    level->baked = !json_is_false(bake.value);
    if (keys.surface) TRY(thg_io_forbid_key(node, "bake", "the level loads a saved \"surface\""));
    if (json_is_object(bake.value)) TRY(thg_io_bake_read(&bake, &level->bake));
    TRY(read_source(scene, node, &keys, &grid));
    return keys.surface ? read_file(&surface, NULL, level) : THRONG_OK;
}

throng_status thg_io_bake_read(const doc_node *node, throng_bake_def *def)
{
    def->bounded |= node_has(node, "min") || node_has(node, "max");
    return thg_io_read_object(node, &thg_io_bake_schema, NULL, def);
}

throng_status thg_io_level_read_patch(throng_scene *scene, const doc_node *node, tile_patch *patch)
{
    const throng_level_file *file = scene->level.file;
    if (!file || file->count != 1 || !file->colliders[0].tiles)
        return BAD_NODE(node, " needs a level that is one grid of tiles");
    TRY(thg_io_read_new_object(node, &thg_io_tile_patch_schema, patch, NULL));
    const throng_tile_grid_def *grid = &file->colliders[0].grid;
    doc_node rows = thg_io_node_member(node, "rows");
    throng_tile_map map = {0};
    throng_status status = read_rows(&rows, &map);
    if (status == THRONG_OK && (patch->column > grid->columns - map.columns || patch->row > grid->rows - map.rows))
        status = BAD_NODE(node, " reaches past the level's %d columns and %d rows", grid->columns, grid->rows);
    if (status == THRONG_OK) {
        size_t count = (size_t)map.columns * (size_t)map.rows;
        *patch = (tile_patch){patch->column, patch->row, map.columns, map.rows,
                              thg_io_arena_allocate(&scene->arena, count, 1)};
        if (patch->tiles)
            memcpy(patch->tiles, map.tiles, count);
        else
            status = NO_MEMORY(node->error);
    }
    throng_tile_map_free(&map);
    return status;
}

void thg_io_level_free(scene_level *level)
{
    throng_level_file_destroy(level->file);
    free(level->saved_surface.data);
}
