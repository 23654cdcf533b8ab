// Agents' own attacks, on prey and on the props that stop them. Only those near a victim are looked at.
#include "play/conditions.h"
#include "play/props.h"
#include "play/scenery.h"

// Bodies within this many metres touch, since a crowd keeps a small gap.
#define TOUCH_GAP 0.15f
// A floor between two bodies is looked for down to this many metres above the lower one's feet.
#define ANKLE_HEIGHT 0.3f

static bool find_victim(const playing *game, throng_ref victim, upright *found)
{
    if (victim.kind == THRONG_KIND_PROP) {
        const prop *wall = standing_breakable(game->play, victim);
        if (wall) *found = upright_of_prop(&wall->def);
        return wall != NULL;
    }
    const target *prey = targets_find(&game->crowd->targets, (throng_target_id){victim.index, victim.generation});
    if (!prey || !prey->def.enabled || prey->def.destination) return false;
    *found = (upright){place_of(prey->def.position), {0, 1}, {0, 0}, prey->def.radius, prey->def.height};
    return true;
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
    // To the middle of prey, whose own body may reach through a thin wall.
    vec3 to = victim.kind == THRONG_KIND_PROP ? aimed->point : place_to_vec3(thing->foot);
    vec3 lower = victim.kind == THRONG_KIND_PROP || from.y < to.y ? from : to;
    bool is_level = max_float(from.y, thing->foot.y) <= lower.y + ANKLE_HEIGHT;
    from.y = to.y = aimed->point.y = stands->y;
    uint32_t cover = game->step->settings->combat.cover_mask;
    // A tall body may likewise reach up through a floor.
    return is_in_sight(game, from, to, cover, victim) &&
           (is_level || is_in_sight(game, (vec3){lower.x, stands->y, lower.z},
                                    (vec3){lower.x, lower.y + ANKLE_HEIGHT, lower.z}, cover, victim));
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
    if (now->stun_time > 0 || (now->flags & CONDITION_KNOCKED) || !agent_stance(crowd, slot, thing, &stands)) return;
    const target *prey = victim.kind == THRONG_KIND_TARGET ? &crowd->targets.items[victim.index] : NULL;
    bool may_choose = prey && (def->target_mask >> prey->def.layer & 1);
    // One that keeps its place chases nothing, and strikes at any prey that comes.
    bool stands_guard = may_choose && (def->immovable || (body->status & STATUS_HOLDING));
    bool goes_for_it = prey ? stands_guard || (prey->slot >= 0 && status_goal(body->status) == prey->slot)
                            : (body->status & STATUS_GOAL) && stands.gap <= TOUCH_GAP && heads_into(body, &stands);
    bool swings = profile->swing.enabled && goes_for_it && stands.gap <= profile->swing.reach && now->cooldown == 0 &&
                  !(now->flags & CONDITION_SWINGING);
    bool touches =
        profile->contact.enabled && (goes_for_it || may_choose) && stands.gap <= TOUCH_GAP && now->contact_wait == 0;
    blow struck;
    if ((!swings && !touches) || !aim_blow(game, slot, victim, thing, &stands, &struck) || !prepare_blows(game, 1))
        return;
    condition *state = take_condition(game, slot);
    if (swings) {
        state->flags |= CONDITION_SWINGING;
        state->swing_time = profile->swing.wind_up;
        state->victim = victim;
        apply_pace(game, slot, state);
        raise_event(
            game, EVENT_ATTACKS,
            &(throng_attack_event){0, struck.blame.source, victim, place_to_vec3(body_place(body)), struck.point});
    }
    if (!touches) return;
    state->contact_wait = profile->contact.interval;
    struck.damage = &profile->contact.damage;
    deal_blow(game, victim, &struck);
}

// No agent dies of this, so the slots hold.
static void attack_victim(const playing *game, throng_ref victim, float reach)
{
    upright thing;
    if (!find_victim(game, victim, &thing)) return;
    list_near(game, thing.foot, vec2_length(thing.half) + thing.radius + reach);
    for (int32_t i = 0; i < game->play->keys.count; i++)
        attack(game, (int32_t)game->play->keys.items[i], victim, &thing);
}

void start_attacks(const playing *game)
{
    const crowd *crowd = game->crowd;
    float reach = 0;
    for (int32_t i = 0; i < crowd->archetypes.count; i++) {
        const throng_attack_profile *profile = &crowd->archetypes.items[i].def.attack;
        if (crowd->archetypes.items[i].population && (profile->swing.enabled || profile->contact.enabled))
            reach = max_float(reach, max_float(profile->swing.enabled ? profile->swing.reach : 0, TOUCH_GAP));
    }
    if (reach == 0) return;
    FOR_EACH_INDEX(index, &crowd->targets)
        attack_victim(game, (throng_ref){THRONG_KIND_TARGET, index, crowd->targets.ids.generations[index]}, reach);
    FOR_EACH_INDEX(index, &game->play->props)
        attack_victim(game, ref_in(&game->play->props, THRONG_KIND_PROP, index), TOUCH_GAP);
}
