// ThrongBake: a baked surface that is kept in a file.
#include "resources/bake.h"

static void bind_bake(gd_class *class)
{
    gd_bind_property(class, (gd_property){"data: PackedByteArray",
                                          "The surface, as bytes that any platform and any later version loads.",
                                          .usage = GD_USAGE_STORAGE, .offset = offsetof(bake_resource, data)});
    gd_bind_property(class, (gd_property){"_stamp: int", .usage = GD_USAGE_STORAGE | GD_USAGE_INTERNAL,
                                          .offset = offsetof(bake_resource, stamp)});
}

const gd_class_def bake_class = {
    .name = "ThrongBake",
    .parent = "Resource",
    .brief = "A level that has been baked ahead of time.",
    .help = "[method ThrongWorld3D.create_bake] makes one. As [member ThrongWorld3D.saved_bake] it spares the world "
            "its bake "
            "when the scene starts.",
    .size = sizeof(bake_resource),
    .bind = bind_bake,
};
