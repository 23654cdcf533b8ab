// Reporting who has acquired or lost prey or a hostile. Nothing in the simulation depends on it.
#include "gameplay/gameplay.h"

static throng_ref quarry_of(const crowd *crowd, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    if (body->status & STATUS_FIGHTING) return throng_agent_ref(crowd->agents.extras[body->index].hostile);
    const goal *goal = goal_of(&crowd->targets, body);
    if (!goal || !goal_is_live(goal) || goal->destination ||
        steering_awareness(&crowd->agents.now.steering_states[slot]) == 0)
        return (throng_ref){0};
    return throng_target_ref(thg_agent_target_id(&crowd->targets, body));
}

void thg_report_attention_changes(const playing *game)
{
    const agents *agents = &game->crowd->agents;
    event_log *log = game->events;
    if (!game->step->settings->events.attention) {
        log->last_attention.count = 0;
        return;
    }
    if (!note_memory(game,
                     LIST_RESERVE(&log->last_attention, game->heap, agents->ids.used - log->last_attention.count)))
        return;
    while (log->last_attention.count < agents->ids.used)
        log->last_attention.items[log->last_attention.count++] = (throng_attention_event){0};
    for (int32_t slot = 0; slot < agents->count; slot++) {
        throng_agent_id id = agents_id_at(agents, slot);
        throng_attention_event *last = &log->last_attention.items[id.index];
        throng_ref was = last->agent.generation == id.generation ? last->quarry : (throng_ref){0},
                   now = quarry_of(game->crowd, slot);
        if (refs_equal(was, now)) continue;
        *last = (throng_attention_event){0, agents->user_data[id.index], id, now, true};
        if (was.kind) raise_event(game, EVENT_ATTENTION, &(throng_attention_event){0, last->user_data, id, was, false});
        if (now.kind) raise_event(game, EVENT_ATTENTION, last);
    }
}
