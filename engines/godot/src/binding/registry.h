// What the binding layer keeps about each registered class.
#ifndef THRONG_GODOT_BINDING_REGISTRY_H
#define THRONG_GODOT_BINDING_REGISTRY_H

#include "binding/class.h"
#include "binding/declaration.h"

// The lists in a help page.
typedef enum help_section { HELP_METHODS, HELP_MEMBERS, HELP_SIGNALS, HELP_CONSTANTS, HELP_SECTIONS } help_section;

// A property that the layer stores in each instance.
typedef struct stored_property {
    gd_variable variable;
    gd_property property;
} stored_property;

struct gd_class {
    const gd_class_def *def;
    int dimensions;
    char name[48], parent[48];
    GD_LIST(void *) memory;
    GD_LIST(stored_property *) stored;
    GD_LIST(char) help[HELP_SECTIONS]; // XML, without a closing zero
    gd_class *previous;                // the class that was registered before it
};

// A call from Godot into an instance, which has a scope of its own.
gd_scope gd_enter(gd_instance *instance, const char *subject);
void gd_leave(gd_instance *instance, gd_scope scope);

// Each adds to a class's help page.
void gd_document_function(gd_class *class, help_section section, const gd_signature *signature, const char *help);
void gd_document_property(gd_class *class, const gd_variable *variable, const char *help);
void gd_document_constant(gd_class *class, const char *enum_name, const char *name, int64_t value, const char *help);

// A class's whole help page, in the XML of Godot's class reference.
const char *gd_help_page(const gd_class *class);

#endif
