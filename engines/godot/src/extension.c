// The entry point of the extension, and the list of its classes.
#include "binding/interface.h"
#include "drawing/drawing.h"
#include "nodes/entity.h"
#include "resources/archetype.h"
#include "resources/bake.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

// A class comes after those that its properties hold.
static const gd_class_def *const classes[] = {
    &settings_class,
    &movement_profile_class,
    &behaviour_profile_class,
    &attack_profile_class,
    &weapon_class,
    &archetype_class,
    &bake_class,
    &snapshot_class,
    &target_class,
    &director_class,
    &spawner_class,
    &recycler_class,
    &flow_modifier_class,
    &link_class,
    &trigger_class,
    &turret_class,
    &breakable_class,
    &pushable_class,
    &world_class,
    &instance_writer_class,
};

static void initialize(void *context, GDExtensionInitializationLevel level)
{
    (void)context;
    for (int i = 0; level == GDEXTENSION_INITIALIZATION_SCENE && i < COUNT_OF(classes); i++)
        gd_register_class(classes[i]);
    if (level == GDEXTENSION_INITIALIZATION_EDITOR) gd_load_help_pages();
}

static void deinitialize(void *context, GDExtensionInitializationLevel level)
{
    (void)context;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) gd_unregister_classes();
}

EXPORTED GDExtensionBool throng_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                           GDExtensionInitialization *initialization);

GDExtensionBool throng_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                  GDExtensionInitialization *initialization)
{
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return gd_load_interface(find, library);
}
