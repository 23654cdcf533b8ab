// Giving a replica's world the server's agents, and moving them between updates.
#include "play/conditions.h"
#include "world/replica.h"

// A move faster than this, in m/s, is a jump, which is not drawn as a streak.
#define JUMP_SPEED 60.0f

bool replica_make_room(throng_replica *replica, int32_t count)
{
    throng_world *world = replica->world;
    return agents_open_extras(&world->crowd.agents, &world->heap) &&
           LIST_RESERVE(&world->play.conditions, &world->heap, count - world->play.conditions.count) &&
           LIST_RESERVE(&world->play.corpses, &world->heap, count);
}

static void remove_absent(throng_replica *self)
{
    play *play = &self->world->play;
    crowd *crowd = &self->world->crowd;
    for (int32_t index = 0, cursor = 0, fate_cursor = 0; index < crowd->agents.ids.used; index++) {
        throng_agent_id id = {(uint32_t)index, crowd->agents.ids.generations[index]};
        int32_t slot = agents_slot_of(&crowd->agents, id);
        if (slot < 0 || seek_sighting(&latest_outlook(self)->agents, &cursor, id)) continue;
        const sighting *last = seek_sighting(&self->known, &fate_cursor, id);
        if (last && last->fate == FATE_DIED) leave_corpse(play, crowd, slot, (vec3){0, 0, 0});
        play_remove_agent(play, crowd, slot);
    }
}

static void dress(throng_world *world, int32_t slot, const sighting *seen)
{
    crowd *crowd = &world->crowd;
    float scale = 1 + (float)seen->fields[SENT_SCALE] / SCALE_STEPS;
    extra *own = &crowd->agents.extras[seen->id.index];
    form wanted = {seen->fields[SENT_ARCHETYPE], scale == 1 ? 0 : size_step_of(scale), 0};
    // With no room for another size, it is drawn at its own and found at the usual.
    if (archetypes_find(&crowd->archetypes, wanted) < 0 &&
        archetypes_make_room(&crowd->archetypes, &world->heap, 1, NULL) != THRONG_OK)
        wanted.size_step = 0;
    crowd_reform(crowd, slot, wanted);
    *own = (extra){
        .scale = scale == 1 ? 0 : scale, .clip = seen->fields[SENT_CLIP], .variant = seen->fields[SENT_VARIANT]};
    crowd->agents.vitals[seen->id.index].wounds =
        crowd_def_at(crowd, slot)->health * (float)seen->fields[SENT_WOUNDS] / HEALTH_STEPS;
}

void replica_cast(throng_replica *replica)
{
    throng_world *world = replica->world;
    agents *agents = &world->crowd.agents;
    const crowd_step step = world_next_step(world);
    const sighting_list *cast = &latest_outlook(replica)->agents;
    remove_absent(replica);
    for (int32_t i = 0; i < cast->count; i++) {
        const sighting *seen = &cast->items[i];
        bool is_new = agents_slot_of(agents, seen->id) < 0;
        if (is_new) {
            id_pool_offer(&agents->ids, seen->id.index, seen->id.generation);
            crowd_spawn(
                &world->crowd, &step,
                &(throng_spawn_def){.archetype = {(uint32_t)seen->fields[SENT_ARCHETYPE] + 1}, .speed_multiplier = 1},
                0, (place){0});
        }
        if (is_new || seen->fate == FATE_SENT) dress(world, agents_slot_of(agents, seen->id), seen);
    }
    id_pool_relist(&agents->ids);
}

// The updates that are kept, newest first.
typedef struct history {
    int32_t count;
    const outlook *outlooks[KEPT_UPDATES];
    float ahead[KEPT_UPDATES]; // seconds by which each is later than the time that is shown
    int32_t cursors[KEPT_UPDATES];
} history;

typedef struct sample {
    const sighting *seen;
    float ahead;
} sample;

static history history_of(const throng_replica *self)
{
    history past = {0};
    for (uint32_t age = 0; age < KEPT_UPDATES && age < self->latest; age++) {
        const outlook *own = &self->taken[(self->latest - age) % KEPT_UPDATES];
        if (own->number != self->latest - age) continue;
        float ahead = (float)(self->latest_seconds - throng_replica_time(self) -
                              (int32_t)(latest_outlook(self)->time - own->time) / 1000.0);
        // What came before the server went back is of no use.
        if (past.count && ahead > past.ahead[past.count - 1]) break;
        past.outlooks[past.count] = own;
        past.ahead[past.count++] = ahead;
    }
    return past;
}

// Finds the sightings on either side of the time that is shown. They are one and the same where it has only one side.
static void bracket(history *past, const sighting *newest, sample *before, sample *after)
{
    *before = *after = (sample){NULL, 0};
    for (int32_t i = 0; i < past->count && (!before->seen || before->ahead > 0); i++) {
        const sighting *seen = seek_sighting(&past->outlooks[i]->agents, &past->cursors[i], newest->id);
        if (!seen || seen->fate != FATE_SENT) continue;
        *after = before->seen && past->ahead[i] <= 0 ? *before : (sample){seen, past->ahead[i]};
        *before = (sample){seen, past->ahead[i]};
    }
    if (!before->seen) *before = *after = (sample){newest, 0};
}

static place place_seen(const sighting *seen)
{
    const fixed step = (fixed)(FIXED_PER_METRE / GROUND_STEPS);
    return (place){seen->fields[SENT_X] * step, seen->fields[SENT_Z] * step,
                   (float)seen->fields[SENT_Y] / HEIGHT_STEPS};
}

static void show_timers(const playing *game, int32_t slot, sample latest)
{
    int32_t attack = latest.seen->fields[SENT_ATTACK], attack_left = (attack - 1) / 2;
    float elapsed = max_float(-latest.ahead, 0),
          hit_time = (float)latest.seen->fields[SENT_HIT] / TIMER_STEPS - elapsed;
    float swing_time = attack ? (float)attack_left / TIMER_STEPS - elapsed : 0;
    if (swing_time <= 0 && hit_time <= 0) return;
    condition *state = take_condition(game, slot);
    state->hit_time = max_float(hit_time, 0);
    state->swing_time = clamp_float(swing_time, 0, LONGEST_EFFECT);
    if (swing_time > 0) state->flags = CONDITION_SWINGING | CONDITION_STRUCK | (attack % 2 ? 0 : CONDITION_SHOOTING);
}

static void pose_agent(const playing *game, int32_t slot, sample before, sample after)
{
    body *body = &game->crowd->agents.now.bodies[slot];
    place from = place_seen(before.seen), to = place_seen(after.seen);
    float seconds = after.ahead - before.ahead, share = seconds > 0 ? -before.ahead / seconds : 0;
    vec2 move = place_offset(from, to);
    if (vec2_length(move) > JUMP_SPEED * seconds) share = seconds = 0;
    place at = place_moved(from, vec2_scale(move, share));
    body->x = at.x;
    body->z = at.z;
    body->y = from.y + (to.y - from.y) * share;
    body->velocity = seconds > 0 ? vec2_scale(move, 1 / seconds) : (vec2){0, 0};
    int32_t turn = ((after.seen->fields[SENT_YAW] - before.seen->fields[SENT_YAW] + YAW_STEPS / 2) & (YAW_STEPS - 1)) -
                   YAW_STEPS / 2;
    game->crowd->agents.now.minds[slot].facing = pack_vec2(
        direction_of_yaw(((float)before.seen->fields[SENT_YAW] + (float)turn * share) * (2 * PI / YAW_STEPS)));
    show_timers(game, slot, before);
}

void replica_pose(throng_replica *replica)
{
    throng_world *world = replica->world;
    agents *agents = &world->crowd.agents;
    const crowd_step step = world_next_step(world);
    const playing game = world_playing(world, &step);
    const sighting_list *cast = &latest_outlook(replica)->agents;
    history past = history_of(replica);
    for (int32_t i = 0; i < world->play.conditions.count; i++)
        agents->vitals[world->play.conditions.items[i].agent].condition = 0;
    world->play.conditions.count = 0;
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
    crowd_forget_sort(&world->crowd);
}
