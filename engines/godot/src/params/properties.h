// Generates a class's properties from a parameter table, with their ranges, units, groups, constants and help.
#ifndef THRONG_GODOT_PARAMS_PROPERTIES_H
#define THRONG_GODOT_PARAMS_PROPERTIES_H

#include "params/fields.h"

typedef struct def_properties {
    const char *table;    // the def's name, such as "target_def"
    const char *path;     // of the one group to show, or null for the whole def
    const char *prefix;   // for the properties' names, or null
    const char *left_out; // the rows that are not properties, separated by spaces
    size_t offset;        // of the def in an instance's struct
    // Each may be null. `refresh` runs before a property is read or written, and `changed` after it is written.
    void (*refresh)(void *self);
    void (*changed)(void *self);
    void (*choice_changed)(void *self); // runs in place of `changed` for an enum
} def_properties;

void bind_def_properties(gd_class *class, def_properties properties);

// Declares a constant for each choice of each enum in a table, for methods that take its fields as options.
void bind_def_constants(gd_class *class, const char *table, const char *left_out);

// The rows that a class shows, and where they begin in the def.
const throng_param_table *shown_table(const def_properties *properties, uint32_t *offset);

// A field's unit, in metres or in pixels.
const char *unit_of(const def_field *field, bool in_pixels);

// The hint of a number's property, in metres or in pixels.
const char *range_hint(const def_field *field, bool in_pixels);

// The sentence of a method's help that lists the options that apply_options takes.
const char *describe_options(const char *table, const char *left_out);

#endif
