#include "world/events.h"

void events_clear(event_log *log)
{
    log->published.arrivals = (throng_event_array){log->arrivals, 0, sizeof *log->arrivals};
}

void events_destroy(event_log *log, heap *heap) { heap_free(heap, log->arrivals); }

static bool add_arrival(event_log *log, heap *heap, const crowd *crowd, int32_t slot, uint64_t step_count)
{
    throng_event_array *published = &log->published.arrivals;
    if (!heap_grow(heap, &log->arrivals, &log->arrival_capacity, published->count + 1, sizeof *log->arrivals))
        return false;
    throng_agent_id agent = agents_id_at(&crowd->agents, slot);
    int32_t goal_slot = status_goal(crowd->agents.now.bodies[slot].status);
    log->arrivals[published->count++] =
        (throng_arrival_event){.step = step_count,
                               .user_data = crowd->agents.user_data[agent.index],
                               .agent = agent,
                               .target = goal_slot < 0 ? (throng_target_id){0} : crowd->targets.goals[goal_slot].id};
    published->data = log->arrivals;
    return true;
}

bool events_collect(event_log *log, heap *heap, crowd *crowd, const crowd_step *step)
{
    if (!crowd->may_have_arrivals) return true;
    mind *minds = crowd->agents.now.minds;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        if (!(minds[slot].flags & MIND_ARRIVED)) continue;
        if (step->settings->events.arrivals && !add_arrival(log, heap, crowd, slot, step->number + 1)) return false;
        minds[slot].flags &= ~(uint32_t)MIND_ARRIVED;
    }
    crowd->may_have_arrivals = false;
    return true;
}
