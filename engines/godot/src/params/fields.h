// Throng's parameter tables as flat lists of Godot values.
//
// A nested row is named by its path with underscores, such as "lod_reduced_distance", and a range is two fields that
// end in "_min" and "_max". Layers count from 1, as Godot's do.
#ifndef THRONG_GODOT_PARAMS_FIELDS_H
#define THRONG_GODOT_PARAMS_FIELDS_H

#include "params/space.h"

typedef struct def_field {
    char name[80];
    const throng_param *row;
    uint32_t offset; // of its row in the outermost struct
    int end;         // of a range: 0 or 1
    int depth;       // the groups round it
} def_field;

// Calls `visit` for each tunable of a table, and for each group before its members. It leaves out the rows whose names
// are among the words of `left_out`, with their members.
typedef void field_visitor(const def_field *field, void *context);
void visit_fields(const throng_param_table *table, const char *prefix, const char *left_out, field_visitor *visit,
                  void *context);

// Whether a word is among those of a list, which are separated by spaces.
bool has_word(const char *list, const char *word);

// Whether a field's unit depends on the unit of length.
bool field_is_length(const def_field *field);
// What Godot adds to a field's value: 1 for a layer, and otherwise 0.
int field_bias(const def_field *field);
gd_type field_type(const def_field *field, int dimensions);

gd_value field_get(const def_field *field, int dimensions, const void *def);

// Sets a field from a value of its type, or returns false after an error. The range of a length is in metres, so
// without `in_metres` it is left for the world to check.
bool field_set(const def_field *field, void *def, gd_value value, bool in_metres);

// Sets the fields that a Dictionary names. An enum also takes the name of a choice. Returns false after an error.
bool apply_options(const char *table_name, const char *left_out, void *def, gd_value options, int dimensions);

// Gives each float that has its default in `from` the default in `to`.
void replace_defaults(const throng_param_table *table, void *def, const void *from, const void *to);

// The defaults of a table: in metres, or for 2D in pixels. They last until the current scope closes.
const void *defaults_of(const char *table_name, int dimensions);

#endif
