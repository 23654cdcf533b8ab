/// Stages (scene instances): a world built from a scene, with the scene's script to drive it.
#ifndef THRONG_IO_STAGE_H
#define THRONG_IO_STAGE_H

#include "scene.h"

/// A scene being played.
typedef struct throng_stage throng_stage;

/// Builds a scene's world: the level and its bake, archetypes, targets and agents. The scene must outlive the stage.
///
/// `def` is null for the scene's own. To choose threads or hooks, start from throng_scene_get_world_def. Warnings, such
/// as of a region too small for its agents, go to the def's log hook.
///
/// The def may give any units and plane. The scene stays in metres with Y up, and plays the same in all of them.
THRONG_API throng_status throng_stage_create(const throng_scene *scene, const throng_world_def *def,
                                             throng_stage **stage, throng_error *error);

/// Frees a stage and its world. Null is allowed.
THRONG_API void throng_stage_destroy(throng_stage *stage);

/// The stage's world.
THRONG_API throng_world *throng_stage_world(const throng_stage *stage);

/// The pre-step: runs the script for the world's next step, such as moving targets along their paths. A second call
/// before that step does nothing.
THRONG_API throng_status throng_stage_cue(throng_stage *stage, throng_error *error);

/// The post-step: adds the agents that directors and the recycler spawned in the last step to throng_stage_agents, from
/// the step's events. A second call does nothing.
THRONG_API throng_status throng_stage_review(throng_stage *stage, throng_error *error);

/// Calls throng_stage_cue, throng_world_step and then throng_stage_review.
THRONG_API throng_status throng_stage_step(throng_stage *stage, throng_error *error);

/// One of the scene's targets, in its order from 0; null past the last, and for one that is not in the world now.
THRONG_API throng_target_id throng_stage_target(const throng_stage *stage, int32_t index);

/// The target with this name.
THRONG_API throng_status throng_stage_find_target(const throng_stage *stage, const char *name, throng_target_id *target,
                                                  throng_error *error);

/// The prop, trigger, turret, director, spawner or link with this name. Its id is stale if it has been removed.
THRONG_API throng_status throng_stage_find(const throng_stage *stage, throng_kind kind, const char *name,
                                           throng_ref *found, throng_error *error);

/// Saves a stage: its world, which any world can load from that file, and then the state of its script.
THRONG_API throng_status throng_stage_save(const throng_stage *stage, const char *path, throng_error *error);

/// Takes a stage to what was saved from the same scene. A world that was saved alone replaces the stage's, and ends its
/// script. After a failure the stage is as it was.
THRONG_API throng_status throng_stage_load(throng_stage *stage, const char *path, throng_error *error);

/// The ids of the agents that the scene has spawned, living or not, in their order. `count` receives how many.
THRONG_API const throng_agent_id *throng_stage_agents(const throng_stage *stage, int32_t *count);

#endif
