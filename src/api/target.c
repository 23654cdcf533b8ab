// The public functions of throng/target.h.
#include "base/error.h"
#include "world/command.h"
#include "world/commands/targets.h"
#include "world/world.h"

static throng_status run_on_target(throng_world *world, const command_kind *kind, throng_target_id id,
                                   const void *arguments)
{
    return thg_command_run(world,
                           &(command){.kind = kind, .subject = {id.index, id.generation}, .arguments = arguments});
}

void throng_target_def_init(throng_target_def *def, size_t size)
{
    throng_params_init(&thg_target_def_table, def, size);
}

throng_status throng_target_create(throng_world *world, const throng_target_def *def, throng_target_id *target)
{
    if (target) *target = (throng_target_id){0};
    return thg_command_run(world,
                           &(command){.kind = &thg_create_target_command, .arguments = def, .created_ids = target});
}

throng_status throng_target_destroy(throng_world *world, throng_target_id target)
{
    return run_on_target(world, &thg_destroy_target_command, target, NULL);
}

throng_status throng_target_set(throng_world *world, throng_target_id target, const throng_target_def *def)
{
    return run_on_target(world, &thg_set_target_command, target, def);
}

throng_status throng_target_get(const throng_world *world, throng_target_id target, throng_target_def *def,
                                throng_error *error)
{
    REQUIRE(error, world);
    const struct target *found = thg_world_find_target(world, target, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    return thg_export_def(world->units, &thg_target_def_table, &found->def, def, error);
}

throng_status throng_target_set_position(throng_world *world, throng_target_id target, throng_vec3 position)
{
    return run_on_target(world, &thg_set_target_position_command, target, &(target_position_arguments){position});
}

throng_status throng_target_set_motion(throng_world *world, throng_target_id target, throng_vec3 position,
                                       throng_vec3 velocity, float yaw)
{
    return run_on_target(world, &thg_set_target_motion_command, target,
                         &(target_motion_arguments){position, velocity, yaw});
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

int32_t throng_targets_list(const throng_world *world, throng_target_id *targets, int32_t capacity)
{
    if (!world) return 0;
    const id_pool *ids = &world->crowd.targets.ids;
    int32_t written = 0;
    for (uint32_t index = 0; targets && written < capacity && index < (uint32_t)ids->used; index++)
        if (id_pool_in_use(ids, index)) targets[written++] = (throng_target_id){index, ids->generations[index]};
    return ids->used - ids->free_count;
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
