#include "play/conditions.h"

#include "play/query.h"
#include "play/scenery.h"

// Seconds between the blows of a burn.
#define BURN_TICK 0.25f
// Knockback ends below this speed, in m/s, and shoves only those that it closes on faster.
#define LEAST_KNOCK 1.0f
enum { MOST_SHOVED = 8 };

condition *take_condition(const playing *game, int32_t slot)
{
    const agents *agents = &game->crowd->agents;
    play *play = game->play;
    uint32_t index = agents->now.bodies[slot].index, *number = &agents->vitals[index].condition;
    if (!*number) {
        play->conditions.items[play->conditions.count] =
            (condition){index, .own_pace = agents->now.minds[slot].speed_multiplier};
        *number = (uint32_t)++play->conditions.count;
    }
    return &play->conditions.items[*number - 1];
}

static void set_pace(const playing *game, int32_t slot, float pace)
{
    sorted_arrays now = game->crowd->agents.now;
    if (now.minds[slot].speed_multiplier == pace) return;
    now.minds[slot].speed_multiplier = pace;
    agent_rouse(&now.bodies[slot], &now.minds[slot]);
}

void apply_pace(const playing *game, int32_t slot, const condition *state)
{
    uint32_t *flags = &game->crowd->agents.now.minds[slot].flags;
    *flags = state->flags & CONDITION_KNOCKED ? *flags | MIND_KNOCKED : *flags & ~(uint32_t)MIND_KNOCKED;
    float pace = state->own_pace * (1 - state->slow);
    if (state->flags & CONDITION_SWINGING) pace *= timing_of(crowd_def_at(game->crowd, slot), state).pace;
    set_pace(game, slot, state->stun_time > 0 || (state->flags & CONDITION_KNOCKED) ? 0 : pace);
}

void set_own_pace(const playing *game, int32_t slot, float pace)
{
    const agents *agents = &game->crowd->agents;
    if (!agents->vitals[agents->now.bodies[slot].index].condition) {
        set_pace(game, slot, pace);
        return;
    }
    condition *state = take_condition(game, slot);
    state->own_pace = pace;
    apply_pace(game, slot, state);
}

void knock_agent(const playing *game, int32_t slot, vec2 gain)
{
    body *body = &game->crowd->agents.now.bodies[slot];
    vec2 velocity = vec2_add(body->velocity, gain);
    body->velocity = vec2_scale(velocity, min_float(SPEED_LIMIT / max_float(vec2_length(velocity), 1e-9f), 1));
    condition *state = take_condition(game, slot);
    state->flags |= CONDITION_KNOCKED;
    apply_pace(game, slot, state);
    mind *mind = &game->crowd->agents.now.minds[slot];
    // One that has arrived would report it again if it set out afresh.
    if (mind_field(mind, MIND_TRAVEL_SHIFT) == THRONG_TRAVEL_ARRIVED)
        agent_rouse(body, mind);
    else
        agent_restart(body, mind);
}

// Shares momentum with the first bodies that this step would take it into, as clay would.
static void shove_neighbours(const playing *game, int32_t slot)
{
    crowd *crowd = game->crowd;
    body *self = &crowd->agents.now.bodies[slot];
    const shape *own = crowd_shape_at(crowd, slot);
    vec3 from = agent_middle(crowd, slot), to = from;
    to.x += self->velocity.x * game->step->settings->timestep;
    to.z += self->velocity.z * game->step->settings->timestep;
    query ahead = query_of(THRONG_QUERY_ALL_HITS, from, to, own->radius, own->collision_mask);
    ahead.ignored = throng_agent_ref(agents_id_at(&crowd->agents, slot));
    throng_hit hits[MOST_SHOVED];
    for (int32_t i = 0, count = min_int(answer_query(game, &ahead, hits, MOST_SHOVED), MOST_SHOVED); i < count; i++) {
        int32_t other = agents_slot_of(&crowd->agents, throng_ref_agent(hits[i].what));
        const shape *its = crowd_shape_at(crowd, other);
        vec2 way = vec2_unit((vec2){-hits[i].normal.x, -hits[i].normal.z});
        float closing = vec2_dot(vec2_sub(self->velocity, crowd->agents.now.bodies[other].velocity), way);
        if (closing < LEAST_KNOCK || own->inverse_mass == 0 || !(its->collision_mask & own->layer_bit) ||
            !is_in_sight(game, from, agent_middle(crowd, other), game->step->settings->combat.cover_mask, hits[i].what))
            continue;
        float impulse = closing / (own->inverse_mass + its->inverse_mass);
        self->velocity = vec2_sub(self->velocity, vec2_scale(way, impulse * own->inverse_mass));
        if (its->inverse_mass > 0) knock_agent(game, other, vec2_scale(way, impulse * its->inverse_mass));
    }
}

void run_shoves(const playing *game)
{
    play *play = game->play;
    // Those that this pass adds shove in their turn.
    for (int32_t i = 0; i < play->conditions.count; i++)
        if ((play->conditions.items[i].flags & CONDITION_KNOCKED) &&
            note_memory(game, LIST_RESERVE(&play->conditions, game->heap, MOST_SHOVED)))
            shove_neighbours(game, (int32_t)game->crowd->agents.ids.links[play->conditions.items[i].agent]);
}

static void fade_knock(const playing *game, int32_t slot, condition *state)
{
    const throng_settings *settings = game->step->settings;
    body *body = &game->crowd->agents.now.bodies[slot];
    bool is_airborne = body->status & STATUS_ALOFT;
    if (!is_airborne)
        body->velocity = vec2_scale(body->velocity, 1 / (1 + settings->combat.knockback_decay * settings->timestep));
    agent_rouse(body, &game->crowd->agents.now.minds[slot]);
    if (vec2_length(body->velocity) < LEAST_KNOCK) state->flags &= ~(uint32_t)CONDITION_KNOCKED;
}

// Returns whether its wind-up has just ended.
static bool run_swing(const playing *game, int32_t slot, condition *state)
{
    attack_timing timing = timing_of(crowd_def_at(game->crowd, slot), state);
    bool is_cut_short = state->stun_time > 0 || !timing.enabled;
    state->swing_time = count_down(state->swing_time, game->step->settings->timestep);
    if (state->swing_time > 0 && !is_cut_short) return false;
    if (is_cut_short || (state->flags & CONDITION_STRUCK)) {
        state->flags &= ~(uint32_t)(CONDITION_SWINGING | CONDITION_STRUCK | CONDITION_SHOOTING);
        state->swing_time = 0;
        state->cooldown = timing.cooldown;
        return false;
    }
    state->flags |= CONDITION_STRUCK;
    state->swing_time = timing.recovery;
    return true;
}

// It may kill the agent.
static void run_burn(const playing *game, int32_t slot, condition *state)
{
    float timestep = game->step->settings->timestep;
    state->burn_due += timestep;
    state->burn_time = count_down(state->burn_time, timestep);
    if (state->burn_time > 0 && state->burn_due < BURN_TICK - timestep / 2) return;
    throng_damage damage = {state->burn * state->burn_due, .tag = state->burn_tag};
    state->burn_due = 0;
    if (state->burn_time == 0) state->burn = 0;
    deal_blow(game, throng_agent_ref(agents_id_at(&game->crowd->agents, slot)),
              &(blow){&damage, state->burner, 1, .point = agent_middle(game->crowd, slot), .by_game = true});
}

static void run_condition(const playing *game, condition *state)
{
    int32_t slot = (int32_t)game->crowd->agents.ids.links[state->agent];
    float *timers[] = {&state->cooldown,  &state->contact_wait, &state->hit_time,
                       &state->stun_time, &state->safe_time,    &state->slow_time};
    for (int i = 0; i < COUNT_OF(timers); i++) *timers[i] = count_down(*timers[i], game->step->settings->timestep);
    if (state->slow_time == 0) state->slow = 0;
    if (state->flags & CONDITION_KNOCKED) fade_knock(game, slot, state);
    bool strikes = (state->flags & CONDITION_SWINGING) && run_swing(game, slot, state);
    apply_pace(game, slot, state);
    if (state->burn > 0) run_burn(game, slot, state);
    // Last, since a blow to another can move both the slots and the conditions.
    if (strikes && !(state->flags & CONDITION_GONE))
        (state->flags & CONDITION_SHOOTING ? loose_shot : land_swing)(game, slot, state->victim);
}

static bool is_running(const condition *state)
{
    return state->flags || state->cooldown + state->contact_wait + state->hit_time + state->stun_time +
                                   state->safe_time + state->slow_time + state->burn >
                               0;
}

void run_conditions(const playing *game)
{
    play *play = game->play;
    age_corpses(game);
    // Those that this pass adds wait for the next step.
    for (int32_t i = 0, count = play->conditions.count; i < count; i++)
        if (!(play->conditions.items[i].flags & CONDITION_GONE) && prepare_blows(game, 2))
            run_condition(game, &play->conditions.items[i]);
    int32_t kept = 0;
    for (int32_t i = 0; i < play->conditions.count; i++) {
        const condition *state = &play->conditions.items[i];
        if (state->flags & CONDITION_GONE) continue;
        bool stays = is_running(state);
        game->crowd->agents.vitals[state->agent].condition = stays ? (uint32_t)kept + 1 : 0;
        if (stays) play->conditions.items[kept++] = *state;
    }
    play->conditions.count = kept;
}
