/// The world: creating it, stepping it, and reading its hash and statistics.
#ifndef THRONG_WORLD_H
#define THRONG_WORLD_H

#include "event.h"
#include "types.h"

/// The severity of a log message.
typedef int32_t throng_log_level;
enum {
    THRONG_LOG_INFO = 0,  ///< A summary.
    THRONG_LOG_FAULT = 1, ///< Something is broken.
};

/// The function that receives a world's log messages. Without one they are dropped.
typedef struct throng_log_hook {
    /// Receives one line, on the thread that called Throng.
    void (*write)(throng_log_level level, const char *message, void *context);
    /// Passed to `write`.
    void *context;
} throng_log_hook;

/// The plane that agents move in.
typedef int32_t throng_plane;
enum {
    THRONG_PLANE_XZ = 0, ///< Y is up.
    /// Z is up. Wherever these headers say Y, read Z, and the other way round, so the `z` of a throng_vec2 holds Y.
    THRONG_PLANE_XY = 1,
};

/// The options that are fixed when a world is created. Start from throng_default_world_def.
typedef struct throng_world_def {
    /// The size of this struct, set by its default function.
    uint32_t size;
    /// How many agents there is room for. Spare room costs memory, and no time.
    int32_t capacity;
    /// The seed of all the world's random numbers.
    uint64_t seed;
    /// How many threads share a step, the caller's included, or THRONG_THREADS_AUTO. With task hooks, how many workers
    /// to split the work for. Results do not depend on it.
    int32_t threads;
    /// The instruction set of the kernels. Results do not depend on it.
    throng_simd simd;
    /// How many of the game's units make a metre, such as 100 for centimetres. Every length, speed, impulse and force
    /// that goes into or out of the world and its surface is in those units; only messages stay in metres. Start defs
    /// from throng_world_get_defaults.
    float units_per_metre;
    throng_plane plane;         ///< Which way is up. Like the units, it is no part of the hash or of a save.
    throng_allocator allocator; ///< The world's allocator.
    throng_task_hooks tasks;    ///< The job system that runs the work.
    throng_log_hook log;        ///< The function that receives log messages.
} throng_world_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_world_def_init(throng_world_def *def, size_t size);

/// The default def.
static inline throng_world_def throng_default_world_def(void)
{
    throng_world_def def;
    throng_world_def_init(&def, sizeof def);
    return def;
}

/// Creates a world with the default settings: an endless flat floor at Y = 0, with nothing on it.
THRONG_API throng_status throng_world_create(const throng_world_def *def, throng_world **world, throng_error *error);

/// Fills a def with the defaults in a world's units and plane. `name` is its C name without the prefix, such as
/// "archetype_def". THRONG_ERROR_NOT_FOUND for any other.
THRONG_API throng_status throng_world_get_defaults(const throng_world *world, const char *name, void *def, size_t size,
                                                   throng_error *error);

/// The lengths and the plane that a world's calls take and give.
typedef struct throng_units {
    float per_metre;    ///< As `units_per_metre` in throng_world_def.
    throng_plane plane; ///< Which way is up.
} throng_units;

/// A world's units. Null gives metres with Y up.
THRONG_API throng_units throng_world_units(const throng_world *world);

/// Changes the units of later calls on a world, its surface and their fields, such as for a tool that works in metres.
/// Nothing in the world changes, and events that can already be read keep their units.
THRONG_API throng_status throng_world_set_units(throng_world *world, throng_units units);

/// Frees a world and all that it holds. Null is allowed.
THRONG_API void throng_world_destroy(throng_world *world);

/// The cause of the last call on this world that failed or was partly done. Calls that take a `throng_error` report
/// there instead.
THRONG_API const throng_error *throng_world_error(const throng_world *world);

/// Raises the capacity to at least this many agents.
THRONG_API throng_status throng_world_reserve(throng_world *world, int32_t capacity);

/// Simulates one timestep, whatever the time scale. THRONG_PARTIAL means that the step ran, but lacked the memory for
/// some of its events and shots, or for newer flow fields. Later steps try the fields again.
THRONG_API throng_status throng_world_step(throng_world *world);

/// Runs the steps that fall due in a frame of this length, up to the catch-up limit, and keeps the remainder.
/// Returns THRONG_PARTIAL if any of them does.
THRONG_API throng_status throng_world_advance(throng_world *world, float frame_seconds);

/// The remainder kept by throng_world_advance, as a fraction of a step from 0 to 1: how far to interpolate when
/// drawing.
THRONG_API float throng_world_step_fraction(const throng_world *world);

/// How many steps have run.
THRONG_API uint64_t throng_world_step_count(const throng_world *world);

/// A hash of everything that affects later steps. The same calls give the same hash on every compiler, processor,
/// instruction set and thread count. Settings that only pace steps or report on them are left out, so peers may differ
/// in frame rate, time scale, capacity, events, timing and monitoring.
THRONG_API uint64_t throng_world_hash(const throng_world *world);

/// The most points of interest that a world takes.
#define THRONG_MAX_POINTS_OF_INTEREST 16

/// Replaces the points, such as cameras, near which agents keep full detail. They are inputs to the simulation, so
/// lockstep peers must pass the same ones. `stride` is in bytes.
THRONG_API throng_status throng_world_set_points_of_interest(throng_world *world, const throng_vec3 *points,
                                                             size_t stride, int32_t count);

/// Moves the origin to a point on the ground plane, which subtracts that point from every position in the world. Events
/// that have been raised keep the old positions.
THRONG_API throng_status throng_world_shift_origin(throng_world *world, throng_vec2 origin);

/// Writes references to up to `capacity` objects of a kind, and returns how many the world has. Agents are in storage
/// order, and the rest in index order.
THRONG_API int32_t throng_world_list(const throng_world *world, throng_kind kind, throng_ref *things, int32_t capacity);

/// Looks for set-ups that would silently do nothing, and returns how many it found. It calls `warn`, unless that is
/// null, with one sentence on each. It builds whole flow fields to find agents with no route, so do not call it every
/// frame.
THRONG_API int32_t throng_world_check(const throng_world *world, void (*warn)(const char *warning, void *context),
                                      void *context);

/// A part of a step that can be timed.
typedef int32_t throng_pass;
enum {
    THRONG_PASS_TARGETS = 0,    ///< Giving slots to targets.
    THRONG_PASS_FIELDS = 1,     ///< Building flow fields.
    THRONG_PASS_SORT = 2,       ///< Sorting agents into the neighbour grid.
    THRONG_PASS_MOVE = 3,       ///< Steering, the first contact pass, walls, facing and rest, in one sweep.
    THRONG_PASS_CONTACTS = 4,   ///< Further contact passes.
    THRONG_PASS_REPORT = 5,     ///< Events, turn-taking and the crowd readout.
    THRONG_PASS_POPULATION = 6, ///< Directors and the recycler.
    THRONG_PASS_COMBAT = 7,     ///< Props, attacks, weapons and triggers.
    THRONG_PASS_LEVEL = 8,      ///< Baking the regions that edits have changed.
};

/// The room for passes in throng_stats.
#define THRONG_MAX_PASSES 32

/// The lower-case name of a pass, or null past the last.
THRONG_API const char *throng_pass_name(throng_pass pass);

/// A world's statistics.
typedef struct throng_stats {
    uint32_t size;                         ///< The size of this struct. Set it before the call.
    int32_t agents;                        ///< Live agents.
    int32_t capacity;                      ///< How many agents there is room for.
    int32_t agents_in_tier[3];             ///< Live agents, by throng_lod_tier.
    int32_t dormant;                       ///< Agents that sleep.
    int32_t surrendered;                   ///< Agents that have stopped steering in a crush.
    int32_t targets;                       ///< Registered targets.
    int32_t active_targets;                ///< Targets that hold a slot, and so are chased.
    int32_t threads;                       ///< Threads that share a step.
    throng_simd simd;                      ///< The instruction set in use.
    uint64_t memory_bytes;                 ///< The memory that the world holds, in bytes.
    float pass_ms[THRONG_MAX_PASSES];      ///< Milliseconds by throng_pass in the last step, with `time_passes` on.
    float mean_pass_ms[THRONG_MAX_PASSES]; ///< The rolling mean of `pass_ms`, over about 60 steps.
} throng_stats;

/// Fills the statistics. It counts through all the agents, so keep it out of timed code.
THRONG_API throng_status throng_world_get_stats(const throng_world *world, throng_stats *stats, throng_error *error);

/// Writes one line on what the handle monitor has checked and found, cut to fit `capacity` bytes. THRONG_ERROR_STATE
/// while it is off, and THRONG_ERROR_UNSUPPORTED in a release build.
THRONG_API throng_status throng_world_monitor_summary(const throng_world *world, char *line, size_t capacity,
                                                      throng_error *error);

#endif
