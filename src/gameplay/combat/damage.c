// Reports a hit, takes health from its victim, and starts its status effects.
#include "gameplay/combat/damage.h"

#include "gameplay/combat/knockback.h"
#include "gameplay/combat/retaliation.h"
#include "gameplay/spawning/population.h"

// In m/s.
#define MAX_LAUNCH_SPEED 100.0f

#define OWNER throng_combat_settings
static const throng_param combat_rows[] = {
    FLOAT_ROW(knockback_decay, "1/s", 5, 0.1, 100, "How fast knockback fades."),
    MASK_ROW(cover_mask, UINT32_MAX, "The layers of the colliders that agents cannot strike through."),
    BOOL_ROW(report_only, 0,
             "Whether attacks, weapons and triggers only raise events, and the game applies the damage."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_combat_settings_table = GROUP_TABLE("combat_settings", combat_rows, NULL);
#undef OWNER

#define OWNER throng_blow_def
static const throng_param blow_rows[] = {
    OPAQUE_ROW(size),
    GROUP_ROW(damage, thg_damage_table, "What the hit does."),
    VEC3_ROW(direction, "", 0, -1e6, 1e6, "The direction of the knockback. It need not have length 1."),
    OPAQUE_ROW(source),
};
const throng_param_table thg_blow_def_table = DEF_TABLE("blow_def", blow_rows, source, NULL);
#undef OWNER

bool thg_reserve_for_hits(const damage_context *context, int32_t count)
{
    // Room for a few dozen at least, so that a small fight does not allocate again at each slightly larger blast.
    enum { MIN_RESERVED_HITS = 64 };
    if (count) count = max_int(count, MIN_RESERVED_HITS);
    const event_writer *events = &context->events;
    return STEP_RESERVE(context->status_effects, context->allocator, count) &&
           STEP_RESERVE(context->corpses, context->allocator, count) && reserve_events(events, EVENT_DAMAGE, count) &&
           reserve_events(events, EVENT_DEATHS, count) &&
           reserve_events(events, EVENT_BREAKS, min_int(count, slot_map_count(context->props.props))) &&
           reserve_events(events, EVENT_ATTACKS, 1) && reserve_events(events, EVENT_IMPACTS, 1);
}

static float hitbox_damage_factor(const throng_archetype_def *def, int32_t tag)
{
    for (int i = 0; tag && i < THRONG_MAX_HITBOXES; i++)
        if (def->hitboxes[i].tag == tag) return def->hitboxes[i].damage_factor;
    return 1;
}

// Raises a hit's damage event. Returns whether the hit is to be applied too.
static bool report_hit(const damage_context *context, throng_ref victim, uint64_t user_data, const damage_hit *hit,
                       float amount)
{
    raise_event(&context->events, EVENT_DAMAGE,
                &(throng_damage_event){0, user_data, victim, hit->instigator.source, hit->instigator.owner,
                                       hit->damage->tag, hit->hitbox, amount, hit->damage->knockback * hit->scale,
                                       hit->point, hit->direction, 0});
    return hit->from_game || !context->settings->combat.report_only;
}

// The velocity that a hit's knockback and launch give a body.
static vec3 velocity_from_impulse(const throng_settings *settings, const body_shape *shape, const damage_hit *hit)
{
    float scale = hit->scale * shape->inverse_mass;
    vec2 planar =
        vec2_scale(vec2_normalize(vec3_xz(hit->direction)), min_float(hit->damage->knockback * scale, SPEED_LIMIT));
    bool can_launch = settings->grounding.enabled && !shape->flying;
    return (vec3){planar.x, can_launch ? min_float(hit->damage->launch * scale, MAX_LAUNCH_SPEED) : 0, planar.z};
}

static void kill_agent(const damage_context *context, int32_t slot, const damage_hit *hit, vec3 corpse_velocity)
{
    crowd *crowd = context->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    throng_agent_id id = agents_id_at(&crowd->agents, slot);
    raise_event(&context->events, EVENT_DEATHS,
                &(throng_death_event){0,
                                      crowd->agents.user_data[id.index],
                                      id,
                                      declared_archetype(&crowd->archetypes, body),
                                      world_pos_to_vec3(body_place(body)),
                                      hit->instigator.source,
                                      hit->instigator.owner,
                                      hit->damage->tag,
                                      hit->hitbox,
                                      {0, 0}});
    thg_add_corpse(context->corpses, crowd, slot, corpse_velocity);
    thg_remove_agent(crowd, context->status_effects, context->directors, slot);
}

// Starts a hit's stun, slow and burn. A slow or a burn replaces only one that is no stronger.
static void start_status_effects(status_effects *effects, const damage_hit *hit)
{
    const throng_damage *damage = hit->damage;
    effects->stun_time = max_float(effects->stun_time, damage->stun_time);
    if (damage->slow > 0 && damage->slow_time > 0 && damage->slow >= effects->slow) {
        effects->slow_time = max_float(damage->slow_time, damage->slow == effects->slow ? effects->slow_time : 0);
        effects->slow = damage->slow;
    }
    if (damage->burn > 0 && damage->burn_time > 0 && damage->burn >= effects->burn) {
        effects->burn_time = max_float(damage->burn_time, damage->burn == effects->burn ? effects->burn_time : 0);
        // The unapplied time built up at the old rate, so it is rescaled to be worth the same damage at the new one.
        effects->burn_unapplied_time *= effects->burn / damage->burn;
        effects->burn = damage->burn;
        effects->burn_instigator = hit->instigator;
        effects->burn_tag = damage->tag;
    }
}

static void damage_agent(const damage_context *context, int32_t slot, throng_ref victim, const damage_hit *hit)
{
    crowd *crowd = context->crowd;
    agents *agents = &crowd->agents;
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    float amount = hit->damage->amount * hit->scale * hitbox_damage_factor(def, hit->hitbox);
    if (status_effects_of(context->status_effects, crowd, slot)->invulnerable_time > 0 ||
        !report_hit(context, victim, agents->user_data[victim.index], hit, amount))
        return;
    vec3 velocity = velocity_from_impulse(context->settings, crowd_shape_at(crowd, slot), hit);
    if (amount > 0 && (agents->gameplay_states[victim.index].damage_taken += amount) >= def->health) {
        kill_agent(context, slot, hit, velocity);
        return;
    }
    status_effects *effects = thg_get_or_add_status_effects(context->status_effects, crowd, slot);
    if (amount > 0) effects->hit_time = def->animation.hit_time;
    start_status_effects(effects, hit);
    thg_note_attacker(crowd, slot, effects, &hit->instigator);
    thg_apply_status_effects_to_speed(crowd, slot, effects);
    // Impulses do not move a driven agent.
    if (variant_of(&crowd->archetypes, &agents->now.bodies[slot]).drive) return;
    if (vec3_dot(velocity, velocity) > 0) thg_apply_knockback(context->status_effects, crowd, slot, vec3_xz(velocity));
    // Nothing would bring a flyer down again.
    if (velocity.y == 0 || def->flying) return;
    agents->vertical_states[victim.index].fall_speed = -velocity.y;
    agents->now.bodies[slot].status |= STATUS_ALOFT;
}

// Takes health from a target that has any, and disables the target when none is left.
static void damage_target(const damage_context *context, throng_ref victim, const damage_hit *hit)
{
    throng_target_def *def = &context->crowd->targets.items[victim.index].def;
    float amount = hit->damage->amount * hit->scale;
    if (!report_hit(context, victim, def->user_data, hit, amount) || def->health == 0) return;
    def->health = max_float(def->health - amount, 0);
    if (def->health > 0) return;
    def->enabled = false;
    raise_event(&context->events, EVENT_DEATHS,
                &(throng_death_event){.user_data = def->user_data,
                                      .position = def->position,
                                      .source = hit->instigator.source,
                                      .owner = hit->instigator.owner,
                                      .tag = hit->damage->tag,
                                      .target = {victim.index, victim.generation}});
}

// Takes health from a prop that is breakable and solid, and reports it if that breaks the prop.
static void damage_prop(const damage_context *context, throng_ref victim, const damage_hit *hit)
{
    const prop *found = find_solid_breakable(context->props.props, victim);
    float amount = hit->damage->amount * hit->scale;
    if (!found || !report_hit(context, victim, found->def.user_data, hit, amount)) return;
    prop next = *found;
    next.damage_taken = min_float(next.damage_taken + amount, next.def.health);
    note_allocation(context->allocator, thg_store_prop_state(&context->props, victim.index, next, NULL) == THRONG_OK);
    if (prop_is_solid(&next)) return;
    raise_event(
        &context->events, EVENT_BREAKS,
        &(throng_break_event){
            0, next.def.user_data, {victim.index, victim.generation}, hit->instigator.source, hit->instigator.owner});
}

void thg_apply_hit(const damage_context *context, throng_ref victim, const damage_hit *hit)
{
    int32_t slot = agents_slot_of(&context->crowd->agents, throng_ref_agent(victim));
    if (slot >= 0) damage_agent(context, slot, victim, hit);
    if (victim.kind == THRONG_KIND_TARGET) damage_target(context, victim, hit);
    if (victim.kind == THRONG_KIND_PROP) damage_prop(context, victim, hit);
}
