// The drawer that every world has.
#include "drawing/drawing.h"

// batches.gd finds the default drawer by this name.
#define DEFAULT_DRAWER_NAME "ThrongDefaultDrawer"
#define INTERNAL_MODE_BACK 2

void world_add_drawer(world_node *world)
{
    gd_value self = gd_self(world);
    if (gd_in_editor() || gd_to_bool(gd_call(self, "has_node", gd_string(DEFAULT_DRAWER_NAME)))) return;
    const char *path = gd_with_dimensions("res://addons/throng/drawing/drawer_#d.gd", world->instance.dimensions);
    gd_value script = gd_call(gd_singleton("ResourceLoader"), "load", gd_string(path));
    if (gd_is_nil(script) || !gd_to_bool(gd_call(script, "can_instantiate"))) {
        gd_error(
            "agents cannot be drawn without %s. Open the project in the editor once, and export all of addons/throng.",
            path);
        return;
    }
    gd_value drawer = gd_call(script, "new");
    gd_set(drawer, "name", gd_name(DEFAULT_DRAWER_NAME));
    gd_call(self, "add_child", drawer, gd_bool(false), gd_int(INTERNAL_MODE_BACK));
}
