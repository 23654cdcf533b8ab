// The arguments of the commands on targets, and resolving the target ids that the game passes.
#ifndef THRONG_WORLD_COMMANDS_TARGETS_H
#define THRONG_WORLD_COMMANDS_TARGETS_H

#include "crowd/targets/targets.h"

typedef struct target_position_arguments {
    throng_vec3 position;
} target_position_arguments;

typedef struct target_motion_arguments {
    throng_vec3 position, velocity;
    float yaw;
} target_motion_arguments;

// Reports a null or stale id, and returns null.
target *thg_world_find_target(const throng_world *world, throng_target_id id, throng_error *error);

// Checks that a target override is null, or names a registered target.
throng_status thg_world_check_target_override(const throng_world *world, throng_target_id id, throng_error *error);

// How many targets hold a goal slot.
int32_t thg_world_count_active_targets(const throng_world *world);

#endif
