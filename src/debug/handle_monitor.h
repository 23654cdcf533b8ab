// The handle monitor: checks, while the game runs, that ids keep naming the right agents. Only development builds have
// its code. It changes nothing that is simulated.
#ifndef THRONG_WORLD_MONITOR_H
#define THRONG_WORLD_MONITOR_H

#include "crowd/crowd.h"

enum { MAX_MONITOR_SAMPLE = 1024 };

// An id, and what was true of its agent when it was sampled and cannot change.
typedef struct held_id {
    throng_agent_id id;
    int32_t archetype;
} held_id;

typedef struct monitor {
    held_id *held;
    int32_t held_count, held_capacity;
    uint32_t next_index; // where sampling goes on from
    float seconds_since_check, seconds_since_summary;
    uint64_t checks, ids_checked, clean_deaths, sweeps, faults;
} monitor;

// Readies the monitor for new settings. A release build refuses to turn it on.
throng_status monitor_prepare(monitor *monitor, heap *heap, const throng_monitor_settings *settings,
                              throng_error *error);
void monitor_destroy(monitor *monitor, heap *heap);

// To be called when the agents are those of another moment.
static inline void monitor_forget(monitor *monitor) { monitor->held_count = 0; }

// To be called after each step while the monitor is on.
void monitor_update(monitor *monitor, const crowd *crowd, const throng_settings *settings, const throng_log_hook *log);

#endif
