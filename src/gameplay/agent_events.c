// Turns the event flags in agents' steering states into events and link traversals, in order of slot.
#include "gameplay/agent_events.h"

#include "crowd/movement/movement.h"

// The collider that crushes the agent in a slot: one of the level's, or the one that a blocking modifier is attached
// to.
static throng_collider_id find_crusher(const crowd *crowd, const crowd_step *step, const modifier_set *modifiers,
                                       int32_t slot)
{
    const body_shape *shape = crowd_shape_at(crowd, slot);
    world_pos position = body_place(&crowd->agents.now.bodies[slot]);
    const collider *crusher = thg_find_crushing_collider(step, step->level.colliders, shape, position);
    if (crusher) return colliders_id_of(step->level.colliders, crusher);
    crusher = thg_find_crushing_collider(step, &modifiers->blockers, shape, position);
    return crusher ? modifiers->items[crusher->def.user_data].def.collider : (throng_collider_id){0};
}

// Raises the event for one flag, which says that the agent fell, was crushed or arrived.
static void raise_agent_event(const crowd *crowd, const crowd_step *step, const modifier_set *modifiers,
                              const event_writer *events, int32_t slot, uint32_t flag)
{
    const body *body = &crowd->agents.now.bodies[slot];
    uint64_t user_data = crowd->agents.user_data[body->index];
    throng_agent_id id = agents_id_at(&crowd->agents, slot);
    if (flag == STEERING_EVENT_FELL)
        raise_event(events, EVENT_FALLS, &(throng_fall_event){0, user_data, id});
    else if (flag == STEERING_EVENT_CRUSHED)
        raise_event(events, EVENT_CRUSHED,
                    &(throng_crush_event){0, user_data, id, find_crusher(crowd, step, modifiers, slot)});
    else
        raise_event(events, EVENT_ARRIVALS,
                    &(throng_arrival_event){0, user_data, id, thg_agent_target_id(&crowd->targets, body),
                                            thg_agent_order_id(&crowd->targets, body)});
}

void thg_handle_agent_events(const population_context *population, const modifier_set *modifiers,
                             link_traversal_list *traversals, slot_map *links)
{
    crowd *crowd = population->crowd;
    // Once memory has run out, a flag that is handled cannot be told from one that is not, so they all wait.
    if (*population->allocator.out_of_memory) return;
    for (int32_t slot = 0; crowd->may_have_events && slot < crowd->agents.count; slot++)
        for (uint32_t *flags = &crowd->agents.now.steering_states[slot].flags; *flags & STEERING_EVENTS;) {
            uint32_t flag = 1u << lowest_set_bit(*flags & STEERING_EVENTS);
            if (flag == STEERING_EVENT_AT_LINK)
                thg_start_link_traversal(traversals, links, population, slot);
            else
                raise_agent_event(crowd, population->step, modifiers, &population->events, slot, flag);
            // When memory has run out, this flag and the rest wait for a later step.
            if (*population->allocator.out_of_memory) return;
            *flags &= ~flag;
        }
    crowd->may_have_events = false;
}
