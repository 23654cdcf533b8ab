// What the files that read a Tiled map share. A map, a tileset and a template are all read as Tiled's JSON has them.
#ifndef THRONG_IO_LEVEL_TILED_H
#define THRONG_IO_LEVEL_TILED_H

#include "level/json_map.h"
#include "level/map_shapes.h"

// The top bits of a tile's number flip or turn it. On a hexagonal map, the diagonal bit turns it by 60 degrees.
#define TILE_FLIPPED_ACROSS 0x80000000u
#define TILE_FLIPPED_DOWN 0x40000000u
#define TILE_FLIPPED_DIAGONALLY 0x20000000u
#define TILE_TURNED_120 0x10000000u
#define TILE_ID_BITS 0x0fffffffu

// Reads a map, a tileset or a template, from XML or from JSON. The caller releases `root`, which is null after a
// failure.
throng_status thg_io_tiled_read_file(const char *path, json_t **root, throng_error *error);

// What the custom properties of a layer, a tile or an object say of whether it is a wall.
typedef enum collision_property { PROPERTY_ABSENT, PROPERTY_FALSE, PROPERTY_TRUE } collision_property;

// Reads the property "collides", or one of its usual synonyms, from a list or an object of properties.
collision_property thg_io_tiled_collision_property(const json_t *properties);

// Returns the class of an object or a tile, which most versions of Tiled call its type.
const char *thg_io_tiled_class(const json_t *thing);

// Whether an object can be a wall: it has an outline, is not a text, and has no property that says otherwise.
bool thg_io_tiled_is_collision_shape(const json_t *object);

// A tile that its tileset says something about.
typedef struct tiled_tile {
    uint32_t id;
    const json_t *json;
    const json_t *shapes; // The objects of its collision shapes, or null if it has none that collide.
    collision_property collides;
} tiled_tile;

typedef struct tiled_tileset {
    uint32_t first_number; // The number that its first tile has in the map.
    json_t *json;          // Null if its file could not be read.
    tiled_tile *tiles;     // In the order of their ids.
    size_t tile_count;
    bool has_walls; // Whether any of its tiles collides.
} tiled_tileset;

// An object that others take their defaults from.
typedef struct tiled_template {
    json_t *json; // Null if its file could not be read.
    tiled_tileset tileset;
} tiled_template;

// The tilesets and the templates of a map. Initialise it with `path`, `file` and `error`.
typedef struct tiled_library {
    const char *path;
    throng_level_file *file; // It gets a note for each file that cannot be read.
    throng_error *error;
    tiled_tileset *tilesets; // In the order of their first numbers.
    tiled_template *templates;
    size_t tileset_count, template_count, template_capacity;
    json_t *template_indices; // Maps the path of each template that has been read to its index.
    bool has_walls;           // Whether any tile of the tilesets collides.
} tiled_library;

throng_status thg_io_tiled_read_tilesets(tiled_library *self, const json_t *map);

// Gives the template at a path from the map's folder, and reads it the first time. It is valid until the next call.
throng_status thg_io_tiled_find_template(tiled_library *self, const char *name, const tiled_template **found);

// A tile as a layer or an object shows it.
typedef struct placed_tile {
    uint32_t number;        // With the bits that flip it.
    const json_t *tileset;  // Null if the tileset is unknown.
    const tiled_tile *tile; // Null if the tileset says nothing about it.
} placed_tile;

placed_tile thg_io_tiled_find_tile(const tiled_tileset *tilesets, size_t count, uint32_t number);

// Whether a tile is a wall by its property or its shapes.
static inline bool tile_collides(const tiled_tile *tile)
{
    return tile && (tile->collides == PROPERTY_TRUE || (tile->collides == PROPERTY_ABSENT && tile->shapes));
}

void thg_io_tiled_library_free(tiled_library *self);

typedef enum map_orientation { ORTHOGONAL, ISOMETRIC, STAGGERED, HEXAGONAL } map_orientation;

// How a map's tiles and objects lie. The screen is the picture that Tiled shows, in pixels.
typedef struct tiled_geometry {
    map_orientation orientation;
    map_point tile_size;   // The bounds of a tile on the screen.
    map_point side;        // The flat side of a hexagon, along the axis that it lies on. Otherwise zero.
    bool staggers_columns; // Whether every other column is shifted, and not every other row.
    bool staggers_even;    // Whether the even ones are.
    affine object_to_screen, screen_to_ground;
} tiled_geometry;

throng_status thg_io_tiled_read_geometry(const char *path, const json_t *map, tiled_geometry *geometry,
                                         throng_error *error);

// Returns the top left corner of the bounds of a cell on the screen.
map_point thg_io_tiled_cell_corner(const tiled_geometry *self, double column, double row);

// Sets an outline to the hexagon whose bounds have this corner on the screen. Returns false when out of memory.
bool thg_io_tiled_hexagon(const tiled_geometry *self, map_point corner, map_outline *outline);

// Sets an outline to an object's. `object_to_screen` is that of the map or the tile that holds the object. Returns
// false when out of memory.
bool thg_io_tiled_object_outline(const json_t *object, affine object_to_screen, affine screen_to_ground,
                                 map_outline *outline);

// These return the transform from the unit square to where a tile's image is on the screen: in the cell whose bounds
// have this corner, or as an object. The image is not flipped.
affine thg_io_tiled_image_in_cell(const tiled_geometry *self, placed_tile tile, map_point corner);
affine thg_io_tiled_image_as_object(const tiled_geometry *self, placed_tile tile, const json_t *object);

// Paints a tile's own shapes. `image_to_ground` takes the unit square to its image, and `outline` is scratch space.
throng_status thg_io_tiled_paint_shapes(const tiled_geometry *self, placed_tile tile, affine image_to_ground,
                                        map_outline *outline, wall_painter *painter);

#endif
