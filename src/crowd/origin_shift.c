// Visits every position that the crowd stores, for an origin shift.
#include "crowd/origin_shift.h"

#include "crowd/orders/orders.h"

static void shift_agents(agents *agents, origin_shift *shift)
{
    for (int32_t slot = 0; slot < agents->count; slot++) {
        body *body = &agents->now.bodies[slot];
        SHIFT_FIXED(shift, *body);
        // Only an agent's body must fit. The points that it remembers are clamped to the world.
        if (shift->is_dry_run) continue;
        // The rest anchor packs X and Z into 16 bits each, which wrap.
        uint32_t *anchor = &agents->now.steering_states[slot].rest_anchor;
        *anchor = ((*anchor + ((uint32_t)shift->x >> ANCHOR_SHIFT)) & 0xffff) |
                  ((*anchor >> 16) + ((uint32_t)shift->z >> ANCHOR_SHIFT)) << 16;
        if ((body->status & STATUS_CLIMBING) && agents->aerial_states)
            SHIFT_FIXED(shift, agents->aerial_states[body->index].target);
        SHIFT_FIXED(shift, agents->homes[body->index]);
        if (agents->target_last_seen[body->index].x != NOWHERE)
            SHIFT_FIXED(shift, agents->target_last_seen[body->index]);
        if (body->status & STATUS_FIGHTING) SHIFT_FIXED(shift, agents->extras[body->index].hostile_position);
    }
}

// The points of a trail are clamped to the world, as the others that agents remember are.
static void shift_leashes(leash_list *leashes, origin_shift *shift)
{
    for (int32_t i = 0; i < leashes->count; i++) {
        leash *leash = &leashes->items[i];
        for (int32_t point = 0; point < leash->trail_count; point++) SHIFT_FIXED(shift, leash->trail[point]);
        if (leash->trail_count) SHIFT_FIXED(shift, leash->last_position);
    }
}

static void shift_goal(goal *goal, origin_shift *shift)
{
    if (!goal_is_live(goal)) return;
    SHIFT_FIXED(shift, goal->position);
    SHIFT_FIXED(shift, goal->announced_position);
}

static void shift_targets(targets *targets, origin_shift *shift)
{
    for (int32_t i = 0; i < targets->goal_count; i++) shift_goal(&targets->goals[i], shift);
    for (int32_t i = 0; i < targets->parts.count; i++) SHIFT_FIXED(shift, targets->parts.items[i].centre);
    FOR_EACH_INDEX(index, &targets->orders) shift_goal(&order_at(targets, index)->goal, shift);
    FOR_EACH_INDEX(index, targets) {
        shift_vec3(shift, &targets->items[index].def.position);
        shift_vec3(shift, &targets->items[index].motion.last_position);
    }
}

void thg_crowd_shift_origin(crowd *crowd, origin_shift *shift)
{
    shift_agents(&crowd->agents, shift);
    shift_targets(&crowd->targets, shift);
    thg_piles_shift_origin(&crowd->piles, shift);
    thg_orders_shift_origin(crowd, shift);
    for (int32_t i = 0; i < crowd->point_of_interest_count; i++) SHIFT_FIXED(shift, crowd->points_of_interest[i]);
    if (shift->is_dry_run) return;
    shift_leashes(&crowd->leashes, shift);
    if (crowd->clearances) memset(crowd->clearances, 0, (size_t)crowd->clearance_capacity * sizeof(clearance_cache));
    thg_crowd_invalidate_grid(crowd);
}
