// Agents' own attacks, on prey, on foes and on the props that stop them. Only those near a victim are looked at.
#include "play/conditions.h"
#include "play/props.h"
#include "play/query.h"
#include "play/scenery.h"
#include "play/spots.h"
#include "play/weapons.h"

// Bodies within this many metres touch, since a crowd keeps a small gap.
#define TOUCH_GAP 0.15f
// A floor between two bodies is looked for down to this many metres above the lower one's feet.
#define ANKLE_HEIGHT 0.3f
// Seconds between the looks that a ranged attacker takes at its prey.
#define AIMING_INTERVAL 0.1f

static bool find_victim(const playing *game, throng_ref victim, upright *found)
{
    if (victim.kind == THRONG_KIND_PROP) {
        const prop *wall = standing_breakable(game->play, victim);
        if (wall) *found = upright_of_prop(&wall->def);
        return wall != NULL;
    }
    if (victim.kind == THRONG_KIND_AGENT) {
        int32_t slot = agents_slot_of(&game->crowd->agents, throng_ref_agent(victim));
        if (slot < 0) return false;
        const shape *shape = crowd_shape_at(game->crowd, slot);
        *found =
            (upright){body_place(&game->crowd->agents.now.bodies[slot]), {0, 1}, {0, 0}, shape->radius, shape->height};
        return true;
    }
    const target *prey = targets_find(&game->crowd->targets, (throng_target_id){victim.index, victim.generation});
    if (!prey || !prey->def.enabled || prey->def.destination) return false;
    *found = upright_of_target(&prey->def);
    return true;
}

// The point of a body that a line of sight must reach: its middle, since it may reach through a thin wall, or just
// short of a box, which may stand on a wall of its own.
static vec3 point_to_see(const upright *thing, place from)
{
    place point = outline_point(&(outline){thing->foot, thing->forward, thing->half, 0, 0}, from);
    if (thing->half.x + thing->half.z > 0)
        point = place_moved(point, vec2_scale(vec2_unit(place_offset(point, from)), TOUCH_GAP));
    point.y += thing->height / 2;
    return place_to_vec3(point);
}

// Fills in where a blow would land, and returns whether nothing is in its way.
static bool aim_blow(const playing *game, int32_t slot, throng_ref victim, const upright *thing, const stance *stands,
                     blow *aimed)
{
    throng_ref self = throng_agent_ref(agents_id_at(&game->crowd->agents, slot));
    vec3 from = place_to_vec3(body_place(&game->crowd->agents.now.bodies[slot]));
    *aimed = (blow){.blame = {self, self},
                    .share = 1,
                    .point = place_to_vec3(place_moved(thing->foot, stands->touch)),
                    .direction = {-stands->outward.x, 0, -stands->outward.z}};
    vec3 to = victim.kind == THRONG_KIND_PROP ? aimed->point : point_to_see(thing, place_of(from));
    to.y = thing->foot.y;
    vec3 lower = victim.kind == THRONG_KIND_PROP || from.y < to.y ? from : to;
    bool is_level = max_float(from.y, thing->foot.y) <= lower.y + ANKLE_HEIGHT;
    from.y = to.y = aimed->point.y = stands->y;
    uint32_t cover = game->step->settings->combat.cover_mask;
    // A tall body may likewise reach up through a floor.
    return is_in_sight(game, from, to, cover, victim) &&
           (is_level || is_in_sight(game, (vec3){lower.x, stands->y, lower.z},
                                    (vec3){lower.x, lower.y + ANKLE_HEIGHT, lower.z}, cover, victim));
}

static vec3 muzzle_of(const crowd *crowd, int32_t slot)
{
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    vec3 muzzle = place_to_vec3(body_place(&crowd->agents.now.bodies[slot]));
    muzzle.y += def->height * def->attack.ranged.muzzle_height;
    return kept_within_world(muzzle);
}

static vec2 velocity_of(const crowd *crowd, throng_ref victim)
{
    if (victim.kind == THRONG_KIND_TARGET) return vec3_planar(crowd->targets.items[victim.index].motion.velocity);
    return victim.kind == THRONG_KIND_AGENT ? crowd->agents.now.bodies[crowd->agents.ids.links[victim.index]].velocity
                                            : (vec2){0, 0};
}

void loose_shot(const playing *game, int32_t slot, throng_ref victim)
{
    const throng_archetype_def *def = crowd_def_at(game->crowd, slot);
    throng_ref self = throng_agent_ref(agents_id_at(&game->crowd->agents, slot));
    throng_shot_def shot = {0, def->attack.ranged.weapon, muzzle_of(game->crowd, slot), .owner = self};
    upright thing;
    if (!find_victim(game, victim, &thing)) return;
    shot.weapon.hurt_mask |= def->attack.hostile_mask;
    shot.weapon.target_mask |= def->target_mask;
    vec3 way = vec3_unit(vec3_sub(
        lead_shot(&shot.weapon, shot.from, point_to_see(&thing, place_of(shot.from)), velocity_of(game->crowd, victim)),
        shot.from));
    lots state = lots_for(game, ~(uint64_t)self.index);
    vec2 turn = direction_of_yaw((2 * draw_lot(&state) - 1) * def->attack.ranged.spread_deg * RADIANS_PER_DEGREE);
    shot.direction = (vec3){way.x * turn.z + way.z * turn.x, way.y, way.z * turn.z - way.x * turn.x};
    fire_shot(game, &shot, self, NULL);
}

static bool can_begin_attack(const condition *now)
{
    return now->cooldown == 0 && now->stun_time == 0 && !(now->flags & (CONDITION_SWINGING | CONDITION_KNOCKED));
}

static void wind_up(const playing *game, int32_t slot, throng_ref victim, uint32_t kind, vec3 at)
{
    const agents *agents = &game->crowd->agents;
    condition *state = take_condition(game, slot);
    state->flags |= CONDITION_SWINGING | kind;
    state->swing_time = timing_of(crowd_def_at(game->crowd, slot), state).wind_up;
    state->victim = victim;
    apply_pace(game, slot, state);
    raise_event(game, EVENT_ATTACKS,
                &(throng_attack_event){0, throng_agent_ref(agents_id_at(agents, slot)), victim,
                                       place_to_vec3(body_place(&agents->now.bodies[slot])), at});
}

static void take_aim(const playing *game, int32_t slot, throng_ref victim, const upright *thing)
{
    const throng_archetype_def *def = crowd_def_at(game->crowd, slot);
    const throng_weapon *weapon = &def->attack.ranged.weapon;
    if (!def->attack.ranged.enabled || !can_begin_attack(read_condition(game->play, game->crowd, slot))) return;
    vec3 muzzle = muzzle_of(game->crowd, slot), point = point_to_see(thing, place_of(muzzle));
    if (vec3_length(vec3_sub(point, muzzle)) - thing->radius <= weapon->range &&
        is_in_sight(game, muzzle, point, weapon->stop_mask, victim) && prepare_blows(game, 1))
        wind_up(game, slot, victim, CONDITION_SHOOTING, point);
}

void land_swing(const playing *game, int32_t slot, throng_ref victim)
{
    const throng_swing_attack *swing = &crowd_def_at(game->crowd, slot)->attack.swing;
    upright thing;
    stance stands;
    blow struck;
    if (!find_victim(game, victim, &thing) || !agent_stance(game->crowd, slot, &thing, &stands) ||
        stands.gap > swing->reach || !aim_blow(game, slot, victim, &thing, &stands, &struck))
        return;
    struck.damage = &swing->damage;
    deal_blow(game, victim, &struck);
}

static void attack(const playing *game, int32_t slot, throng_ref victim, const upright *thing)
{
    const crowd *crowd = game->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const throng_attack_profile *profile = &def->attack;
    const condition *now = read_condition(game->play, crowd, slot);
    stance stands;
    if (def->passive || now->stun_time > 0 || (now->flags & CONDITION_KNOCKED) ||
        !agent_stance(crowd, slot, thing, &stands))
        return;
    const target *prey = victim.kind == THRONG_KIND_TARGET ? &crowd->targets.items[victim.index] : NULL;
    bool may_choose = prey && (def->target_mask >> prey->def.layer & 1);
    // One that keeps its place chases nothing, and strikes at any prey that comes.
    bool stands_guard = may_choose && (def->immovable || (body->status & STATUS_HOLDING));
    bool goes_for_it = prey
                           ? stands_guard || (prey->slot >= 0 && status_goal(body->status) == prey->slot)
                           : victim.kind == THRONG_KIND_AGENT || ((body->status & (STATUS_GOAL | STATUS_FIGHTING)) &&
                                                                  stands.gap <= TOUCH_GAP && heads_into(body, &stands));
    bool swings = profile->swing.enabled && goes_for_it && stands.gap <= profile->swing.reach && can_begin_attack(now);
    bool touches =
        profile->contact.enabled && (goes_for_it || may_choose) && stands.gap <= TOUCH_GAP && now->contact_wait == 0;
    blow struck;
    if ((!swings && !touches) || !aim_blow(game, slot, victim, thing, &stands, &struck) || !prepare_blows(game, 2))
        return;
    if (swings) wind_up(game, slot, victim, 0, struck.point);
    if (!touches) return;
    take_condition(game, slot)->contact_wait = profile->contact.interval;
    struck.damage = &profile->contact.damage;
    deal_blow(game, victim, &struck);
}

void attack_foe(const playing *game, int32_t slot)
{
    const agents *agents = &game->crowd->agents;
    uint32_t index = agents->now.bodies[slot].index;
    throng_ref foe = throng_agent_ref(agents->extras[index].foe);
    upright thing;
    if (!find_victim(game, foe, &thing)) return;
    attack(game, slot, foe, &thing);
    // Its touch may have killed the foe, and moved the slots.
    if (find_victim(game, foe, &thing)) take_aim(game, (int32_t)agents->ids.links[index], foe, &thing);
}

static void aim_at_target(const playing *game, int32_t slot, throng_target_id prey)
{
    upright thing;
    if (find_victim(game, throng_target_ref(prey), &thing)) take_aim(game, slot, throng_target_ref(prey), &thing);
}

static void aim_at_prey(const playing *game)
{
    const crowd *crowd = game->crowd;
    slot_range due = slots_due(crowd->agents.count, AIMING_INTERVAL, game->step);
    for (int32_t slot = due.begin; slot < due.end; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        const throng_archetype_def *def = crowd_def_at(crowd, slot);
        if (!def->attack.ranged.enabled || def->passive) continue;
        if (body->status & STATUS_SEES) aim_at_target(game, slot, target_of(&crowd->targets, body));
        if (!def->immovable && !(body->status & STATUS_HOLDING)) continue;
        FOR_EACH_INDEX(index, &crowd->targets) {
            if (def->target_mask >> crowd->targets.items[index].def.layer & 1)
                aim_at_target(game, slot, (throng_target_id){index, crowd->targets.ids.generations[index]});
        }
    }
}

// No agent dies of this, so the slots hold.
static void attack_victim(const playing *game, throng_ref victim, float reach)
{
    upright thing;
    if (!find_victim(game, victim, &thing)) return;
    list_near(game, thing.foot, vec2_length(thing.half) + thing.radius + reach);
    // The victim may not last.
    for (int32_t i = 0; i < game->play->keys.count && find_victim(game, victim, &thing); i++)
        attack(game, (int32_t)game->play->keys.items[i], victim, &thing);
}

void start_attacks(const playing *game)
{
    const crowd *crowd = game->crowd;
    float reach = 0;
    bool any_shoots = false;
    for (int32_t i = 0; i < crowd->archetypes.count; i++) {
        const throng_attack_profile *profile = &crowd->archetypes.items[i].def.attack;
        any_shoots |= crowd->archetypes.items[i].population && profile->ranged.enabled;
        if (crowd->archetypes.items[i].population && (profile->swing.enabled || profile->contact.enabled))
            reach = max_float(reach, max_float(profile->swing.enabled ? profile->swing.reach : 0, TOUCH_GAP));
    }
    if (reach > 0) {
        FOR_EACH_INDEX(index, &crowd->targets)
            attack_victim(game, (throng_ref){THRONG_KIND_TARGET, index, crowd->targets.ids.generations[index]}, reach);
        FOR_EACH_INDEX(index, &game->play->props)
            attack_victim(game, ref_in(&game->play->props, THRONG_KIND_PROP, index), TOUCH_GAP);
    }
    if (any_shoots) aim_at_prey(game);
}
