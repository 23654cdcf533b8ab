/// What an editor needs of scenes and stages: going back in time, taking targets over, and saving changes.
#ifndef THRONG_IO_EDITING_H
#define THRONG_IO_EDITING_H

#include "stage.h"

/// A snapshot of a stage, in memory: its world and the state of its script.
typedef struct throng_stage_moment throng_stage_moment;

/// Takes a snapshot of a stage.
THRONG_API throng_status throng_stage_snapshot(throng_stage *stage, throng_stage_moment **moment, throng_error *error);

/// Restores a stage to one of its own snapshots, earlier or later. After a failure the stage is unchanged.
THRONG_API throng_status throng_stage_restore(throng_stage *stage, const throng_stage_moment *moment,
                                              throng_error *error);

/// Frees a snapshot. Call it before destroying the stage. Null is allowed.
THRONG_API void throng_stage_moment_destroy(throng_stage_moment *moment);

/// Stops the script from moving a target, or lets it set off again from where the target then is. A moment holds this,
/// and a saved file does not.
THRONG_API throng_status throng_stage_hold_target(throng_stage *stage, throng_target_id target, throng_bool held,
                                                  throng_error *error);

/// Where a scene describes one of a world's objects.
typedef struct throng_scene_place {
    uint32_t size;               ///< The size of this struct. Set it before the call.
    char key[THRONG_NAME_SIZE];  ///< The path for an override, such as "turrets[1]" or "timeline[4].add_target".
    char name[THRONG_NAME_SIZE]; ///< The name in the scene, or empty.
} throng_scene_place;

/// Finds a target, modifier, prop, trigger, turret, director, spawner or link in a stage's scene.
/// THRONG_ERROR_NOT_FOUND for one that the scene did not add.
THRONG_API throng_status throng_stage_locate(const throng_stage *stage, throng_ref thing, throng_scene_place *place,
                                             throng_error *error);

/// The `colour` that a scene gives an archetype, counted from 0, as 0xRRGGBBAA; or 0 for none.
THRONG_API uint32_t throng_scene_archetype_colour(const throng_scene *scene, int32_t archetype);

/// Writes the value at a dotted path of objects, such as "agents" or "level.colliders", as one piece of JSON. It is the
/// value as the scene was loaded: with its overrides, and with coordinates in place of markers' names.
/// THRONG_ERROR_NOT_FOUND if the scene does not give it.
THRONG_API throng_status throng_scene_write_value(const throng_scene *scene, const char *path, throng_write_fn *write,
                                                  void *context, throng_error *error);

/// Whether throng_scene_load takes a path for a level file.
THRONG_API throng_bool throng_path_is_level(const char *path);

/// Writes the scene at `source` to `destination` with overrides applied, as throng_scene_load takes them. Only the
/// values that they change, add or remove are rewritten: comments, order, spacing, encoding and line ends stay. Nothing
/// is written if the result would not load. For a level file it writes a scene that names the level,
/// so `destination` must be in the same folder.
THRONG_API throng_status throng_scene_save_changes(const char *source, const char *destination,
                                                   const char *const *overrides, int32_t override_count,
                                                   throng_error *error);

#endif
