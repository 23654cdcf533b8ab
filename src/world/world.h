// A world: one of each part of the simulation, and what ties them together.
#ifndef THRONG_WORLD_WORLD_H
#define THRONG_WORLD_WORLD_H

#include "crowd/crowd.h"
#include "level/level.h"
#include "world/events.h"
#include "world/monitor.h"

enum { PASS_COUNT = THRONG_PASS_REPORT + 1 };

typedef struct pass_times {
    float last_ms[PASS_COUNT], mean_ms[PASS_COUNT];
    int32_t samples; // steps in the mean
} pass_times;

struct throng_world {
    heap heap;
    scheduler scheduler;
    throng_log_hook log;
    throng_simd simd; // never THRONG_SIMD_AUTO
    const struct kernels *kernels;

    // What later steps depend on.
    throng_settings settings;
    uint64_t step_count;
    double owed_seconds; // given to throng_world_advance, and not yet simulated
    collider_set colliders;
    navigator *navigator; // null with no baked surface
    crowd crowd;

    // What is only reported.
    event_log events;
    pass_times times;
    monitor monitor;
    crowd_step last_step;
    bool trace_valid; // whether the grid and `crowd.agents.before` still describe the last step
    throng_error error;
};

extern const throng_param_table world_def_table;
extern const throng_param_table settings_table;
extern const throng_param_table spawn_def_table;

// What the passes of the next step will be given.
static inline crowd_step world_next_step(const throng_world *world)
{
    return (crowd_step){&world->settings, world->navigator, &world->scheduler, world->kernels, world->step_count};
}

// To be called once `navigator` has changed, to null too. Moves each agent onto the nearest ground where it fits, and
// restarts its journey.
void world_settle_agents(throng_world *world);

// Wakes every agent, since the rules that it rested under have changed.
void world_rouse_agents(throng_world *world);

#endif
