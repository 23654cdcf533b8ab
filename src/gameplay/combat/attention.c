// Reporting who has acquired or lost prey or a hostile. Nothing in the simulation depends on it.
#include "play/play.h"

static throng_ref quarry_of(const crowd *crowd, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    if (body->status & STATUS_FIGHTING) return throng_agent_ref(crowd->agents.extras[body->index].foe);
    const goal *goal = goal_of(&crowd->targets, body);
    if (!goal || !goal_is_live(goal) || goal->destination || mind_awareness(&crowd->agents.now.minds[slot]) == 0)
        return (throng_ref){0};
    return throng_target_ref(target_of(&crowd->targets, body));
}

void watch_attention(const playing *game)
{
    const agents *agents = &game->crowd->agents;
    event_log *log = game->events;
    if (!game->step->settings->events.attention) {
        log->quarries.count = 0;
        return;
    }
    if (!note_memory(game, LIST_RESERVE(&log->quarries, game->heap, agents->ids.used - log->quarries.count))) return;
    while (log->quarries.count < agents->ids.used)
        log->quarries.items[log->quarries.count++] = (throng_attention_event){0};
    for (int32_t slot = 0; slot < agents->count; slot++) {
        throng_agent_id id = agents_id_at(agents, slot);
        throng_attention_event *last = &log->quarries.items[id.index];
        throng_ref was = last->agent.generation == id.generation ? last->quarry : (throng_ref){0},
                   now = quarry_of(game->crowd, slot);
        if (same_ref(was, now)) continue;
        *last = (throng_attention_event){0, agents->user_data[id.index], id, now, true};
        if (was.kind) raise_event(game, EVENT_ATTENTION, &(throng_attention_event){0, last->user_data, id, was, false});
        if (now.kind) raise_event(game, EVENT_ATTENTION, last);
    }
}
