// Reading targets, and how the script moves them.
#include "scene/scene.h"

#define KEY_STRUCT target_motion
static const key_schema target_keys[] = {
    {COMPOUND_KEY("path", POINTS, "Points that it goes to in turn from its position, in straight lines."),
     .when_absent = "it stands"},
    {FLOAT_KEY(speed, "m/s", 4, 0, 1000, "How fast it follows its path or roams.")},
    {BOOL_KEY(loop, 0, "Whether it goes on from the last point of its path to where it started, and round again.")},
    {BOOL_KEY(roam, 0, "Whether it runs along routes of the baked level, from one random place to the next.")},
};
#undef KEY_STRUCT
const object_schema thg_io_target_schema = {"target", "Prey to chase, or a destination to gather at.",
                                            KEYS(target_keys), .def = "target_def"};

bool thg_io_target_has_motion_keys(const doc_node *node) { return node_has(node, "path") || node_has(node, "roam"); }

throng_status thg_io_target_read(throng_scene *scene, const doc_node *node, scene_target *target)
{
    target_motion motion = target->motion;
    TRY(thg_io_read_object(node, &thg_io_target_schema, &motion, &target->def));
    if (thg_io_target_has_motion_keys(node)) {
        TRY(thg_io_read_points(&scene->arena, node, "path", &motion.path));
        motion.roam = motion.roam && node_has(node, "roam");
    }
    if (motion.roam && motion.path.count) return BAD_NODE(node, " has both \"path\" and \"roam\"; keep one");
    if (motion.roam && !scene->level.node) return thg_io_forbid_key(node, "roam", "the scene has no level to roam");
    target->motion = motion;
    return THRONG_OK;
}

throng_status thg_io_target_add(throng_scene *scene, const doc_node *node, int32_t *index)
{
    scene_target *target = &scene->targets[scene->target_names.count];
    target->def = throng_default_target_def();
    thg_io_schema_set_defaults(&thg_io_target_schema, &target->motion);
    TRY(thg_io_target_read(scene, node, target));
    return thg_io_names_add(&scene->target_names, node, target->def.name, index);
}
