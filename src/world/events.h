// The events of the last step or advance.
#ifndef THRONG_WORLD_EVENTS_H
#define THRONG_WORLD_EVENTS_H

#include "crowd/crowd.h"

typedef struct event_store {
    void *events;
    int32_t capacity;
} event_store;

typedef struct event_log {
    throng_events published;
    event_store arrivals, crushed, falls;
} event_log;

void events_clear(event_log *log);
void events_destroy(event_log *log, heap *heap);

// Takes the events that agents have flagged, and appends the kinds that are turned on. When memory is refused it
// returns false, and the flags wait for a later step.
bool events_collect(throng_world *world, const crowd_step *step);

#endif
