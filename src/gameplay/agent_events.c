// The events that the sweep flags on agents.
#include "crowd/movement/movement.h"
#include "gameplay/links/links.h"
#include "world/world.h"

static throng_collider_id crusher_of(const throng_world *world, const crowd_step *step, const body *body)
{
    const body_shape *shape = &world->crowd.archetypes.shapes[body_archetype(body)];
    const collider *crusher = thg_find_crushing_collider(step, &world->colliders, shape, body_place(body));
    if (crusher) return colliders_id_of(&world->colliders, crusher);
    const modifier_set *modifiers = &world->modifiers;
    crusher = thg_find_crushing_collider(step, &modifiers->blockers, shape, body_place(body));
    return crusher ? modifiers->items[crusher->def.user_data].def.collider : (throng_collider_id){0};
}

// `kind` is one of MIND_EVENTS.
static void report(throng_world *world, const crowd_step *step, int32_t slot, uint32_t kind)
{
    const crowd *crowd = &world->crowd;
    const playing game = thg_world_playing(world, step);
    const body *body = &crowd->agents.now.bodies[slot];
    throng_fall_event common = {0, crowd->agents.user_data[body->index], agents_id_at(&crowd->agents, slot)};
    if (kind == STEERING_EVENT_AT_LINK)
        thg_start_link_traversal(&game, slot);
    else if (kind == STEERING_EVENT_FELL)
        raise_event(&game, EVENT_FALLS, &common);
    else if (kind == STEERING_EVENT_CRUSHED)
        raise_event(&game, EVENT_CRUSHED,
                    &(throng_crush_event){0, common.user_data, common.agent, crusher_of(world, step, body)});
    else
        raise_event(&game, EVENT_ARRIVALS,
                    &(throng_arrival_event){0, common.user_data, common.agent,
                                            thg_agent_target_id(&crowd->targets, body),
                                            thg_agent_order_id(&crowd->targets, body)});
}

void thg_world_collect_events(throng_world *world, const crowd_step *step)
{
    crowd *crowd = &world->crowd;
    for (int32_t slot = 0; crowd->may_have_events && slot < crowd->agents.count; slot++)
        for (uint32_t *flags = &crowd->agents.now.steering_states[slot].flags; *flags & STEERING_EVENTS;) {
            uint32_t kind = 1u << lowest_set_bit(*flags & STEERING_EVENTS);
            report(world, step, slot, kind);
            // After a refusal of memory, the flag waits for a later step.
            if (world->gameplay.out_of_memory) return;
            *flags &= ~kind;
        }
    crowd->may_have_events = false;
}
