// A world: one of each part of the simulation, and what ties them together.
#ifndef THRONG_WORLD_WORLD_H
#define THRONG_WORLD_WORLD_H

#include "base/params/units.h"
#include "crowd/storage/lifecycle.h"
#include "gameplay/gameplay.h"
#include "gameplay/query/drawn_positions.h"
#include "world/observer.h"

// The largest yaw that a call accepts, in radians either way.
#define YAW_LIMIT 1000.0f

// The most ids that the handle monitor can sample.
enum { MAX_MONITOR_SAMPLE = 1024 };

// The name at an index of an array of names, or null if the index is out of range.
#define NAME_OF(names, value) ((value) >= 0 && (value) < COUNT_OF(names) ? (names)[value] : NULL)

enum { PASS_COUNT = THRONG_PASS_LEVEL + 1 };

// How long each pass of a step takes, while `time_passes` is on.
typedef struct pass_times {
    float last_ms[PASS_COUNT], mean_ms[PASS_COUNT];
    int32_t sample_count; // The steps that the means cover.
} pass_times;

struct throng_world {
    heap heap;
    scheduler scheduler;
    throng_log_hook log;
    game_units units;
    LIST_OF(float) converted_array;      // Scratch space for a command's array, converted to metres.
    LIST_OF(goal_request) goal_requests; // Scratch space for telling the navigator the goals.
    throng_simd simd;                    // The instruction set in use; never THRONG_SIMD_AUTO.
    const struct sweep_kernels *kernels;

    // The state that later steps depend on.
    throng_settings settings;
    uint64_t step_count;
    collider_set colliders;
    modifier_set modifiers;
    navigator *navigator;         // Null while there is no baked surface.
    LIST_OF(bounds) rebake_queue; // The regions that wait to be baked again, oldest first.
    crowd crowd;
    gameplay gameplay;

    // The state that only paces the steps, or reports on them.
    double step_fraction;  // The share of a step that throng_world_advance has yet to simulate.
    bounds recent_changes; // Where colliders have changed in the last few steps.
    int32_t steps_since_collider_change;
    event_log events;
    drawn_positions drawn_positions;
    throng_snapshot *snapshots; // The newest in the list of this world's snapshots.
    pass_times pass_times;
    crowd_step last_step; // The inputs of the last step, for the inspector.
    bool trace_valid;     // Whether the inspector can still repeat the last step.
    throng_error error;

    // The observers and their state. persist/ and debug/ own them, and api/world.c frees them before the world.
    const world_observer *observers[OBSERVER_COUNT];
    configure_monitor_fn *configure_monitor;
    struct handle_monitor *monitor; // Null while the handle monitor is off.
    struct recorder *recorder;      // Null unless the world is being recorded.
};

// Creates a world from a caller's def. `*world` is written only on success.
throng_status thg_world_create(const throng_world_def *def, configure_monitor_fn *configure_monitor,
                               throng_world **world, throng_error *error);

// Frees a world that has no snapshot and no observer left.
void thg_world_destroy(throng_world *world);

// Hashes all that affects later steps.
uint64_t thg_world_hash(const throng_world *world);

extern const throng_param_table thg_world_def_table;

#endif
