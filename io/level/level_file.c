// Loading a level file by its extension, and adding its colliders to a world or a level.
#include "level/level_file.h"

#include "support/defs.h"
#include "support/memory.h"
#include "support/png_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
                                          throng_tile_map *map, const double corner[3], throng_error *error)
{
    level_collider *entry = thg_io_level_file_add_collider(file);
    if (!entry) {
        throng_tile_map_free(map);
        return NO_MEMORY(error);
    }
    entry->tiles = map->tiles;
    entry->grid = throng_default_tile_grid_def(map->columns, map->rows);
    entry->grid.cell_size = def->cell_size;
    entry->grid.wall_height = def->wall_height;
    entry->grid.layer = def->layer;
    entry->grid.origin = (throng_vec3){(float)(def->origin.x + corner[0] * def->cell_size),
                                       (float)(def->origin.y + corner[1] * def->cell_size),
                                       (float)(def->origin.z + corner[2] * def->cell_size)};
    *map = (throng_tile_map){0};
    return THRONG_OK;
}

static throng_status read_tile_map(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                   throng_error *error)
{
    throng_tile_map map;
    TRY(throng_tile_map_load(path, &map, error));
    return thg_io_level_file_add_tiles(file, def, &map, (double[3]){0}, error);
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
    {".tmx", LEVEL_LAYERS, thg_io_level_read_tmx},
    {".tmj", LEVEL_LAYERS, thg_io_level_read_tmj},
    {".ldtk", LEVEL_LAYERS, thg_io_level_read_ldtk},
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
    if (def->rule_count < 0 || def->solid_layer_count < 0)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "rule_count and solid_layer_count must not be negative");
    for (int32_t i = 0; i < def->solid_layer_count; i++) REQUIRE(error, def->solid_layers && def->solid_layers[i]);
    for (int32_t i = 0; i < def->rule_count; i++) {
        REQUIRE(error, def->rules && def->rules[i].text);
        if (def->rules[i].layer < THRONG_LAYER_NONE || def->rules[i].layer > 31)
            return FAIL(error, THRONG_ERROR_ARGUMENT, "rules[%d].layer is %d; it must be from 0 to 31, or -1 for none",
                        i, def->rules[i].layer);
    }
    return THRONG_OK;
}

throng_status throng_level_file_load(const char *path, const throng_level_file_def *given, throng_level_file **file,
                                     throng_error *error)
{
    REQUIRE(error, file);
    *file = NULL;
    REQUIRE(error, path);
    throng_level_file_def def = throng_default_level_file_def();
    TRY(thg_io_import_def(given, sizeof def, &def, sizeof def, error));
    TRY(check_def(&def, error));
    const level_format *format = format_of(path);
    if (!format)
        return BAD_FILE(error,
                        "%s: a level's name must end in .obj, .gltf, .glb, .fbx, .map, .png, .tmx, .tmj or .ldtk",
                        thg_io_path_for_message(path));
    throng_level_file *loaded = thg_io_allocate_zeroed(1, sizeof *loaded);
    throng_status status = loaded ? format->read(path, &def, loaded, error) : NO_MEMORY(error);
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
    free(file->colliders);
    free(file);
}

// Adds one collider to `level` or, if that is null, to `world`.
static throng_status add_collider(const level_collider *entry, throng_world *world, throng_level *level,
                                  throng_collider_id *id, throng_error *error)
{
    if (level)
        return entry->tiles ? throng_level_add_tile_grid(level, &entry->grid, entry->tiles, id, error)
                            : throng_level_add_collider(level, &entry->collider, id, error);
    return thg_io_copy_world_error(world,
                                   entry->tiles ? throng_world_add_tile_grid(world, &entry->grid, entry->tiles, id)
                                                : throng_world_add_collider(world, &entry->collider, id),
                                   error);
}

// Adds all of a file's colliders, or none of them if one fails.
static throng_status add_colliders(const throng_level_file *file, throng_world *world, throng_level *level,
                                   throng_error *error)
{
    REQUIRE(error, file);
    throng_collider_id *ids = thg_io_allocate_zeroed(file->count, sizeof *ids);
    if (!ids) return NO_MEMORY(error);
    throng_status status = THRONG_OK;
    size_t added = 0;
    while (added < file->count &&
           (status = add_collider(&file->colliders[added], world, level, &ids[added], error)) == THRONG_OK)
        added++;
    while (status != THRONG_OK && added--)
        (void)(level ? throng_level_remove_collider(level, ids[added], NULL)
                     : throng_world_remove_collider(world, ids[added]));
    free(ids);
    return status;
}

throng_status throng_level_file_add_to_world(const throng_level_file *file, throng_world *world, throng_error *error)
{
    REQUIRE(error, world);
    return add_colliders(file, world, NULL, error);
}

throng_status throng_level_file_add_to_level(const throng_level_file *file, throng_level *level, throng_error *error)
{
    REQUIRE(error, level);
    return add_colliders(file, NULL, level, error);
}
