// Decides when an agent attacks, and whether the attack reaches its victim. For melee, only the agents near a victim
// are looked at.
#include "gameplay/combat/attacks.h"

#include "crowd/targets/sight.h"
#include "gameplay/combat/retaliation.h"
#include "gameplay/random.h"

// The test for a floor between two bodies goes down to this many metres above the lower one's feet.
#define ANKLE_HEIGHT 0.3f
// Seconds between a ranged attacker's tests of whether it can shoot at prey.
#define AIMING_INTERVAL 0.1f
// A swing pursues a victim that draws away at more than this share of the attacker's max speed when it begins.
#define PURSUIT_SHARE 0.2f

// An agent, a target or a prop that can be attacked, with its shape.
typedef struct attack_victim {
    throng_ref ref;
    upright_shape shape;
    bool is_chosen; // The attacker has picked it as its hostile, or has been ordered to attack it.
} attack_victim;

// Looks a victim up. False when it no longer exists, or cannot be attacked.
static bool find_victim(const crowd *crowd, const slot_map *props, throng_ref ref, attack_victim *victim)
{
    victim->ref = ref;
    victim->is_chosen = false;
    if (ref.kind == THRONG_KIND_PROP) {
        const prop *breakable = find_solid_breakable(props, ref);
        if (breakable) victim->shape = prop_upright_shape(&breakable->def);
        return breakable != NULL;
    }
    if (ref.kind == THRONG_KIND_AGENT) {
        int32_t slot = agents_slot_of(&crowd->agents, throng_ref_agent(ref));
        if (slot < 0) return false;
        victim->shape = upright_cylinder(body_place(&crowd->agents.now.bodies[slot]), crowd_shape_at(crowd, slot));
        return true;
    }
    const target *prey = targets_find(&crowd->targets, (throng_target_id){ref.index, ref.generation});
    if (!prey || !prey->def.enabled || prey->def.destination) return false;
    victim->shape = target_upright_shape(&prey->def);
    return true;
}

// The point of a victim that a line of sight must reach. For a cylinder it is the centre, because the rim may reach
// through a thin wall. For a box it is just short of the outline, because the box may stand on a wall of its own.
static vec3 sight_point(const upright_shape *shape, world_pos from)
{
    world_pos point = outline_nearest_point(&(outline){shape->base, shape->forward, shape->half_extents, 0, 0}, from);
    if (shape->half_extents.x + shape->half_extents.z > 0)
        point = world_pos_moved(point, vec2_scale(vec2_normalize(world_pos_delta(point, from)), TOUCH_GAP));
    point.y += shape->height / 2;
    return world_pos_to_vec3(point);
}

// Fills in all of a melee hit but its damage. Returns whether no wall or floor is in its way.
static bool aim_melee_hit(const crowd *crowd, const scenery *scenery, int32_t slot, const attack_victim *victim,
                          const proximity *contact, damage_hit *hit)
{
    const upright_shape *shape = &victim->shape;
    bool is_prop = victim->ref.kind == THRONG_KIND_PROP;
    throng_ref attacker = throng_agent_ref(agents_id_at(&crowd->agents, slot));
    vec3 from = world_pos_to_vec3(body_place(&crowd->agents.now.bodies[slot]));
    *hit = (damage_hit){.instigator = {attacker, attacker},
                        .scale = 1,
                        .point = world_pos_to_vec3(world_pos_moved(shape->base, contact->closest_point)),
                        .direction = {-contact->outward.x, 0, -contact->outward.z}};
    vec3 to = is_prop ? hit->point : sight_point(shape, world_pos_from_vec3(from));
    to.y = shape->base.y;
    vec3 lower = is_prop || from.y < to.y ? from : to;
    bool is_level = max_float(from.y, shape->base.y) <= lower.y + ANKLE_HEIGHT;
    from.y = to.y = hit->point.y = contact->y;
    uint32_t cover = scenery->step->settings->combat.cover_mask;
    // The second line runs down the lower body, because a tall one may reach up through a floor.
    return thg_has_line_of_sight(scenery, from, to, cover, victim->ref) &&
           (is_level || thg_has_line_of_sight(scenery, (vec3){lower.x, contact->y, lower.z},
                                              (vec3){lower.x, lower.y + ANKLE_HEIGHT, lower.z}, cover, victim->ref));
}

static vec3 muzzle_position(const crowd *crowd, int32_t slot)
{
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    vec3 muzzle = world_pos_to_vec3(body_place(&crowd->agents.now.bodies[slot]));
    muzzle.y += def->height * def->attack.ranged.muzzle_height;
    return clamp_to_world(muzzle);
}

vec2 thg_victim_velocity(const crowd *crowd, throng_ref victim)
{
    if (victim.kind == THRONG_KIND_TARGET) return vec3_xz(crowd->targets.items[victim.index].motion.velocity);
    return victim.kind == THRONG_KIND_AGENT ? crowd->agents.now.bodies[crowd->agents.ids.links[victim.index]].velocity
                                            : (vec2){0, 0};
}

void thg_fire_ranged_attack(const weapon_context *weapons, int32_t slot, throng_ref victim)
{
    const crowd *crowd = weapons->damage.crowd;
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    throng_ref attacker = throng_agent_ref(agents_id_at(&crowd->agents, slot));
    throng_shot_def shot = {0, def->attack.ranged.weapon, muzzle_position(crowd, slot), .owner = attacker};
    attack_victim found;
    if (!find_victim(crowd, weapons->scenery.props, victim, &found)) return;
    shot.weapon.hurt_mask |= def->attack.hostile_mask;
    shot.weapon.target_mask |= def->target_mask;
    // The victim of an order can be hurt whatever the weapon says.
    shot.weapon.hurts_props |= victim.kind == THRONG_KIND_PROP;
    if (victim.kind == THRONG_KIND_TARGET)
        shot.weapon.target_mask |= 1u << crowd->targets.items[victim.index].def.layer;
    if (victim.kind == THRONG_KIND_AGENT)
        shot.weapon.hurt_mask |= crowd_shape_at(crowd, (int32_t)crowd->agents.ids.links[victim.index])->layer_bit;
    vec3 aim = thg_predict_aim_point(&shot.weapon, shot.from, sight_point(&found.shape, world_pos_from_vec3(shot.from)),
                                     thg_victim_velocity(crowd, victim));
    rng_state rng = rng_for_step(crowd, weapons->scenery.step, ~(uint64_t)attacker.index);
    float spread = (2 * rng_next_float(&rng) - 1) * def->attack.ranged.spread_deg * RADIANS_PER_DEGREE;
    shot.direction = vec3_rotate_y(vec3_normalize(vec3_sub(aim, shot.from)), thg_direction_of_yaw(spread));
    thg_fire_shot(weapons, &shot, attacker, NULL);
}

void thg_land_melee_attack(const damage_context *context, const scenery *scenery, int32_t slot, throng_ref victim)
{
    const crowd *crowd = context->crowd;
    const throng_swing_attack *swing = &crowd_def_at(crowd, slot)->attack.swing;
    attack_victim found;
    proximity contact;
    damage_hit hit;
    if (!find_victim(crowd, scenery->props, victim, &found) ||
        !measure_agent_proximity(crowd, slot, &found.shape, &contact) || contact.gap > swing->reach ||
        !aim_melee_hit(crowd, scenery, slot, &found, &contact, &hit))
        return;
    hit.damage = &swing->damage;
    thg_apply_hit(context, victim, &hit);
}

static bool can_begin_attack(const status_effects *effects)
{
    return effects->cooldown == 0 && effects->stun_time == 0 &&
           !(effects->flags & (EFFECT_ATTACKING | EFFECT_KNOCKED_BACK));
}

// Starts an attack's wind-up, and reports it. `flags` is EFFECT_RANGED_ATTACK for a shot, and 0 for a swing.
static void begin_wind_up(const damage_context *context, int32_t slot, throng_ref victim, uint32_t flags, vec3 aim)
{
    crowd *crowd = context->crowd;
    status_effects *effects = thg_get_or_add_status_effects(context->status_effects, crowd, slot);
    effects->flags |= EFFECT_ATTACKING | flags;
    if (!flags && thg_receding_share(crowd, slot, victim) > PURSUIT_SHARE) effects->flags |= EFFECT_PURSUING;
    effects->attack_time = current_attack_timing(crowd_def_at(crowd, slot), effects).wind_up;
    effects->victim = victim;
    thg_apply_status_effects_to_speed(crowd, slot, effects);
    raise_event(&context->events, EVENT_ATTACKS,
                &(throng_attack_event){0, throng_agent_ref(agents_id_at(&crowd->agents, slot)), victim,
                                       world_pos_to_vec3(body_place(&crowd->agents.now.bodies[slot])), aim});
}

// Whether an agent's stance lets it attack a victim. Prey that is outside its sight cone is safe until the agent is
// aware of it. A hostile has passed these tests in being picked, and an order outranks them.
static bool is_willing_to_attack(const damage_context *context, int32_t slot, const attack_victim *victim)
{
    const crowd *crowd = context->crowd;
    const throng_behaviour_profile *profile = &crowd_def_at(crowd, slot)->behaviour;
    if (victim->is_chosen) return true;
    if (profile->stance.hold_fire) return false;
    if (victim->ref.kind != THRONG_KIND_TARGET || !has_sight_cone(&profile->awareness)) return true;
    const steering_state *steering = &crowd->agents.now.steering_states[slot];
    return steering_awareness(steering) > 0 ||
           is_in_sight_cone(&profile->awareness, &crowd->agents.now.bodies[slot], steering, victim->shape.base) ||
           refs_equal(remembered_attacker(status_effects_of(context->status_effects, crowd, slot)), victim->ref);
}

// Whether a victim is within a share of an agent's range, and in sight. `point` receives where to aim.
static bool find_line_of_fire(const crowd *crowd, const scenery *scenery, int32_t slot, const attack_victim *victim,
                              float range_share, vec3 *point)
{
    const throng_weapon *weapon = &crowd_def_at(crowd, slot)->attack.ranged.weapon;
    vec3 muzzle = muzzle_position(crowd, slot);
    *point = sight_point(&victim->shape, world_pos_from_vec3(muzzle));
    return vec3_length(vec3_sub(*point, muzzle)) - victim->shape.radius <= range_share * weapon->range &&
           thg_has_line_of_sight(scenery, muzzle, *point, weapon->stop_mask, victim->ref);
}

bool thg_can_shoot(const crowd *crowd, const scenery *scenery, int32_t slot, throng_ref victim, float range_share)
{
    attack_victim found;
    return crowd_def_at(crowd, slot)->attack.ranged.enabled && find_victim(crowd, scenery->props, victim, &found) &&
           find_line_of_fire(crowd, scenery, slot, &found, range_share, &(vec3){0});
}

// Begins a shot, if the agent is ready and the victim is in range and in sight.
static void try_ranged_attack(const damage_context *context, const scenery *scenery, int32_t slot, throng_ref victim,
                              bool is_chosen)
{
    const crowd *crowd = context->crowd;
    attack_victim found;
    if (!crowd_def_at(crowd, slot)->attack.ranged.enabled ||
        !can_begin_attack(status_effects_of(context->status_effects, crowd, slot)) ||
        !find_victim(crowd, scenery->props, victim, &found))
        return;
    found.is_chosen = is_chosen;
    vec3 point;
    if (is_willing_to_attack(context, slot, &found) && find_line_of_fire(crowd, scenery, slot, &found, 1, &point) &&
        thg_reserve_for_hits(context, 1))
        begin_wind_up(context, slot, victim, EFFECT_RANGED_ATTACK, point);
}

// Whether an agent stays where it is. Such an agent chases nothing, and attacks any prey that comes near.
static bool holds_position(const throng_archetype_def *def, const body *body)
{
    return def->immovable || def->behaviour.stance.hold_ground || (body->status & STATUS_HOLDING);
}

// Begins a swing and deals contact damage, as far as the agent is ready and the victim is near enough for each.
static void try_melee_attacks(const damage_context *context, const scenery *scenery, int32_t slot,
                              const attack_victim *victim)
{
    crowd *crowd = context->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const throng_attack_profile *profile = &def->attack;
    const status_effects *effects = status_effects_of(context->status_effects, crowd, slot);
    proximity contact;
    if (def->passive || effects->stun_time > 0 || (effects->flags & EFFECT_KNOCKED_BACK) ||
        !measure_agent_proximity(crowd, slot, &victim->shape, &contact))
        return;
    // An agent swings only at what it is going for. Its touch hurts any prey in its target mask too.
    bool is_intended = true, is_in_mask = false;
    if (victim->ref.kind == THRONG_KIND_TARGET) {
        const target *prey = &crowd->targets.items[victim->ref.index];
        is_in_mask = def->target_mask >> prey->def.layer & 1;
        is_intended = (is_in_mask && holds_position(def, body)) ||
                      (prey->slot >= 0 && status_goal_slot(body->status) == prey->slot);
    } else if (victim->ref.kind == THRONG_KIND_PROP) {
        is_intended = (body->status & (STATUS_GOAL | STATUS_FIGHTING)) && contact.gap <= TOUCH_GAP &&
                      is_heading_into(body, &contact);
    }
    is_intended |= victim->is_chosen;
    bool swings =
        profile->swing.enabled && is_intended && contact.gap <= profile->swing.reach && can_begin_attack(effects);
    bool touches = profile->contact.enabled && (is_intended || is_in_mask) && contact.gap <= TOUCH_GAP &&
                   effects->contact_cooldown == 0;
    damage_hit hit;
    if ((!swings && !touches) || !is_willing_to_attack(context, slot, victim) ||
        !aim_melee_hit(crowd, scenery, slot, victim, &contact, &hit) || !thg_reserve_for_hits(context, 2))
        return;
    // An order has not stalled while its agents are breaking down what is in their way.
    order *followed = agent_order(&crowd->targets, body);
    if (followed) followed->stalled_time = 0;
    if (swings) begin_wind_up(context, slot, victim->ref, 0, hit.point);
    if (!touches) return;
    thg_get_or_add_status_effects(context->status_effects, crowd, slot)->contact_cooldown = profile->contact.interval;
    hit.damage = &profile->contact.damage;
    thg_apply_hit(context, victim->ref, &hit);
}

void thg_attack_victim(const damage_context *context, const scenery *scenery, int32_t slot, throng_ref ref)
{
    const agents *agents = &context->crowd->agents;
    uint32_t index = agents->now.bodies[slot].index;
    attack_victim victim;
    if (!find_victim(context->crowd, scenery->props, ref, &victim)) return;
    victim.is_chosen = true;
    try_melee_attacks(context, scenery, slot, &victim);
    // Contact damage may have killed the victim and moved the slots, so the attacker's slot is looked up again.
    try_ranged_attack(context, scenery, (int32_t)agents->ids.links[index], ref, true);
}

void thg_attack_hostile(const damage_context *context, const scenery *scenery, int32_t slot)
{
    const agents *agents = &context->crowd->agents;
    thg_attack_victim(context, scenery, slot, throng_agent_ref(agents->extras[agents->now.bodies[slot].index].hostile));
}

// Has the share of the agents that is due in this step try to shoot at prey.
static void start_ranged_attacks_on_prey(const damage_context *context, const scenery *scenery)
{
    const crowd *crowd = context->crowd;
    const targets *targets = &crowd->targets;
    slot_range due = thg_slots_due(crowd->agents.count, AIMING_INTERVAL, scenery->step);
    for (int32_t slot = due.begin; slot < due.end; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        const throng_archetype_def *def = crowd_def_at(crowd, slot);
        if (!def->attack.ranged.enabled || def->passive) continue;
        if (status_sees_target(body->status))
            try_ranged_attack(context, scenery, slot, throng_target_ref(thg_agent_target_id(targets, body)), false);
        if (!holds_position(def, body)) continue;
        FOR_EACH_INDEX(index, targets) {
            if (def->target_mask >> targets->items[index].def.layer & 1)
                try_ranged_attack(context, scenery, slot,
                                  throng_target_ref((throng_target_id){index, targets->ids.generations[index]}), false);
        }
    }
}

// Has the agents within `reach` metres of a target or a prop try their melee attacks on it. No agent dies of this, so
// the listed slots stay valid.
static void start_melee_attacks_on(const damage_context *context, const scenery *scenery, throng_ref ref, float reach,
                                   key_list *slots)
{
    const crowd *crowd = context->crowd;
    attack_victim victim;
    if (!find_victim(crowd, scenery->props, ref, &victim)) return;
    const upright_shape *shape = &victim.shape;
    thg_list_nearby_agents(crowd, shape->base, vec2_length(shape->half_extents) + shape->radius + reach, slots,
                           context->allocator);
    // The victim is looked up again for each attacker, because an earlier one may have destroyed it.
    for (int32_t i = 0; i < slots->count && find_victim(crowd, scenery->props, ref, &victim); i++)
        try_melee_attacks(context, scenery, (int32_t)slots->items[i], &victim);
}

void thg_start_attacks(const damage_context *context, const scenery *scenery, key_list *slots)
{
    const crowd *crowd = context->crowd;
    float max_reach = 0;
    bool any_shoots = false;
    for (int32_t i = 0; i < crowd->archetypes.count; i++) {
        const throng_attack_profile *profile = &crowd->archetypes.items[i].def.attack;
        if (!crowd->archetypes.items[i].population) continue;
        any_shoots |= profile->ranged.enabled != 0;
        if (profile->swing.enabled || profile->contact.enabled)
            max_reach = max_float(max_reach, max_float(profile->swing.enabled ? profile->swing.reach : 0, TOUCH_GAP));
    }
    if (max_reach > 0) {
        FOR_EACH_INDEX(index, &crowd->targets) {
            throng_ref prey = {THRONG_KIND_TARGET, index, crowd->targets.ids.generations[index]};
            start_melee_attacks_on(context, scenery, prey, max_reach, slots);
        }
        FOR_EACH_INDEX(index, scenery->props)
            start_melee_attacks_on(context, scenery, entity_ref(scenery->props, THRONG_KIND_PROP, index), TOUCH_GAP,
                                   slots);
    }
    if (any_shoots) start_ranged_attacks_on_prey(context, scenery);
}
