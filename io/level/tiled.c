// Reads a Tiled map: decides which of its layers, tiles and objects are walls, paints those onto one tile grid, and
// keeps its objects as markers.
#include "level/tiled.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct map_layer {
    const json_t *json;
    const char *name;
    int32_t parent;   // The index of the group that the layer is in, or -1.
    map_point offset; // On the screen, including that of its groups.
    bool has_content; // Whether it is a layer of tiles or objects, or a group with one.
    bool is_solid;    // Whether all that it holds is a wall.
    bool is_passable; // Whether its name or a property says that nothing in it is.
} map_layer;

// A rectangle of one layer's cells.
typedef struct map_chunk {
    int32_t layer;
    tile_area cells;
    const json_t *data;
    uint32_t *tiles; // Row by row. Null if none of them can be a wall.
} map_chunk;

typedef struct tiled_map {
    const char *path;
    const throng_level_file_def *def;
    throng_level_file *file;
    throng_error *error;
    json_t *root;
    tiled_geometry geometry;
    tiled_library library;
    wall_painter painter;
    map_outline outline; // Scratch space.
    map_layer *layers;   // Each group comes before the layers in it.
    map_chunk *chunks;
    size_t layer_count, layer_capacity, chunk_count, chunk_capacity;
    double tile_count;         // In all the chunks.
    bool has_walls;            // Whether a layer is solid, or a tile or an object has been painted.
    bool leaves_walls_out;     // Whether solid_layers leaves out a tile or an object that says that it collides.
    const char *squared_layer; // The name of a solid layer in which a tile with shapes was painted whole, or null.
} tiled_map;

static bool has_type(const json_t *layer, const char *type) { return strcmp(text_member(layer, "type"), type) == 0; }

static bool is_infinite(const tiled_map *self)
{
    return json_is_true(json_object_get(self->root, "infinite")) || number_member(self->root, "infinite", 0) != 0;
}

// Whether the map's cells are the tiles of the grid, and so fill it.
static bool is_rectangular(const tiled_map *self)
{
    return self->geometry.orientation == ORTHOGONAL || self->geometry.orientation == ISOMETRIC;
}

// Lists a rectangle of a layer's tiles. `holder` is a chunk's object or, in a finite map, the layer itself. Nothing is
// decoded yet, so that a map past the limit is refused before any of it is decompressed.
static throng_status add_chunk(tiled_map *self, int32_t layer, const json_t *holder)
{
    const char *name = self->layers[layer].name;
    tile_area cells = {number_member(holder, "x", 0), number_member(holder, "y", 0),
                       number_member(holder, "width", number_member(self->root, "width", 0)),
                       number_member(holder, "height", number_member(self->root, "height", 0))};
    if (!(cells.width >= 1 && cells.height >= 1 && fabs(cells.x) <= MAX_TILE_COORDINATE &&
          fabs(cells.y) <= MAX_TILE_COORDINATE) ||
        cells.width != floor(cells.width) || cells.height != floor(cells.height))
        return BAD_MAP(self, "the layer \"%.64s\" is %g by %g tiles at (%g, %g), which cannot be", name, cells.width,
                       cells.height, cells.x, cells.y);
    self->tile_count += cells.width * cells.height;
    if (cells.width * cells.height > THRONG_MAX_CELLS || self->tile_count > MAX_TOTAL_TILES)
        return FAIL(
            self->error, THRONG_ERROR_LIMIT,
            "%s: the layer \"%.64s\", of %.0f by %.0f tiles, passes the limit of %d cells, or of 1 GiB for all layers",
            thg_io_path_for_message(self->path), name, cells.width, cells.height, THRONG_MAX_CELLS);
    map_chunk *chunks = thg_io_grow_array(self->chunks, &self->chunk_capacity, self->chunk_count + 1, sizeof *chunks);
    if (!chunks) return NO_MEMORY(self->error);
    self->chunks = chunks;
    chunks[self->chunk_count++] = (map_chunk){layer, cells, json_object_get(holder, "data")};
    return THRONG_OK;
}

static throng_status add_layers(tiled_map *self, const json_t *list, int32_t parent)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i), *chunks = json_object_get(json, "chunks");
        map_layer *layers =
            thg_io_grow_array(self->layers, &self->layer_capacity, self->layer_count + 1, sizeof *layers);
        if (!layers) return NO_MEMORY(self->error);
        self->layers = layers;
        int32_t index = (int32_t)self->layer_count++;
        map_point base = parent < 0 ? (map_point){0, 0} : layers[parent].offset;
        layers[index] =
            (map_layer){json,
                        text_member(json, "name"),
                        parent,
                        {base.x + number_member(json, "offsetx", 0), base.y + number_member(json, "offsety", 0)}};
        bool has_content = has_type(json, "tilelayer") || has_type(json, "objectgroup");
        for (int32_t above = index; has_content && above >= 0; above = layers[above].parent)
            layers[above].has_content = true;
        // An empty layer of an infinite map has no chunks, and in XML some white space for its data.
        bool is_one_chunk = !chunks && json_object_get(json, "data") &&
                            !(is_infinite(self) && thg_io_path_has_extension(self->path, ".tmx"));
        if (has_type(json, "tilelayer") && is_one_chunk) TRY(add_chunk(self, index, json));
        if (has_type(json, "tilelayer") && !is_one_chunk && !chunks && !is_infinite(self))
            return BAD_MAP(self, "the layer \"%.64s\" has no data", layers[index].name);
        for (size_t k = 0; k < json_array_size(chunks); k++) TRY(add_chunk(self, index, json_array_get(chunks, k)));
        TRY(add_layers(self, json_object_get(json, "layers"), index));
    }
    return THRONG_OK;
}

static short_text list_layers(const tiled_map *self)
{
    short_text names = {0};
    for (size_t i = 0; i < self->layer_count; i++)
        if (self->layers[i].has_content) thg_io_list_name(&names, self->layers[i].name);
    if (!names.length) thg_io_text_append(&names, "none");
    return names;
}

// Returns what a layer's property, its class or its name says of it.
static name_meaning meaning_of(const map_layer *layer)
{
    collision_property property = thg_io_tiled_collision_property(json_object_get(layer->json, "properties"));
    if (property) return property == PROPERTY_TRUE ? NAME_SAYS_COLLISION : NAME_DENIES_COLLISION;
    name_meaning by_class = thg_io_name_meaning(text_member(layer->json, "class"));
    return by_class != NAME_SAYS_NOTHING ? by_class : thg_io_name_meaning(layer->name);
}

// Marks the layers that the def names as solid, with the layers within them.
static throng_status choose_named_layers(tiled_map *self)
{
    for (int32_t i = 0; i < self->def->solid_layer_count; i++) {
        bool is_found = false;
        for (size_t k = 0; k < self->layer_count; k++) {
            map_layer *layer = &self->layers[k];
            bool matches = layer->has_content && strcasecmp(layer->name, self->def->solid_layers[i]) == 0;
            layer->is_solid |= matches || (layer->parent >= 0 && self->layers[layer->parent].is_solid);
            is_found |= matches;
        }
        if (!is_found)
            return BAD_MAP(self, "no layer of tiles or objects is named \"%.64s\"; there are: %s",
                           self->def->solid_layers[i], list_layers(self).text);
    }
    self->has_walls = true;
    return THRONG_OK;
}

// Marks the layers whose names are the strongest sign of walls as solid, with the layers within them. A map that has a
// layer for collision often has one named "Walls" for their looks.
static void choose_likely_layers(tiled_map *self)
{
    name_meaning strongest = NAME_SAYS_OBSTACLE;
    for (size_t i = 0; i < self->layer_count; i++)
        if (self->layers[i].has_content && meaning_of(&self->layers[i]) > strongest)
            strongest = meaning_of(&self->layers[i]);
    for (size_t i = 0; i < self->layer_count; i++) {
        map_layer *layer = &self->layers[i];
        const map_layer *group = layer->parent < 0 ? &(map_layer){0} : &self->layers[layer->parent];
        name_meaning meaning = meaning_of(layer);
        layer->is_passable = meaning == NAME_DENIES_COLLISION || (group->is_passable && meaning != NAME_SAYS_COLLISION);
        layer->is_solid = layer->has_content && !layer->is_passable && (meaning == strongest || group->is_solid);
        self->has_walls |= layer->is_solid;
        if (!layer->is_solid && !layer->is_passable && meaning > NAME_SAYS_NOTHING &&
            (json_array_size(json_object_get(layer->json, "objects")) ||
             (has_type(layer->json, "imagelayer") && meaning == NAME_SAYS_COLLISION)))
            thg_io_level_file_add_note(
                self->file, self->path, "the layer \"%.64s\" is not read as walls; %s", layer->name,
                layer->has_content ? "to have it so, list it in solid_layers" : "load its image as a PNG mask");
    }
}

// Decodes every chunk, which also finds those that are damaged, and keeps the ones that can hold walls.
static throng_status decode_chunks(tiled_map *self)
{
    for (size_t i = 0; i < self->chunk_count; i++) {
        map_chunk *chunk = &self->chunks[i];
        const map_layer *layer = &self->layers[chunk->layer];
        TRY(thg_io_decode_tiles(self->path, layer->name, layer->json, chunk->data,
                                (size_t)(chunk->cells.width * chunk->cells.height), &chunk->tiles, self->error));
        if (layer->is_solid || (self->library.has_walls && !layer->is_passable)) continue;
        free(chunk->tiles);
        chunk->tiles = NULL;
    }
    return THRONG_OK;
}

// Decides whether a tile or an object is a wall. `collides` is what it says of itself.
static bool is_wall(tiled_map *self, const map_layer *layer, bool collides)
{
    bool is_restricted = self->def->solid_layer_count > 0;
    self->leaves_walls_out |= collides && is_restricted && !layer->is_solid;
    bool result = layer->is_solid || (collides && !is_restricted && !layer->is_passable);
    self->has_walls |= result;
    return result;
}

// Returns how far a layer's whole tiles are moved on the ground. Unless the def asks for subdivisions, that is a whole
// number of tiles, since offsets are mostly for looks.
static map_point shift_of(const tiled_map *self, const map_layer *layer)
{
    map_point shift = affine_vector(self->geometry.screen_to_ground, layer->offset);
    if (self->def->subdivisions > 1 || self->geometry.orientation == HEXAGONAL) return shift;
    return (map_point){floor(shift.x + 0.5), floor(shift.y + 0.5)};
}

// Returns the transform from the screen to the ground for the things in a layer.
static affine layer_to_ground(const tiled_map *self, const map_layer *layer)
{
    return affine_product(self->geometry.screen_to_ground, affine_shift(layer->offset.x, layer->offset.y));
}

// Paints one whole cell of a layer.
static throng_status paint_cell(tiled_map *self, const map_layer *layer, map_point corner)
{
    const tiled_geometry *geometry = &self->geometry;
    if (geometry->orientation == HEXAGONAL) {
        corner = (map_point){corner.x + layer->offset.x, corner.y + layer->offset.y};
        if (!thg_io_tiled_hexagon(geometry, corner, &self->outline)) return NO_MEMORY(self->error);
        return thg_io_paint_outline(&self->painter, &self->outline, THRONG_TILE_SOLID);
    }
    // The top corner of a diamond is the least corner of its square.
    if (geometry->orientation != ORTHOGONAL) corner.x += geometry->tile_size.x / 2;
    map_point at = affine_point(geometry->screen_to_ground, corner), shift = shift_of(self, layer);
    thg_io_paint_square(&self->painter, (map_point){at.x + shift.x, at.y + shift.y});
    return THRONG_OK;
}

static throng_status paint_chunk(tiled_map *self, const map_chunk *chunk)
{
    const map_layer *layer = &self->layers[chunk->layer];
    size_t columns = (size_t)chunk->cells.width, count = columns * (size_t)chunk->cells.height;
    bool has_whole_cells = false;
    for (size_t i = 0; chunk->tiles && i < count; i++) {
        if (!(chunk->tiles[i] & TILE_ID_BITS)) continue;
        placed_tile tile = thg_io_tiled_find_tile(self->library.tilesets, self->library.tileset_count, chunk->tiles[i]);
        if (!is_wall(self, layer, tile_collides(tile.tile))) continue;
        size_t column = i % columns, row = i / columns;
        map_point corner =
            thg_io_tiled_cell_corner(&self->geometry, chunk->cells.x + (double)column, chunk->cells.y + (double)row);
        bool has_shapes = tile.tile && tile.tile->shapes;
        if (has_shapes && (!layer->is_solid || self->def->subdivisions > 1)) {
            affine image = thg_io_tiled_image_in_cell(&self->geometry, tile, corner);
            TRY(thg_io_tiled_paint_shapes(&self->geometry, tile, affine_product(layer_to_ground(self, layer), image),
                                          &self->outline, &self->painter));
            continue;
        }
        if (has_shapes) self->squared_layer = layer->name;
        has_whole_cells = true;
        TRY(paint_cell(self, layer, corner));
    }
    map_point exact = affine_vector(self->geometry.screen_to_ground, layer->offset), shift = shift_of(self, layer);
    if (has_whole_cells && fmax(fabs(exact.x - shift.x), fabs(exact.y - shift.y)) > GRID_TOLERANCE)
        thg_io_level_file_add_note(self->file, self->path,
                                   "the offset of the layer \"%.64s\" is rounded to whole tiles; set subdivisions to "
                                   "follow it",
                                   layer->name);
    return THRONG_OK;
}

// Sets the outline to the ground that a tile object covers. An image in a map of diamonds stands upright, and covers
// the diamond that is as wide as it at its foot.
static bool outline_tile_object(tiled_map *self, affine image_to_ground, affine image)
{
    const tiled_geometry *geometry = &self->geometry;
    affine footprint = affine_shift(0, 0);
    if (geometry->orientation == ISOMETRIC || geometry->orientation == STAGGERED) {
        double aspect = hypot(image.x_axis.x, image.x_axis.y) / hypot(image.y_axis.x, image.y_axis.y);
        double depth = aspect * geometry->tile_size.y / geometry->tile_size.x;
        footprint = (affine){{0.5, depth / 2}, {-0.5, depth / 2}, {0.5, 1 - depth}};
    }
    return thg_io_outline_start(&self->outline, THRONG_MARKER_BOX, affine_product(image_to_ground, footprint));
}

// Paints an object if it is a wall. While the painter measures, it is also kept as a marker, unless it is a wall and
// nothing else. `property` is what its own properties, or else its template's, say.
static throng_status read_object(tiled_map *self, const map_layer *layer, const json_t *object, placed_tile tile,
                                 collision_property property)
{
    const affine to_ground = layer_to_ground(self, layer),
                 image = thg_io_tiled_image_as_object(&self->geometry, tile, object),
                 image_to_ground = affine_product(to_ground, image);
    if (!(tile.number
              ? outline_tile_object(self, image_to_ground, image)
              : thg_io_tiled_object_outline(object, self->geometry.object_to_screen, to_ground, &self->outline)))
        return NO_MEMORY(self->error);
    throng_marker names = {
        .name = text_member(object, "name"), .type = thg_io_tiled_class(object), .layer = layer->name};
    if (!*names.type && tile.tile) names.type = thg_io_tiled_class(tile.tile->json);
    bool collides = property == PROPERTY_TRUE || tile_collides(tile.tile) ||
                    thg_io_name_meaning(names.type) == NAME_SAYS_COLLISION || strcasecmp(names.type, "wall") == 0;
    bool is_painted = property != PROPERTY_FALSE && (tile.number || thg_io_tiled_is_collision_shape(object)) &&
                      is_wall(self, layer, collides);
    if (!self->painter.grid.tiles && (!is_painted || *names.name || *names.type))
        TRY(thg_io_outline_to_marker(&self->outline, names, 0, self->def, self->file, self->error));
    if (!is_painted) return THRONG_OK;
    if (tile.tile && tile.tile->shapes)
        return thg_io_tiled_paint_shapes(&self->geometry, tile, image_to_ground, &self->outline, &self->painter);
    return thg_io_paint_outline(&self->painter, &self->outline, THRONG_TILE_SOLID);
}

static uint32_t tile_number_of(const json_t *object)
{
    double number = number_member(object, "gid", 0);
    return number >= 0 && number <= UINT32_MAX ? (uint32_t)number : 0;
}

// Reads an object, with the defaults that its template gives.
static throng_status read_instance(tiled_map *self, const map_layer *layer, json_t *object)
{
    placed_tile tile =
        thg_io_tiled_find_tile(self->library.tilesets, self->library.tileset_count, tile_number_of(object));
    collision_property property = thg_io_tiled_collision_property(json_object_get(object, "properties"));
    if (!*text_member(object, "template")) return read_object(self, layer, object, tile, property);
    const tiled_template *template;
    TRY(thg_io_tiled_find_template(&self->library, text_member(object, "template"), &template));
    json_t *defaults = json_object_get(template->json, "object");
    if (!tile.number) tile = thg_io_tiled_find_tile(&template->tileset, 1, tile_number_of(defaults));
    if (!property) property = thg_io_tiled_collision_property(json_object_get(defaults, "properties"));
    json_t *merged = json_copy(object);
    bool is_merged = merged && (!json_is_object(defaults) || json_object_update_missing(merged, defaults) == 0);
    throng_status status = is_merged ? read_object(self, layer, merged, tile, property) : NO_MEMORY(self->error);
    json_decref(merged);
    return status;
}

static throng_status paint_walls(tiled_map *self)
{
    for (size_t i = 0; i < self->chunk_count; i++) TRY(paint_chunk(self, &self->chunks[i]));
    for (size_t i = 0; i < self->layer_count; i++) {
        const json_t *objects = json_object_get(self->layers[i].json, "objects");
        for (size_t k = 0; k < json_array_size(objects); k++)
            TRY(read_instance(self, &self->layers[i], json_array_get(objects, k)));
    }
    return THRONG_OK;
}

// Returns the map's cells. An infinite map is as large as its chunks.
static tile_area cells_of_map(const tiled_map *self)
{
    tile_area cells = {0};
    for (size_t i = 0; is_infinite(self) && i < self->chunk_count; i++) {
        tile_area chunk = self->chunks[i].cells;
        map_point shift =
            is_rectangular(self) ? shift_of(self, &self->layers[self->chunks[i].layer]) : (map_point){0, 0};
        chunk.x = floor(chunk.x + shift.x + 0.5);
        chunk.y = floor(chunk.y + shift.y + 0.5);
        cells = thg_io_area_union(cells, chunk);
    }
    if (cells.width > 0) return cells;
    return (tile_area){0, 0, number_member(self->root, "width", 0), number_member(self->root, "height", 0)};
}

// Opens the ground under each cell of a staggered or hexagonal map, whose cells do not fill the grid.
static throng_status paint_floor(tiled_map *self, tile_area cells)
{
    if (!(cells.width <= THRONG_MAX_CELLS && cells.height <= THRONG_MAX_CELLS &&
          cells.width * cells.height <= THRONG_MAX_CELLS))
        return FAIL(self->error, THRONG_ERROR_LIMIT, "%s: %.0f by %.0f tiles are more than the limit of %d cells",
                    thg_io_path_for_message(self->path), cells.width, cells.height, THRONG_MAX_CELLS);
    for (int32_t row = 0; row < cells.height; row++)
        for (int32_t column = 0; column < cells.width; column++) {
            // A hexagon whose flat sides have no length is a diamond.
            map_point corner = thg_io_tiled_cell_corner(&self->geometry, cells.x + column, cells.y + row);
            if (!thg_io_tiled_hexagon(&self->geometry, corner, &self->outline)) return NO_MEMORY(self->error);
            TRY(thg_io_paint_outline(&self->painter, &self->outline, THRONG_TILE_OPEN));
        }
    return THRONG_OK;
}

static throng_status make_grid(tiled_map *self)
{
    const tile_area cells = cells_of_map(self);
    if (!is_rectangular(self)) TRY(paint_floor(self, cells));
    tile_area area = is_rectangular(self) ? cells : self->painter.bounds;
    TRY(paint_walls(self));
    if (is_infinite(self)) area = thg_io_area_union(area, self->painter.bounds);
    TRY(thg_io_painter_end_measuring(&self->painter, area.width * area.height));
    TRY(thg_io_painter_start_grid(&self->painter, area, is_rectangular(self) ? THRONG_TILE_OPEN : THRONG_TILE_SOLID));
    if (!is_rectangular(self)) TRY(paint_floor(self, cells));
    TRY(paint_walls(self));
    return thg_io_painter_finish_grid(&self->painter, 0);
}

static void note_choices(const tiled_map *self)
{
    if (!self->has_walls)
        thg_io_level_file_add_note(
            self->file, self->path,
            "nothing in it is marked as a wall, so it is all open; give solid_layers, out of: %s",
            list_layers(self).text);
    if (self->leaves_walls_out)
        thg_io_level_file_add_note(self->file, self->path,
                                   "tiles or objects that are marked as colliding are left out, because their layers "
                                   "are not in solid_layers");
    if (self->squared_layer)
        thg_io_level_file_add_note(self->file, self->path,
                                   "the tiles of the layer \"%.64s\" are whole walls; set subdivisions to follow "
                                   "their own shapes",
                                   self->squared_layer);
}

static throng_status read_map(tiled_map *self)
{
    if (self->def->solid_value_count || self->def->world || self->def->one_depth)
        return BAD_MAP(self, "solid_values, world and depth are for LDtk, and this is a %s map", "Tiled");
    TRY(thg_io_tiled_read_file(self->path, &self->root, self->error));
    const json_t *layers = json_object_get(self->root, "layers");
    if (!json_is_array(layers)) return BAD_MAP(self, "this is not a Tiled map: it has no %s", "\"layers\"");
    TRY(thg_io_tiled_read_geometry(self->path, self->root, &self->geometry, self->error));
    TRY(add_layers(self, layers, -1));
    TRY(thg_io_tiled_read_tilesets(&self->library, self->root));
    if (self->def->solid_layer_count)
        TRY(choose_named_layers(self));
    else
        choose_likely_layers(self);
    TRY(decode_chunks(self));
    TRY(make_grid(self));
    note_choices(self);
    return THRONG_OK;
}

throng_status thg_io_level_read_tiled(const char *path, const throng_level_file_def *def, throng_level_file *file,
                                      throng_error *error)
{
    tiled_map self = {path, def, file, error, .library = {path, file, error}, .painter = {path, def, file, error}};
    throng_status status = read_map(&self);
    for (size_t i = 0; i < self.chunk_count; i++) free(self.chunks[i].tiles);
    free(self.chunks);
    free(self.layers);
    free(self.outline.points);
    thg_io_painter_free(&self.painter);
    thg_io_tiled_library_free(&self.library);
    json_decref(self.root);
    return status;
}
