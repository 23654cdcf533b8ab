// Loading a level file by its extension.
#include "level/level_file.h"

#include "level/json_map.h"
#include "support/defs.h"
#include "support/memory.h"
#include "support/png_file.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_NOTES = 32 };

bool thg_io_contains_ignoring_case(const char *text, const char *part)
{
    for (size_t length = strlen(part); *text; text++)
        if (strncasecmp(text, part, length) == 0) return true;
    return false;
}

level_collider *thg_io_level_file_add_collider(throng_level_file *file)
{
    level_collider *colliders = thg_io_grow_array(file->colliders, &file->capacity, file->count + 1, sizeof *colliders);
    if (!colliders) return NULL;
    file->colliders = colliders;
    return memset(&colliders[file->count++], 0, sizeof *colliders);
}

throng_status thg_io_level_file_add_tiles(throng_level_file *file, const throng_level_file_def *def,
                                          throng_tile_map *map, const double corner[3], int32_t subdivisions,
                                          throng_error *error)
{
    level_collider *entry = thg_io_level_file_add_collider(file);
    if (!entry) {
        throng_tile_map_free(map);
        return NO_MEMORY(error);
    }
    entry->tiles = map->tiles;
    entry->grid = throng_default_tile_grid_def(map->columns, map->rows);
    entry->grid.cell_size = def->cell_size / (float)subdivisions;
    entry->grid.wall_height = def->wall_height;
    entry->grid.layer = def->layer;
    entry->grid.origin = (throng_vec3){(float)(def->origin.x + corner[0] * def->cell_size),
                                       (float)(def->origin.y + corner[1] * def->cell_size),
                                       (float)(def->origin.z + corner[2] * def->cell_size)};
    *map = (throng_tile_map){0};
    return THRONG_OK;
}

void thg_io_level_file_add_note(throng_level_file *file, const char *path, const char *format, ...)
{
    char text[sizeof(short_text)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *slash = strrchr(path, '/');
    short_text note = {0};
    thg_io_text_append(&note, "%.48s: %s", slash ? slash + 1 : path, text);
    if (file->note_count >= MAX_NOTES) note = (short_text){"there are more notes than are listed", 0};
    for (size_t i = 0; i < file->note_count; i++)
        if (strcmp(file->notes[i].text, note.text) == 0) return;
    short_text *notes = thg_io_grow_array(file->notes, &file->note_capacity, file->note_count + 1, sizeof *notes);
    file->out_of_memory |= !notes;
    if (!notes) return;
    file->notes = notes;
    notes[file->note_count++] = note;
}

static throng_status read_tile_map(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                   throng_error *error)
{
    throng_tile_map map;
    TRY(throng_tile_map_load(path, &map, error));
    return thg_io_level_file_add_tiles(file, def, &map, (double[3]){0}, 1, error);
}

static throng_status add_heightfield(const char *path, const throng_level_file_def *def, const grey_image *image,
                                     throng_level_file *file, throng_error *error)
{
    if (image->width < 2 || image->height < 2)
        return BAD_FILE(error, "%s: a heightmap needs at least 2 by 2 pixels", thg_io_path_for_message(path));
    size_t count = (size_t)image->width * (size_t)image->height;
    level_collider *entry = thg_io_level_file_add_collider(file);
    float *heights = entry ? entry->arrays[0] = thg_io_allocate_zeroed(count, sizeof *heights) : NULL;
    if (!heights) return NO_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        heights[i] = def->heights.min + (def->heights.max - def->heights.min) * ((float)image->levels[i] / UINT16_MAX);
    throng_collider_def *field = &entry->collider;
    *field = throng_default_collider_def(THRONG_SHAPE_HEIGHTFIELD);
    field->position = def->origin;
    field->layer = def->layer;
    field->columns = image->width;
    field->rows = image->height;
    field->spacing = def->cell_size;
    field->heights = heights;
    return THRONG_OK;
}

static throng_status read_image(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                throng_error *error)
{
    if (!def->heightmap) return read_tile_map(path, def, file, error);
    grey_image image;
    TRY(thg_io_png_read_grey(path, true, &image, error));
    throng_status status = add_heightfield(path, def, &image, file, error);
    free(image.levels);
    return status;
}

static bool is_ldtk(const json_t *root) { return json_object_get(root, "defs") && json_object_get(root, "levels"); }

bool thg_io_json_is_level(const json_t *root)
{
    return is_ldtk(root) || (json_object_get(root, "layers") && json_object_get(root, "width"));
}

// Both Tiled and LDtk can save a .json file.
static throng_status read_json(const char *path, const throng_level_file_def *def, throng_level_file *file,
                               throng_error *error)
{
    json_t *root;
    TRY(thg_io_read_json_file(path, &root, error));
    level_reader *read = is_ldtk(root) ? thg_io_level_read_ldtk : thg_io_level_read_tiled;
    json_decref(root);
    return read(path, def, file, error);
}

typedef struct level_format {
    const char *extension;
    level_kind kind;
    level_reader *read;
} level_format;

static const level_format formats[] = {
    {".obj", LEVEL_MESH, thg_io_level_read_mesh},
    {".gltf", LEVEL_MESH, thg_io_level_read_mesh},
    {".glb", LEVEL_MESH, thg_io_level_read_mesh},
    {".fbx", LEVEL_MESH, thg_io_level_read_mesh},
    {".map", LEVEL_TILES, read_tile_map},
    {".png", LEVEL_IMAGE, read_image},
    {".tmx", LEVEL_LAYERS, thg_io_level_read_tiled},
    {".tmj", LEVEL_LAYERS, thg_io_level_read_tiled},
    {".ldtk", LEVEL_LAYERS, thg_io_level_read_ldtk},
    {".json", LEVEL_LAYERS, read_json},
};

static const level_format *format_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (thg_io_path_has_extension(path, formats[i].extension)) return &formats[i];
    return NULL;
}

level_kind thg_io_level_kind_of(const char *path) { return format_of(path) ? format_of(path)->kind : LEVEL_UNKNOWN; }

void throng_level_file_def_init(throng_level_file_def *def, size_t size)
{
    throng_tile_grid_def grid = throng_default_tile_grid_def(1, 1);
    throng_level_file_def defaults = {
        .cell_size = grid.cell_size, .wall_height = grid.wall_height, .scale = 1, .heights = {0, 10}};
    thg_io_init_def(def, size, &defaults, sizeof defaults);
}

// Checks the fields that the core will not see. The core checks those that are copied into its own defs.
static throng_status check_def(const throng_level_file_def *def, throng_error *error)
{
    if (!(def->scale >= 1e-6f && def->scale <= 1e6f))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "scale is %g; it must be from 1e-06 to 1e+06", (double)def->scale);
    if (def->up_axis < THRONG_UP_AUTO || def->up_axis > THRONG_UP_Z)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "up_axis is %d; it must be a throng_up_axis", def->up_axis);
    if (def->layer < 0 || def->layer > 31)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "layer is %d; it must be from 0 to 31", def->layer);
    if (def->rule_count < 0 || def->solid_layer_count < 0 || def->solid_value_count < 0)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "rule_count, solid_layer_count and solid_value_count must not be negative");
    if (def->subdivisions < 0 || def->subdivisions > THRONG_MAX_SUBDIVISIONS)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "subdivisions is %d; it must be from 1 to %d, or 0 for automatic",
                    def->subdivisions, THRONG_MAX_SUBDIVISIONS);
    for (int32_t i = 0; i < def->solid_value_count; i++) REQUIRE(error, def->solid_values && def->solid_values[i]);
    for (int32_t i = 0; i < def->solid_layer_count; i++) REQUIRE(error, def->solid_layers && def->solid_layers[i]);
    for (int32_t i = 0; i < def->rule_count; i++) {
        REQUIRE(error, def->rules && def->rules[i].text);
        if (def->rules[i].layer < THRONG_LAYER_NONE || def->rules[i].layer > 31)
            return FAIL(error, THRONG_ERROR_ARGUMENT, "rules[%d].layer is %d; it must be from 0 to 31, or -1 for none",
                        i, def->rules[i].layer);
    }
    return THRONG_OK;
}

// Records where a file goes, and which of the def's lengths were left in metres.
static void record_lengths(throng_level_file *file, level_kind kind, const throng_level_file_def *def)
{
    const throng_level_file_def defaults = throng_default_level_file_def();
    bool has_default_width = kind == LEVEL_MESH ? def->scale == defaults.scale : def->cell_size == defaults.cell_size;
    bool has_default_height = kind == LEVEL_MESH ? has_default_width
                              : kind == LEVEL_IMAGE && def->heightmap
                                  ? def->heights.min == defaults.heights.min && def->heights.max == defaults.heights.max
                                  : def->wall_height == defaults.wall_height;
    file->origin = def->origin;
    file->has_widths_in_metres = has_default_width && !def->in_world_units;
    file->has_heights_in_metres = has_default_height && !def->in_world_units;
}

throng_status throng_level_file_load(const char *path, const throng_level_file_def *given, throng_level_file **file,
                                     throng_error *error)
{
    REQUIRE(error, file);
    *file = NULL;
    REQUIRE(error, path);
    throng_level_file_def def = throng_default_level_file_def();
    TRY(thg_io_import_def(given, offsetof(throng_level_file_def, solid_values), &def, sizeof def, error));
    TRY(check_def(&def, error));
    const level_format *format = format_of(path);
    if (!format)
        return BAD_FILE(
            error, "%s: a level's name must end in .obj, .gltf, .glb, .fbx, .map, .png, .tmx, .tmj, .ldtk or .json",
            thg_io_path_for_message(path));
    throng_level_file *loaded = thg_io_allocate_zeroed(1, sizeof *loaded);
    if (!loaded) return NO_MEMORY(error);
    record_lengths(loaded, format->kind, &def);
    throng_status status = format->read(path, &def, loaded, error);
    if (status == THRONG_OK && loaded->out_of_memory) status = NO_MEMORY(error);
    if (status == THRONG_OK)
        *file = loaded;
    else
        throng_level_file_destroy(loaded);
    return status;
}

void throng_level_file_destroy(throng_level_file *file)
{
    if (!file) return;
    for (size_t i = 0; i < file->count; i++) {
        free(file->colliders[i].tiles);
        free(file->colliders[i].arrays[0]);
        free(file->colliders[i].arrays[1]);
    }
    for (size_t i = 0; i < file->marker_count; i++) {
        free(file->markers[i].texts);
        free(file->markers[i].points);
    }
    free(file->colliders);
    free(file->markers);
    free(file->notes);
    free(file);
}

const char *throng_level_file_note(const throng_level_file *file, int32_t index)
{
    return file && index >= 0 && (size_t)index < file->note_count ? file->notes[index].text : NULL;
}
