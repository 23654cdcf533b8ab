// Draws orders: their points and victims, the queues between them, and the slots of formations.
#include "crowd/orders/formations.h"

// The radius of the ring that marks a slot, in radii of its agent.
#define SLOT_RING_RADII 1.25f

static uint32_t order_colour(const order *drawn)
{
    return drawn->is_noise ? WEAPON_COLOUR : drawn->kind == THRONG_ORDER_ATTACK ? CLOSED_COLOUR : LINK_COLOUR;
}

static void draw_order(const crowd *crowd, const debug_draw *draw, const order *drawn)
{
    vec3 point = world_pos_to_vec3(drawn->goal.position);
    float margin = kind_has_victim(drawn->kind) ? MARKER_RADIUS / 2 : 0;
    thg_debug_draw_ring(draw, point, max_float(drawn->goal.radius + margin, MARKER_RADIUS), 1, order_colour(drawn));
    thg_debug_draw_arrow(draw, point, vec2_scale(drawn->facing, 2), NULL, LINK_COLOUR);
    if (drawn->has_far_end && !drawn->is_waypoint && drawn->goal.crowd_area > 0)
        thg_debug_draw_dotted_line(draw, point, world_pos_to_vec3(drawn->far_end), LINK_COLOUR);
    const formation *formation = formation_of(crowd, drawn);
    if (formation && formation->phase == FORMATION_MARCHING && drawn->goal.crowd_area > 0)
        thg_debug_draw_arrow(draw, world_pos_to_vec3(formation->motion.centre),
                             world_pos_delta(formation->motion.centre, formation->motion.guide), NULL, FLOW_COLOUR);
}

// Draws the slot of a member that is out of place: in green if the member walks straight to it, and else in grey.
static void draw_slot(const crowd *crowd, const debug_draw *draw, const order_follower *follower, int32_t slot)
{
    vec3 at;
    if (vec2_length(follower->to_slot) > IN_PLACE_DISTANCE &&
        thg_find_slot(crowd, &crowd->agents.now.bodies[slot], &at))
        thg_debug_draw_ring(draw, at, SLOT_RING_RADII * crowd_shape_at(crowd, slot)->radius, 1,
                            follower->flags & FOLLOWER_GOES_STRAIGHT ? OPEN_COLOUR : INACTIVE_COLOUR);
}

// Joins the points of an agent's order and of those in its queue, and closes the loop of a patrol.
static void draw_queue(const crowd *crowd, const debug_draw *draw, const order *present, const order_follower *follower)
{
    const order *from = present;
    uint32_t last = follower->last_queued - 1, entry = last;
    do {
        entry = queue_entry(&crowd->orders, entry)->next;
        const order *to = order_at(&crowd->targets, queue_entry(&crowd->orders, entry)->order);
        if (!kind_has_goal(to->kind)) continue;
        if (kind_has_goal(from->kind))
            thg_debug_draw_dotted_line(draw, world_pos_to_vec3(from->goal.position),
                                       world_pos_to_vec3(to->goal.position), order_colour(to));
        from = to;
    } while (entry != last);
    if ((follower->flags & FOLLOWER_PATROLS) && kind_has_goal(present->kind))
        thg_debug_draw_dotted_line(draw, world_pos_to_vec3(from->goal.position),
                                   world_pos_to_vec3(present->goal.position), LINK_COLOUR);
}

void thg_draw_orders(const crowd *crowd, const debug_draw *draw)
{
    const targets *targets = &crowd->targets;
    FOR_EACH_INDEX(index, &targets->orders)
        if (kind_has_goal(order_at(targets, index)->kind)) draw_order(crowd, draw, order_at(targets, index));
    // A group's agents mostly have neighbouring indices, so a queue that starts as the last one drawn is skipped.
    const order *drawn[2] = {NULL, NULL};
    for (uint32_t index = 0; index < (uint32_t)targets->followers.count; index++) {
        const order_follower *follower = &targets->followers.items[index];
        if (!follower->order) continue;
        int32_t slot = (int32_t)crowd->agents.ids.links[index];
        const order *present = agent_order(targets, &crowd->agents.now.bodies[slot]),
                    *next = next_order(crowd, follower);
        draw_slot(crowd, draw, follower, slot);
        if (!present || !next || (present == drawn[0] && next == drawn[1])) continue;
        draw_queue(crowd, draw, present, follower);
        drawn[0] = present;
        drawn[1] = next;
    }
}
