// The public calls on targets.
#include "base/error.h"
#include "world/command.h"
#include "world/world.h"

typedef struct position_arguments {
    throng_vec3 position;
} position_arguments;

#define OWNER position_arguments
static const throng_param position_rows[] = {POSITION_ROW(position, "Where its feet are.")};
static const throng_param_table position_table = GROUP_TABLE("target_position", position_rows, NULL);
#undef OWNER

typedef struct motion_arguments {
    throng_vec3 position, velocity;
    float yaw;
} motion_arguments;

#define OWNER motion_arguments
static const throng_param motion_rows[] = {
    POSITION_ROW(position, "Where its feet are."),
    VEC3_ROW(velocity, "m/s", 0, -SPEED_LIMIT, SPEED_LIMIT, "Its velocity, until it is next moved."),
    FLOAT_ROW(yaw, "rad", 0, -YAW_LIMIT, YAW_LIMIT, "Its facing."),
};
static const throng_param_table motion_table = GROUP_TABLE("target_motion", motion_rows, NULL);
#undef OWNER

void throng_target_def_init(throng_target_def *def, size_t size)
{
    throng_params_init(&thg_target_def_table, def, size);
}

target *thg_world_find_target(const throng_world *world, throng_target_id id, throng_error *error)
{
    target *found = targets_find(&world->crowd.targets, id);
    if (!found)
        thg_error_write(error, THRONG_ERROR_STALE_ID, "target (index %u, generation %u) names no registered target",
                        id.index, id.generation);
    return found;
}

throng_status thg_world_check_target_override(const throng_world *world, throng_target_id id, throng_error *error)
{
    bool is_null = id.index == 0 && id.generation == 0;
    return is_null || thg_world_find_target(world, id, error) ? THRONG_OK : THRONG_ERROR_STALE_ID;
}

static target *find_subject(throng_world *world, const command *command)
{
    return thg_world_find_target(world, (throng_target_id){command->subject.index, command->subject.generation},
                                 &world->error);
}

static throng_status run_on_target(throng_world *world, const command_kind *kind, throng_target_id id,
                                   const void *arguments)
{
    return thg_command_run(world,
                           &(command){.kind = kind, .subject = {id.index, id.generation}, .arguments = arguments});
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

throng_status throng_target_create(throng_world *world, const throng_target_def *def, throng_target_id *target)
{
    if (target) *target = (throng_target_id){0};
    return thg_command_run(world,
                           &(command){.kind = &thg_create_target_command, .arguments = def, .created_ids = target});
}

static throng_status apply_destroy(throng_world *world, const command *command)
{
    const target *target = find_subject(world, command);
    if (!target) return THRONG_ERROR_STALE_ID;
    if (target->slot >= 0) world->trace_valid = false;
    thg_targets_remove(&world->crowd.targets, command->subject.index);
    return THRONG_OK;
}

const command_kind thg_destroy_target_command = {OP_DESTROY_TARGET, NULL, apply_destroy};

throng_status throng_target_destroy(throng_world *world, throng_target_id target)
{
    return run_on_target(world, &thg_destroy_target_command, target, NULL);
}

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

throng_status throng_target_set(throng_world *world, throng_target_id target, const throng_target_def *def)
{
    return run_on_target(world, &thg_set_target_command, target, def);
}

static throng_status apply_position(throng_world *world, const command *command)
{
    const position_arguments *arguments = command->arguments;
    target *target = find_subject(world, command);
    if (!target) return THRONG_ERROR_STALE_ID;
    target->def.position = arguments->position;
    target->motion.velocity_given = false;
    return THRONG_OK;
}

const command_kind thg_set_target_position_command = {OP_SET_TARGET_POSITION, &position_table, apply_position};

throng_status throng_target_set_position(throng_world *world, throng_target_id target, throng_vec3 position)
{
    return run_on_target(world, &thg_set_target_position_command, target, &(position_arguments){position});
}

static throng_status apply_motion(throng_world *world, const command *command)
{
    const motion_arguments *arguments = command->arguments;
    target *target = find_subject(world, command);
    if (!target) return THRONG_ERROR_STALE_ID;
    target->def.position = arguments->position;
    target->def.yaw = arguments->yaw;
    target->motion.velocity = arguments->velocity;
    target->motion.velocity_given = true;
    return THRONG_OK;
}

const command_kind thg_set_target_motion_command = {OP_SET_TARGET_MOTION, &motion_table, apply_motion};

throng_status throng_target_set_motion(throng_world *world, throng_target_id target, throng_vec3 position,
                                       throng_vec3 velocity, float yaw)
{
    return run_on_target(world, &thg_set_target_motion_command, target, &(motion_arguments){position, velocity, yaw});
}

throng_status throng_target_get(const throng_world *world, throng_target_id target, throng_target_def *def,
                                throng_error *error)
{
    REQUIRE(error, world);
    const struct target *found = thg_world_find_target(world, target, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    return thg_export_def(world->units, &thg_target_def_table, &found->def, def, error);
}

throng_status throng_target_get_state(const throng_world *world, throng_target_id target, throng_target_state *state,
                                      throng_error *error)
{
    REQUIRE(error, world);
    const struct target *found = thg_world_find_target(world, target, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    throng_target_state full = {.slot = found->slot, .velocity = point_to_game(world->units, found->motion.velocity)};
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_target_state, velocity), state, error);
}

throng_status throng_target_get_readout(const throng_world *world, throng_target_id target, throng_readout *readout,
                                        throng_error *error)
{
    REQUIRE(error, world);
    const struct target *found = thg_world_find_target(world, target, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    if (!world->settings.readout.enabled)
        return FAIL(error, THRONG_ERROR_STATE, "the crowd readout is off; set readout.enabled in the settings");
    return thg_params_export(&found->readout, sizeof *readout, END_OF_FIELD(throng_readout, blocked), readout, error);
}

int32_t thg_world_count_active_targets(const throng_world *world)
{
    int32_t count = 0;
    for (int32_t slot = 0; slot < world->crowd.targets.goal_count; slot++)
        count += goal_is_live(&world->crowd.targets.goals[slot]);
    return count;
}

int32_t throng_targets_list(const throng_world *world, throng_target_id *targets, int32_t capacity)
{
    if (!world) return 0;
    const id_pool *ids = &world->crowd.targets.ids;
    int32_t written = 0;
    for (uint32_t index = 0; targets && written < capacity && index < (uint32_t)ids->used; index++)
        if (id_pool_in_use(ids, index)) targets[written++] = (throng_target_id){index, ids->generations[index]};
    return ids->used - ids->free_count;
}
