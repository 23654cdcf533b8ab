// The public functions of throng/agent.h.
#include "base/error.h"
#include "base/platform/float_mode.h"
#include "debug/enum_names.h"
#include "world/agent_fields.h"
#include "world/command.h"
#include "world/commands/agents.h"
#include "world/world.h"

const char *throng_agent_state_name(throng_agent_state state) { return NAME_OF(state_names, state); }
const char *throng_travel_name(throng_travel travel) { return NAME_OF(travel_names, travel); }
const char *throng_lod_tier_name(throng_lod_tier tier) { return NAME_OF(tier_names, tier); }

void throng_spawn_def_init(throng_spawn_def *def, size_t size) { throng_params_init(&thg_spawn_def_table, def, size); }

throng_status throng_agent_spawn(throng_world *world, const throng_spawn_def *def, throng_vec3 position,
                                 throng_agent_id *agent)
{
    if (agent) *agent = (throng_agent_id){0};
    throng_status status = throng_agents_spawn(world, def, &position, 0, 1, agent, 0, NULL);
    if (status != THRONG_PARTIAL) return status;
    if (world->crowd.agents.count < world->crowd.agents.capacity)
        return FAIL(&world->error, THRONG_ERROR_NOT_FOUND, "the position has no walkable ground within snap_distance");
    return FAIL(&world->error, THRONG_ERROR_LIMIT, "the world is full at its capacity of %d agents",
                world->crowd.agents.capacity);
}

throng_status throng_agents_spawn(throng_world *world, const throng_spawn_def *def, const throng_vec3 *positions,
                                  size_t position_stride, int32_t count, throng_agent_id *agents, size_t agent_stride,
                                  int32_t *spawned)
{
    if (spawned) *spawned = 0;
    return thg_command_run(world, &(command){.kind = &thg_spawn_command,
                                             .arguments = def,
                                             .arrays = {position_array(positions, position_stride, count)},
                                             .created_ids = agents,
                                             .created_stride = agent_stride,
                                             .created_count = spawned});
}

throng_status throng_agent_despawn(throng_world *world, throng_agent_id agent)
{
    return throng_agents_despawn(world, &agent, 0, 1);
}

throng_status throng_agents_despawn(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                    int32_t count)
{
    return thg_command_run(
        world, &(command){.kind = &thg_despawn_command, .arrays = {agent_array(agents, agent_stride, count)}});
}

throng_status throng_agent_relocate(throng_world *world, throng_agent_id agent, throng_vec3 position,
                                    float snap_distance)
{
    return throng_agents_relocate(world, &agent, 0, 1, &position, 0, snap_distance);
}

throng_status throng_agents_relocate(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                     int32_t count, const throng_vec3 *positions, size_t position_stride,
                                     float snap_distance)
{
    return thg_command_run(world, &(command){.kind = &thg_relocate_command,
                                             .arguments = &(relocate_arguments){snap_distance},
                                             .arrays = {agent_array(agents, agent_stride, count),
                                                        position_array(positions, position_stride, count)}});
}

throng_bool throng_agent_alive(const throng_world *world, throng_agent_id agent)
{
    return world && agents_slot_of(&world->crowd.agents, agent) >= 0;
}

int32_t throng_agent_count(const throng_world *world) { return world ? world->crowd.agents.count : 0; }

throng_status throng_agents_read(const throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                 int32_t count, throng_agent_field field, void *values, size_t value_stride,
                                 throng_error *error)
{
    REQUIRE(error, world);
    const agent_field_descriptor *descriptor = thg_find_agent_field(field);
    if (!descriptor)
        return throng_params_validate(&thg_agent_field_arguments_table, &(agent_field_arguments){field}, error);
    TRY(thg_check_array((command_array){"values", {values, value_stride}, descriptor->size, count, 0}, false, error));
    command_array ids = agent_array(agents, agent_stride, count);
    if (agents) {
        TRY(thg_check_array(ids, true, error));
        TRY(thg_check_agents(ids, &world->crowd.agents, error));
    } else if (count > world->crowd.agents.count) {
        return FAIL(error, THRONG_ERROR_ARGUMENT, "count is %d; it must be from 0 to the number of live agents, %d",
                    count, world->crowd.agents.count);
    }
    float_mode caller = thg_float_mode_enter();
    descriptor->read(world, ids, values, value_stride);
    for (int32_t i = 0; units_need_conversion(world->units) && i < count; i++)
        thg_value_to_game(world->units, descriptor->unit_kind, (char *)values + (size_t)i * value_stride);
    thg_float_mode_leave(caller);
    return THRONG_OK;
}

throng_status throng_agents_write(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                  int32_t count, throng_agent_field field, const void *values, size_t value_stride)
{
    // The command's table refuses a number that is no field.
    const agent_field_descriptor *descriptor = thg_find_agent_field(field);
    command_array value_array = {"values",
                                 {values, value_stride},
                                 descriptor ? descriptor->size : 0,
                                 count,
                                 descriptor ? descriptor->unit_kind : MEASURE_NONE};
    return thg_command_run(world, &(command){.kind = &thg_write_agents_command,
                                             .arguments = &(agent_field_arguments){field},
                                             .arrays = {agent_array(agents, agent_stride, count), value_array}});
}

throng_status throng_agent_read(const throng_world *world, throng_agent_id agent, throng_agent_field field, void *value,
                                throng_error *error)
{
    return throng_agents_read(world, &agent, 0, 1, field, value, 0, error);
}

throng_status throng_agent_write(throng_world *world, throng_agent_id agent, throng_agent_field field,
                                 const void *value)
{
    return throng_agents_write(world, &agent, 0, 1, field, value, 0);
}

throng_status throng_agent_get_archetype(const throng_world *world, throng_agent_id agent, throng_archetype_id *value,
                                         throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_ARCHETYPE, value, error);
}

throng_status throng_agent_set_archetype(throng_world *world, throng_agent_id agent, throng_archetype_id archetype)
{
    return throng_agent_write(world, agent, THRONG_AGENT_ARCHETYPE, &archetype);
}

throng_status throng_agent_get_position(const throng_world *world, throng_agent_id agent, throng_vec3 *value,
                                        throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_POSITION, value, error);
}

throng_status throng_agent_set_position(throng_world *world, throng_agent_id agent, throng_vec3 position)
{
    return throng_agent_write(world, agent, THRONG_AGENT_POSITION, &position);
}

throng_status throng_agent_get_velocity(const throng_world *world, throng_agent_id agent, throng_vec3 *value,
                                        throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_VELOCITY, value, error);
}

throng_status throng_agent_set_velocity(throng_world *world, throng_agent_id agent, throng_vec3 velocity)
{
    return throng_agent_write(world, agent, THRONG_AGENT_VELOCITY, &velocity);
}

throng_status throng_agent_get_yaw(const throng_world *world, throng_agent_id agent, float *value, throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_YAW, value, error);
}

throng_status throng_agent_set_yaw(throng_world *world, throng_agent_id agent, float yaw)
{
    return throng_agent_write(world, agent, THRONG_AGENT_YAW, &yaw);
}

throng_status throng_agent_get_radius(const throng_world *world, throng_agent_id agent, float *value,
                                      throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_RADIUS, value, error);
}

throng_status throng_agent_get_max_speed(const throng_world *world, throng_agent_id agent, float *value,
                                         throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_MAX_SPEED, value, error);
}

throng_status throng_agent_get_user_data(const throng_world *world, throng_agent_id agent, uint64_t *value,
                                         throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_USER_DATA, value, error);
}

throng_status throng_agent_set_user_data(throng_world *world, throng_agent_id agent, uint64_t user_data)
{
    return throng_agent_write(world, agent, THRONG_AGENT_USER_DATA, &user_data);
}

throng_status throng_agent_get_target(const throng_world *world, throng_agent_id agent, throng_target_id *value,
                                      throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_TARGET, value, error);
}

throng_status throng_agent_get_target_override(const throng_world *world, throng_agent_id agent,
                                               throng_target_id *value, throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_TARGET_OVERRIDE, value, error);
}

throng_status throng_agent_set_target_override(throng_world *world, throng_agent_id agent, throng_target_id target)
{
    return throng_agent_write(world, agent, THRONG_AGENT_TARGET_OVERRIDE, &target);
}

throng_status throng_agent_get_speed_multiplier(const throng_world *world, throng_agent_id agent, float *value,
                                                throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_SPEED_MULTIPLIER, value, error);
}

throng_status throng_agent_set_speed_multiplier(throng_world *world, throng_agent_id agent, float multiplier)
{
    return throng_agent_write(world, agent, THRONG_AGENT_SPEED_MULTIPLIER, &multiplier);
}

throng_status throng_agent_get_hold_position(const throng_world *world, throng_agent_id agent, throng_bool *value,
                                             throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_HOLD_POSITION, value, error);
}

throng_status throng_agent_set_hold_position(throng_world *world, throng_agent_id agent, throng_bool hold)
{
    return throng_agent_write(world, agent, THRONG_AGENT_HOLD_POSITION, &hold);
}

throng_status throng_agent_get_external_steering(const throng_world *world, throng_agent_id agent, throng_vec2 *value,
                                                 throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_EXTERNAL_STEERING, value, error);
}

throng_status throng_agent_set_external_steering(throng_world *world, throng_agent_id agent, throng_vec2 steering)
{
    return throng_agent_write(world, agent, THRONG_AGENT_EXTERNAL_STEERING, &steering);
}

throng_status throng_agent_get_state(const throng_world *world, throng_agent_id agent, throng_agent_state *value,
                                     throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_STATE, value, error);
}

throng_status throng_agent_get_travel(const throng_world *world, throng_agent_id agent, throng_travel *value,
                                      throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_TRAVEL, value, error);
}

throng_status throng_agent_get_awareness(const throng_world *world, throng_agent_id agent, float *value,
                                         throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_AWARENESS, value, error);
}

throng_status throng_agent_set_awareness(throng_world *world, throng_agent_id agent, float awareness)
{
    return throng_agent_write(world, agent, THRONG_AGENT_AWARENESS, &awareness);
}

throng_status throng_agent_get_lod_tier(const throng_world *world, throng_agent_id agent, throng_lod_tier *value,
                                        throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_LOD_TIER, value, error);
}

throng_status throng_agent_get_dormant(const throng_world *world, throng_agent_id agent, throng_bool *value,
                                       throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_DORMANT, value, error);
}

throng_status throng_agent_get_surrendered(const throng_world *world, throng_agent_id agent, throng_bool *value,
                                           throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_SURRENDERED, value, error);
}

throng_status throng_agent_get_aloft(const throng_world *world, throng_agent_id agent, throng_bool *value,
                                     throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_ALOFT, value, error);
}

throng_status throng_agent_get_health(const throng_world *world, throng_agent_id agent, float *value,
                                      throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_HEALTH, value, error);
}

throng_status throng_agent_set_health(throng_world *world, throng_agent_id agent, float health)
{
    return throng_agent_write(world, agent, THRONG_AGENT_HEALTH, &health);
}

throng_status throng_agent_get_stun_time(const throng_world *world, throng_agent_id agent, float *value,
                                         throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_STUN_TIME, value, error);
}

throng_status throng_agent_get_invulnerable_time(const throng_world *world, throng_agent_id agent, float *value,
                                                 throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_INVULNERABLE_TIME, value, error);
}

throng_status throng_agent_set_invulnerable_time(throng_world *world, throng_agent_id agent, float seconds)
{
    return throng_agent_write(world, agent, THRONG_AGENT_INVULNERABLE_TIME, &seconds);
}

throng_status throng_agent_get_drawn_position(const throng_world *world, throng_agent_id agent, throng_vec3 *value,
                                              throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_DRAWN_POSITION, value, error);
}

throng_status throng_agent_get_scale(const throng_world *world, throng_agent_id agent, float *value,
                                     throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_SCALE, value, error);
}

throng_status throng_agent_set_scale(throng_world *world, throng_agent_id agent, float scale)
{
    return throng_agent_write(world, agent, THRONG_AGENT_SCALE, &scale);
}

throng_status throng_agent_get_drive(const throng_world *world, throng_agent_id agent, throng_drive *value,
                                     throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_DRIVE, value, error);
}

throng_status throng_agent_set_drive(throng_world *world, throng_agent_id agent, throng_drive drive)
{
    return throng_agent_write(world, agent, THRONG_AGENT_DRIVE, &drive);
}

throng_status throng_agent_get_clip(const throng_world *world, throng_agent_id agent, int32_t *value,
                                    throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_CLIP, value, error);
}

throng_status throng_agent_set_clip(throng_world *world, throng_agent_id agent, int32_t clip)
{
    return throng_agent_write(world, agent, THRONG_AGENT_CLIP, &clip);
}

throng_status throng_agent_get_variant(const throng_world *world, throng_agent_id agent, int32_t *value,
                                       throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_VARIANT, value, error);
}

throng_status throng_agent_set_variant(throng_world *world, throng_agent_id agent, int32_t variant)
{
    return throng_agent_write(world, agent, THRONG_AGENT_VARIANT, &variant);
}

throng_status throng_agent_get_hidden(const throng_world *world, throng_agent_id agent, throng_bool *value,
                                      throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_HIDDEN, value, error);
}

throng_status throng_agent_set_hidden(throng_world *world, throng_agent_id agent, throng_bool hidden)
{
    return throng_agent_write(world, agent, THRONG_AGENT_HIDDEN, &hidden);
}

throng_status throng_agent_get_order(const throng_world *world, throng_agent_id agent, throng_order_id *value,
                                     throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_ORDER, value, error);
}

throng_status throng_agent_set_order(throng_world *world, throng_agent_id agent, throng_order_id order)
{
    return throng_agent_write(world, agent, THRONG_AGENT_ORDER, &order);
}

throng_status throng_agent_get_hostile(const throng_world *world, throng_agent_id agent, throng_agent_id *value,
                                       throng_error *error)
{
    return throng_agent_read(world, agent, THRONG_AGENT_HOSTILE, value, error);
}
