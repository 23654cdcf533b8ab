#include "gameplay/combat/status_effects.h"

#include "gameplay/query/query.h"
#include "gameplay/query/scenery.h"

// Seconds between the blows of a burn.
#define BURN_TICK 0.25f
// Knockback ends below this speed, in m/s, and shoves only those that it closes on faster.
#define LEAST_KNOCK 1.0f
enum { MOST_SHOVED = 8 };

status_effects *thg_get_or_add_status_effects(const playing *game, int32_t slot)
{
    const agents *agents = &game->crowd->agents;
    gameplay *play = game->play;
    uint32_t index = agents->now.bodies[slot].index, *number = &agents->gameplay_states[index].status_effects;
    if (!*number) {
        play->status_effects.items[play->status_effects.count] =
            (status_effects){index, .base_speed_multiplier = agents->now.steering_states[slot].speed_multiplier};
        *number = (uint32_t)++play->status_effects.count;
    }
    return &play->status_effects.items[*number - 1];
}

static void set_pace(const playing *game, int32_t slot, float pace)
{
    sorted_arrays now = game->crowd->agents.now;
    if (now.steering_states[slot].speed_multiplier == pace) return;
    now.steering_states[slot].speed_multiplier = pace;
    agent_wake(&now.bodies[slot], &now.steering_states[slot]);
}

void thg_apply_status_effects_to_speed(const playing *game, int32_t slot, const status_effects *state)
{
    uint32_t *flags = &game->crowd->agents.now.steering_states[slot].flags;
    *flags =
        state->flags & EFFECT_KNOCKED_BACK ? *flags | STEERING_KNOCKED_BACK : *flags & ~(uint32_t)STEERING_KNOCKED_BACK;
    float pace = state->base_speed_multiplier * (1 - state->slow);
    if (state->flags & EFFECT_ATTACKING)
        pace *= current_attack_timing(crowd_def_at(game->crowd, slot), state).speed_multiplier;
    set_pace(game, slot, state->stun_time > 0 || (state->flags & EFFECT_KNOCKED_BACK) ? 0 : pace);
}

void thg_set_base_speed_multiplier(const playing *game, int32_t slot, float pace)
{
    const agents *agents = &game->crowd->agents;
    if (!agents->gameplay_states[agents->now.bodies[slot].index].status_effects) {
        set_pace(game, slot, pace);
        return;
    }
    status_effects *state = thg_get_or_add_status_effects(game, slot);
    state->base_speed_multiplier = pace;
    thg_apply_status_effects_to_speed(game, slot, state);
}

void thg_apply_knockback(const playing *game, int32_t slot, vec2 gain)
{
    body *body = &game->crowd->agents.now.bodies[slot];
    vec2 velocity = vec2_add(body->velocity, gain);
    body->velocity = vec2_scale(velocity, min_float(SPEED_LIMIT / max_float(vec2_length(velocity), 1e-9f), 1));
    status_effects *state = thg_get_or_add_status_effects(game, slot);
    state->flags |= EFFECT_KNOCKED_BACK;
    thg_apply_status_effects_to_speed(game, slot, state);
    steering_state *mind = &game->crowd->agents.now.steering_states[slot];
    // One that has arrived would report it again if it set out afresh.
    if (steering_field(mind, STEERING_TRAVEL_SHIFT) == THRONG_TRAVEL_ARRIVED)
        agent_wake(body, mind);
    else
        agent_restart_travel(body, mind);
}

// Shares momentum with the first bodies that this step would take it into, as clay would.
static void shove_neighbours(const playing *game, int32_t slot)
{
    crowd *crowd = game->crowd;
    body *self = &crowd->agents.now.bodies[slot];
    const body_shape *own = crowd_shape_at(crowd, slot);
    vec3 from = agent_centre(crowd, slot), to = from;
    to.x += self->velocity.x * game->step->settings->timestep;
    to.z += self->velocity.z * game->step->settings->timestep;
    query ahead = make_query(THRONG_QUERY_ALL_HITS, from, to, own->radius, own->collision_mask);
    ahead.ignored = throng_agent_ref(agents_id_at(&crowd->agents, slot));
    throng_hit hits[MOST_SHOVED];
    for (int32_t i = 0, count = min_int(thg_run_query(game, &ahead, hits, MOST_SHOVED), MOST_SHOVED); i < count; i++) {
        int32_t other = agents_slot_of(&crowd->agents, throng_ref_agent(hits[i].what));
        const body_shape *its = crowd_shape_at(crowd, other);
        vec2 way = vec2_normalize((vec2){-hits[i].normal.x, -hits[i].normal.z});
        float closing = vec2_dot(vec2_sub(self->velocity, crowd->agents.now.bodies[other].velocity), way);
        if (closing < LEAST_KNOCK || own->inverse_mass == 0 || !(its->collision_mask & own->layer_bit) ||
            !thg_has_line_of_sight(game, from, agent_centre(crowd, other), game->step->settings->combat.cover_mask,
                                   hits[i].what))
            continue;
        float impulse = closing / (own->inverse_mass + its->inverse_mass);
        self->velocity = vec2_sub(self->velocity, vec2_scale(way, impulse * own->inverse_mass));
        if (its->inverse_mass > 0) thg_apply_knockback(game, other, vec2_scale(way, impulse * its->inverse_mass));
    }
}

void thg_propagate_knockback(const playing *game)
{
    gameplay *play = game->play;
    // Those that this pass adds shove in their turn.
    for (int32_t i = 0; i < play->status_effects.count; i++)
        if ((play->status_effects.items[i].flags & EFFECT_KNOCKED_BACK) &&
            note_memory(game, LIST_RESERVE(&play->status_effects, game->heap, MOST_SHOVED)))
            shove_neighbours(game, (int32_t)game->crowd->agents.ids.links[play->status_effects.items[i].agent]);
}

static void fade_knock(const playing *game, int32_t slot, status_effects *state)
{
    const throng_settings *settings = game->step->settings;
    body *body = &game->crowd->agents.now.bodies[slot];
    bool is_airborne = body->status & STATUS_ALOFT;
    if (!is_airborne)
        body->velocity = vec2_scale(body->velocity, 1 / (1 + settings->combat.knockback_decay * settings->timestep));
    agent_wake(body, &game->crowd->agents.now.steering_states[slot]);
    if (vec2_length(body->velocity) < LEAST_KNOCK) state->flags &= ~(uint32_t)EFFECT_KNOCKED_BACK;
}

// Returns whether its wind-up has just ended.
static bool run_swing(const playing *game, int32_t slot, status_effects *state)
{
    attack_timing timing = current_attack_timing(crowd_def_at(game->crowd, slot), state);
    bool is_cut_short = state->stun_time > 0 || !timing.enabled;
    state->attack_time = count_down(state->attack_time, game->step->settings->timestep);
    if (state->attack_time > 0 && !is_cut_short) return false;
    if (is_cut_short || (state->flags & EFFECT_RECOVERING)) {
        state->flags &= ~(uint32_t)(EFFECT_ATTACKING | EFFECT_RECOVERING | EFFECT_RANGED_ATTACK);
        state->attack_time = 0;
        state->cooldown = timing.cooldown;
        return false;
    }
    state->flags |= EFFECT_RECOVERING;
    state->attack_time = timing.recovery;
    return true;
}

// It may kill the agent.
static void run_burn(const playing *game, int32_t slot, status_effects *state)
{
    float timestep = game->step->settings->timestep;
    state->burn_unapplied_time += timestep;
    state->burn_time = count_down(state->burn_time, timestep);
    if (state->burn_time > 0 && state->burn_unapplied_time < BURN_TICK - timestep / 2) return;
    throng_damage damage = {state->burn * state->burn_unapplied_time, .tag = state->burn_tag};
    state->burn_unapplied_time = 0;
    if (state->burn_time == 0) state->burn = 0;
    thg_apply_hit(
        game, throng_agent_ref(agents_id_at(&game->crowd->agents, slot)),
        &(damage_hit){&damage, state->burn_instigator, 1, .point = agent_centre(game->crowd, slot), .from_game = true});
}

static void run_condition(const playing *game, status_effects *state)
{
    int32_t slot = (int32_t)game->crowd->agents.ids.links[state->agent];
    float *timers[] = {&state->cooldown,  &state->contact_cooldown,  &state->hit_time,
                       &state->stun_time, &state->invulnerable_time, &state->slow_time};
    for (int i = 0; i < COUNT_OF(timers); i++) *timers[i] = count_down(*timers[i], game->step->settings->timestep);
    if (state->slow_time == 0) state->slow = 0;
    if (state->flags & EFFECT_KNOCKED_BACK) fade_knock(game, slot, state);
    bool strikes = (state->flags & EFFECT_ATTACKING) && run_swing(game, slot, state);
    thg_apply_status_effects_to_speed(game, slot, state);
    if (state->burn > 0) run_burn(game, slot, state);
    // Last, since a blow to another can move both the slots and the conditions.
    if (strikes && !(state->flags & EFFECT_AGENT_REMOVED))
        (state->flags & EFFECT_RANGED_ATTACK ? thg_fire_ranged_attack : thg_land_melee_attack)(game, slot,
                                                                                               state->victim);
}

static bool is_running(const status_effects *state)
{
    return state->flags || state->cooldown + state->contact_cooldown + state->hit_time + state->stun_time +
                                   state->invulnerable_time + state->slow_time + state->burn >
                               0;
}

void thg_update_status_effects(const playing *game)
{
    gameplay *play = game->play;
    thg_update_corpses(game);
    // Those that this pass adds wait for the next step.
    for (int32_t i = 0, count = play->status_effects.count; i < count; i++)
        if (!(play->status_effects.items[i].flags & EFFECT_AGENT_REMOVED) && thg_reserve_for_hits(game, 2))
            run_condition(game, &play->status_effects.items[i]);
    int32_t kept = 0;
    for (int32_t i = 0; i < play->status_effects.count; i++) {
        const status_effects *state = &play->status_effects.items[i];
        if (state->flags & EFFECT_AGENT_REMOVED) continue;
        bool stays = is_running(state);
        game->crowd->agents.gameplay_states[state->agent].status_effects = stays ? (uint32_t)kept + 1 : 0;
        if (stays) play->status_effects.items[kept++] = *state;
    }
    play->status_effects.count = kept;
}
