#include "world/events.h"

#include "crowd/motion.h"
#include "world/world.h"

void events_clear(event_log *log)
{
    log->published = (throng_events){{log->arrivals.events, 0, sizeof(throng_arrival_event)},
                                     {log->crushed.events, 0, sizeof(throng_crush_event)},
                                     {log->falls.events, 0, sizeof(throng_fall_event)}};
}

void events_destroy(event_log *log, heap *heap)
{
    heap_free(heap, log->arrivals.events);
    heap_free(heap, log->crushed.events);
    heap_free(heap, log->falls.events);
}

static bool append(event_store *store, throng_event_array *published, heap *heap, const void *event)
{
    if (!heap_grow(heap, &store->events, &store->capacity, published->count + 1, published->stride)) return false;
    memcpy((char *)store->events + (size_t)published->count++ * published->stride, event, published->stride);
    published->data = store->events;
    return true;
}

static throng_collider_id crusher_of(const throng_world *world, const crowd_step *step, const body *body)
{
    const shape *shape = &world->crowd.archetypes.shapes[body_archetype(body)];
    const collider *crusher = find_crusher(step, &world->colliders, shape, body_place(body));
    if (crusher) return colliders_id_of(&world->colliders, crusher);
    const modifier_set *modifiers = &world->modifiers;
    crusher = find_crusher(step, &modifiers->blockers, shape, body_place(body));
    for (int32_t i = 0; crusher && i < modifiers->ids.used; i++)
        if (colliders_find(&modifiers->blockers, modifiers->items[i].blocker, NULL) == crusher)
            return modifiers->items[i].def.collider;
    return (throng_collider_id){0};
}

// `kind` is one of MIND_EVENTS.
static bool report(throng_world *world, const crowd_step *step, int32_t slot, uint32_t kind)
{
    const crowd *crowd = &world->crowd;
    const throng_event_settings *wanted = &world->settings.events;
    const body *body = &crowd->agents.now.bodies[slot];
    event_log *log = &world->events;
    throng_fall_event common = {step->number + 1, crowd->agents.user_data[body->index],
                                agents_id_at(&crowd->agents, slot)};
    if (kind == MIND_FELL) return !wanted->falls || append(&log->falls, &log->published.falls, &world->heap, &common);
    if (kind == MIND_CRUSHED)
        return !wanted->crushed || append(&log->crushed, &log->published.crushed, &world->heap,
                                          &(throng_crush_event){common.step, common.user_data, common.agent,
                                                                crusher_of(world, step, body)});
    int32_t goal_slot = status_goal(body->status);
    throng_target_id target = goal_slot < 0 ? (throng_target_id){0} : crowd->targets.goals[goal_slot].id;
    return !wanted->arrivals || append(&log->arrivals, &log->published.arrivals, &world->heap,
                                       &(throng_arrival_event){common.step, common.user_data, common.agent, target});
}

bool events_collect(throng_world *world, const crowd_step *step)
{
    crowd *crowd = &world->crowd;
    if (!crowd->may_have_events) return true;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++)
        for (uint32_t *flags = &crowd->agents.now.minds[slot].flags; *flags & MIND_EVENTS;) {
            uint32_t kind = 1u << lowest_set_bit(*flags & MIND_EVENTS);
            if (!report(world, step, slot, kind)) return false;
            *flags &= ~kind;
        }
    crowd->may_have_events = false;
    return true;
}
