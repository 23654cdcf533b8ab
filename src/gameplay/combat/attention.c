// Compares what each agent is going for with what was last reported.
#include "gameplay/combat/attention.h"

#include "gameplay/entity_kind.h"

// The hostile that an agent fights, or else the prey that it is aware of and chases. Null when there is neither.
static throng_ref current_quarry(const crowd *crowd, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    if (is_returning_to_post(&crowd->agents, body)) return (throng_ref){0};
    if (body->status & STATUS_FIGHTING) return throng_agent_ref(crowd->agents.extras[body->index].hostile);
    const goal *goal = goal_of(&crowd->targets, body);
    if (!goal || !goal_is_live(goal) || goal->destination ||
        steering_awareness(&crowd->agents.now.steering_states[slot]) == 0)
        return (throng_ref){0};
    return throng_target_ref(thg_agent_target_id(&crowd->targets, body));
}

void thg_report_attention_changes(const crowd *crowd, const event_writer *events)
{
    const agents *agents = &crowd->agents;
    attention_list *reported = &events->log->last_attention;
    if (!events->enabled->attention) {
        reported->count = 0;
        return;
    }
    if (!STEP_RESERVE(reported, events->allocator, agents->ids.used - reported->count)) return;
    while (reported->count < agents->ids.used) reported->items[reported->count++] = (throng_attention_event){0};
    for (int32_t slot = 0; slot < agents->count; slot++) {
        throng_agent_id id = agents_id_at(agents, slot);
        throng_attention_event *last = &reported->items[id.index];
        throng_ref previous = last->agent.generation == id.generation ? last->quarry : (throng_ref){0},
                   current = current_quarry(crowd, slot);
        if (refs_equal(previous, current)) continue;
        *last = (throng_attention_event){0, agents->user_data[id.index], id, current, true};
        if (previous.kind)
            raise_event(events, EVENT_ATTENTION, &(throng_attention_event){0, last->user_data, id, previous, false});
        if (current.kind) raise_event(events, EVENT_ATTENTION, last);
    }
}
