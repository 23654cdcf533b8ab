// ThrongSettings: the rules of a whole world.
#include "resources/tunables.h"

const gd_class_def settings_class = {
    .name = "ThrongSettings",
    .parent = "Resource",
    .brief = "The rules of a whole Throng world.",
    .help =
        "Give it to [member ThrongWorld3D.settings] or [member ThrongWorld2D.settings]. Edits apply during play, from "
        "the next step.",
    .size = sizeof(tunables),
    // The recycler has a node, and only development builds of the library have the handle monitor.
    .data = &(const def_properties){"settings", .left_out = "recycler handle_monitor"},
    .bind = tunables_bind,
    TUNABLES_FUNCTIONS,
};
