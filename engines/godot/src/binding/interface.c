// Looks up the functions of Godot's extension interface.
#include "binding/interface.h"

#include <stddef.h>

godot_interface godot;

bool gd_load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library)
{
    const char *missing = NULL;
    godot.library = library;
    godot.find = find;
#define LOAD_FUNCTION(type, name)                                         \
    godot.name = (GDExtensionInterface##type)(void (*)(void))find(#name); \
    if (!godot.name) missing = "Throng needs Godot 4.6 or later: this one lacks " #name ".";
    GODOT_FUNCTIONS(LOAD_FUNCTION)
#undef LOAD_FUNCTION
    if (missing && godot.print_error) godot.print_error(missing, __func__, __FILE__, __LINE__, true);
    return !missing;
}
