// Stores agents' status effects, and applies them to their speed. status_timers.c advances them.
#include "gameplay/combat/status_effects.h"

#define OWNER status_effects
static const record_field status_effects_fields[] = {
    NUMBER_FIELD("agent", agent),
    BITS_FIELD("attacking", flags, EFFECT_ATTACKING),
    BITS_FIELD("recovering", flags, EFFECT_RECOVERING),
    BITS_FIELD("knocked_back", flags, EFFECT_KNOCKED_BACK),
    BITS_FIELD("agent_removed", flags, EFFECT_AGENT_REMOVED),
    BITS_FIELD("ranged_attack", flags, EFFECT_RANGED_ATTACK),
    BITS_FIELD("pursuing", flags, EFFECT_PURSUING),
    BITS_FIELD("calling", flags, EFFECT_CALLING),
    NUMBER_FIELD("base_speed_multiplier", base_speed_multiplier),
    NUMBER_FIELD("attack_time", attack_time),
    NUMBER_FIELD("cooldown", cooldown),
    NUMBER_FIELD("contact_cooldown", contact_cooldown),
    NESTED_FIELD("victim", victim, thg_ref_record),
    NUMBER_FIELD("hit_time", hit_time),
    NUMBER_FIELD("stun_time", stun_time),
    NUMBER_FIELD("invulnerable_time", invulnerable_time),
    NUMBER_FIELD("slow", slow),
    NUMBER_FIELD("slow_time", slow_time),
    NUMBER_FIELD("burn", burn),
    NUMBER_FIELD("burn_time", burn_time),
    NUMBER_FIELD("burn_unapplied_time", burn_unapplied_time),
    NESTED_FIELD("burn_source", burn_instigator.source, thg_ref_record),
    NESTED_FIELD("burn_owner", burn_instigator.owner, thg_ref_record),
    NUMBER_FIELD("burn_tag", burn_tag),
    NESTED_FIELD("attacker", attacker, thg_ref_record),
    NUMBER_FIELD("retaliation_time", retaliation_time),
    NUMBER_FIELD("call_cooldown", call_cooldown),
};
const record_type thg_status_effects_record = RECORD_TYPE(status_effects_fields);
#undef OWNER

status_effects *thg_get_or_add_status_effects(status_effects_list *list, crowd *crowd, int32_t slot)
{
    agents *agents = &crowd->agents;
    uint32_t index = agents->now.bodies[slot].index, *number = &agents->gameplay_states[index].status_effects;
    if (!*number) {
        list->items[list->count] =
            (status_effects){index, .base_speed_multiplier = agents->now.steering_states[slot].speed_multiplier};
        *number = (uint32_t)++list->count;
    }
    return &list->items[*number - 1];
}

static void set_effective_speed_multiplier(crowd *crowd, int32_t slot, float multiplier)
{
    steering_state *steering = &crowd->agents.now.steering_states[slot];
    if (steering->speed_multiplier == multiplier) return;
    steering->speed_multiplier = multiplier;
    agent_wake(&crowd->agents.now.bodies[slot], steering);
}

float thg_receding_share(const crowd *crowd, int32_t slot, throng_ref other)
{
    const body *bodies = crowd->agents.now.bodies;
    int32_t other_slot = agents_slot_of(&crowd->agents, throng_ref_agent(other));
    const target *prey = other.kind == THRONG_KIND_TARGET
                             ? targets_find(&crowd->targets, (throng_target_id){other.index, other.generation})
                             : NULL;
    if (other_slot < 0 && !prey) return 0;
    world_pos from = body_place(&bodies[slot]), to;
    if (prey) {
        const outline shape = outline_of_target(&prey->def, other.index);
        to = outline_nearest_point(&shape, from);
    } else {
        to = body_place(&bodies[other_slot]);
    }
    vec2 velocity = prey ? vec3_xz(prey->motion.velocity) : bodies[other_slot].velocity;
    float max_speed = thg_random_trait(crowd_def_at(crowd, slot)->movement.max_speed, crowd->salts[TRAIT_MAX_SPEED],
                                       bodies[slot].index);
    return max_float(vec2_dot(velocity, vec2_normalize(world_pos_delta(from, to))), 0) / max_float(max_speed, 1e-3f);
}

// The share of its speed that an agent keeps through an attack. In pursuit it adds the speed at which its victim draws
// away, or prey that is slower than the agent would walk out of every wind-up. That at most doubles its pace.
static float attack_pace(const crowd *crowd, int32_t slot, const status_effects *effects)
{
    float pace = current_attack_timing(crowd_def_at(crowd, slot), effects).speed_multiplier;
    if (!(effects->flags & EFFECT_PURSUING)) return pace;
    return min_float(pace + min_float(thg_receding_share(crowd, slot, effects->victim), pace), 1);
}

void thg_apply_status_effects_to_speed(crowd *crowd, int32_t slot, const status_effects *effects)
{
    bool is_knocked_back = effects->flags & EFFECT_KNOCKED_BACK;
    uint32_t *flags = &crowd->agents.now.steering_states[slot].flags;
    *flags = is_knocked_back ? *flags | STEERING_KNOCKED_BACK : *flags & ~(uint32_t)STEERING_KNOCKED_BACK;
    float multiplier = effects->base_speed_multiplier * (1 - effects->slow);
    if (effects->flags & EFFECT_ATTACKING) multiplier *= attack_pace(crowd, slot, effects);
    set_effective_speed_multiplier(crowd, slot, effects->stun_time > 0 || is_knocked_back ? 0 : multiplier);
}

void thg_set_base_speed_multiplier(status_effects_list *list, crowd *crowd, int32_t slot, float multiplier)
{
    uint32_t number = crowd->agents.gameplay_states[crowd->agents.now.bodies[slot].index].status_effects;
    if (!number) {
        set_effective_speed_multiplier(crowd, slot, multiplier);
        return;
    }
    list->items[number - 1].base_speed_multiplier = multiplier;
    thg_apply_status_effects_to_speed(crowd, slot, &list->items[number - 1]);
}

static bool has_any_effect(const status_effects *effects)
{
    float sum = effects->cooldown + effects->contact_cooldown + effects->hit_time + effects->stun_time +
                effects->invulnerable_time + effects->slow_time + effects->burn + effects->retaliation_time +
                effects->call_cooldown;
    return effects->flags || sum > 0;
}

void thg_compact_status_effects(status_effects_list *list, agents *agents)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < list->count; i++) {
        const status_effects *effects = &list->items[i];
        if (effects->flags & EFFECT_AGENT_REMOVED) continue;
        bool is_kept = has_any_effect(effects);
        agents->gameplay_states[effects->agent].status_effects = is_kept ? (uint32_t)kept + 1 : 0;
        if (is_kept) list->items[kept++] = *effects;
    }
    list->count = kept;
}

static bool values_are_in_range(const status_effects *effects)
{
    const float timers[] = {effects->attack_time,      effects->cooldown,     effects->contact_cooldown,
                            effects->hit_time,         effects->stun_time,    effects->invulnerable_time,
                            effects->slow_time,        effects->burn_time,    effects->burn_unapplied_time,
                            effects->retaliation_time, effects->call_cooldown};
    for (int i = 0; i < COUNT_OF(timers); i++)
        if (!timer_is_valid(timers[i])) return false;
    return is_from_zero_to(effects->base_speed_multiplier, 100) && is_from_zero_to(effects->slow, 1) &&
           is_from_zero_to(effects->burn, MAX_HEALTH) && effects->victim.kind >= 0 &&
           effects->victim.kind <= THRONG_KIND_PROP;
}

bool thg_validate_status_effects(const status_effects_list *list, const agents *agents)
{
    FOR_EACH_INDEX(index, agents) {
        uint32_t number = agents->gameplay_states[index].status_effects;
        if (!number) continue;
        if (number > (uint32_t)list->count) return false;
        const status_effects *effects = &list->items[number - 1];
        if (effects->agent != index || (effects->flags & EFFECT_AGENT_REMOVED)) return false;
    }
    for (int32_t i = 0; i < list->count; i++) {
        const status_effects *effects = &list->items[i];
        if (effects->flags & EFFECT_AGENT_REMOVED) continue;
        if (!id_pool_in_use(&agents->ids, effects->agent) ||
            agents->gameplay_states[effects->agent].status_effects != (uint32_t)i + 1 || !values_are_in_range(effects))
            return false;
    }
    return true;
}
