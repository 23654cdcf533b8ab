// Keeps orders' goals on their victims, and brings attackers to bear. An attacker follows its order's flow field until
// it can shoot its victim, or walk straight up to it.
#include "gameplay/combat/ordered_attacks.h"

#include "base/error.h"
#include "crowd/orders/followers.h"
#include "crowd/storage/lifecycle.h"

// A victim that has moved this many metres restarts the agents that have fallen asleep on their way to it.
#define MOVE_THRESHOLD 0.5f
// A melee attacker leaves its route for a victim whose outline is within this many metres.
#define CHARGE_DISTANCE 6.0f
// An attacker stops at this share of its weapon's range, or of its swing's reach.
#define RANGE_SHARE 0.9f
#define REACH_SHARE 0.5f
// An attacker closes on its victim at this many times the distance that is left, each second.
#define CLOSING_RATE 5.0f
// The widest goal, in metres.
#define MAX_GOAL_RADIUS 200.0f

// Gives the shape of a victim. False if it is gone, or cannot be attacked when `kind` says to.
static bool find_victim_shape(const crowd *crowd, const slot_map *props, throng_order_kind kind, throng_ref victim,
                              upright_shape *shape)
{
    if (victim.kind == THRONG_KIND_AGENT) {
        int32_t slot = agents_slot_of(&crowd->agents, throng_ref_agent(victim));
        if (slot >= 0)
            *shape = upright_cylinder(body_place(&crowd->agents.now.bodies[slot]), crowd_shape_at(crowd, slot));
        return slot >= 0;
    }
    if (victim.kind == THRONG_KIND_TARGET) {
        const target *found = targets_find(&crowd->targets, (throng_target_id){victim.index, victim.generation});
        if (found) *shape = target_upright_shape(&found->def);
        return found && found->def.enabled && (kind == THRONG_ORDER_FOLLOW || !found->def.destination);
    }
    if (victim.kind != THRONG_KIND_PROP || !id_pool_is_live(&props->ids, victim.index, victim.generation)) return false;
    const prop *found = ITEM_AT(const prop, props, victim.index);
    *shape = prop_upright_shape(&found->def);
    return find_solid_breakable(props, victim) ||
           (kind == THRONG_ORDER_FOLLOW && found->def.kind != THRONG_PROP_BREAKABLE);
}

throng_status thg_check_victim(const crowd *crowd, const slot_map *props, const throng_order_def *def,
                               throng_error *error)
{
    throng_ref victim = def->victim;
    upright_shape shape;
    if (!kind_has_victim(def->kind) || find_victim_shape(crowd, props, def->kind, victim, &shape)) return THRONG_OK;
    const id_pool *ids = victim.kind == THRONG_KIND_AGENT    ? &crowd->agents.ids
                         : victim.kind == THRONG_KIND_TARGET ? &crowd->targets.ids
                         : victim.kind == THRONG_KIND_PROP   ? &props->ids
                                                             : NULL;
    if (!ids)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "victim must name an agent, a target or a prop, since the kind is %s",
                    thg_order_kind_names[def->kind]);
    if (!id_pool_is_live(ids, victim.index, victim.generation))
        return FAIL(error, THRONG_ERROR_STALE_ID, "victim (index %u, generation %u) is gone", victim.index,
                    victim.generation);
    return FAIL(error, THRONG_ERROR_STATE, "victim is %s",
                victim.kind == THRONG_KIND_PROP ? "a prop that is broken, open or not breakable"
                                                : "a target that is disabled, or a destination");
}

void thg_locate_victim(crowd *crowd, const slot_map *props, order *order)
{
    upright_shape shape;
    if (order->has_lost_victim) return;
    if (!find_victim_shape(crowd, props, order->kind, order->victim, &shape)) {
        order->has_lost_victim = crowd->orders.needs_review = true;
        return;
    }
    goal *goal = &order->goal;
    order->victim_outline = (outline){shape.base, shape.forward, shape.half_extents, shape.radius, 0};
    goal->position = shape.base;
    goal->radius = min_float(vec2_length(shape.half_extents) + shape.radius, MAX_GOAL_RADIUS);
    goal->height = shape.height;
    goal->velocity = vec2_clamp_length(thg_victim_velocity(crowd, order->victim), SPEED_LIMIT / 2);
    if (vec2_length(world_pos_delta(goal->announced_position, goal->position)) <= MOVE_THRESHOLD) return;
    goal->announced_position = goal->position;
    goal->changes |= GOAL_MOVED;
}

void thg_locate_victims(crowd *crowd, const slot_map *props)
{
    FOR_EACH_INDEX(index, &crowd->targets.orders)
        if (kind_has_victim(order_at(&crowd->targets, index)->kind))
            thg_locate_victim(crowd, props, order_at(&crowd->targets, index));
}

// Finds whether an attacker can shoot its victim from where it is, or else walk straight up to it.
static void look_for_victim(const crowd *crowd, const scenery *scenery, const order *attack, int32_t slot,
                            order_follower *follower)
{
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    world_pos at = body_place(&crowd->agents.now.bodies[slot]);
    // One that is shooting already goes on to the end of its range, or it would step after every move of its victim.
    float range_share = (follower->flags & FOLLOWER_CAN_SHOOT) || def->immovable ? 1 : RANGE_SHARE;
    put_follower_flag(follower, FOLLOWER_CAN_SHOOT, thg_can_shoot(crowd, scenery, slot, attack->victim, range_share));
    float gap = outline_distance(&attack->victim_outline, at) - def->radius;
    // The line ends short of the victim, which may stand on a wall of its own.
    world_pos end = world_pos_moved(
        at, vec2_scale(vec2_normalize(outline_offset(&attack->victim_outline, at)), max_float(gap - def->radius, 0)));
    bool charges = !def->attack.ranged.enabled && gap <= (def->immovable ? def->attack.swing.reach : CHARGE_DISTANCE) &&
                   thg_can_walk_straight(scenery->step, attack, def, at, &end);
    bool is_level =
        def->flying || !scenery->step->navigator ||
        (attack->goal.position.y - end.y < def->height && end.y - attack->goal.position.y < attack->goal.height);
    put_follower_flag(follower, FOLLOWER_GOES_STRAIGHT, charges && is_level);
    follower->flags |= FOLLOWER_HAS_LOOKED;
}

static void guide_attacker(const order *attack, const throng_archetype_def *def, world_pos at, order_follower *follower)
{
    vec2 direction = vec2_normalize(outline_offset(&attack->victim_outline, at));
    bool is_near = follower->flags & (FOLLOWER_CAN_SHOOT | FOLLOWER_GOES_STRAIGHT);
    float left = outline_distance(&attack->victim_outline, at) - def->radius -
                 (def->attack.swing.enabled ? REACH_SHARE * def->attack.swing.reach : 0);
    float speed = clamp_float(CLOSING_RATE * left + vec2_dot(attack->goal.velocity, direction), 0, SPEED_LIMIT);
    follower->velocity = vec2_scale(direction, follower->flags & FOLLOWER_GOES_STRAIGHT ? speed : 0);
    follower->route_speed = is_near ? 0 : SPEED_LIMIT;
    follower->facing = is_near ? pack_vec2(direction) : 0;
}

// Makes an agent victim the attacker's hostile, which thg_update_fights then has it chase and attack.
static void set_hostile(crowd *crowd, int32_t slot, throng_agent_id victim)
{
    body *body = &crowd->agents.now.bodies[slot];
    crowd->agents.extras[body->index].hostile = victim;
    if (!(body->status & STATUS_FIGHTING)) agent_restart_travel(body, &crowd->agents.now.steering_states[slot]);
    body->status |= STATUS_FIGHTING;
}

void thg_update_ordered_attacks(const damage_context *context, const scenery *scenery)
{
    crowd *crowd = context->crowd;
    // The attackers are visited by index, because each death moves the slots.
    for (uint32_t index = 0; index < (uint32_t)crowd->targets.followers.count; index++) {
        order_follower *follower = &crowd->targets.followers.items[index];
        if (!follower->order || order_at(&crowd->targets, follower->order - 1)->kind != THRONG_ORDER_ATTACK) continue;
        int32_t slot = (int32_t)crowd->agents.ids.links[index];
        const body *body = &crowd->agents.now.bodies[slot];
        const order *attack = agent_order(&crowd->targets, body);
        if (!attack || attack->has_lost_victim) continue;
        const throng_archetype_def *def = crowd_def_at(crowd, slot);
        if (is_due_to_look(follower, scenery->step, index)) look_for_victim(crowd, scenery, attack, slot, follower);
        guide_attacker(attack, def, body_place(body), follower);
        if (!(follower->flags & (FOLLOWER_CAN_SHOOT | FOLLOWER_GOES_STRAIGHT)))
            thg_crowd_clear_hostile(crowd, slot);
        else if (attack->victim.kind == THRONG_KIND_AGENT && def->attack.hostile_mask)
            set_hostile(crowd, slot, throng_ref_agent(attack->victim));
        else
            thg_attack_victim(context, scenery, slot, attack->victim);
    }
}
