/// Level files: meshes, heightmaps and tile maps, as their editors save them.
#ifndef THRONG_IO_LEVEL_FILE_H
#define THRONG_IO_LEVEL_FILE_H

#include "throng/level.h"

/// The colliders that a file describes.
typedef struct throng_level_file throng_level_file;

/// Which of a mesh file's axes points up.
typedef int32_t throng_up_axis;
enum {
    THRONG_UP_AUTO = 0, ///< What an FBX file says; Y for the others.
    THRONG_UP_Y = 1,    ///< Y.
    THRONG_UP_Z = 2,    ///< Z. The file's Y then becomes -Z.
};

/// As a layer in a rule: leave it out of the level.
#define THRONG_LAYER_NONE (-1)

/// Puts on a layer the meshes whose material, node or any node above has a text in its name, in either case.
typedef struct throng_layer_rule {
    const char *text;     ///< In UTF-8.
    int32_t layer;        ///< From 0 to 31, or THRONG_LAYER_NONE.
    uint32_t reserved[3]; ///< Room to grow.
} throng_layer_rule;

/// How to read a level file. Start from throng_default_level_file_def. Each field says which formats it is for.
typedef struct throng_level_file_def {
    uint32_t size;                  ///< The size of this struct, set by its default function.
    throng_vec3 origin;             ///< All: where the file's own origin goes.
    int32_t layer;                  ///< All: the layer of what no rule names.
    float cell_size;                ///< Tile maps and heightmaps: metres for a tile or a pixel.
    float wall_height;              ///< Tile maps: as in throng_tile_grid_def.
    float scale;                    ///< Meshes: multiplies all lengths, after an FBX file's own unit.
    throng_up_axis up_axis;         ///< Meshes.
    throng_bool heightmap;          ///< PNG: whether it holds heights, and not a mask in which dark is solid.
    throng_range heights;           ///< Heightmaps: the heights of black and of white, in metres.
    int32_t rule_count;             ///< Meshes: how many rules there are.
    int32_t solid_layer_count;      ///< Tiled and LDtk: how many names there are.
    const throng_layer_rule *rules; ///< Meshes: the first that fits decides. One that fits nothing is refused.
    /// Tiled and LDtk: the layers or groups whose tiles are walls. With none, those named like "collision", or else
    /// like "wall".
    const char *const *solid_layers;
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

/// Reads an .obj, .gltf, .glb, .fbx, .map, .png, .tmx, .tmj or .ldtk file, by its extension in either case.
THRONG_API throng_status throng_level_file_load(const char *path, const throng_level_file_def *def,
                                                throng_level_file **file, throng_error *error);

/// Frees a level file. Null is allowed.
THRONG_API void throng_level_file_destroy(throng_level_file *file);

/// Adds a file's colliders to a world: all of them, or after a failure none.
THRONG_API throng_status throng_level_file_add_to_world(const throng_level_file *file, throng_world *world,
                                                        throng_error *error);

/// The same for a level that stands alone.
THRONG_API throng_status throng_level_file_add_to_level(const throng_level_file *file, throng_level *level,
                                                        throng_error *error);

#endif
