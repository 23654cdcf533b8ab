// The state of a scene's script: how far it has run, and the ids that the world has given to the scene's things.
#ifndef THRONG_IO_STAGE_SCRIPT_STATE_H
#define THRONG_IO_STAGE_SCRIPT_STATE_H

#include "scene/scene.h"
#include "stage/target_mover.h"

typedef struct stage_target {
    throng_target_id id; // Null before the target is added, and after it is removed.
    target_mover mover;
    bool held; // Whether an editor has stopped the script from moving the target. It is not saved.
} stage_target;

// A collider, and its latest move.
typedef struct stage_collider {
    throng_collider_id id;
    const doc_node *move;     // The action that started the move, for messages. Null if there has been none.
    throng_vec3 positions[2]; // Where the move starts and ends.
    throng_quat rotations[2];
    int32_t steps_done, steps; // The collider is moving while these differ.
} stage_collider;

// The arrays without a count of their own have an item for each such thing in the scene. New state that must survive a
// save needs a section in script_sections.c.
typedef struct script_state {
    uint64_t seed;
    int32_t next_action;      // The index of the first action of the timeline that has not run.
    uint64_t cued_steps;      // The number of the step that throng_stage_cue last prepared, counted from 1.
    uint64_t reviewed_steps;  // The world's step count at the last throng_stage_review.
    uint64_t placement_count; // How many placements there have been, so that each has its own random numbers.
    stage_target *targets;
    stage_collider *colliders;
    throng_modifier_id *modifiers;
    // An entity's kind is THRONG_KIND_NONE until it is added. Its id is null if it went with its carrier.
    throng_ref *entities[ENTITY_KIND_COUNT];
    const camera_list *cameras; // The cameras in use, which belong to the scene.
    int32_t *group_starts;      // The index in `agents` of each group's first agent.
    throng_agent_id *agents;    // Every agent that has been spawned, in that order.
    size_t agent_capacity;
    int32_t agent_count;
} script_state;

// Creates the state of a script that has not started. Call thg_io_script_state_free even after a failure.
throng_status thg_io_script_state_create(script_state *script, const throng_scene *scene, uint64_t seed,
                                         throng_error *error);
void thg_io_script_state_free(script_state *script, const throng_scene *scene);

// Makes space in `agents` for `more` after the last. Returns false when out of memory.
bool thg_io_script_reserve_agents(script_state *script, int32_t more);

#endif
