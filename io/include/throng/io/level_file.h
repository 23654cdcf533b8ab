/// Level files: meshes, heightmaps and tile maps, as their editors save them.
#ifndef THRONG_IO_LEVEL_FILE_H
#define THRONG_IO_LEVEL_FILE_H

#include "throng/level.h"

/// The colliders and the markers that a file describes.
typedef struct throng_level_file throng_level_file;

/// Which of a mesh file's axes points up.
typedef int32_t throng_up_axis;
enum {
    THRONG_UP_AUTO = 0, ///< What an FBX file says; Y for the others.
    THRONG_UP_Y = 1,    ///< The Y axis.
    THRONG_UP_Z = 2,    ///< The Z axis. The file's Y then becomes -Z.
};

/// As a layer in a rule: leave it out of the level.
#define THRONG_LAYER_NONE (-1)

/// Assigns a layer to the meshes whose material, node or any parent node has a text in its name. Case is ignored.
typedef struct throng_layer_rule {
    const char *text;     ///< The text to look for, in UTF-8.
    int32_t layer;        ///< The layer, from 0 to 31, or THRONG_LAYER_NONE.
    uint32_t reserved[3]; ///< Reserved for later versions.
} throng_layer_rule;

/// The most cells along a side of one tile of a Tiled or LDtk map.
#define THRONG_MAX_SUBDIVISIONS 16

/// How to read a level file. Start from throng_default_level_file_def. Each field says which formats it is for.
///
/// A length that you set is in the units of the world that the file is added to, and `origin` is in its plane too. A
/// length that is left at its default is in metres, so the default def suits every world.
typedef struct throng_level_file_def {
    uint32_t size;                  ///< The size of this struct, set by its default function.
    throng_vec3 origin;             ///< All: where the file's own origin goes.
    int32_t layer;                  ///< All: the layer of what no rule names.
    float cell_size;                ///< Tile maps and heightmaps: the side of a tile or a pixel.
    float wall_height;              ///< Tile maps: as in throng_tile_grid_def.
    float scale;                    ///< Meshes: the length of one of the file's metres.
    throng_up_axis up_axis;         ///< Meshes: which axis points up.
    throng_bool heightmap;          ///< PNG: whether it holds heights, and not a mask in which dark is solid.
    throng_range heights;           ///< Heightmaps: the heights of black and of white.
    int32_t rule_count;             ///< Meshes: how many rules there are.
    int32_t solid_layer_count;      ///< Tiled and LDtk: how many names there are.
    const throng_layer_rule *rules; ///< Meshes: the first that fits decides. One that fits nothing is refused.
    /// Tiled and LDtk: the layers or groups whose tiles and objects are the only walls. With none, the walls are what
    /// the map marks as colliding, and the layers named like "collision", or else like "wall".
    const char *const *solid_layers;
    /// LDtk: the IntGrid values that are walls, each by its name, its group's name or its number. With none, they are
    /// the values of the solid layers that are not named like a floor or a door.
    const char *const *solid_values;
    const char *world;         ///< LDtk: the name of the world to read. It may be null if there is only one.
    int32_t solid_value_count; ///< LDtk: the length of `solid_values`.
    throng_bool one_depth; ///< LDtk: whether to read only the levels at `depth`, and put them at the origin's height.
    int32_t depth;         ///< LDtk: the depth that `one_depth` reads.
    /// Tiled and LDtk: the cells along a side of a tile, up to THRONG_MAX_SUBDIVISIONS. With 0 it is 1, 2 or 4, as the
    /// map's shapes need. With more than 1, the solid layers too follow their tiles' own shapes, and their offsets.
    int32_t subdivisions;
    throng_bool double_sided; ///< Meshes: whether to take every material as double-sided.
    throng_bool
        in_world_units; ///< All: whether the lengths that have their default values are in the world's units too.
} throng_level_file_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_level_file_def_init(throng_level_file_def *def, size_t size);

/// The default def.
static inline throng_level_file_def throng_default_level_file_def(void)
{
    throng_level_file_def def;
    throng_level_file_def_init(&def, sizeof def);
    return def;
}

/// Reads an .obj, .gltf, .glb, .fbx, .map, .png, .tmx, .tmj or .ldtk file, by its extension in either case. A
/// .json file is read as a Tiled map or an LDtk project.
THRONG_API throng_status throng_level_file_load(const char *path, const throng_level_file_def *def,
                                                throng_level_file **file, throng_error *error);

/// Frees a level file. Null is allowed.
THRONG_API void throng_level_file_destroy(throng_level_file *file);

/// Each note in turn, from index 0; null past the last. A note tells what the reader left out, rounded or had to
/// guess, and the option that settles it. Show them to whoever made the file.
THRONG_API const char *throng_level_file_note(const throng_level_file *file, int32_t index);

/// Adds a file's colliders to a world, in its units and plane: all of them, or after a failure none.
THRONG_API throng_status throng_level_file_add_to_world(const throng_level_file *file, throng_world *world,
                                                        throng_error *error);

/// Adds a file's colliders to a level without a world: all of them, or after a failure none.
THRONG_API throng_status throng_level_file_add_to_level(const throng_level_file *file, throng_level *level,
                                                        throng_error *error);

/// The shape of a marker.
typedef int32_t throng_marker_shape;
enum {
    THRONG_MARKER_POINT = 0,   ///< Only a position and a yaw.
    THRONG_MARKER_BOX = 1,     ///< A rectangle of `half_extents`, turned by the yaw.
    THRONG_MARKER_ELLIPSE = 2, ///< The ellipse within such a rectangle.
    THRONG_MARKER_POLYGON = 3, ///< What its points enclose.
    THRONG_MARKER_PATH = 4,    ///< A line through its points.
};

/// A named point or region: a Tiled object, an LDtk entity, or an empty node of a glTF or FBX file. Its texts are in
/// UTF-8, may be empty, and live as long as the file.
typedef struct throng_marker {
    uint32_t size;             ///< The size of this struct. Set it before the call.
    throng_marker_shape shape; ///< The marker's shape.
    const char *name;          ///< An object's or a node's name. An entity's is its field "name", or else its type.
    const char *type;          ///< An object's class, or an entity's identifier.
    const char *layer;         ///< The name of its layer, or of a node's parent.
    throng_vec3 position;      ///< The centre. For a polygon or a path, it is the centre of its bounds.
    float yaw;                 ///< The marker's rotation, in radians.
    throng_vec3 half_extents;  ///< Half the size along the local axes. Only a node has a height.
    int32_t point_count;       ///< How many points its outline has. Every shape but a point has some.
} throng_marker;

/// How many markers a file has.
THRONG_API int32_t throng_level_file_marker_count(const throng_level_file *file);

/// The index of the first marker from `first` on that has this name, or -1. Markers can share a name.
THRONG_API int32_t throng_level_file_find_marker(const throng_level_file *file, const char *name, int32_t first);

/// Reads a marker, as it lies when the file is added to `world`. With a null world, it is in metres with Y up.
THRONG_API throng_status throng_level_file_get_marker(const throng_level_file *file, int32_t index,
                                                      const throng_world *world, throng_marker *marker,
                                                      throng_error *error);

/// Reads the `point_count` points of a marker's outline, likewise. THRONG_ERROR_LIMIT means that they did not fit.
THRONG_API throng_status throng_level_file_get_marker_points(const throng_level_file *file, int32_t index,
                                                             const throng_world *world, throng_vec3 *points,
                                                             int32_t capacity, throng_error *error);

#endif
