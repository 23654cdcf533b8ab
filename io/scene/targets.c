// Targets, and how the script moves them.
#include "scene/scene.h"

#define OWNER target_motion
static const key_schema target_keys[] = {
    {SHAPED_KEY("path", POINTS, "Points that it goes to in turn from its position, in straight lines."),
     .absent = "it stands"},
    {FLOAT_KEY(speed, "m/s", 4, 0, 1000, "How fast it follows its path or roams.")},
    {BOOL_KEY(loop, 0, "Whether it goes on from the last point of its path to where it started, and round again.")},
    {BOOL_KEY(roam, 0, "Whether it runs along routes of the baked level, from one random place to the next.")},
};
#undef OWNER
const form thg_io_target_schema = {"target", "Prey to chase, or a destination to gather at.", KEYS(target_keys),
                                   .def = "target_def"};

bool thg_io_target_has_motion_keys(const node *at) { return node_has(at, "path") || node_has(at, "roam"); }

throng_status thg_io_target_read(throng_scene *scene, const node *at, scene_target *target)
{
    target_motion motion = target->motion;
    TRY(thg_io_read_object(at, &thg_io_target_schema, &motion, &target->def));
    if (thg_io_target_has_motion_keys(at)) {
        TRY(thg_io_read_points(scene, at, "path", &motion.path));
        motion.roam = motion.roam && node_has(at, "roam");
    }
    if (motion.roam && motion.path.count) return BAD_NODE(at, " has both \"path\" and \"roam\"; keep one");
    if (motion.roam && !scene->level.at) return thg_io_forbid_key(at, "roam", "the scene has no level to roam");
    target->motion = motion;
    return THRONG_OK;
}

throng_status thg_io_target_add(throng_scene *scene, const node *at, int32_t *index)
{
    scene_target *target = &scene->targets[scene->target_names.count];
    target->def = throng_default_target_def();
    thg_io_schema_set_defaults(&thg_io_target_schema, &target->motion);
    TRY(thg_io_target_read(scene, at, target));
    return thg_io_names_add(&scene->target_names, at, target->def.name, index);
}
