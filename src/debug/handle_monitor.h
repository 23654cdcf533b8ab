// The handle monitor: checks, while the game runs, that ids keep naming the right agents. Only development builds have
// its code. It changes nothing that is simulated.
#ifndef THRONG_DEBUG_HANDLE_MONITOR_H
#define THRONG_DEBUG_HANDLE_MONITOR_H

#include "crowd/crowd.h"

enum { MAX_MONITOR_SAMPLE = 1024 };

// An id, and what was true of its agent when it was sampled and cannot change.
typedef struct sampled_id {
    throng_agent_id id;
    int32_t archetype;
} sampled_id;

typedef struct handle_monitor {
    sampled_id *sample;
    int32_t sample_count, sample_capacity;
    uint32_t next_index; // where sampling goes on from
    float seconds_since_check, seconds_since_summary;
    uint64_t checks, ids_checked, clean_deaths, sweeps, faults;
} handle_monitor;

// Readies the monitor for new settings. A release build refuses to turn it on.
throng_status thg_monitor_configure(handle_monitor *monitor, heap *heap, const throng_monitor_settings *settings,
                                    throng_error *error);
void thg_monitor_destroy(handle_monitor *monitor, heap *heap);

// To be called when the agents are those of another moment.
static inline void monitor_clear_sample(handle_monitor *monitor) { monitor->sample_count = 0; }

// To be called after each step while the monitor is on.
void thg_monitor_update(handle_monitor *monitor, const crowd *crowd, const throng_settings *settings,
                        const throng_log_hook *log);

#endif
