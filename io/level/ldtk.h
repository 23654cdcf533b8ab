// What the files that read an LDtk project share: which of its layers and IntGrid values are walls.
#ifndef THRONG_IO_LEVEL_LDTK_H
#define THRONG_IO_LEVEL_LDTK_H

#include "level/json_map.h"

// One value of an IntGrid layer.
typedef struct ldtk_value {
    uint32_t number;
    const char *name, *group; // Either may be empty.
    bool is_solid;
    bool is_used; // Whether a cell of a level has it.
} ldtk_value;

// A layer of the project. Each level has an instance of it.
typedef struct ldtk_layer {
    const char *name, *type;
    double tile_pixels; // The side of its tiles.
    ldtk_value *values; // Those that the project defines, in the order of their numbers.
    size_t value_count;
    bool is_solid;               // Whether it holds walls. In an IntGrid layer, its values say which cells are.
    bool has_solid_other_values; // Whether a value that the project does not define is a wall.
} ldtk_layer;

// The layers of a project. Initialise it with `path`, `def`, `file` and `error`.
typedef struct ldtk_layers {
    const char *path;
    const throng_level_file_def *def;
    throng_level_file *file;
    throng_error *error;
    ldtk_layer *items;
    size_t count, capacity;
    json_t *indices; // Maps the name of each layer to its index.
} ldtk_layers;

// Adds the layer of an instance, unless an earlier instance has added it. `project` is the root of the JSON.
throng_status thg_io_ldtk_add_layer(ldtk_layers *self, const json_t *project, const json_t *instance);

// Returns the layer of an instance that has been added.
ldtk_layer *thg_io_ldtk_layer_of(const ldtk_layers *self, const json_t *instance);

// Decides which layers and values are walls: those that the def names, or else those with a usual name.
throng_status thg_io_ldtk_choose_walls(ldtk_layers *self);

// Whether a value other than 0 is a wall. It marks the value as used.
bool thg_io_ldtk_is_wall(const ldtk_layers *self, ldtk_layer *layer, uint32_t number);

// Adds a note for each choice that was a guess, once the levels have been painted.
void thg_io_ldtk_note_guesses(const ldtk_layers *self);

void thg_io_ldtk_layers_free(ldtk_layers *self);

#endif
