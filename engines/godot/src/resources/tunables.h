// What the resources that hold Throng's parameters share: their properties, their units, and the tracking of edits.
//
// One resource serves 3D and 2D. In a 2D world the lengths that were set are pixels, and those left alone keep Throng's
// defaults at the world's scale. `in_pixels` writes those out, so that the inspector shows pixels throughout.
#ifndef THRONG_GODOT_RESOURCES_TUNABLES_H
#define THRONG_GODOT_RESOURCES_TUNABLES_H

#include "params/properties.h"

// The start of the struct of such a resource. Its class's data is a def_properties, with `table`, `path` and
// `left_out`.
typedef struct tunables {
    gd_instance instance;
    uint64_t revision; // counts its edits
    bool in_pixels;
    union {
        throng_settings settings;
        throng_archetype_def archetype;
        throng_shot_def shot;
    } def;
} tunables;

// The functions of such a class.
void tunables_bind(gd_class *class);
void tunables_init(void *self);
void tunables_present(void *self, gd_presentation *property);
gd_value tunables_revert(void *self, const char *property);
#define TUNABLES_FUNCTIONS .init = tunables_init, .present = tunables_present, .revert = tunables_revert

// Counts an edit, and emits `changed`.
void tunables_changed(void *self);

// Mixes into `stamp` which resource a value is, and its revision. The result changes with every edit.
uint64_t tunables_stamp(uint64_t stamp, gd_value resource);

// Writes a resource's part of a whole def, in a world's units. Null leaves the def alone. Returns false after an error.
bool tunables_read(gd_value resource, const throng_world *world, int dimensions, void *def);

// Has a resource that was given to a 2D node in the editor show pixels.
void tunables_adopt(gd_value resource, int dimensions);

// A resource's name, or else that of its file, or "".
const char *resource_name_of(gd_value resource);

extern const gd_class_def settings_class, movement_profile_class, behaviour_profile_class, attack_profile_class,
    weapon_class;

#endif
