// Keeps the agents of a replica's world in step with the server's, and moves them between updates.
#include "gameplay/combat/status_effects.h"
#include "net/replica.h"
#include "world/step.h"
#include "world/world.h"

// A move faster than this, in m/s, is a teleport. It is not interpolated, which would draw a streak.
#define TELEPORT_SPEED 60.0f

bool thg_replica_reserve(throng_replica *replica, int32_t count)
{
    throng_world *world = replica->world;
    return thg_agents_allocate_extras(&world->crowd.agents, &world->heap) &&
           LIST_RESERVE(&world->gameplay.status_effects, &world->heap, count - world->gameplay.status_effects.count) &&
           LIST_RESERVE(&world->gameplay.corpses, &world->heap, count);
}

// Removes the agents that the latest update does not have. Those that it reports as dead leave corpses.
static void remove_absent_agents(throng_replica *replica)
{
    gameplay *play = &replica->world->gameplay;
    crowd *crowd = &replica->world->crowd;
    for (int32_t index = 0, cursor = 0, baseline_cursor = 0; index < crowd->agents.ids.used; index++) {
        throng_agent_id id = {(uint32_t)index, crowd->agents.ids.generations[index]};
        int32_t slot = agents_slot_of(&crowd->agents, id);
        if (slot < 0 || seek_net_agent(&latest_net_snapshot(replica)->agents, &cursor, id)) continue;
        const net_agent *last = seek_net_agent(&replica->baseline_agents, &baseline_cursor, id);
        if (last && last->status == NET_AGENT_DIED) thg_add_corpse(&play->corpses, crowd, slot, (vec3){0, 0, 0});
        thg_remove_agent(crowd, &play->status_effects, &play->directors, slot);
    }
}

// Sets the fields that are not interpolated: an agent's archetype, scale, clip, variant and health.
static void set_agent_attributes(throng_world *world, int32_t slot, const net_agent *agent)
{
    crowd *crowd = &world->crowd;
    float scale = 1 + (float)agent->fields[NET_SCALE] / SCALE_STEPS;
    agent_extras *extras = &crowd->agents.extras[agent->id.index];
    archetype_variant wanted = {agent->fields[NET_ARCHETYPE], scale == 1 ? 0 : thg_size_step_of(scale), 0};
    // With no room for another archetype variant, the agent is drawn at its scale, but queries see it unscaled.
    if (thg_archetypes_find_variant(&crowd->archetypes, wanted) < 0 &&
        thg_archetypes_reserve_variants(&crowd->archetypes, &world->heap, 1, NULL) != THRONG_OK)
        wanted.size_step = 0;
    thg_crowd_set_variant(crowd, slot, wanted);
    *extras = (agent_extras){
        .scale = scale == 1 ? 0 : scale, .clip = agent->fields[NET_CLIP], .variant = agent->fields[NET_VARIANT]};
    crowd->agents.gameplay_states[agent->id.index].damage_taken =
        crowd_def_at(crowd, slot)->health * (float)agent->fields[NET_DAMAGE] / HEALTH_STEPS;
}

void thg_replica_sync_agents(throng_replica *replica)
{
    throng_world *world = replica->world;
    agents *agents = &world->crowd.agents;
    const crowd_step step = thg_world_make_crowd_step(world);
    const net_agent_list *latest_agents = &latest_net_snapshot(replica)->agents;
    remove_absent_agents(replica);
    for (int32_t i = 0; i < latest_agents->count; i++) {
        const net_agent *agent = &latest_agents->items[i];
        bool is_new = agents_slot_of(agents, agent->id) < 0;
        if (is_new) {
            thg_id_pool_force_next(&agents->ids, agent->id.index, agent->id.generation);
            thg_crowd_spawn(
                &world->crowd, &step,
                &(throng_spawn_def){.archetype = {(uint32_t)agent->fields[NET_ARCHETYPE] + 1}, .speed_multiplier = 1},
                0, (world_pos){0});
        }
        if (is_new || agent->status == NET_AGENT_SENT)
            set_agent_attributes(world, agents_slot_of(agents, agent->id), agent);
    }
    thg_id_pool_rebuild_free_list(&agents->ids);
}

// The updates that a replica has kept, newest first, placed in time.
typedef struct update_timeline {
    int32_t count;
    const net_snapshot *snapshots[UPDATE_HISTORY];
    float lead[UPDATE_HISTORY];      // seconds by which each update is later than the shown time
    int32_t cursors[UPDATE_HISTORY]; // for seek_net_agent
} update_timeline;

// An agent as one update gave it.
typedef struct agent_sample {
    const net_agent *agent;
    float lead; // seconds by which its update is later than the shown time
} agent_sample;

static update_timeline make_timeline(const throng_replica *replica)
{
    update_timeline timeline = {0};
    for (uint32_t age = 0; age < UPDATE_HISTORY && age < replica->latest; age++) {
        const net_snapshot *snapshot = &replica->history[(replica->latest - age) % UPDATE_HISTORY];
        if (snapshot->number != replica->latest - age) continue;
        float lead = (float)(replica->latest_seconds - replica_shown_time(replica) -
                             (int32_t)(latest_net_snapshot(replica)->time - snapshot->time) / 1000.0);
        // A later time on an older update means that the server has rolled back since, so the rest are of no use.
        if (timeline.count && lead > timeline.lead[timeline.count - 1]) break;
        timeline.snapshots[timeline.count] = snapshot;
        timeline.lead[timeline.count++] = lead;
    }
    return timeline;
}

// Finds the samples of an agent just before and just after the shown time. Both are the same when it has samples on
// only one side. Agents must be asked for in index order.
static void find_samples(update_timeline *timeline, const net_agent *newest, agent_sample *before, agent_sample *after)
{
    *before = *after = (agent_sample){NULL, 0};
    for (int32_t i = 0; i < timeline->count && (!before->agent || before->lead > 0); i++) {
        const net_agent *agent = seek_net_agent(&timeline->snapshots[i]->agents, &timeline->cursors[i], newest->id);
        if (!agent || agent->status != NET_AGENT_SENT) continue;
        *after = before->agent && timeline->lead[i] <= 0 ? *before : (agent_sample){agent, timeline->lead[i]};
        *before = (agent_sample){agent, timeline->lead[i]};
    }
    if (!before->agent) *before = *after = (agent_sample){newest, 0};
}

static world_pos net_agent_position(const net_agent *agent)
{
    const fixed step = (fixed)(FIXED_PER_METRE / GROUND_STEPS);
    return (world_pos){agent->fields[NET_X] * step, agent->fields[NET_Z] * step,
                       (float)agent->fields[NET_Y] / HEIGHT_STEPS};
}

// Gives an agent the attack and hit timers of a sample, less the time that has passed since that sample.
static void set_agent_timers(status_effects_list *effects_list, crowd *crowd, int32_t slot, agent_sample latest)
{
    int32_t attack = latest.agent->fields[NET_ATTACK], attack_left = (attack - 1) / 2;
    float elapsed = max_float(-latest.lead, 0),
          hit_time = (float)latest.agent->fields[NET_HIT_TIME] / TIMER_STEPS - elapsed;
    float attack_time = attack ? (float)attack_left / TIMER_STEPS - elapsed : 0;
    if (attack_time <= 0 && hit_time <= 0) return;
    status_effects *effects = thg_get_or_add_status_effects(effects_list, crowd, slot);
    effects->hit_time = max_float(hit_time, 0);
    effects->attack_time = clamp_float(attack_time, 0, MAX_EFFECT_DURATION);
    if (attack_time > 0)
        effects->flags = EFFECT_ATTACKING | EFFECT_RECOVERING | (attack % 2 ? 0 : EFFECT_RANGED_ATTACK);
}

// Sets an agent's position, velocity, facing and timers from the samples on either side of the shown time.
static void interpolate_agent(status_effects_list *effects_list, crowd *crowd, int32_t slot, agent_sample before,
                              agent_sample after)
{
    body *body = &crowd->agents.now.bodies[slot];
    world_pos from = net_agent_position(before.agent), to = net_agent_position(after.agent);
    float seconds = after.lead - before.lead, fraction = seconds > 0 ? -before.lead / seconds : 0;
    vec2 move = world_pos_delta(from, to);
    if (vec2_length(move) > TELEPORT_SPEED * seconds) fraction = seconds = 0;
    world_pos at = world_pos_moved(from, vec2_scale(move, fraction));
    body->x = at.x;
    body->z = at.z;
    body->y = from.y + (to.y - from.y) * fraction;
    body->velocity = seconds > 0 ? vec2_scale(move, 1 / seconds) : (vec2){0, 0};
    int32_t turn = ((after.agent->fields[NET_YAW] - before.agent->fields[NET_YAW] + YAW_STEPS / 2) & (YAW_STEPS - 1)) -
                   YAW_STEPS / 2;
    crowd->agents.now.steering_states[slot].facing = pack_vec2(
        thg_direction_of_yaw(((float)before.agent->fields[NET_YAW] + (float)turn * fraction) * (2 * PI / YAW_STEPS)));
    set_agent_timers(effects_list, crowd, slot, before);
}

void thg_replica_interpolate(throng_replica *replica)
{
    throng_world *world = replica->world;
    agents *agents = &world->crowd.agents;
    const net_agent_list *latest_agents = &latest_net_snapshot(replica)->agents;
    update_timeline timeline = make_timeline(replica);
    for (int32_t i = 0; i < world->gameplay.status_effects.count; i++)
        agents->gameplay_states[world->gameplay.status_effects.items[i].agent].status_effects = 0;
    world->gameplay.status_effects.count = 0;
    for (int32_t i = 0; i < latest_agents->count; i++) {
        int32_t slot = agents_slot_of(agents, latest_agents->items[i].id);
        agent_sample before, after;
        find_samples(&timeline, &latest_agents->items[i], &before, &after);
        if (slot >= 0) interpolate_agent(&world->gameplay.status_effects, &world->crowd, slot, before, after);
    }
    // A step fraction of 1 has throng_write_instances draw the agents exactly where they now are.
    world->step_count = (uint64_t)fmax(replica_shown_time(replica) / world->settings.timestep, 0);
    world->step_fraction = 1;
    world->trace_valid = false;
    thg_crowd_invalidate_grid(&world->crowd);
}

// Ages the corpses, and removes those whose time is up. A replica's corpses do not move.
static void age_corpses(throng_world *world, float seconds)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < world->gameplay.corpses.count; i++) {
        corpse dead = world->gameplay.corpses.items[i];
        dead.age += seconds;
        if (dead.age < world->crowd.archetypes.items[dead.archetype].def.animation.corpse_time)
            world->gameplay.corpses.items[kept++] = dead;
    }
    world->gameplay.corpses.count = kept;
}

bool thg_replica_advance(throng_replica *replica, float frame_seconds)
{
    if (!thg_replica_reserve(replica, latest_net_snapshot(replica)->agents.count)) return false;
    age_corpses(replica->world, frame_seconds);
    replica->server_seconds += frame_seconds;
    thg_replica_interpolate(replica);
    return true;
}
