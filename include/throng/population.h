/// Spawning: spawners decide where agents appear, directors decide which and when, and the recycler moves agents that
/// have fallen behind to the ground ahead of the player.
#ifndef THRONG_POPULATION_H
#define THRONG_POPULATION_H

#include "types.h"

/// The id of a director. It is stale once the director is gone. All zero is null.
typedef struct throng_director_id {
    uint32_t index, generation;
} throng_director_id;

/// The id of a spawner. It is stale once the spawner is gone. All zero is null.
typedef struct throng_spawner_id {
    uint32_t index, generation;
} throng_spawner_id;

/// The most views that a world takes.
#define THRONG_MAX_VIEWS 16

/// Replaces the camera views that spawners and the recycler keep out of. With no views, everything is off screen. Views
/// are inputs to the simulation, so lockstep peers must pass the same ones. `stride` is in bytes.
THRONG_API throng_status throng_world_set_views(throng_world *world, const throng_view *views, size_t stride,
                                                int32_t count);

/// When a director spawns.
typedef int32_t throng_director_mode;
enum {
    THRONG_DIRECT_ONE_SHOT = 0,   ///< Spawns a `batch`, and another at each throng_director_trigger.
    THRONG_DIRECT_CONTINUOUS = 1, ///< Spawns at a `rate`.
    THRONG_DIRECT_MAINTAIN = 2,   ///< Spawns up to `max_alive` agents, and replaces those that are gone.
    THRONG_DIRECT_ENCOUNTER = 3,  ///< Spawns at a `rate` up to a `total`, with an event when the last agent is gone.
};

/// The most archetypes in a director's mix.
#define THRONG_MAX_MIX 16

/// One archetype of a director's mix.
typedef struct throng_mix_entry {
    throng_archetype_id archetype; ///< The archetype, or null for an unused entry.
    float weight;                  ///< How often it spawns, relative to the other entries.
} throng_mix_entry;

/// A director (wave manager). Start from throng_default_director_def.
typedef struct throng_director_def {
    uint32_t size;                        ///< The size of this struct, set by its default function.
    throng_director_mode mode;            ///< When the director spawns.
    throng_mix_entry mix[THRONG_MAX_MIX]; ///< The archetypes that the director spawns.
    throng_target_id target;              ///< The target override of the spawned agents, or null.
    uint64_t user_data;                   ///< The user data of the spawned agents.
    int32_t batch;                        ///< How many agents one shot spawns.
    float rate;                           ///< How many agents spawn in a second.
    int32_t total;                        ///< How many agents an encounter has.
    int32_t max_alive;                    ///< The most of the director's agents that are alive at once; 0 for no limit.
    int32_t max_per_step;                 ///< The most agents that spawn in a step. The rest wait.
    float ramp;                           ///< The fraction by which `batch`, `rate` and `max_alive` grow each minute.
    float ramp_limit;                     ///< The highest factor by which the ramp multiplies them.
    throng_bool enabled;                  ///< Whether the director runs.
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

/// A director's counts.
typedef struct throng_director_state {
    uint32_t size;        ///< The size of this struct. Set it before the call.
    int32_t alive;        ///< How many of the director's agents are alive.
    int32_t spawned;      ///< How many have spawned since the director was created, or its encounter began.
    int32_t waiting;      ///< How many are due, and have not spawned yet.
    int32_t failures;     ///< Steps in which the director found no free point, or the world was full.
    float difficulty;     ///< The factor that the ramp has reached.
    throng_bool finished; ///< Whether the encounter is over.
} throng_director_state;

/// Reads a director's counts.
THRONG_API throng_status throng_director_get_state(const throng_world *world, throng_director_id director,
                                                   throng_director_state *state, throng_error *error);

/// The region from which a spawner picks its points.
typedef int32_t throng_spawner_shape;
enum {
    THRONG_SPAWNER_RING = 0,      ///< A ring, between the two ends of `radius`.
    THRONG_SPAWNER_RECTANGLE = 1, ///< A rectangle of `half_extents`, in X and Z.
    THRONG_SPAWNER_POINTS = 2,    ///< The listed `points`.
};

/// The most points that one spawner has.
#define THRONG_MAX_SPAWN_POINTS 64

/// A spawner (spawn area). It uses only points that are walkable and free, and have a route to a target. Flyers and
/// climbers need no route. Start from throng_default_spawner_def.
typedef struct throng_spawner_def {
    uint32_t size;               ///< The size of this struct, set by its default function.
    throng_director_id director; ///< The director that uses the spawner.
    float weight;                ///< How often it is used, relative to the director's other spawners.
    throng_spawner_shape shape;  ///< The spawner's shape.
    throng_vec3 position;        ///< The centre. With `follow`, it is relative to that target.
    /// A target that the spawner moves with, or null. The spawner is idle while that target is gone.
    throng_target_id follow;
    throng_range radius;                         ///< The inner and outer radius of a ring, in metres.
    throng_vec3 half_extents;                    ///< Half the size of a rectangle, in metres.
    throng_bool off_screen;                      ///< Whether agents must spawn outside every view.
    int32_t point_count;                         ///< How many of `points` are used.
    throng_vec3 points[THRONG_MAX_SPAWN_POINTS]; ///< The points, relative to the centre.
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
    THRONG_RECYCLE_RELOCATE = 0, ///< The agent is relocated, and keeps its id and its state.
    /// The agent is despawned, and a new one of its archetype is spawned for the same director. Both raise events.
    THRONG_RECYCLE_RESPAWN = 1,
};

/// The recycler moves agents that have fallen behind a player to the ground ahead. Each agent is judged by the nearest
/// player. `combat_radius`, `support_radius` and `recycle_radius` should rise in that order, as should `combat_radius`
/// and the two ends of `front_distance`. A distance that is out of order is raised to the one before it.
typedef struct throng_recycler_settings {
    throng_bool enabled;           ///< Whether the recycler runs.
    uint32_t player_mask;          ///< The layers of the prey that are players.
    uint32_t mask;                 ///< The layers of the agents that the recycler may move.
    throng_recycle_mode mode;      ///< How the recycler moves agents.
    float tick_interval;           ///< Seconds between the recycler's ticks.
    float combat_radius;           ///< Metres from a player within which no agent is taken or placed.
    float support_radius;          ///< Metres from a player within which no agent is taken.
    float recycle_radius;          ///< Metres from a player beyond which agents are taken first.
    throng_bool require_offscreen; ///< Whether agents are taken and placed only outside every view.
    float grace_time;              ///< Seconds for which an agent must have been out of view.
    float behind_bonus;            ///< Added to the score of an agent that is behind the player.
    float keep_behind_quota;       ///< The fraction of the agents behind the player that always stay there.
    int32_t max_per_tick;          ///< The most agents that are moved in a tick.
    throng_bool use_facing;      ///< Whether forward is the player's facing, and not its smoothed direction of travel.
    throng_range front_distance; ///< Metres from the player at which agents are placed.
    float front_arc_deg;         ///< The full angle round forward within which agents are placed.
    float viewport_padding;      ///< A margin round the screen where no agent is placed, as a fraction of the screen.
    int32_t max_placement_attempts; ///< How many points are tried for one agent, before it waits for a later tick.
    /// How many agents may find no point before the tick ends. This bounds a tick's time.
    int32_t max_failures_per_tick;
    uint32_t reserved[8]; ///< Reserved for later versions.
} throng_recycler_settings;

/// What the recycler has done, summed over all its ticks.
typedef struct throng_recycler_counts {
    uint32_t size;        ///< The size of this struct. Set it before the call.
    uint32_t ticks;       ///< Ticks that have run.
    uint64_t candidates;  ///< Agents that could have been taken.
    uint64_t recycled;    ///< Agents that were moved.
    uint64_t kept_behind; ///< Agents that were skipped because of `keep_behind_quota`.
    uint64_t unplaced;    ///< Agents for which every point was rejected.
    uint64_t too_near;    ///< Points rejected for being within a player's combat radius.
    uint64_t on_screen;   ///< Points rejected for being in a view.
    uint64_t unwalkable;  ///< Points rejected for having no ground or no room.
    uint64_t unreachable; ///< Points rejected for having no route to the player.
    uint64_t occupied;    ///< Points rejected because another body was there.
} throng_recycler_counts;

/// Reads the recycler's counters.
THRONG_API throng_status throng_world_get_recycler_counts(const throng_world *world, throng_recycler_counts *counts,
                                                          throng_error *error);

#endif
