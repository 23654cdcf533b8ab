// Reads a Tiled map into one tile grid: finds its extent, and paints its tiles and objects onto it.
#include "level/tiled_map.h"

#include <math.h>
#include <stdlib.h>

// Whether the map's cells are the tiles of the grid, and so fill it.
static bool is_rectangular(const tiled_map *self)
{
    return self->geometry.orientation == ORTHOGONAL || self->geometry.orientation == ISOMETRIC;
}

// Returns how far a layer's whole tiles are moved on the ground. Unless the def asks for subdivisions, that is a whole
// number of tiles, since offsets are mostly for looks.
static map_point shift_of(const tiled_map *self, const map_layer *layer)
{
    map_point shift = affine_vector(self->geometry.screen_to_ground, layer->offset);
    if (self->def->subdivisions > 1 || self->geometry.orientation == HEXAGONAL) return shift;
    return (map_point){floor(shift.x + 0.5), floor(shift.y + 0.5)};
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
        if (!thg_io_tiled_is_wall(self, layer, tile_collides(tile.tile))) continue;
        if (tile.tile && tile.tile->collides == PROPERTY_FALSE) self->overruled_layer = layer->name;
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

static throng_status paint_walls(tiled_map *self)
{
    for (size_t i = 0; i < self->chunk_count; i++) TRY(paint_chunk(self, &self->chunks[i]));
    return thg_io_tiled_read_objects(self);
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
            thg_io_tiled_list_layers(self).text);
    if (self->leaves_walls_out)
        thg_io_level_file_add_note(self->file, self->path,
                                   "tiles or objects that are marked as colliding are left out, because their layers "
                                   "are not in solid_layers");
    if (self->overruled_layer && !self->def->solid_layer_count)
        thg_io_level_file_add_note(self->file, self->path,
                                   "every tile of the layer \"%.64s\" is a wall, even one that is marked as not "
                                   "colliding; move those to another layer",
                                   self->overruled_layer);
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
    TRY(thg_io_tiled_read_layers(self, layers));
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
