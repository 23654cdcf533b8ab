// Agents' own attacks, on prey, on foes and on the props that stop them. Only those near a victim are looked at.
#include "gameplay/combat/projectiles.h"
#include "gameplay/combat/status_effects.h"
#include "gameplay/props/props.h"
#include "gameplay/query/query.h"
#include "gameplay/query/scenery.h"
#include "gameplay/spawning/spawn_points.h"

// Bodies within this many metres touch, since a crowd keeps a small gap.
#define TOUCH_GAP 0.15f
// A floor between two bodies is looked for down to this many metres above the lower one's feet.
#define ANKLE_HEIGHT 0.3f
// Seconds between the looks that a ranged attacker takes at its prey.
#define AIMING_INTERVAL 0.1f

static bool find_victim(const playing *game, throng_ref victim, upright_shape *found)
{
    if (victim.kind == THRONG_KIND_PROP) {
        const prop *wall = find_solid_breakable(game->play, victim);
        if (wall) *found = prop_upright_shape(&wall->def);
        return wall != NULL;
    }
    if (victim.kind == THRONG_KIND_AGENT) {
        int32_t slot = agents_slot_of(&game->crowd->agents, throng_ref_agent(victim));
        if (slot < 0) return false;
        const body_shape *shape = crowd_shape_at(game->crowd, slot);
        *found = (upright_shape){
            body_place(&game->crowd->agents.now.bodies[slot]), {0, 1}, {0, 0}, shape->radius, shape->height};
        return true;
    }
    const target *prey = targets_find(&game->crowd->targets, (throng_target_id){victim.index, victim.generation});
    if (!prey || !prey->def.enabled || prey->def.destination) return false;
    *found = target_upright_shape(&prey->def);
    return true;
}

// The point of a body that a line of sight must reach: its middle, since it may reach through a thin wall, or just
// short of a box, which may stand on a wall of its own.
static vec3 point_to_see(const upright_shape *thing, world_pos from)
{
    world_pos point = outline_nearest_point(&(outline){thing->base, thing->forward, thing->half_extents, 0, 0}, from);
    if (thing->half_extents.x + thing->half_extents.z > 0)
        point = world_pos_moved(point, vec2_scale(vec2_normalize(world_pos_delta(point, from)), TOUCH_GAP));
    point.y += thing->height / 2;
    return world_pos_to_vec3(point);
}

// Fills in where a blow would land, and returns whether nothing is in its way.
static bool aim_blow(const playing *game, int32_t slot, throng_ref victim, const upright_shape *thing,
                     const proximity *stands, damage_hit *aimed)
{
    throng_ref self = throng_agent_ref(agents_id_at(&game->crowd->agents, slot));
    vec3 from = world_pos_to_vec3(body_place(&game->crowd->agents.now.bodies[slot]));
    *aimed = (damage_hit){.instigator = {self, self},
                          .scale = 1,
                          .point = world_pos_to_vec3(world_pos_moved(thing->base, stands->closest_point)),
                          .direction = {-stands->outward.x, 0, -stands->outward.z}};
    vec3 to = victim.kind == THRONG_KIND_PROP ? aimed->point : point_to_see(thing, world_pos_from_vec3(from));
    to.y = thing->base.y;
    vec3 lower = victim.kind == THRONG_KIND_PROP || from.y < to.y ? from : to;
    bool is_level = max_float(from.y, thing->base.y) <= lower.y + ANKLE_HEIGHT;
    from.y = to.y = aimed->point.y = stands->y;
    uint32_t cover = game->step->settings->combat.cover_mask;
    // A tall body may likewise reach up through a floor.
    return thg_has_line_of_sight(game, from, to, cover, victim) &&
           (is_level || thg_has_line_of_sight(game, (vec3){lower.x, stands->y, lower.z},
                                              (vec3){lower.x, lower.y + ANKLE_HEIGHT, lower.z}, cover, victim));
}

static vec3 muzzle_of(const crowd *crowd, int32_t slot)
{
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    vec3 muzzle = world_pos_to_vec3(body_place(&crowd->agents.now.bodies[slot]));
    muzzle.y += def->height * def->attack.ranged.muzzle_height;
    return clamp_to_world(muzzle);
}

static vec2 velocity_of(const crowd *crowd, throng_ref victim)
{
    if (victim.kind == THRONG_KIND_TARGET) return vec3_xz(crowd->targets.items[victim.index].motion.velocity);
    return victim.kind == THRONG_KIND_AGENT ? crowd->agents.now.bodies[crowd->agents.ids.links[victim.index]].velocity
                                            : (vec2){0, 0};
}

void thg_fire_ranged_attack(const playing *game, int32_t slot, throng_ref victim)
{
    const throng_archetype_def *def = crowd_def_at(game->crowd, slot);
    throng_ref self = throng_agent_ref(agents_id_at(&game->crowd->agents, slot));
    throng_shot_def shot = {0, def->attack.ranged.weapon, muzzle_of(game->crowd, slot), .owner = self};
    upright_shape thing;
    if (!find_victim(game, victim, &thing)) return;
    shot.weapon.hurt_mask |= def->attack.hostile_mask;
    shot.weapon.target_mask |= def->target_mask;
    vec3 way = vec3_normalize(
        vec3_sub(thg_predict_aim_point(&shot.weapon, shot.from, point_to_see(&thing, world_pos_from_vec3(shot.from)),
                                       velocity_of(game->crowd, victim)),
                 shot.from));
    rng_state state = rng_for_step(game, ~(uint64_t)self.index);
    vec2 turn =
        thg_direction_of_yaw((2 * rng_next_float(&state) - 1) * def->attack.ranged.spread_deg * RADIANS_PER_DEGREE);
    shot.direction = (vec3){way.x * turn.z + way.z * turn.x, way.y, way.z * turn.z - way.x * turn.x};
    thg_fire_shot(game, &shot, self, NULL);
}

static bool can_begin_attack(const status_effects *now)
{
    return now->cooldown == 0 && now->stun_time == 0 && !(now->flags & (EFFECT_ATTACKING | EFFECT_KNOCKED_BACK));
}

static void wind_up(const playing *game, int32_t slot, throng_ref victim, uint32_t kind, vec3 at)
{
    const agents *agents = &game->crowd->agents;
    status_effects *state = thg_get_or_add_status_effects(game, slot);
    state->flags |= EFFECT_ATTACKING | kind;
    state->attack_time = current_attack_timing(crowd_def_at(game->crowd, slot), state).wind_up;
    state->victim = victim;
    thg_apply_status_effects_to_speed(game, slot, state);
    raise_event(game, EVENT_ATTACKS,
                &(throng_attack_event){0, throng_agent_ref(agents_id_at(agents, slot)), victim,
                                       world_pos_to_vec3(body_place(&agents->now.bodies[slot])), at});
}

static void take_aim(const playing *game, int32_t slot, throng_ref victim, const upright_shape *thing)
{
    const throng_archetype_def *def = crowd_def_at(game->crowd, slot);
    const throng_weapon *weapon = &def->attack.ranged.weapon;
    if (!def->attack.ranged.enabled || !can_begin_attack(status_effects_of(game->play, game->crowd, slot))) return;
    vec3 muzzle = muzzle_of(game->crowd, slot), point = point_to_see(thing, world_pos_from_vec3(muzzle));
    if (vec3_length(vec3_sub(point, muzzle)) - thing->radius <= weapon->range &&
        thg_has_line_of_sight(game, muzzle, point, weapon->stop_mask, victim) && thg_reserve_for_hits(game, 1))
        wind_up(game, slot, victim, EFFECT_RANGED_ATTACK, point);
}

void thg_land_melee_attack(const playing *game, int32_t slot, throng_ref victim)
{
    const throng_swing_attack *swing = &crowd_def_at(game->crowd, slot)->attack.swing;
    upright_shape thing;
    proximity stands;
    damage_hit struck;
    if (!find_victim(game, victim, &thing) || !measure_agent_proximity(game->crowd, slot, &thing, &stands) ||
        stands.gap > swing->reach || !aim_blow(game, slot, victim, &thing, &stands, &struck))
        return;
    struck.damage = &swing->damage;
    thg_apply_hit(game, victim, &struck);
}

static void attack(const playing *game, int32_t slot, throng_ref victim, const upright_shape *thing)
{
    const crowd *crowd = game->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const throng_attack_profile *profile = &def->attack;
    const status_effects *now = status_effects_of(game->play, crowd, slot);
    proximity stands;
    if (def->passive || now->stun_time > 0 || (now->flags & EFFECT_KNOCKED_BACK) ||
        !measure_agent_proximity(crowd, slot, thing, &stands))
        return;
    const target *prey = victim.kind == THRONG_KIND_TARGET ? &crowd->targets.items[victim.index] : NULL;
    bool may_choose = prey && (def->target_mask >> prey->def.layer & 1);
    // One that keeps its place chases nothing, and strikes at any prey that comes.
    bool stands_guard = may_choose && (def->immovable || (body->status & STATUS_HOLDING));
    bool goes_for_it =
        prey ? stands_guard || (prey->slot >= 0 && status_goal_slot(body->status) == prey->slot)
             : victim.kind == THRONG_KIND_AGENT || ((body->status & (STATUS_GOAL | STATUS_FIGHTING)) &&
                                                    stands.gap <= TOUCH_GAP && is_heading_into(body, &stands));
    bool swings = profile->swing.enabled && goes_for_it && stands.gap <= profile->swing.reach && can_begin_attack(now);
    bool touches = profile->contact.enabled && (goes_for_it || may_choose) && stands.gap <= TOUCH_GAP &&
                   now->contact_cooldown == 0;
    damage_hit struck;
    if ((!swings && !touches) || !aim_blow(game, slot, victim, thing, &stands, &struck) ||
        !thg_reserve_for_hits(game, 2))
        return;
    if (swings) wind_up(game, slot, victim, 0, struck.point);
    if (!touches) return;
    thg_get_or_add_status_effects(game, slot)->contact_cooldown = profile->contact.interval;
    struck.damage = &profile->contact.damage;
    thg_apply_hit(game, victim, &struck);
}

void thg_attack_foe(const playing *game, int32_t slot)
{
    const agents *agents = &game->crowd->agents;
    uint32_t index = agents->now.bodies[slot].index;
    throng_ref foe = throng_agent_ref(agents->extras[index].hostile);
    upright_shape thing;
    if (!find_victim(game, foe, &thing)) return;
    attack(game, slot, foe, &thing);
    // Its touch may have killed the foe, and moved the slots.
    if (find_victim(game, foe, &thing)) take_aim(game, (int32_t)agents->ids.links[index], foe, &thing);
}

static void aim_at_target(const playing *game, int32_t slot, throng_target_id prey)
{
    upright_shape thing;
    if (find_victim(game, throng_target_ref(prey), &thing)) take_aim(game, slot, throng_target_ref(prey), &thing);
}

static void aim_at_prey(const playing *game)
{
    const crowd *crowd = game->crowd;
    slot_range due = thg_slots_due(crowd->agents.count, AIMING_INTERVAL, game->step);
    for (int32_t slot = due.begin; slot < due.end; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        const throng_archetype_def *def = crowd_def_at(crowd, slot);
        if (!def->attack.ranged.enabled || def->passive) continue;
        if (body->status & STATUS_SEES_TARGET) aim_at_target(game, slot, thg_agent_target_id(&crowd->targets, body));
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
    upright_shape thing;
    if (!find_victim(game, victim, &thing)) return;
    thg_list_nearby_agents(game, thing.base, vec2_length(thing.half_extents) + thing.radius + reach);
    // The victim may not last.
    for (int32_t i = 0; i < game->play->keys.count && find_victim(game, victim, &thing); i++)
        attack(game, (int32_t)game->play->keys.items[i], victim, &thing);
}

void thg_start_attacks(const playing *game)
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
            attack_victim(game, entity_ref(&game->play->props, THRONG_KIND_PROP, index), TOUCH_GAP);
    }
    if (any_shoots) aim_at_prey(game);
}
