// What a blow does to its victim.
#include "gameplay/combat/status_effects.h"
#include "gameplay/props/props.h"

// In m/s: the fastest launch.
#define MOST_LAUNCH 100.0f

bool thg_reserve_for_hits(const playing *game, int32_t count)
{
    const throng_event_settings *wanted = &game->step->settings->events;
    static const event_kind kinds[] = {EVENT_DAMAGE, EVENT_DEATHS, EVENT_BREAKS, EVENT_ATTACKS, EVENT_IMPACTS};
    bool granted = LIST_RESERVE(&game->play->status_effects, game->heap, count) &&
                   LIST_RESERVE(&game->play->corpses, game->heap, count);
    const int32_t counts[COUNT_OF(kinds)] = {count, count, min_int(count, slot_map_count(&game->play->props)), 1, 1};
    for (int i = 0; granted && i < COUNT_OF(kinds); i++)
        granted = thg_events_reserve(game->events, game->heap, wanted, kinds[i], counts[i]);
    return note_memory(game, granted);
}

static float hitbox_factor(const throng_archetype_def *def, int32_t tag)
{
    for (int i = 0; tag && i < THRONG_MAX_HITBOXES; i++)
        if (def->hitboxes[i].tag == tag) return def->hitboxes[i].damage_factor;
    return 1;
}

// Returns whether the blow is to be applied.
static bool announce(const playing *game, throng_ref victim, uint64_t user_data, const damage_hit *struck, float amount)
{
    raise_event(game, EVENT_DAMAGE,
                &(throng_damage_event){0, user_data, victim, struck->instigator.source, struck->instigator.owner,
                                       struck->damage->tag, struck->hitbox, amount,
                                       struck->damage->knockback * struck->scale, struck->point, struck->direction, 0});
    return struck->from_game || !game->step->settings->combat.report_only;
}

// The velocity that a blow gives a body.
static vec3 gain_from(const playing *game, const body_shape *shape, const damage_hit *struck)
{
    float scale = struck->scale * shape->inverse_mass;
    vec2 along = vec2_scale(vec2_normalize(vec3_xz(struck->direction)),
                            min_float(struck->damage->knockback * scale, SPEED_LIMIT));
    bool can_rise = game->step->settings->grounding.enabled && !shape->flying;
    return (vec3){along.x, can_rise ? min_float(struck->damage->launch * scale, MOST_LAUNCH) : 0, along.z};
}

static void kill_agent(const playing *game, int32_t slot, const damage_hit *struck, vec3 gain)
{
    crowd *crowd = game->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    throng_agent_id id = agents_id_at(&crowd->agents, slot);
    raise_event(game, EVENT_DEATHS,
                &(throng_death_event){0,
                                      crowd->agents.user_data[id.index],
                                      id,
                                      declared_archetype(&crowd->archetypes, body),
                                      world_pos_to_vec3(body_place(body)),
                                      struck->instigator.source,
                                      struck->instigator.owner,
                                      struck->damage->tag,
                                      struck->hitbox,
                                      {0, 0}});
    thg_add_corpse(game->play, crowd, slot, gain);
    thg_remove_agent(game->play, crowd, slot);
}

static void start_effects(status_effects *state, const damage_hit *struck)
{
    const throng_damage *damage = struck->damage;
    state->stun_time = max_float(state->stun_time, damage->stun_time);
    if (damage->slow > 0 && damage->slow_time > 0 && damage->slow >= state->slow) {
        state->slow_time = max_float(damage->slow_time, damage->slow == state->slow ? state->slow_time : 0);
        state->slow = damage->slow;
    }
    if (damage->burn > 0 && damage->burn_time > 0 && damage->burn >= state->burn) {
        state->burn_time = max_float(damage->burn_time, damage->burn == state->burn ? state->burn_time : 0);
        // What it owes was run up at the old rate.
        state->burn_unapplied_time *= state->burn / damage->burn;
        state->burn = damage->burn;
        state->burn_instigator = struck->instigator;
        state->burn_tag = damage->tag;
    }
}

static void hit_agent(const playing *game, int32_t slot, throng_ref victim, const damage_hit *struck)
{
    agents *agents = &game->crowd->agents;
    const throng_archetype_def *def = crowd_def_at(game->crowd, slot);
    float amount = struck->damage->amount * struck->scale * hitbox_factor(def, struck->hitbox);
    if (status_effects_of(game->play, game->crowd, slot)->invulnerable_time > 0 ||
        !announce(game, victim, agents->user_data[victim.index], struck, amount))
        return;
    vec3 gain = gain_from(game, crowd_shape_at(game->crowd, slot), struck);
    if (amount > 0 && (agents->gameplay_states[victim.index].damage_taken += amount) >= def->health) {
        kill_agent(game, slot, struck, gain);
        return;
    }
    status_effects *state = thg_get_or_add_status_effects(game, slot);
    if (amount > 0) state->hit_time = def->animation.hit_time;
    start_effects(state, struck);
    thg_apply_status_effects_to_speed(game, slot, state);
    if (variant_of(&game->crowd->archetypes, &agents->now.bodies[slot]).drive) return;
    if (vec3_dot(gain, gain) > 0) thg_apply_knockback(game, slot, vec3_xz(gain));
    if (gain.y == 0) return;
    agents->vertical_states[victim.index].fall_speed = -gain.y;
    agents->now.bodies[slot].status |= STATUS_ALOFT;
}

static void wound_target(const playing *game, throng_ref victim, const damage_hit *struck, float amount)
{
    throng_target_def *def = &game->crowd->targets.items[victim.index].def;
    if (def->health == 0) return;
    def->health = max_float(def->health - amount, 0);
    if (def->health > 0) return;
    def->enabled = false;
    raise_event(game, EVENT_DEATHS,
                &(throng_death_event){.position = def->position,
                                      .source = struck->instigator.source,
                                      .owner = struck->instigator.owner,
                                      .tag = struck->damage->tag,
                                      .target = {victim.index, victim.generation}});
}

void thg_apply_hit(const playing *game, throng_ref victim, const damage_hit *struck)
{
    float amount = struck->damage->amount * struck->scale;
    int32_t slot = agents_slot_of(&game->crowd->agents, throng_ref_agent(victim));
    prop *wall = victim.kind == THRONG_KIND_PROP ? find_solid_breakable(game->play, victim) : NULL;
    if (slot >= 0) hit_agent(game, slot, victim, struck);
    if (victim.kind == THRONG_KIND_TARGET && announce(game, victim, 0, struck, amount))
        wound_target(game, victim, struck, amount);
    if (wall && announce(game, victim, wall->def.user_data, struck, amount))
        thg_damage_prop(game, victim.index, amount, struck->instigator);
}
