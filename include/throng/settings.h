/// The settings of a whole world. They can change between steps, and act from the next one.
#ifndef THRONG_SETTINGS_H
#define THRONG_SETTINGS_H

#include "navigation.h"
#include "population.h"
#include "types.h"

/// Local avoidance: how agents give way to each other. These rules keep pressure from building, so that bodies barely
/// overlap.
typedef struct throng_traffic_settings {
    /// Headway kept behind the body in front, in seconds. Lower packs tighter and shoves more.
    float time_gap;
    /// How far to the side a body still counts as in front, as a fraction of the sum of the two radii. Lower passes
    /// doors faster, with more contact.
    float lane_width;
    /// Seconds that a queueing agent keeps looking for a way round before it settles.
    float patience;
    /// Reserved for later versions.
    uint32_t reserved[8];
} throng_traffic_settings;

/// Body blocking (collision resolution) removes the overlap that steering leaves between agents. The lighter agent
/// moves more.
typedef struct throng_body_blocking_settings {
    /// Whether agents push each other apart.
    throng_bool enabled;
    /// The fraction of an overlap that each body gives up in a pass. Higher is firmer, and closer to shaking.
    float strength;
    /// Passes in a step. The first is almost free; each further one costs about half a step.
    int32_t iterations;
    /// Reserved for later versions.
    uint32_t reserved[8];
} throng_body_blocking_settings;

/// Moves agents out of the bodies of targets.
typedef struct throng_target_blocking_settings {
    /// Whether targets are solid. A destination never is.
    throng_bool enabled;
    /// Reserved for later versions.
    uint32_t reserved[4];
} throng_target_blocking_settings;

/// Obstacle blocking keeps agents out of colliders. A baked wall is enforced by the surface only, so obstacle blocking
/// skips its collider.
typedef struct throng_obstacle_settings {
    /// Whether colliders block agents.
    throng_bool enabled;
    /// The layers of the colliders that block.
    uint32_t mask;
    /// Whether trigger colliders block too.
    throng_bool triggers;
    /// Steps for which an agent in the open goes without a check, unless it or a collider moves too far. This changes
    /// only the time that a step takes: no agent ever ends a step beyond a wall.
    int32_t query_interval;
    /// Reserved for later versions.
    uint32_t reserved[8];
} throng_obstacle_settings;

/// What gives an agent its height where there is a baked surface.
typedef int32_t throng_height_source;
enum {
    THRONG_HEIGHT_SURFACE = 0, ///< The baked surface, which is by far the fastest.
    THRONG_HEIGHT_PROBE = 1,   ///< A ground probe against the colliders, as where there is no surface.
    THRONG_HEIGHT_REFINED = 2, ///< The probe where it finds ground within a step of the surface; else the surface.
};

/// Which edges of the ground something applies to.
typedef int32_t throng_edges;
enum {
    THRONG_EDGES_ABOVE_GROUND = 0, ///< The edges with ground below them, however far down.
    THRONG_EDGES_ALL = 1,          ///< All edges, including those over the void.
    THRONG_EDGES_NONE = 2,         ///< No edges.
};

/// Grounding stands agents on the best ground below them, and lets them fall where there is none.
typedef struct throng_grounding_settings {
    /// Whether agents probe for ground, and fall. If not, a baked surface still sets their height, and off the surface
    /// they keep it.
    throng_bool enabled;
    /// The layers that are ground.
    uint32_t mask;
    /// Whether there is an endless floor too.
    throng_endless_floor floor;
    /// What gives the height on a baked surface.
    throng_height_source source;
    /// The steepest ground that an agent walks up. On a baked surface, the bake's limit applies instead.
    float max_slope_deg;
    /// The highest ledge that an agent steps onto, in metres. Anything higher is an obstacle. On a baked surface, the
    /// bake's limit applies instead.
    float max_step_height;
    /// The radius of the sphere that bridges cracks where a ray finds no ground, in metres; 0 uses only the ray.
    float probe_radius;
    /// The gravity on falling agents, in m/s^2.
    float gravity;
    /// The Y at which a falling agent stops, and raises an event.
    float kill_height;
    /// The edges of a baked surface over which knockback can push an agent.
    throng_edges knockback_edges;
    /// Reserved for later versions.
    uint32_t reserved[7];
} throng_grounding_settings;

/// How agents pile up against a wall that no route leads round, and spill over it. It needs grounding.
typedef struct throng_stacking_settings {
    /// Whether all agents that walk climb, whatever their archetypes say.
    throng_bool enabled;
    /// How fast agents climb, in m/s.
    float climb_speed;
    /// The highest wall that climbers pile up against, in metres.
    float max_height;
    /// Reserved for later versions.
    uint32_t reserved[8];
} throng_stacking_settings;

/// The readout measures the crowd round each target, for throng_target_get_readout. It moves nobody.
typedef struct throng_readout_settings {
    /// Whether the readout is measured.
    throng_bool enabled;
    /// The gap to the target's body within which an agent blocks its way, in metres.
    float radius;
    /// Reserved for later versions.
    uint32_t reserved[4];
} throng_readout_settings;

/// Which targets are chased, and by whom.
typedef struct throng_targeting_settings {
    /// How many targets agents choose among. Each costs a flow field, as does any other that agents are sent to.
    int32_t max_active_targets;
    /// How much better another target must be, as a fraction, to take a slot or an agent from the present one.
    float hysteresis;
    /// Seconds between an agent's choices of target. One with no target chooses at once.
    float interval;
    /// Reserved for later versions.
    uint32_t reserved[8];
} throng_targeting_settings;

/// Surrender: an agent among more bodies than could fit stops steering, and is carried by the crowd.
typedef struct throng_surrender_settings {
    /// Whether agents surrender.
    throng_bool enabled;
    /// Bodies are counted when their centres lie within this share of the two radii's sum.
    float counting_radius;
    /// An agent surrenders above this count. Six equal bodies fit round a seventh.
    int32_t enter_count;
    /// A surrendered agent steers again at or below this count.
    int32_t exit_count;
    /// Reserved for later versions.
    uint32_t reserved[4];
} throng_surrender_settings;

/// Dormancy puts blocked agents to sleep, so that a jammed crowd is still and cheap. An agent's anchor is the point
/// where it last stopped making progress.
typedef struct throng_dormancy_settings {
    /// Whether agents sleep.
    throng_bool enabled;
    /// Seconds for which a blocked agent must stay near its anchor before it sleeps.
    float window;
    /// Metres from the anchor that restart the window, or wake a sleeper.
    float distance_threshold;
    /// The length of the cone ahead of a sleeper, as a gap between bodies in metres.
    float wake_look_ahead;
    /// Half the angle of that cone.
    float wake_half_angle_deg;
    /// A sleeper wakes when the cone holds fewer bodies than this; 0 turns the rule off.
    int32_t required_blockers;
    /// Whether a sleeper wakes when its target moves.
    throng_bool wake_on_target_move;
    /// A moving neighbour wakes a sleeper from within this gap between bodies, in metres; 0 turns the rule off.
    float wake_motion_radius;
    /// The speed above which that neighbour counts as moving, in metres a second.
    float wake_motion_speed;
    /// Mean seconds between random wakings, on which a sleeper tries again; 0 turns the rule off.
    float probe_interval;
    /// Reserved for later versions.
    uint32_t reserved[8];
} throng_dormancy_settings;

/// Level of detail: agents far from their target, and from every point of interest, steer less often.
typedef struct throng_lod_settings {
    /// Whether there are tiers below full.
    throng_bool enabled;
    /// Metres beyond which an agent is in the reduced tier.
    float reduced_distance;
    /// Metres beyond which an agent is in the cheap tier.
    float cheap_distance;
    /// Metres by which an agent must pass a boundary to drop a tier.
    float hysteresis;
    /// Seconds between steering updates in the reduced tier, rounded to a power of two steps.
    float reduced_interval;
    /// Seconds between steering updates in the cheap tier, rounded to a power of two steps.
    float cheap_interval;
    /// Reserved for later versions.
    uint32_t reserved[8];
} throng_lod_settings;

/// The settings that apply to all damage.
typedef struct throng_combat_settings {
    /// How fast knockback fades, per second.
    float knockback_decay;
    /// The layers of the colliders that agents cannot strike through.
    uint32_t cover_mask;
    /// Whether attacks, weapons and triggers only raise their events, so that the game applies the damage itself.
    throng_bool report_only;
    /// Reserved for later versions.
    uint32_t reserved[8];
} throng_combat_settings;

/// The kinds of event that steps report.
typedef struct throng_event_settings {
    /// Whether an agent raises an event on arriving at a destination.
    throng_bool arrivals;
    /// Whether an agent raises an event when it is caught between a moving collider and a wall.
    throng_bool crushed;
    /// Whether an agent raises an event when it falls to the kill height.
    throng_bool falls;
    /// Whether to report swings and shots as they begin.
    throng_bool attacks;
    /// Whether to report hits.
    throng_bool damage;
    /// Whether to report deaths.
    throng_bool deaths;
    /// Whether to report where shots end.
    throng_bool impacts;
    /// Whether to report who enters and leaves trigger volumes.
    throng_bool triggers;
    /// Whether to report props that break.
    throng_bool breaks;
    /// Whether to report the agents that directors and the recycler spawn.
    throng_bool spawns;
    /// Whether to report the agents that the recycler despawns, or that go with unloaded ground.
    throng_bool despawns;
    /// Whether to report the agents that the recycler relocates.
    throng_bool relocations;
    /// Whether to report the ends of encounters.
    throng_bool encounters;
    /// Whether to report who enters and leaves links.
    throng_bool links;
    /// Whether to report who acquires and loses prey or a hostile. It costs a pass over the agents.
    throng_bool attention;
    /// Whether to report how each order ends.
    throng_bool orders;
    /// Reserved for later versions.
    uint32_t reserved[16];
} throng_event_settings;

/// The handle monitor checks, while the game runs, that ids keep naming the right agents. Only development builds have
/// it.
typedef struct throng_monitor_settings {
    /// Whether the monitor runs. A release build refuses this.
    throng_bool enabled;
    /// How many live ids are held from one check to the next.
    int32_t sample_size;
    /// Simulated seconds between checks.
    float check_interval;
    /// Whether each check also goes through the whole id table.
    throng_bool full_sweep;
    /// Simulated seconds between summaries in the log; 0 for none. Faults are logged at once.
    float log_interval;
    /// Reserved for later versions.
    uint32_t reserved[4];
} throng_monitor_settings;

/// Everything about a world that can change while it runs. Start from throng_default_settings or
/// throng_world_get_settings.
typedef struct throng_settings {
    /// The size of this struct, set by its default function.
    uint32_t size;
    /// Seconds simulated by one step.
    float timestep;
    /// The most seconds that one call of throng_world_advance simulates; the rest of a long frame is dropped.
    float catch_up_limit;
    /// Simulated seconds for each second given to throng_world_advance; 0 pauses.
    float time_scale;
    /// Whether to time each pass for throng_world_get_stats.
    throng_bool time_passes;
    throng_traffic_settings traffic;                 ///< How agents give way to each other.
    throng_body_blocking_settings body_blocking;     ///< Collisions between agents.
    throng_target_blocking_settings target_blocking; ///< Collisions between agents and targets.
    throng_obstacle_settings obstacle_blocking;      ///< Collisions between agents and colliders.
    throng_grounding_settings grounding;             ///< Standing and falling.
    throng_stacking_settings stacking;               ///< Climbing on each other.
    throng_readout_settings readout;                 ///< Measuring the crowd round each target.
    throng_targeting_settings targeting;             ///< Choosing targets.
    throng_navigation_settings navigation;           ///< Routes and walls.
    throng_surrender_settings surrender;             ///< Giving up in a crush.
    throng_dormancy_settings dormancy;               ///< Sleeping in a jam.
    throng_lod_settings lod;                         ///< Level of detail.
    throng_combat_settings combat;                   ///< Damage and knockback.
    throng_recycler_settings recycler;               ///< Keeping the horde ahead of the player.
    throng_event_settings events;                    ///< The events that steps report.
    throng_monitor_settings handle_monitor;          ///< Checks on ids, in development builds.
} throng_settings;

/// Fills the first `size` bytes of the settings with the defaults.
THRONG_API void throng_settings_init(throng_settings *settings, size_t size);

/// The default settings.
static inline throng_settings throng_default_settings(void)
{
    throng_settings settings;
    throng_settings_init(&settings, sizeof settings);
    return settings;
}

/// Replaces a world's settings.
THRONG_API throng_status throng_world_set_settings(throng_world *world, const throng_settings *settings);

/// Reads a world's settings into an initialised struct.
THRONG_API throng_status throng_world_get_settings(const throng_world *world, throng_settings *settings,
                                                   throng_error *error);

/// Gives the layers whose baked colliders still block an agent that is on the surface. They are the obstacle mask, less
/// the bake's two masks while cell boundaries are enforced. A collider that has been added or moved since the bake
/// always blocks.
THRONG_API uint32_t throng_world_effective_obstacle_mask(const throng_world *world);

#endif
