// The commands that create, change and destroy targets.
#include "world/commands/targets.h"

#include "base/error.h"
#include "world/command.h"
#include "world/world.h"

#define OWNER target_position_arguments
static const throng_param position_rows[] = {POSITION_ROW(position, "The position of the target's feet.")};
static const throng_param_table position_table = GROUP_TABLE("target_position", position_rows, NULL);
#undef OWNER

#define OWNER target_motion_arguments
static const throng_param motion_rows[] = {
    POSITION_ROW(position, "The position of the target's feet."),
    VEC3_ROW(velocity, "m/s", 0, -SPEED_LIMIT, SPEED_LIMIT, "The target's velocity, until it is next moved."),
    FLOAT_ROW(yaw, "rad", 0, -YAW_LIMIT, YAW_LIMIT, "The direction that the target faces."),
};
static const throng_param_table motion_table = GROUP_TABLE("target_motion", motion_rows, NULL);
#undef OWNER

target *thg_world_find_target(const throng_world *world, throng_target_id id, throng_error *error)
{
    const targets *targets = &world->crowd.targets;
    return thg_targets_check_id(targets, id, error) == THRONG_OK ? targets_find(targets, id) : NULL;
}

throng_status thg_world_check_target_override(const throng_world *world, throng_target_id id, throng_error *error)
{
    return thg_targets_check_optional_id(&world->crowd.targets, id, error);
}

static target *find_subject(throng_world *world, const command *command)
{
    return thg_world_find_target(world, (throng_target_id){command->subject.index, command->subject.generation},
                                 &world->error);
}

static throng_status apply_create(throng_world *world, const command *command)
{
    throng_target_id id;
    TRY(thg_targets_check_group(&world->crowd.targets, NULL, command->arguments, &world->error));
    if (!thg_targets_add(&world->crowd.targets, &world->heap, command->arguments, &id))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for a target");
    if (command->created_ids) memcpy(command->created_ids, &id, sizeof id);
    return THRONG_OK;
}

const command_kind thg_create_target_command = {OP_CREATE_TARGET, &thg_target_def_table, apply_create};

static throng_status apply_destroy(throng_world *world, const command *command)
{
    const target *target = find_subject(world, command);
    if (!target) return THRONG_ERROR_STALE_ID;
    if (target->slot >= 0) world->trace_valid = false;
    thg_targets_remove(&world->crowd.targets, command->subject.index);
    return THRONG_OK;
}

const command_kind thg_destroy_target_command = {OP_DESTROY_TARGET, NULL, apply_destroy};

static throng_status apply_set(throng_world *world, const command *command)
{
    target *target = find_subject(world, command);
    if (!target) return THRONG_ERROR_STALE_ID;
    TRY(thg_targets_check_group(&world->crowd.targets, target, command->arguments, &world->error));
    int32_t slot = target->slot;
    thg_targets_set(&world->crowd.targets, target, command->arguments);
    if (target->slot != slot) world->trace_valid = false;
    return THRONG_OK;
}

const command_kind thg_set_target_command = {OP_SET_TARGET, &thg_target_def_table, apply_set};

static throng_status apply_position(throng_world *world, const command *command)
{
    const target_position_arguments *arguments = command->arguments;
    target *target = find_subject(world, command);
    if (!target) return THRONG_ERROR_STALE_ID;
    target->def.position = arguments->position;
    target->motion.velocity_given = false;
    return THRONG_OK;
}

const command_kind thg_set_target_position_command = {OP_SET_TARGET_POSITION, &position_table, apply_position};

static throng_status apply_motion(throng_world *world, const command *command)
{
    const target_motion_arguments *arguments = command->arguments;
    target *target = find_subject(world, command);
    if (!target) return THRONG_ERROR_STALE_ID;
    target->def.position = arguments->position;
    target->def.yaw = arguments->yaw;
    target->motion.velocity = arguments->velocity;
    target->motion.velocity_given = true;
    return THRONG_OK;
}

const command_kind thg_set_target_motion_command = {OP_SET_TARGET_MOTION, &motion_table, apply_motion};

int32_t thg_world_count_active_targets(const throng_world *world)
{
    int32_t count = 0;
    for (int32_t slot = 0; slot < world->crowd.targets.goal_count; slot++)
        count += goal_is_live(&world->crowd.targets.goals[slot]);
    return count;
}
