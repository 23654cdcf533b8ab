// Spawning a scene's groups of agents, and changing them.
#include "stage/stage.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct agent_list {
    throng_agent_id *ids;
    int32_t count;
} agent_list;

// Writes the controls whose keys `node` has to some agents. With `spawned`, skips those that the spawn has already set.
static throng_status write_controls(throng_stage *stage, const doc_node *node, const agent_group *group,
                                    agent_list agents, bool spawned)
{
    const agent_controls *controls = &group->controls;
    throng_target_id target = throng_stage_target(stage, controls->target_index);
    throng_vec3 velocity = {controls->velocity.x, 0, controls->velocity.z};
    throng_archetype_id archetype = stage_archetype(controls->archetype_index);
    const struct {
        const char *key;
        const void *value;
        throng_agent_field field;
        bool set_by_spawn;
    } writes[] = {
        {"archetype", &archetype, THRONG_AGENT_ARCHETYPE, true},
        {"scale", &controls->scale, THRONG_AGENT_SCALE, false},
        {"drive", &controls->drive, THRONG_AGENT_DRIVE, false},
        {"position", &controls->position, THRONG_AGENT_POSITION, false},
        {"awareness", &controls->awareness, THRONG_AGENT_AWARENESS, false},
        {"clip", &controls->clip, THRONG_AGENT_CLIP, false},
        {"variant", &controls->variant, THRONG_AGENT_VARIANT, false},
        {"hidden", &controls->hidden, THRONG_AGENT_HIDDEN, false},
        {"velocity", &velocity, THRONG_AGENT_VELOCITY, false},
        {"external_steering", &controls->external_steering, THRONG_AGENT_EXTERNAL_STEERING, false},
        {"health", &controls->health, THRONG_AGENT_HEALTH, false},
        {"invulnerable_time", &controls->invulnerable_time, THRONG_AGENT_INVULNERABLE_TIME, false},
        {"target", &target, THRONG_AGENT_TARGET_OVERRIDE, true},
        {"yaw", &group->def.yaw, THRONG_AGENT_YAW, true},
        {"user_data", &group->def.user_data, THRONG_AGENT_USER_DATA, true},
        {"speed_multiplier", &group->def.speed_multiplier, THRONG_AGENT_SPEED_MULTIPLIER, true},
        {"hold_position", &group->def.hold_position, THRONG_AGENT_HOLD_POSITION, true},
    };
    for (size_t i = 0; i < COUNT_OF(writes); i++) {
        doc_node given = thg_io_node_member(node, writes[i].key);
        if (!given.value || (spawned && writes[i].set_by_spawn)) continue;
        TRY(thg_io_check_world_call(stage->world, &given,
                                    throng_agents_write(stage->world, agents.ids, sizeof *agents.ids, agents.count,
                                                        writes[i].field, writes[i].value, 0)));
    }
    return THRONG_OK;
}

static throng_status spawn_at_positions(throng_stage *stage, const doc_node *node, const agent_group *group,
                                        const throng_vec3 *places)
{
    throng_spawn_def def = group->def;
    def.archetype = stage_archetype(group->archetype_index);
    def.target = throng_stage_target(stage, group->controls.target_index);
    agent_list agents = {stage->script.agents + stage->script.agent_count, group->count};
    throng_stats stats = {.size = sizeof stats};
    TRY(throng_world_get_stats(stage->world, &stats, node->error));
    int32_t spawned_count = 0, room = stats.capacity - throng_agent_count(stage->world);
    throng_status status = throng_agents_spawn(stage->world, &def, places, sizeof *places, agents.count, agents.ids,
                                               sizeof *agents.ids, &spawned_count);
    if (status == THRONG_PARTIAL && def.skip_bad_positions && agents.count <= room) {
        // Positions were skipped. The group's live agents come first, and its other ids stay null.
        for (int32_t i = 0, kept = 0; i < agents.count; i++) {
            throng_agent_id id = agents.ids[i];
            agents.ids[i] = (throng_agent_id){0};
            if (id.generation) agents.ids[kept++] = id;
        }
        return write_controls(stage, node, group, (agent_list){agents.ids, spawned_count}, true);
    }
    if (status == THRONG_PARTIAL)
        return NODE_FAIL(node, THRONG_ERROR_LIMIT,
                         " has %d agents, and the world has room for %d more; raise \"capacity\"", agents.count, room);
    TRY(thg_io_check_world_call(stage->world, node, status));
    return write_controls(stage, node, group, agents, true);
}

throng_status thg_io_stage_spawn_group(throng_stage *stage, int32_t index, throng_error *error)
{
    const agent_group *group = &stage->scene->groups[index];
    stage->script.group_starts[index] = stage->script.agent_count;
    if (!group->count) return THRONG_OK;
    if (!thg_io_script_reserve_agents(&stage->script, group->count)) return NO_MEMORY(error);
    throng_vec3 *places = thg_io_allocate_zeroed((size_t)group->count, sizeof *places);
    if (!places) return NO_MEMORY(error);
    doc_node node = node_with_error(group->node, error);
    throng_status status = thg_io_place_agents(stage, group, NULL, group->count, places, error);
    if (status == THRONG_OK) status = spawn_at_positions(stage, &node, group, places);
    stage->script.agent_count += group->count;
    free(places);
    return status;
}

static throng_status relocate(throng_stage *stage, const doc_node *node, const agent_group *change, agent_list agents)
{
    throng_vec3 *places = thg_io_allocate_zeroed((size_t)agents.count, sizeof *places);
    if (!places) return NO_MEMORY(node->error);
    throng_status status = thg_io_place_agents(stage, change, agents.ids, agents.count, places, node->error);
    if (status == THRONG_OK)
        status =
            thg_io_check_world_call(stage->world, node,
                                    throng_agents_relocate(stage->world, agents.ids, sizeof *agents.ids, agents.count,
                                                           places, sizeof *places, change->def.snap_distance));
    free(places);
    return status;
}

static throng_ref victim_of(const script_state *script, const scene_order *order)
{
    switch (order->victim_kind) {
    case THRONG_KIND_AGENT: return throng_agent_ref(script->agents[script->group_starts[order->victim]]);
    case THRONG_KIND_TARGET: return throng_target_ref(script->targets[order->victim].id);
    case THRONG_KIND_PROP: return script->entities[ENTITY_PROP][order->victim];
    default: return (throng_ref){0};
    }
}

// Gives an order, unless its victim has died or broken by now. A scene cannot know that beforehand, so it is no error.
static throng_status give_order(throng_stage *stage, const doc_node *node, const scene_order *order, agent_list agents)
{
    throng_order_def def = order->def;
    def.victim = victim_of(&stage->script, order);
    throng_status status = throng_agents_order(stage->world, agents.ids, sizeof *agents.ids, agents.count, &def, NULL);
    bool victim_is_gone = status == THRONG_ERROR_STALE_ID || status == THRONG_ERROR_STATE;
    return victim_is_gone ? THRONG_OK : thg_io_check_world_call(stage->world, node, status);
}

static throng_status apply_group_action(throng_stage *stage, const doc_node *node, const timeline_action *action,
                                        agent_list agents)
{
    if (!agents.count) return THRONG_OK;
    if (action->kind == ACTION_RELOCATE) return relocate(stage, node, action->agents, agents);
    if (action->kind == ACTION_SET_AGENTS) return write_controls(stage, node, action->agents, agents, false);
    if (action->kind == ACTION_ORDER) return give_order(stage, node, &action->order, agents);
    if (action->kind == ACTION_DAMAGE) {
        throng_blow_def blow;
        TRY(thg_io_stage_read_blow(stage, node, &blow));
        return thg_io_check_world_call(
            stage->world, node,
            throng_agents_damage(stage->world, agents.ids, sizeof *agents.ids, agents.count, &blow, NULL, 0));
    }
    return thg_io_check_world_call(stage->world, node,
                                   throng_agents_despawn(stage->world, agents.ids, sizeof *agents.ids, agents.count));
}

throng_status thg_io_stage_change_group(throng_stage *stage, const timeline_action *action, throng_error *error)
{
    const throng_agent_id *all = stage->script.agents + stage->script.group_starts[action->subject];
    int32_t count = stage->scene->groups[action->subject].count;
    agent_list living = {thg_io_allocate_zeroed((size_t)count, sizeof *living.ids), 0};
    if (!living.ids) return NO_MEMORY(error);
    for (int32_t i = 0; i < count; i++)
        if (throng_agent_alive(stage->world, all[i])) living.ids[living.count++] = all[i];
    doc_node node = node_with_error(action->node, error);
    throng_status status = apply_group_action(stage, &node, action, living);
    free(living.ids);
    return status;
}
