// A Tiled map that is being read: its layers, and the grid that its walls are painted onto.
#ifndef THRONG_IO_LEVEL_TILED_MAP_H
#define THRONG_IO_LEVEL_TILED_MAP_H

#include "level/tiled.h"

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
    double tile_count;           // In all the chunks.
    bool has_walls;              // Whether a layer is solid, or a tile or an object has been painted.
    bool leaves_walls_out;       // Whether solid_layers leaves out a tile or an object that says that it collides.
    const char *overruled_layer; // The name of a solid layer with a tile that says that it does not collide, or null.
    const char *squared_layer;   // The name of a solid layer in which a tile with shapes was painted whole, or null.
} tiled_map;

static inline bool is_infinite(const tiled_map *self)
{
    return json_is_true(json_object_get(self->root, "infinite")) || number_member(self->root, "infinite", 0) != 0;
}

// Returns the transform from the screen to the ground for the things in a layer.
static inline affine layer_to_ground(const tiled_map *self, const map_layer *layer)
{
    return affine_product(self->geometry.screen_to_ground, affine_shift(layer->offset.x, layer->offset.y));
}

// Lists the map's layers, reads its tilesets, decides which layers are solid, and decodes their tiles.
throng_status thg_io_tiled_read_layers(tiled_map *self, const json_t *layers);

// Returns the names of the layers that hold tiles or objects, for a message.
short_text thg_io_tiled_list_layers(const tiled_map *self);

// Decides whether a tile or an object in a layer is a wall. `collides` is what it says of itself.
bool thg_io_tiled_is_wall(tiled_map *self, const map_layer *layer, bool collides);

// Paints the objects that are walls. While the painter measures, it also adds the others as markers.
throng_status thg_io_tiled_read_objects(tiled_map *self);

#endif
