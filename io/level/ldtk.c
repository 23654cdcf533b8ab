// Reads an LDtk project: each level of one world becomes a tile grid, and each entity a marker.
#include "level/ldtk.h"

#include "level/map_shapes.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The height between LDtk's world depths, in wall heights.
#define WALL_HEIGHTS_PER_DEPTH 2

typedef struct ldtk_level {
    json_t *json;     // From the project, or from the level's own file.
    tile_area pixels; // Where it lies in the world.
    double rise;      // Its height above the origin, in tiles.
} ldtk_level;

typedef struct ldtk_project {
    const char *path;
    const throng_level_file_def *def;
    throng_level_file *file;
    throng_error *error;
    json_t *root;
    ldtk_level *levels;
    size_t level_count;
    ldtk_layers layers;
    double tile_pixels; // The side of a tile of the grids.
    wall_painter painter;
    map_outline outline; // Scratch space.
} ldtk_project;

// Finds the world that the def names. A project without several worlds has its levels at its root.
static throng_status find_world(const ldtk_project *self, const json_t **world)
{
    const json_t *worlds = json_object_get(self->root, "worlds");
    const char *wanted = self->def->world;
    *world = json_array_size(worlds) ? json_array_get(worlds, 0) : self->root;
    if (!wanted && json_array_size(worlds) <= 1) return THRONG_OK;
    short_text names = {0};
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        *world = json_array_get(worlds, i);
        if (wanted && strcasecmp(text_member(*world, "identifier"), wanted) == 0) return THRONG_OK;
        thg_io_list_name(&names, text_member(*world, "identifier"));
    }
    if (!wanted)
        return BAD_MAP(self, "the project has %zu worlds; give world, out of: %s", json_array_size(worlds), names.text);
    if (names.length) return BAD_MAP(self, "no world is named \"%.64s\"; there are: %s", wanted, names.text);
    return BAD_MAP(self, "no world is named \"%.64s\"; the project has only one, so leave world out", wanted);
}

// Lists a level and its layers, which are in the project or in the separate file that it names.
static throng_status add_level(ldtk_project *self, json_t *json, tile_area pixels, double rise)
{
    ldtk_level *level = &self->levels[self->level_count++];
    *level = (ldtk_level){NULL, pixels, rise};
    if (*text_member(json, "externalRelPath")) {
        char *path = thg_io_path_relative_to_file(self->path, text_member(json, "externalRelPath"));
        throng_status status = path ? thg_io_read_json_file(path, &level->json, self->error) : NO_MEMORY(self->error);
        free(path);
        TRY(thg_io_path_prefix_error(self->path, status, self->error));
    } else {
        level->json = json_incref(json);
    }
    const json_t *instances = json_object_get(level->json, "layerInstances");
    for (size_t i = 0; i < json_array_size(instances); i++)
        TRY(thg_io_ldtk_add_layer(&self->layers, self->root, json_array_get(instances, i)));
    return THRONG_OK;
}

static throng_status list_levels(ldtk_project *self, const json_t *world)
{
    const throng_level_file_def *def = self->def;
    const json_t *levels = json_object_get(world, "levels");
    if (!json_array_size(levels)) return BAD_MAP(self, "this is not an LDtk project, or it has no %s", "levels");
    self->levels = thg_io_allocate_zeroed(json_array_size(levels), sizeof *self->levels);
    if (!self->levels) return NO_MEMORY(self->error);
    // In a linear layout, levels have no position, and simply follow each other.
    bool horizontal = strcmp(text_member(world, "worldLayout"), "LinearHorizontal") == 0,
         vertical = strcmp(text_member(world, "worldLayout"), "LinearVertical") == 0;
    double linear_offset = 0, least_depth = INFINITY, greatest_depth = -INFINITY;
    for (size_t i = 0; i < json_array_size(levels); i++) {
        json_t *level = json_array_get(levels, i);
        tile_area pixels = {number_member(level, "worldX", 0), number_member(level, "worldY", 0),
                            number_member(level, "pxWid", 0), number_member(level, "pxHei", 0)};
        if (horizontal || vertical) {
            pixels.x = horizontal ? linear_offset : 0;
            pixels.y = vertical ? linear_offset : 0;
            linear_offset += horizontal ? pixels.width : pixels.height;
        }
        double depth = number_member(level, "worldDepth", 0);
        least_depth = fmin(least_depth, depth);
        greatest_depth = fmax(greatest_depth, depth);
        if (def->one_depth && depth != def->depth) continue;
        double rise = def->one_depth ? 0 : depth * WALL_HEIGHTS_PER_DEPTH * def->wall_height / def->cell_size;
        TRY(add_level(self, level, pixels, rise));
    }
    if (self->level_count) return THRONG_OK;
    return BAD_MAP(self, "no level is at depth %d; they are from %g to %g", def->depth, least_depth, greatest_depth);
}

// Returns the side of a tile: the largest among the solid layers or, if there are none, the project's default.
static double choose_tile_pixels(const ldtk_project *self)
{
    double side = 0;
    for (size_t i = 0; i < self->layers.count; i++)
        if (self->layers.items[i].is_solid) side = fmax(side, self->layers.items[i].tile_pixels);
    return side > 0 ? side : fmax(number_member(self->root, "defaultGridSize", 16), 1);
}

// Returns the tiles of a level. All levels lie on one lattice, so that agents can walk from each into the next.
static tile_area tiles_of(const ldtk_project *self, const ldtk_level *level)
{
    const double side = self->tile_pixels;
    return (tile_area){floor(level->pixels.x / side + 0.5), floor(level->pixels.y / side + 0.5),
                       ceil(level->pixels.width / side), ceil(level->pixels.height / side)};
}

// Returns the transform from the pixels of a layer's instance to the ground.
static affine instance_to_ground(const ldtk_project *self, const ldtk_level *level, const json_t *instance)
{
    const tile_area tiles = tiles_of(self, level);
    affine to_ground = affine_scaling(1 / self->tile_pixels, 1 / self->tile_pixels);
    to_ground.origin = (map_point){tiles.x + number_member(instance, "__pxTotalOffsetX", 0) / self->tile_pixels,
                                   tiles.y + number_member(instance, "__pxTotalOffsetY", 0) / self->tile_pixels};
    return to_ground;
}

// Paints one of a layer's squares, whose corner is in pixels. Unless the def asks for subdivisions, a square that is a
// whole tile goes to the nearest one.
static throng_status paint_square(ldtk_project *self, const ldtk_layer *layer, affine to_ground, map_point corner)
{
    affine frame = affine_product(to_ground, (affine){{layer->tile_pixels, 0}, {0, layer->tile_pixels}, corner});
    if (layer->tile_pixels != self->tile_pixels) {
        if (!thg_io_outline_start(&self->outline, THRONG_MARKER_BOX, frame)) return NO_MEMORY(self->error);
        return thg_io_paint_outline(&self->painter, &self->outline, THRONG_TILE_SOLID);
    }
    // The corner is a whole number of tiles from the layer's origin, so rounding the two apart keeps ties alike.
    map_point at = {round(corner.x / self->tile_pixels), round(corner.y / self->tile_pixels)}, shift = to_ground.origin;
    if (self->def->subdivisions <= 1) shift = (map_point){floor(shift.x + 0.5), floor(shift.y + 0.5)};
    thg_io_paint_square(&self->painter, (map_point){at.x + shift.x, at.y + shift.y});
    return THRONG_OK;
}

static throng_status paint_int_grid(ldtk_project *self, ldtk_layer *layer, const json_t *instance, affine to_ground)
{
    const json_t *cells = json_object_get(instance, "intGridCsv");
    double width = number_member(instance, "__cWid", 0), height = number_member(instance, "__cHei", 0);
    if (!(width >= 1 && width == floor(width) && height >= 1 && width * height == (double)json_array_size(cells)))
        return BAD_MAP(self, "the layer \"%.64s\" has %zu cells in its intGridCsv, but is %g by %g%s", layer->name,
                       json_array_size(cells), width, height, cells ? "" : "; save the project with LDtk 1.0 or later");
    size_t columns = (size_t)width, count = json_array_size(cells);
    uint32_t *values;
    throng_status status = thg_io_decode_tiles(self->path, layer->name, NULL, cells, count, &values, self->error);
    for (size_t i = 0; status == THRONG_OK && i < count; i++) {
        size_t column = i % columns, row = i / columns;
        if (values[i] && thg_io_ldtk_is_wall(&self->layers, layer, values[i]))
            status = paint_square(self, layer, to_ground,
                                  (map_point){(double)column * layer->tile_pixels, (double)row * layer->tile_pixels});
    }
    free(values);
    return status;
}

static map_point pair_member(const json_t *object, const char *key)
{
    const json_t *pair = json_object_get(object, key);
    return (map_point){json_number_value(json_array_get(pair, 0)), json_number_value(json_array_get(pair, 1))};
}

// Returns the text in an entity's field "name", or else its identifier.
static const char *name_of_entity(const json_t *entity)
{
    const json_t *fields = json_object_get(entity, "fieldInstances");
    for (size_t i = 0; i < json_array_size(fields); i++) {
        const json_t *field = json_array_get(fields, i);
        if (strcasecmp(text_member(field, "__identifier"), "name") == 0 && *text_member(field, "__value"))
            return text_member(field, "__value");
    }
    return text_member(entity, "__identifier");
}

// Adds a marker for an entity's field of one point, or a path for one of several. `names` are the entity's.
static throng_status add_point_field(ldtk_project *self, const ldtk_level *level, throng_marker names,
                                     const json_t *field, affine cells_to_ground)
{
    const json_t *value = json_object_get(field, "__value");
    const affine centres = affine_product(cells_to_ground, affine_shift(0.5, 0.5));
    map_outline *outline = &self->outline;
    bool succeeded = thg_io_outline_start(outline, THRONG_MARKER_PATH, centres);
    for (size_t i = 0; succeeded && i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
        const json_t *cell = json_is_array(value) ? json_array_get(value, i) : value;
        if (json_object_get(cell, "cx"))
            succeeded =
                thg_io_outline_add(outline, (map_point){number_member(cell, "cx", 0), number_member(cell, "cy", 0)});
    }
    if (!succeeded) return NO_MEMORY(self->error);
    if (!outline->count) return THRONG_OK;
    if (!json_is_array(value))
        (void)thg_io_outline_start(outline, THRONG_MARKER_POINT, affine_shift(outline->points->x, outline->points->y));
    json_t *name = json_sprintf("%s.%s", names.name, text_member(field, "__identifier"));
    if (!name) return NO_MEMORY(self->error);
    names = (throng_marker){.name = json_string_value(name), .type = text_member(field, "__identifier")};
    throng_status status = thg_io_outline_to_marker(outline, names, level->rise, self->def, self->file, self->error);
    json_decref(name);
    return status;
}

// Paints an entity if its layer is solid. While the painter measures, it and its fields of points are also kept
// as markers.
static throng_status read_entity(ldtk_project *self, const ldtk_level *level, const ldtk_layer *layer,
                                 const json_t *entity, affine to_ground)
{
    const map_point at = pair_member(entity, "px"), pivot = pair_member(entity, "__pivot"),
                    size = {number_member(entity, "width", layer->tile_pixels),
                            number_member(entity, "height", layer->tile_pixels)};
    const affine box = {{size.x, 0}, {0, size.y}, {at.x - pivot.x * size.x, at.y - pivot.y * size.y}};
    if (!thg_io_outline_start(&self->outline, THRONG_MARKER_BOX, affine_product(to_ground, box)))
        return NO_MEMORY(self->error);
    const throng_marker names = {
        .name = name_of_entity(entity), .type = text_member(entity, "__identifier"), .layer = layer->name};
    if (!self->painter.grid.tiles)
        TRY(thg_io_outline_to_marker(&self->outline, names, level->rise, self->def, self->file, self->error));
    if (layer->is_solid) TRY(thg_io_paint_outline(&self->painter, &self->outline, THRONG_TILE_SOLID));
    const json_t *fields = json_object_get(entity, "fieldInstances");
    for (size_t i = 0; !self->painter.grid.tiles && i < json_array_size(fields); i++)
        TRY(add_point_field(self, level, names, json_array_get(fields, i),
                            affine_product(to_ground, affine_scaling(layer->tile_pixels, layer->tile_pixels))));
    return THRONG_OK;
}

// Adds a note if the walls of a layer's instance are not where LDtk shows them.
static void note_rounding(const ldtk_project *self, const ldtk_level *level, const ldtk_layer *layer, affine to_ground)
{
    const tile_area tiles = tiles_of(self, level);
    if (fmax(fabs(level->pixels.x / self->tile_pixels - tiles.x), fabs(level->pixels.y / self->tile_pixels - tiles.y)) >
        GRID_TOLERANCE)
        thg_io_level_file_add_note(self->file, self->path,
                                   "levels that lie between tiles are moved to the nearest tile");
    map_point origin = to_ground.origin;
    if (self->def->subdivisions <= 1 && layer->tile_pixels == self->tile_pixels &&
        fmax(fabs(origin.x - round(origin.x)), fabs(origin.y - round(origin.y))) > GRID_TOLERANCE)
        thg_io_level_file_add_note(self->file, self->path,
                                   "the offset of the layer \"%.64s\" is rounded to whole tiles; set subdivisions to "
                                   "follow it",
                                   layer->name);
}

static throng_status paint_level(ldtk_project *self, const ldtk_level *level)
{
    const json_t *instances = json_object_get(level->json, "layerInstances");
    for (size_t i = 0; i < json_array_size(instances); i++) {
        const json_t *instance = json_array_get(instances, i), *entities = json_object_get(instance, "entityInstances");
        ldtk_layer *layer = thg_io_ldtk_layer_of(&self->layers, instance);
        const affine to_ground = instance_to_ground(self, level, instance);
        if (layer->is_solid) note_rounding(self, level, layer, to_ground);
        if (strcmp(layer->type, "IntGrid") == 0) {
            TRY(paint_int_grid(self, layer, instance, to_ground));
            continue;
        }
        const json_t *tiles =
            json_object_get(instance, strcmp(layer->type, "Tiles") == 0 ? "gridTiles" : "autoLayerTiles");
        for (size_t k = 0; layer->is_solid && k < json_array_size(tiles); k++)
            TRY(paint_square(self, layer, to_ground, pair_member(json_array_get(tiles, k), "px")));
        for (size_t k = 0; k < json_array_size(entities); k++)
            TRY(read_entity(self, level, layer, json_array_get(entities, k), to_ground));
    }
    return THRONG_OK;
}

// Adds a note if a tileset tags tiles as walls, which only the game can give a meaning.
static void note_tagged_tiles(const ldtk_project *self)
{
    const json_t *tilesets = json_object_get(json_object_get(self->root, "defs"), "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        const json_t *tags = json_object_get(json_array_get(tilesets, i), "enumTags");
        for (size_t k = 0; k < json_array_size(tags); k++) {
            const json_t *tag = json_array_get(tags, k);
            if (thg_io_name_meaning(text_member(tag, "enumValueId")) > NAME_SAYS_NOTHING &&
                json_array_size(json_object_get(tag, "tileIds")))
                thg_io_level_file_add_note(self->file, self->path,
                                           "the tileset tag \"%.64s\" is not read; walls come from solid_layers and "
                                           "solid_values",
                                           text_member(tag, "enumValueId"));
        }
    }
}

static throng_status make_grids(ldtk_project *self)
{
    double total = 0;
    for (size_t i = 0; i < self->level_count; i++) {
        const tile_area tiles = tiles_of(self, &self->levels[i]);
        total += fabs(tiles.width * tiles.height);
        TRY(paint_level(self, &self->levels[i]));
    }
    TRY(thg_io_painter_end_measuring(&self->painter, total));
    if (self->level_count > 1 && total * self->painter.subdivisions * self->painter.subdivisions > MAX_TOTAL_TILES)
        return FAIL(self->error, THRONG_ERROR_LIMIT, "%s: its levels pass the limit of %.0f tiles in all",
                    thg_io_path_for_message(self->path), MAX_TOTAL_TILES);
    for (size_t i = 0; i < self->level_count; i++) {
        TRY(thg_io_painter_start_grid(&self->painter, tiles_of(self, &self->levels[i]), THRONG_TILE_OPEN));
        TRY(paint_level(self, &self->levels[i]));
        TRY(thg_io_painter_finish_grid(&self->painter, self->levels[i].rise));
    }
    return THRONG_OK;
}

static throng_status read_project(ldtk_project *self)
{
    TRY(thg_io_read_json_file(self->path, &self->root, self->error));
    const json_t *world;
    TRY(find_world(self, &world));
    TRY(list_levels(self, world));
    TRY(thg_io_ldtk_choose_walls(&self->layers));
    self->tile_pixels = choose_tile_pixels(self);
    TRY(make_grids(self));
    thg_io_ldtk_note_guesses(&self->layers);
    if (!self->def->solid_layer_count && !self->def->solid_value_count) note_tagged_tiles(self);
    return THRONG_OK;
}

throng_status thg_io_level_read_ldtk(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                     throng_error *error)
{
    ldtk_project self = {
        path, def, file, error, .layers = {path, def, file, error}, .painter = {path, def, file, error}};
    throng_status status = read_project(&self);
    for (size_t i = 0; i < self.level_count; i++) json_decref(self.levels[i].json);
    free(self.levels);
    free(self.outline.points);
    thg_io_painter_free(&self.painter);
    thg_io_ldtk_layers_free(&self.layers);
    json_decref(self.root);
    return status;
}
