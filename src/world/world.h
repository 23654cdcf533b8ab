// A world: one of each part of the simulation, and what ties them together.
#ifndef THRONG_WORLD_WORLD_H
#define THRONG_WORLD_WORLD_H

#include "base/params/units.h"
#include "crowd/settings_tables.h"
#include "crowd/storage/lifecycle.h"
#include "gameplay/gameplay.h"
#include "gameplay/query/drawn_positions.h"
#include "world/commands/agents.h"
#include "world/commands/archetypes.h"
#include "world/commands/targets.h"
#include "world/observer.h"
#include "world/settings.h"

// The largest yaw taken, in radians either way.
#define YAW_LIMIT 1000.0f
enum { MAX_MONITOR_SAMPLE = 1024 };

// An element of an array of names, or null.
#define NAME_OF(names, value) ((value) >= 0 && (value) < COUNT_OF(names) ? (names)[value] : NULL)

enum { PASS_COUNT = THRONG_PASS_LEVEL + 1 };

typedef struct pass_times {
    float last_ms[PASS_COUNT], mean_ms[PASS_COUNT];
    int32_t sample_count; // steps in the mean
} pass_times;

struct throng_world {
    heap heap;
    scheduler scheduler;
    throng_log_hook log;
    game_units units;
    LIST_OF(float) converted_array; // scratch for a command's arrays, in metres
    throng_simd simd;               // never THRONG_SIMD_AUTO
    const struct sweep_kernels *kernels;

    // What later steps depend on.
    throng_settings settings;
    uint64_t step_count;
    collider_set colliders;
    modifier_set modifiers;
    navigator *navigator;         // null with no baked surface
    LIST_OF(bounds) rebake_queue; // regions that wait to be baked again, oldest first
    crowd crowd;
    gameplay gameplay;

    // What only paces the steps, or reports on them.
    double step_fraction;                // given to throng_world_advance, and not yet simulated
    bounds recent_changes;               // see level_view
    int32_t steps_since_collider_change; // since the colliders last changed
    event_log events;
    drawn_positions looks;
    throng_snapshot *snapshots; // the latest of a list
    pass_times pass_times;
    crowd_step last_step;
    bool trace_valid; // whether crowd_trace can still repeat the last step
    throng_error error;

    // What watches the world. The folders above this one own these, and tear them down before the world.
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

typedef struct reserve_arguments {
    int32_t capacity;
} reserve_arguments;

extern const throng_param_table thg_world_def_table;
extern const throng_param_table thg_overlay_def_table;

// What the passes of the next step will be given.
crowd_step thg_world_make_crowd_step(const throng_world *world);

// What the game's rules are given, between steps or in one. `step` must outlive it.
playing thg_world_playing(const throng_world *world, const crowd_step *step);

// Takes the events that agents have flagged into the log.
void thg_world_collect_events(throng_world *world, const crowd_step *step);

#endif
