// Parses members that are declared as in GDScript, and checks values against their types.
#ifndef THRONG_GODOT_BINDING_DECLARATION_H
#define THRONG_GODOT_BINDING_DECLARATION_H

#include "binding/value.h"

#define GD_MAX_PARAMETERS 8

// A parameter, a property or a result: "name: Type = default".
typedef struct gd_variable {
    char name[80];
    char type_name[48];    // as declared, such as "Array[Camera3D]"
    char class_name[48];   // of an object, or of an array's elements; otherwise empty
    char default_text[24]; // empty when it has no default
    gd_type type;          // GD_NIL for a Variant
} gd_variable;

// A method or a signal: "name(parameters) -> Type". The result bears the name, and its type is "void" when it has none.
typedef struct gd_signature {
    gd_variable result;
    gd_variable parameters[GD_MAX_PARAMETERS];
    int count, required;
} gd_signature;

gd_variable gd_parse_variable(const char *text);
gd_signature gd_parse_signature(const char *text);

static inline bool gd_is_void(const gd_variable *variable) { return strcmp(variable->type_name, "void") == 0; }

// A fresh copy of a variable's default: the bool or number that was declared, or else the zero of its type.
gd_value gd_default_of(const gd_variable *variable);

// Converts a value to a variable's type. Returns false, after an error, when it cannot stand for that type.
bool gd_check_value(const gd_variable *variable, gd_value *value);

// Whether a variable's class is another, or is derived from it.
bool gd_class_inherits(const gd_variable *variable, const char *ancestor);

// Describes a variable to Godot. What it points to lasts until the current scope closes.
GDExtensionPropertyInfo gd_describe(const gd_variable *variable, uint32_t hint, const char *hint_text, uint32_t usage);

// The String or StringName inside a value, at an address that lasts until the current scope closes.
void *gd_text_pointer(gd_value text);

#endif
