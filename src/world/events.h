// The events of the last step or advance.
#ifndef THRONG_WORLD_EVENTS_H
#define THRONG_WORLD_EVENTS_H

#include "crowd/crowd.h"

typedef struct event_log {
    throng_events published;
    throng_arrival_event *arrivals;
    int32_t arrival_capacity;
} event_log;

void events_clear(event_log *log);
void events_destroy(event_log *log, heap *heap);

// Takes the arrivals that agents have flagged, and appends them if they are turned on. When memory is refused it
// returns false, and the flags wait for a later step.
bool events_collect(event_log *log, heap *heap, crowd *crowd, const crowd_step *step);

#endif
