// Giving a replica's world the server's agents, and moving them between updates.
#include "gameplay/combat/status_effects.h"
#include "net/replica.h"

// A move faster than this, in m/s, is a jump, which is not drawn as a streak.
#define JUMP_SPEED 60.0f

bool thg_replica_reserve(throng_replica *replica, int32_t count)
{
    throng_world *world = replica->world;
    return thg_agents_allocate_extras(&world->crowd.agents, &world->heap) &&
           LIST_RESERVE(&world->gameplay.status_effects, &world->heap, count - world->gameplay.status_effects.count) &&
           LIST_RESERVE(&world->gameplay.corpses, &world->heap, count);
}

static void remove_absent(throng_replica *self)
{
    gameplay *play = &self->world->gameplay;
    crowd *crowd = &self->world->crowd;
    for (int32_t index = 0, cursor = 0, fate_cursor = 0; index < crowd->agents.ids.used; index++) {
        throng_agent_id id = {(uint32_t)index, crowd->agents.ids.generations[index]};
        int32_t slot = agents_slot_of(&crowd->agents, id);
        if (slot < 0 || seek_net_agent(&latest_net_snapshot(self)->agents, &cursor, id)) continue;
        const net_agent *last = seek_net_agent(&self->baseline_agents, &fate_cursor, id);
        if (last && last->status == NET_AGENT_DIED) thg_add_corpse(play, crowd, slot, (vec3){0, 0, 0});
        thg_remove_agent(play, crowd, slot);
    }
}

static void dress(throng_world *world, int32_t slot, const net_agent *seen)
{
    crowd *crowd = &world->crowd;
    float scale = 1 + (float)seen->fields[NET_SCALE] / SCALE_STEPS;
    agent_extras *own = &crowd->agents.extras[seen->id.index];
    archetype_variant wanted = {seen->fields[NET_ARCHETYPE], scale == 1 ? 0 : thg_size_step_of(scale), 0};
    // With no room for another size, it is drawn at its own and found at the usual.
    if (thg_archetypes_find_variant(&crowd->archetypes, wanted) < 0 &&
        thg_archetypes_reserve_variants(&crowd->archetypes, &world->heap, 1, NULL) != THRONG_OK)
        wanted.size_step = 0;
    thg_crowd_set_variant(crowd, slot, wanted);
    *own = (agent_extras){
        .scale = scale == 1 ? 0 : scale, .clip = seen->fields[NET_CLIP], .variant = seen->fields[NET_VARIANT]};
    crowd->agents.gameplay_states[seen->id.index].damage_taken =
        crowd_def_at(crowd, slot)->health * (float)seen->fields[NET_DAMAGE] / HEALTH_STEPS;
}

void thg_replica_sync_agents(throng_replica *replica)
{
    throng_world *world = replica->world;
    agents *agents = &world->crowd.agents;
    const crowd_step step = thg_world_make_crowd_step(world);
    const net_agent_list *cast = &latest_net_snapshot(replica)->agents;
    remove_absent(replica);
    for (int32_t i = 0; i < cast->count; i++) {
        const net_agent *seen = &cast->items[i];
        bool is_new = agents_slot_of(agents, seen->id) < 0;
        if (is_new) {
            thg_id_pool_force_next(&agents->ids, seen->id.index, seen->id.generation);
            thg_crowd_spawn(
                &world->crowd, &step,
                &(throng_spawn_def){.archetype = {(uint32_t)seen->fields[NET_ARCHETYPE] + 1}, .speed_multiplier = 1}, 0,
                (world_pos){0});
        }
        if (is_new || seen->status == NET_AGENT_SENT) dress(world, agents_slot_of(agents, seen->id), seen);
    }
    thg_id_pool_rebuild_free_list(&agents->ids);
}

// The updates that are kept, newest first.
typedef struct history {
    int32_t count;
    const net_snapshot *outlooks[UPDATE_HISTORY];
    float ahead[UPDATE_HISTORY]; // seconds by which each is later than the time that is shown
    int32_t cursors[UPDATE_HISTORY];
} history;

typedef struct sample {
    const net_agent *seen;
    float ahead;
} sample;

static history history_of(const throng_replica *self)
{
    history past = {0};
    for (uint32_t age = 0; age < UPDATE_HISTORY && age < self->latest; age++) {
        const net_snapshot *own = &self->history[(self->latest - age) % UPDATE_HISTORY];
        if (own->number != self->latest - age) continue;
        float ahead = (float)(self->latest_seconds - throng_replica_time(self) -
                              (int32_t)(latest_net_snapshot(self)->time - own->time) / 1000.0);
        // What came before the server went back is of no use.
        if (past.count && ahead > past.ahead[past.count - 1]) break;
        past.outlooks[past.count] = own;
        past.ahead[past.count++] = ahead;
    }
    return past;
}

// Finds the sightings on either side of the time that is shown. They are one and the same where it has only one side.
static void bracket(history *past, const net_agent *newest, sample *before, sample *after)
{
    *before = *after = (sample){NULL, 0};
    for (int32_t i = 0; i < past->count && (!before->seen || before->ahead > 0); i++) {
        const net_agent *seen = seek_net_agent(&past->outlooks[i]->agents, &past->cursors[i], newest->id);
        if (!seen || seen->status != NET_AGENT_SENT) continue;
        *after = before->seen && past->ahead[i] <= 0 ? *before : (sample){seen, past->ahead[i]};
        *before = (sample){seen, past->ahead[i]};
    }
    if (!before->seen) *before = *after = (sample){newest, 0};
}

static world_pos place_seen(const net_agent *seen)
{
    const fixed step = (fixed)(FIXED_PER_METRE / GROUND_STEPS);
    return (world_pos){seen->fields[NET_X] * step, seen->fields[NET_Z] * step,
                       (float)seen->fields[NET_Y] / HEIGHT_STEPS};
}

static void show_timers(const playing *game, int32_t slot, sample latest)
{
    int32_t attack = latest.seen->fields[NET_ATTACK], attack_left = (attack - 1) / 2;
    float elapsed = max_float(-latest.ahead, 0),
          hit_time = (float)latest.seen->fields[NET_HIT_TIME] / TIMER_STEPS - elapsed;
    float swing_time = attack ? (float)attack_left / TIMER_STEPS - elapsed : 0;
    if (swing_time <= 0 && hit_time <= 0) return;
    status_effects *state = thg_get_or_add_status_effects(game, slot);
    state->hit_time = max_float(hit_time, 0);
    state->attack_time = clamp_float(swing_time, 0, MAX_EFFECT_DURATION);
    if (swing_time > 0) state->flags = EFFECT_ATTACKING | EFFECT_RECOVERING | (attack % 2 ? 0 : EFFECT_RANGED_ATTACK);
}

static void pose_agent(const playing *game, int32_t slot, sample before, sample after)
{
    body *body = &game->crowd->agents.now.bodies[slot];
    world_pos from = place_seen(before.seen), to = place_seen(after.seen);
    float seconds = after.ahead - before.ahead, share = seconds > 0 ? -before.ahead / seconds : 0;
    vec2 move = world_pos_delta(from, to);
    if (vec2_length(move) > JUMP_SPEED * seconds) share = seconds = 0;
    world_pos at = world_pos_moved(from, vec2_scale(move, share));
    body->x = at.x;
    body->z = at.z;
    body->y = from.y + (to.y - from.y) * share;
    body->velocity = seconds > 0 ? vec2_scale(move, 1 / seconds) : (vec2){0, 0};
    int32_t turn = ((after.seen->fields[NET_YAW] - before.seen->fields[NET_YAW] + YAW_STEPS / 2) & (YAW_STEPS - 1)) -
                   YAW_STEPS / 2;
    game->crowd->agents.now.steering_states[slot].facing = pack_vec2(
        thg_direction_of_yaw(((float)before.seen->fields[NET_YAW] + (float)turn * share) * (2 * PI / YAW_STEPS)));
    show_timers(game, slot, before);
}

void thg_replica_interpolate(throng_replica *replica)
{
    throng_world *world = replica->world;
    agents *agents = &world->crowd.agents;
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    const net_agent_list *cast = &latest_net_snapshot(replica)->agents;
    history past = history_of(replica);
    for (int32_t i = 0; i < world->gameplay.status_effects.count; i++)
        agents->gameplay_states[world->gameplay.status_effects.items[i].agent].status_effects = 0;
    world->gameplay.status_effects.count = 0;
    for (int32_t i = 0; i < cast->count; i++) {
        int32_t slot = agents_slot_of(agents, cast->items[i].id);
        sample before, after;
        bracket(&past, &cast->items[i], &before, &after);
        if (slot >= 0) pose_agent(&game, slot, before, after);
    }
    // Drawing then takes the bodies as they stand, a whole step on from the last.
    world->step_count = (uint64_t)fmax(throng_replica_time(replica) / world->settings.timestep, 0);
    world->step_fraction = 1;
    world->trace_valid = false;
    thg_crowd_invalidate_grid(&world->crowd);
}
