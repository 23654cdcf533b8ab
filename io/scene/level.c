// A scene's level: where it comes from, and how it is baked.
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
} level_keys;

typedef struct city_keys {
    int32_t columns, rows;
    uint64_t seed;
} city_keys;

#define OWNER city_keys
static const key_schema city_key_list[] = {
    {INT_KEY(columns, 1024, THRONG_MIN_CITY_SIDE, THRONG_MAX_CITY_SIDE, "Tiles along X.")},
    {INT_KEY(rows, 1024, THRONG_MIN_CITY_SIDE, THRONG_MAX_CITY_SIDE, "Tiles along Z.")},
    {PARAM_ROW(seed, UINT64, "", 0, 0, (double)UINT64_MAX, "Decides the plan.")},
};
#undef OWNER
static const form city_form = {"city", "A generated city, with a plaza at its centre and all its streets connected.",
                               KEYS(city_key_list)};

const form thg_io_bake_schema = {"bake", "How the level becomes a surface that routes agents and holds them.",
                                 .def = "bake_def"};

#define OWNER throng_layer_rule
static const key_schema rule_keys[] = {
    {TEXT_KEY(text, "Part of the name of a material, or of a node or any above it, in either case."), .required = true},
    {INT_KEY(layer, 0, THRONG_LAYER_NONE, 31, "The layer for what fits; -1 leaves it out."), .required = true},
};
#undef OWNER
static const form rule_form = {"layer_rule", "Which layer some parts of a mesh file go on.", KEYS(rule_keys)};

static const char *const up_axis_names[] = {"auto", "y", "z", NULL};

#define OWNER level_keys
static const key_schema level_key_list[] = {
    {TEXT_KEY(file, "A level file, relative to the scene.")},
    {SHAPED_KEY("rows", TEXTS,
                "Tiles as text, a string for each row from Z = 0: # is a wall, . or a space is ground, and 1 to 9 is "
                "ground of that cost.")},
    {SHAPED_KEY("city", OBJECT, "Generates a city."), .form = &city_form},
    {FLOAT_KEY(scale, "", 1, 1e-6, 1e6, "Multiplies the lengths of a mesh file.")},
    {ENUM_KEY(up_axis, THRONG_UP_AUTO, up_axis_names,
              "Which axis of a mesh file points up; by default what an FBX file says, or Y.")},
    {SHAPED_KEY("layers", LIST,
                "Puts parts of a mesh file on layers, by their names. The first rule that fits decides."),
     .form = &rule_form},
    {SHAPED_KEY("solid_layers", TEXTS, "The layers or groups of a Tiled or LDtk map that are walls."),
     .shorthands = OR_TEXT, .absent = "those named like collision, or else like wall"},
    {PARAM_ROW(heights, RANGE, "m", 0, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE,
               "Reads a PNG as a heightmap, with these heights for black and for white."),
     .absent = "it is a mask"},
    {SHAPED_KEY("colliders", LIST, "Shapes of the scene's own."), .form = &thg_io_collider_schema},
    {SHAPED_KEY("modifiers", LIST, "The flow modifiers that are there at the start."), .form = &thg_io_modifier_schema},
    {TEXT_KEY(surface, "A surface that throng bake has saved, to load in place of the first bake.")},
    {SHAPED_KEY("bake", OBJECT, "How to bake at the start, or false not to."), .form = &thg_io_bake_schema,
     .shorthands = OR_BOOL, .absent = "true"},
};
#undef OWNER
const form thg_io_level_schema = {
    "level",
    "The walls and the ground, from one of \"file\", \"rows\" and \"city\", and from \"colliders\". For a heightmap, "
    "cell_size is the side of a pixel, and for a mesh file that of the bake's cells.",
    KEYS(level_key_list), .def = "tile_grid_def",
    .omitted = (const char *const[]){"columns", "trigger", "user_data", NULL}};

#define OWNER tile_patch
static const key_schema patch_keys[] = {
    {INT_KEY(column, 0, 0, INT32_MAX, "The first that changes.")},
    {INT_KEY(row, 0, 0, INT32_MAX, "Likewise.")},
    {SHAPED_KEY("rows", TEXTS, "The new tiles, written as a level's are."), .required = true},
};
#undef OWNER
const form thg_io_tile_patch_schema = {
    "tiles", "New tiles. Routes follow at a rebake, or by themselves with navigation.auto_rebake.", KEYS(patch_keys)};

bool thg_io_has_level_extension(const char *path)
{
    return thg_io_level_kind_of(path) || thg_io_path_has_extension(path, ".surface");
}

static throng_status read_row(const node *at, throng_tile_map *map)
{
    const char *text = json_string_value(at->value);
    uint8_t *tiles = map->tiles + at->index * (size_t)map->columns;
    for (int32_t column = 0; text[column]; column++) {
        char c = text[column];
        int tile = c >= '1' && c <= '9' ? c - '0' : c == ' ' ? THRONG_TILE_OPEN : thg_io_tile_from_symbol(c);
        if (tile < 0)
            return BAD_NODE(at, " has %s at column %d; a tile must be '#', '.', a space, or a cost from 1 to 9",
                            thg_io_describe_character(text + column).text, column);
        if (column < map->columns) tiles[column] = (uint8_t)tile;
    }
    if (strlen(text) == (size_t)map->columns) return THRONG_OK;
    return BAD_NODE(at, " has %zu tiles; it must have %d, as the first row has", strlen(text), map->columns);
}

static throng_status read_rows(const node *at, throng_tile_map *map)
{
    size_t rows = json_array_size(at->value), columns = json_string_length(json_array_get(at->value, 0));
    if (!columns) return MUST_BE(at, "at least one row of at least one tile");
    TRY(thg_io_node_prefix_error(at, thg_io_tile_map_create(map, (double)columns, (double)rows, at->error)));
    for (size_t i = 0; i < rows; i++) {
        node row = thg_io_node_element(at, i);
        TRY(read_row(&row, map));
    }
    return THRONG_OK;
}

static throng_status read_city(const node *at, throng_tile_map *map)
{
    city_keys city;
    TRY(thg_io_read_new_object(at, &city_form, &city, NULL));
    return thg_io_node_prefix_error(at,
                                    throng_tile_map_generate_city(city.columns, city.rows, city.seed, map, at->error));
}

static throng_status read_names(throng_scene *scene, const node *level, throng_level_file_def *def)
{
    node names = thg_io_node_member(level, "solid_layers"), rules = thg_io_node_member(level, "layers");
    size_t name_count = json_is_string(names.value) ? 1 : json_array_size(names.value),
           rule_count = json_array_size(rules.value);
    const char **texts = thg_io_scene_allocate(scene, name_count, sizeof *texts);
    throng_layer_rule *read = thg_io_scene_allocate(scene, rule_count, sizeof *read);
    if (!texts || !read) return NO_MEMORY(level->error);
    for (size_t i = 0; i < name_count; i++)
        texts[i] = json_string_value(json_is_string(names.value) ? names.value : json_array_get(names.value, i));
    for (size_t i = 0; i < rule_count; i++) {
        node rule = thg_io_node_element(&rules, i);
        TRY(thg_io_read_new_object(&rule, &rule_form, &read[i], NULL));
    }
    def->solid_layers = texts;
    def->solid_layer_count = (int32_t)name_count;
    def->rules = read;
    def->rule_count = (int32_t)rule_count;
    return THRONG_OK;
}

// Refuses the keys that are for other kinds of level.
static throng_status check_keys(const node *at, level_kind kind)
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
        {"heights", IMAGE, "it is for a PNG"},
        {"wall_height", TILES, "it is for tiles"},
        {"origin", TILES | MESH, "colliders have a \"position\" each"},
        {"layer", TILES | MESH, "colliders have a \"layer\" each"},
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        if (!(uses[i].kinds >> kind & 1)) TRY(thg_io_forbid_key(at, uses[i].key, uses[i].reason));
    return node_has(at, "heights") ? thg_io_forbid_key(at, "wall_height", "it is for tiles") : THRONG_OK;
}

// A level that was named alone has no scene to blame.
static throng_status blame_file(const node *at, throng_status status)
{
    return at->doc->text.length ? thg_io_node_prefix_error(at, status) : status;
}

static throng_status read_file(const node *at, const throng_level_file_def *def, scene_level *level)
{
    char *path = thg_io_path_relative_to_file(at->doc->name, json_string_value(at->value));
    if (!path) return NO_MEMORY(at->error);
    throng_status status = def ? throng_level_file_load(path, def, &level->file, at->error)
                               : thg_io_input_read(path, &level->saved_surface, at->error);
    free(path);
    return blame_file(at, status);
}

static throng_status read_tiles(const node *at, const throng_level_file_def *def, scene_level *level)
{
    throng_tile_map map = {0};
    level->file = thg_io_allocate_zeroed(1, sizeof *level->file);
    throng_status status = !level->file               ? NO_MEMORY(at->error)
                           : json_is_array(at->value) ? read_rows(at, &map)
                                                      : read_city(at, &map);
    if (status == THRONG_OK) return thg_io_level_file_add_tiles(level->file, def, &map, (double[3]){0}, at->error);
    throng_tile_map_free(&map);
    return status;
}

static throng_status read_source(throng_scene *scene, const node *at, const level_keys *own,
                                 const throng_tile_grid_def *grid)
{
    static const char *const sources[] = {"file", "rows", "city", NULL};
    scene_level *level = &scene->level;
    int which;
    TRY(thg_io_find_exclusive_key(at, sources,
                                  !node_has(at, "colliders") && !node_has(at, "modifiers") && !own->surface, &which));
    level_kind kind = own->file ? thg_io_level_kind_of(own->file) : which < 0 ? LEVEL_UNKNOWN : LEVEL_TILES;
    if (kind || !own->file) TRY(check_keys(at, kind));
    node bake = thg_io_node_member(at, "bake");
    if (kind <= LEVEL_MESH && node_has(&bake, "cell_size"))
        TRY(thg_io_forbid_key(at, "cell_size", "the bake has its own"));
    if (kind <= LEVEL_MESH && node_has(at, "cell_size")) level->bake.cell_size = grid->cell_size;
    if (which < 0) return THRONG_OK;

    throng_level_file_def def = {sizeof def,        grid->origin, grid->layer,  grid->cell_size,
                                 grid->wall_height, own->scale,   own->up_axis, node_has(at, "heights"),
                                 own->heights};
    TRY(read_names(scene, at, &def));
    node source = thg_io_node_member(at, sources[which]);
    TRY((own->file ? read_file : read_tiles)(&source, &def, level));
    for (size_t i = 0; i < level->file->count; i++)
        if (level->file->pieces[i].tiles)
            TRY(thg_io_node_prefix_error(at, throng_params_validate(thg_io_schema_param_table(&thg_io_level_schema),
                                                                    &level->file->pieces[i].grid, at->error)));
    return THRONG_OK;
}

throng_status thg_io_level_read(throng_scene *scene, const node *at)
{
    scene_level *level = &scene->level;
    level->at = thg_io_keep_node(scene, at);
    if (!level->at) return NO_MEMORY(at->error);
    level_keys own;
    throng_tile_grid_def grid = throng_default_tile_grid_def(1, 1);
    TRY(thg_io_read_new_object(at, &thg_io_level_schema, &own, &grid));
    node bake = thg_io_node_member(at, "bake"), surface = thg_io_node_member(at, "surface");
    level->baked = !json_is_false(bake.value);
    if (own.surface) TRY(thg_io_forbid_key(at, "bake", "the level loads a saved \"surface\""));
    if (json_is_object(bake.value)) TRY(thg_io_bake_read(&bake, &level->bake));
    TRY(read_source(scene, at, &own, &grid));
    return own.surface ? read_file(&surface, NULL, level) : THRONG_OK;
}

throng_status thg_io_bake_read(const node *at, throng_bake_def *def)
{
    def->bounded |= node_has(at, "min") || node_has(at, "max");
    return thg_io_read_object(at, &thg_io_bake_schema, NULL, def);
}

throng_status thg_io_level_read_patch(throng_scene *scene, const node *at, tile_patch *patch)
{
    const throng_level_file *file = scene->level.file;
    if (!file || file->count != 1 || !file->pieces[0].tiles)
        return BAD_NODE(at, " needs a level that is one grid of tiles");
    TRY(thg_io_read_new_object(at, &thg_io_tile_patch_schema, patch, NULL));
    const throng_tile_grid_def *grid = &file->pieces[0].grid;
    node rows = thg_io_node_member(at, "rows");
    throng_tile_map map = {0};
    throng_status status = read_rows(&rows, &map);
    if (status == THRONG_OK && (patch->column > grid->columns - map.columns || patch->row > grid->rows - map.rows))
        status = BAD_NODE(at, " reaches past the level's %d columns and %d rows", grid->columns, grid->rows);
    if (status == THRONG_OK) {
        size_t count = (size_t)map.columns * (size_t)map.rows;
        *patch = (tile_patch){patch->column, patch->row, map.columns, map.rows, thg_io_scene_allocate(scene, count, 1)};
        if (patch->tiles)
            memcpy(patch->tiles, map.tiles, count);
        else
            status = NO_MEMORY(at->error);
    }
    throng_tile_map_free(&map);
    return status;
}

void thg_io_level_free(scene_level *level)
{
    throng_level_file_destroy(level->file);
    free(level->saved_surface.data);
}
