// A scene being played: its world, and the ids that the world has given to the scene's things.
#ifndef THRONG_IO_STAGE_STAGE_H
#define THRONG_IO_STAGE_STAGE_H

#include "scene/scene.h"
#include "stage/target_mover.h"
#include "throng/io/stage.h"

typedef struct stage_target {
    throng_target_id id; // Null before it is added, and after it is removed.
    mover mover;
    bool held; // By an editor, so that the script does not move it.
} stage_target;

typedef struct stage_collider {
    throng_collider_id id;
    const node *move; // Its last, and then where that runs from and to.
    throng_vec3 positions[2];
    throng_quat rotations[2];
    int32_t steps_done, steps;
} stage_collider;

struct throng_stage {
    const throng_scene *scene;
    throng_world *world;
    throng_log_hook log;
    uint64_t seed;
    stage_target *targets;
    stage_collider *colliders;
    throng_modifier_id *modifiers;
    throng_ref *devices[DEVICE_KINDS]; // None before one is added.
    const camera_list *cameras;
    throng_agent_id *agents; // In the order of spawning.
    size_t agent_capacity;
    int32_t agent_count;
    int32_t *group_starts; // Into `agents`.
    int32_t next_action;
    uint64_t cued_steps, reviewed_steps;
    uint64_t placements; // How many there have been, so that each draws its own points.
};

// Passes on the status of a call on the stage's world, and blames a node of the scene for a failure.
throng_status thg_io_check_world_call(const throng_stage *stage, const node *at, throng_status status);

throng_status thg_io_stage_add_target(throng_stage *stage, const node *at, int32_t index);
throng_status thg_io_stage_spawn_group(throng_stage *stage, int32_t index, throng_error *error);

throng_status thg_io_stage_add_collider(throng_stage *stage, int32_t index, throng_error *error);
// Adds a modifier, or changes it if it is there.
throng_status thg_io_stage_add_or_set_modifier(throng_stage *stage, int32_t index, const scene_modifier *from,
                                               throng_error *error);
throng_status thg_io_start_collider_move(throng_stage *stage, const node *at, const action *act);
// Takes each collider that is moving one step further.
throng_status thg_io_stage_move_colliders(throng_stage *stage, throng_error *error);

// Adds a device, or changes the given keys if it is there.
throng_status thg_io_stage_put_device(throng_stage *stage, device_kind kind, int32_t index, const node *at);
// Does any action from ACTION_SET_CAMERAS on.
throng_status thg_io_stage_play(throng_stage *stage, const node *at, const action *act);
// Gives the world the views of the cameras, where they now are.
throng_status thg_io_update_camera_views(throng_stage *stage, throng_error *error);
throng_status thg_io_stage_read_blow(const throng_stage *stage, const node *at, throng_blow_def *def);

// Gives a stage the arrays of its script, all empty. Free them whatever the result.
bool thg_io_stage_allocate(throng_stage *stage);
void thg_io_stage_free_script(throng_stage *stage);
bool thg_io_stage_reserve_agents(throng_stage *stage, int32_t more);

// Does ACTION_DESPAWN, ACTION_RELOCATE, ACTION_SET_AGENTS, ACTION_ORDER or ACTION_DAMAGE to those of a group who are
// alive.
throng_status thg_io_stage_change_group(throng_stage *stage, const action *act, throng_error *error);

// The state of the script as bytes, to be freed; and reading those into a stage whose arrays are empty.
bool thg_io_stage_write_script(const throng_stage *stage, buffer *script);
throng_status thg_io_stage_read_script(throng_stage *stage, span script, throng_error *error);

// Runs the entries of the timeline that are due.
throng_status thg_io_stage_run_timeline(throng_stage *stage, throng_error *error);

// Finds `count` places for a group's agents. `moving` lists those who are about to leave their own, or is null.
throng_status thg_io_place_agents(throng_stage *stage, const agent_group *group, const throng_agent_id *moving,
                                  int32_t count, throng_vec3 *places, throng_error *error);

// A scene's archetypes are the first in its world.
static inline throng_archetype_id stage_archetype(int32_t index) { return (throng_archetype_id){(uint32_t)index + 1}; }

#endif
