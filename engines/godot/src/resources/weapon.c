// ThrongWeapon: what a turret or the game fires.
#include "resources/tunables.h"

const gd_class_def weapon_class = {
    .name = "ThrongWeapon",
    .parent = "Resource",
    .brief = "A gun, a bow or a launcher.",
    .help = "Fire it with [method ThrongWorld3D.fire], or give it to a [ThrongTurret3D]. With no [member speed] it "
            "hits at once.",
    .size = sizeof(tunables),
    .data = &(const def_properties){"shot_def", .path = "weapon"},
    .bind = tunables_bind,
    TUNABLES_FUNCTIONS,
};
