/// Population: spawners say where, directors say what and when, and the recycler keeps a fixed pool ahead of the
/// player.
#ifndef THRONG_POPULATION_H
#define THRONG_POPULATION_H

#include "types.h"

/// Names one director for its whole life, and nothing afterwards. All zero is null.
typedef struct throng_director_id {
    uint32_t index, generation;
} throng_director_id;

/// Names one spawner for its whole life, and nothing afterwards. All zero is null.
typedef struct throng_spawner_id {
    uint32_t index, generation;
} throng_spawner_id;

/// The most views that a world takes.
#define THRONG_MAX_VIEWS 16

/// Replaces the views in which spawners and the recycler keep out of sight. With none, all is off screen. They are
/// inputs to the simulation, so lockstep peers must pass the same ones. `stride` is in bytes.
THRONG_API throng_status throng_world_set_views(throng_world *world, const throng_view *views, size_t stride,
                                                int32_t count);

/// When a director spawns.
typedef int32_t throng_director_mode;
enum {
    THRONG_DIRECT_ONE_SHOT = 0,   ///< A `batch`, and another at each throng_director_trigger.
    THRONG_DIRECT_CONTINUOUS = 1, ///< At a `rate`.
    THRONG_DIRECT_MAINTAIN = 2,   ///< Up to `max_alive`, replacing its own agents as they go.
    THRONG_DIRECT_ENCOUNTER = 3,  ///< At a `rate` up to a `total`, with an event when the last is gone.
};

/// The most archetypes in a director's mix.
#define THRONG_MAX_MIX 16

/// An archetype's part in a mix.
typedef struct throng_mix_entry {
    throng_archetype_id archetype; ///< Null for none.
    float weight;                  ///< Against the others'.
} throng_mix_entry;

/// A director. Start from throng_default_director_def.
typedef struct throng_director_def {
    uint32_t size;                        ///< The size of this struct, set by its default function.
    throng_director_mode mode;            ///< When it spawns.
    throng_mix_entry mix[THRONG_MAX_MIX]; ///< What it spawns.
    throng_target_id target;              ///< Its agents' target override, or null.
    uint64_t user_data;                   ///< Given to each agent that it spawns.
    int32_t batch;                        ///< Agents in one shot.
    float rate;                           ///< Agents a second.
    int32_t total;                        ///< Agents in an encounter.
    int32_t max_alive;                    ///< The most of its agents that live at once; 0 for no limit.
    int32_t max_per_step;                 ///< The most that it spawns in a step. The surplus waits.
    float ramp;          ///< The share by which its batch, its rate and `max_alive` grow in each minute.
    float ramp_limit;    ///< The most times over that the ramp multiplies them.
    throng_bool enabled; ///< Whether it runs.
} throng_director_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_director_def_init(throng_director_def *def, size_t size);

/// The default def for a mode and one archetype.
static inline throng_director_def throng_default_director_def(throng_director_mode mode, throng_archetype_id archetype)
{
    throng_director_def def;
    throng_director_def_init(&def, sizeof def);
    def.mode = mode;
    def.mix[0].archetype = archetype;
    def.mix[0].weight = 1;
    return def;
}

/// Adds a director, which needs a spawner to act. `director` may be null.
THRONG_API throng_status throng_director_create(throng_world *world, const throng_director_def *def,
                                                throng_director_id *director);

/// Changes a director. It keeps its counts.
THRONG_API throng_status throng_director_set(throng_world *world, throng_director_id director,
                                             const throng_director_def *def);

/// Reads a director into an initialised def.
THRONG_API throng_status throng_director_get(const throng_world *world, throng_director_id director,
                                             throng_director_def *def, throng_error *error);

/// Removes a director and its spawners. Its agents live on.
THRONG_API throng_status throng_director_destroy(throng_world *world, throng_director_id director);

/// Has a one-shot director spawn another batch, or an encounter begin again.
THRONG_API throng_status throng_director_trigger(throng_world *world, throng_director_id director);

/// How a director is doing.
typedef struct throng_director_state {
    uint32_t size;        ///< The size of this struct. Set it before the call.
    int32_t alive;        ///< Its agents, wherever they are.
    int32_t spawned;      ///< Since it was created, or its encounter began.
    int32_t waiting;      ///< Due, and not yet spawned.
    int32_t failures;     ///< Steps in which it found no free spot, or the world was full.
    float difficulty;     ///< How many times over its ramp has grown.
    throng_bool finished; ///< Whether its encounter is over.
} throng_director_state;

/// Reads a director's counts.
THRONG_API throng_status throng_director_get_state(const throng_world *world, throng_director_id director,
                                                   throng_director_state *state, throng_error *error);

/// Where a spawner draws its spots from.
typedef int32_t throng_spawner_shape;
enum {
    THRONG_SPAWNER_RING = 0,      ///< Between the two ends of `radius`.
    THRONG_SPAWNER_RECTANGLE = 1, ///< Within `half_extents`, in X and Z.
    THRONG_SPAWNER_POINTS = 2,    ///< Among `points`.
};

/// The most points that one spawner has.
#define THRONG_MAX_SPAWN_POINTS 64

/// A spawner. It takes only spots that are walkable, free, and have a route to a target. Start from
/// throng_default_spawner_def.
typedef struct throng_spawner_def {
    uint32_t size;                               ///< The size of this struct, set by its default function.
    throng_director_id director;                 ///< Whom it serves.
    float weight;                                ///< Against that director's other spawners.
    throng_spawner_shape shape;                  ///< Its outline.
    throng_vec3 position;                        ///< Of its centre; from the target, if it follows one.
    throng_target_id follow;                     ///< A target that it moves with, or null. It rests while that is gone.
    throng_range radius;                         ///< Of a ring, in metres.
    throng_vec3 half_extents;                    ///< Of a rectangle, in metres.
    throng_bool off_screen;                      ///< Whether its spots must be out of every view.
    int32_t point_count;                         ///< How many points it has.
    throng_vec3 points[THRONG_MAX_SPAWN_POINTS]; ///< From its centre.
} throng_spawner_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_spawner_def_init(throng_spawner_def *def, size_t size);

/// The default def for a director: a ring round the origin.
static inline throng_spawner_def throng_default_spawner_def(throng_director_id director)
{
    throng_spawner_def def;
    throng_spawner_def_init(&def, sizeof def);
    def.director = director;
    return def;
}

/// Adds a spawner. `spawner` may be null.
THRONG_API throng_status throng_spawner_create(throng_world *world, const throng_spawner_def *def,
                                               throng_spawner_id *spawner);

/// Changes a spawner.
THRONG_API throng_status throng_spawner_set(throng_world *world, throng_spawner_id spawner,
                                            const throng_spawner_def *def);

/// Reads a spawner into an initialised def.
THRONG_API throng_status throng_spawner_get(const throng_world *world, throng_spawner_id spawner,
                                            throng_spawner_def *def, throng_error *error);

/// Removes a spawner.
THRONG_API throng_status throng_spawner_destroy(throng_world *world, throng_spawner_id spawner);

/// How the recycler moves an agent.
typedef int32_t throng_recycle_mode;
enum {
    THRONG_RECYCLE_RELOCATE = 0, ///< It keeps its id and its state.
    /// It is despawned, and a fresh one of its kind is spawned for the same director, with both events.
    THRONG_RECYCLE_RESPAWN = 1,
};

/// The pressure recycler: moves agents that have fallen behind a player to the ground ahead. Each goes by the nearest
/// player. A distance that is out of order counts as the one before it: `combat_radius`, `support_radius` and
/// `recycle_radius` rise in that order, as do `combat_radius` and the two ends of `front_distance`.
typedef struct throng_recycler_settings {
    throng_bool enabled;           ///< Whether it runs.
    uint32_t player_mask;          ///< The layers of the prey that are players.
    uint32_t mask;                 ///< The layers of the agents that it may move.
    throng_recycle_mode mode;      ///< How it moves them.
    float tick_interval;           ///< Seconds between its ticks.
    float combat_radius;           ///< Metres within which no agent is taken or placed.
    float support_radius;          ///< Metres within which none is taken.
    float recycle_radius;          ///< Metres beyond which an agent is taken first.
    throng_bool require_offscreen; ///< Whether it acts only out of every view.
    float grace_time;              ///< Seconds for which an agent must have been out of view.
    float behind_bonus;            ///< Added to the score of an agent that is behind.
    float keep_behind_quota;       ///< The share of those agents that always stay behind.
    int32_t max_per_tick;          ///< The most that it moves in a tick.
    throng_bool use_facing;      ///< Whether forward is the player's facing, and not its smoothed direction of travel.
    throng_range front_distance; ///< Metres from the player at which it places them.
    float front_arc_deg;         ///< The whole angle round forward in which it does.
    float viewport_padding;      ///< The share of the screen round it that counts as on it, for placing.
    int32_t max_placement_attempts; ///< Spots tried for one agent, which then waits for a later tick.
    int32_t max_failures_per_tick;  ///< Agents that find no spot before the tick gives up, which bounds its time.
    uint32_t reserved[8];           ///< Room to grow.
} throng_recycler_settings;

/// What the recycler has done, summed over all its ticks.
typedef struct throng_recycler_counts {
    uint32_t size;        ///< The size of this struct. Set it before the call.
    uint32_t ticks;       ///< Ticks that it has run.
    uint64_t candidates;  ///< Agents that it could have taken.
    uint64_t recycled;    ///< Agents that it moved.
    uint64_t kept_behind; ///< Agents that the quota made it pass over.
    uint64_t unplaced;    ///< Agents for which every spot was rejected.
    uint64_t too_near;    ///< Spots rejected as within a player's combat radius.
    uint64_t on_screen;   ///< Spots rejected as in a view.
    uint64_t unwalkable;  ///< Spots rejected as having no ground or no room.
    uint64_t unreachable; ///< Spots rejected as having no route to the player.
    uint64_t occupied;    ///< Spots rejected as taken by another body.
} throng_recycler_counts;

/// Reads the recycler's counters.
THRONG_API throng_status throng_world_get_recycler_counts(const throng_world *world, throng_recycler_counts *counts,
                                                          throng_error *error);

#endif
