// The commands that spawn, despawn and relocate agents.
#include "world/commands/agents.h"

#include "base/error.h"
#include "world/agent_fields.h"
#include "world/command.h"
#include "world/commands/archetypes.h"
#include "world/commands/targets.h"
#include "world/step.h"
#include "world/world.h"

// The largest snap distance, in metres. The search for ground grows with its square.
#define MAX_SNAP_DISTANCE 100.0f
#define SNAP_ROW \
    FLOAT_ROW(snap_distance, "m", 2, 0, MAX_SNAP_DISTANCE, "How far a position may be moved to reach walkable ground.")

#define OWNER throng_spawn_def
static const throng_param spawn_rows[] = {
    OPAQUE_ROW(size),
    OPAQUE_ROW(archetype),
    OPAQUE_ROW(target),
    UINT64_ROW(user_data, 0, "The game's own."),
    FLOAT_ROW(yaw, "rad", 0, -YAW_LIMIT, YAW_LIMIT, "Their facing."),
    SNAP_ROW,
    FLOAT_ROW(speed_multiplier, "", 1, 0, MAX_SPEED_MULTIPLIER, "Multiplies the agents' max speed."),
    BOOL_ROW(hold_position, 0, "Whether each agent holds the position where it spawns."),
    BOOL_ROW(skip_bad_positions, 0,
             "Whether positions with no walkable ground in reach are left out, and not refused."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_spawn_def_table = DEF_TABLE("spawn_def", spawn_rows, hold_position, NULL);
#undef OWNER

#define OWNER relocate_arguments
static const throng_param relocate_rows[] = {SNAP_ROW};
static const throng_param_table relocate_table = GROUP_TABLE("relocate", relocate_rows, NULL);
#undef OWNER

static bool find_ground(const crowd_step *step, throng_vec3 wanted, const body_shape *shape, float snap_distance,
                        world_pos *at)
{
    *at = world_pos_from_vec3(wanted);
    return thg_find_standing_place(step, shape, at, snap_distance);
}

// Finds where a body can stand near one of a command's positions, or reports that there is no such place.
static throng_status ground_position(throng_world *world, const crowd_step *step, command_array positions,
                                     int32_t index, const body_shape *shape, float snap_distance, world_pos *at)
{
    throng_vec3 wanted = position_at(positions, index);
    if (find_ground(step, wanted, shape, snap_distance, at)) return THRONG_OK;
    return FAIL(
        &world->error, THRONG_ERROR_NOT_FOUND,
        "positions[%d], (%g, %g, %g), has no walkable ground for a body of radius %g m within snap_distance, %g m",
        index, (double)wanted.x, (double)wanted.y, (double)wanted.z, (double)shape->radius, (double)snap_distance);
}

// Finds ground for every position. The first `fitting` results are kept in the free slots that those agents will take.
static throng_status ground_spawns(throng_world *world, const crowd_step *step, const command *command, int32_t fitting)
{
    const throng_spawn_def *def = command->arguments;
    body *free_slots = world->crowd.agents.now.bodies + world->crowd.agents.count;
    for (int32_t i = 0; i < command->arrays[0].count; i++) {
        world_pos at;
        TRY(ground_position(world, step, command->arrays[0], i,
                            &world->crowd.archetypes.shapes[def->archetype.index - 1], def->snap_distance, &at));
        if (i < fitting) free_slots[i] = (body){.x = at.x, .z = at.z, .y = at.y};
    }
    return THRONG_OK;
}

// Spawns an agent at each position that has ground, for as long as there is room.
static throng_status spawn_at_good_positions(throng_world *world, const command *command)
{
    const throng_spawn_def *def = command->arguments;
    crowd *crowd = &world->crowd;
    const crowd_step step = thg_world_make_crowd_step(world);
    uint32_t facing = pack_vec2(thg_direction_of_yaw(def->yaw));
    int32_t count = command->arrays[0].count, spawned = 0, skipped = 0;
    for (int32_t i = 0; i < count; i++) {
        throng_agent_id id = {0};
        throng_vec3 wanted = position_at(command->arrays[0], i);
        world_pos at;
        if (!within_world(wanted) ||
            !find_ground(&step, wanted, &crowd->archetypes.shapes[def->archetype.index - 1], def->snap_distance, &at)) {
            skipped++;
        } else if (crowd->agents.count < crowd->agents.capacity) {
            id = thg_crowd_spawn(crowd, &step, def, facing, at);
            spawned++;
        }
        if (command->created_ids) strided_put(command->created_ids, command->created_stride, i, &id, sizeof id);
    }
    if (command->created_count) *command->created_count = spawned;
    if (spawned == count) return THRONG_OK;
    return FAIL(&world->error, THRONG_PARTIAL,
                "%d of %d agents were spawned: %d had no walkable ground within snap_distance, and %d did not fit in "
                "the capacity of %d",
                spawned, count, skipped, count - spawned - skipped, crowd->agents.capacity);
}

static throng_status apply_spawn(throng_world *world, const command *command)
{
    const throng_spawn_def *def = command->arguments;
    agents *agents = &world->crowd.agents;
    int32_t count = command->arrays[0].count, fitting = min_int(count, agents->capacity - agents->count);
    if (!thg_world_find_archetype(world, def->archetype, &world->error)) return THRONG_ERROR_STALE_ID;
    TRY(thg_world_check_target_override(world, def->target, &world->error));
    if (command->created_ids)
        TRY(thg_check_array(agent_array(command->created_ids, command->created_stride, count), false, &world->error));
    if (def->skip_bad_positions) return spawn_at_good_positions(world, command);
    TRY(thg_check_positions(command->arrays[0], &world->error));
    const crowd_step step = thg_world_make_crowd_step(world);
    TRY(ground_spawns(world, &step, command, fitting));

    uint32_t facing = pack_vec2(thg_direction_of_yaw(def->yaw));
    for (int32_t i = 0; i < count; i++) {
        throng_agent_id id = {0};
        if (i < fitting)
            id = thg_crowd_spawn(&world->crowd, &step, def, facing, body_place(&agents->now.bodies[agents->count]));
        if (command->created_ids) strided_put(command->created_ids, command->created_stride, i, &id, sizeof id);
    }
    if (command->created_count) *command->created_count = fitting;
    if (fitting == count) return THRONG_OK;
    return FAIL(&world->error, THRONG_PARTIAL, "%d of %d agents fitted: the world is full at its capacity of %d",
                fitting, count, agents->capacity);
}

const command_kind thg_spawn_command = {OP_SPAWN, &thg_spawn_def_table, apply_spawn};

static throng_status apply_despawn(throng_world *world, const command *command)
{
    crowd *crowd = &world->crowd;
    command_array ids = command->arrays[0];
    TRY(thg_check_agents(ids, &crowd->agents, &world->error));
    for (int32_t i = 0; i < ids.count; i++) {
        int32_t slot = agents_slot_of(&crowd->agents, agent_at(ids, i));
        if (slot >= 0) thg_remove_agent(crowd, &world->gameplay.status_effects, &world->gameplay.directors, slot);
    }
    return THRONG_OK;
}

const command_kind thg_despawn_command = {OP_DESPAWN, NULL, apply_despawn};

// Finds ground for each agent of a relocation, and moves it there unless this is a dry run.
static throng_status relocate_agents(throng_world *world, const command *command, bool is_dry_run)
{
    const relocate_arguments *arguments = command->arguments;
    const crowd_step step = thg_world_make_crowd_step(world);
    agents *agents = &world->crowd.agents;
    for (int32_t i = 0; i < command->arrays[0].count; i++) {
        int32_t slot = agents_slot_of(agents, agent_at(command->arrays[0], i));
        world_pos at;
        TRY(ground_position(world, &step, command->arrays[1], i, undriven_shape(&world->crowd, slot),
                            arguments->snap_distance, &at));
        if (is_dry_run) continue;
        thg_crowd_relocate(&world->crowd, slot, at);
    }
    return THRONG_OK;
}

static throng_status apply_relocate(throng_world *world, const command *command)
{
    TRY(thg_check_agents(command->arrays[0], &world->crowd.agents, &world->error));
    TRY(thg_check_positions(command->arrays[1], &world->error));
    if (command->arrays[0].count > 1) TRY(relocate_agents(world, command, true));
    return relocate_agents(world, command, false);
}

const command_kind thg_relocate_command = {OP_RELOCATE, &relocate_table, apply_relocate};

// Restarts an agent's journey. An agent that has arrived is only woken, or it would report its arrival again.
static void wake_for_new_rules(body *body, steering_state *steering)
{
    // The idle behaviour may have been turned off.
    steering->flags &= ~(uint32_t)STEERING_WANDERING;
    if (steering_field(steering, STEERING_TRAVEL_SHIFT) == THRONG_TRAVEL_ARRIVED)
        agent_wake(body, steering);
    else
        agent_restart_travel(body, steering);
}

void thg_world_wake_all_agents(throng_world *world)
{
    agents *agents = &world->crowd.agents;
    world->trace_valid = false;
    if (world->crowd.clearances)
        memset(world->crowd.clearances, 0, (size_t)world->crowd.clearance_capacity * sizeof(clearance_cache));
    for (int32_t slot = 0; slot < agents->count; slot++)
        wake_for_new_rules(&agents->now.bodies[slot], &agents->now.steering_states[slot]);
}
