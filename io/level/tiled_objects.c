// Reads the objects of a Tiled map, as walls and as markers.
#include "level/tiled_map.h"

#include <math.h>
#include <strings.h>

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
                      thg_io_tiled_is_wall(self, layer, collides);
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

throng_status thg_io_tiled_read_objects(tiled_map *self)
{
    for (size_t i = 0; i < self->layer_count; i++) {
        const json_t *objects = json_object_get(self->layers[i].json, "objects");
        for (size_t k = 0; k < json_array_size(objects); k++)
            TRY(read_instance(self, &self->layers[i], json_array_get(objects, k)));
    }
    return THRONG_OK;
}
