/// Archetypes: the kinds of agent, each with a body, a way of moving and a set of behaviours.
#ifndef THRONG_ARCHETYPE_H
#define THRONG_ARCHETYPE_H

#include "damage.h"
#include "types.h"

/// The most archetypes that a world can hold.
#define THRONG_MAX_ARCHETYPES 1024

/// What an agent turns to face.
typedef int32_t throng_orientation;
enum {
    THRONG_FACE_BLEND = 0,    ///< A weighted blend of its goal and its movement.
    THRONG_FACE_GOAL = 1,     ///< Its goal.
    THRONG_FACE_VELOCITY = 2, ///< The way that it moves.
};

/// How agents move and turn. Each agent keeps its own place within each range for life.
typedef struct throng_movement_profile {
    char name[THRONG_NAME_SIZE];            ///< Shown by the inspector.
    throng_range max_speed;                 ///< Metres a second.
    throng_range acceleration;              ///< The fastest gain of speed while steering, in m/s^2.
    throng_range braking;                   ///< The fastest loss of speed when nothing steers, in m/s^2.
    throng_range steering_response;         ///< How fast velocity follows steering, per second. Lower feels heavier.
    throng_range max_turn_speed_deg;        ///< Degrees a second.
    throng_range max_turn_acceleration_deg; ///< Degrees a second, each second.
    throng_orientation orientation;         ///< What to face.
    float goal_weight;                      ///< The goal's part in a blended facing.
    float velocity_weight;                  ///< The movement's part in a blended facing.
    uint32_t reserved[16];                  ///< Room to grow.
} throng_movement_profile;

/// Lets only a few agents press on a target at once, while the others wait in a ring.
typedef struct throng_turn_taking {
    throng_bool enabled;   ///< Whether to take turns.
    int32_t max_attackers; ///< How many may press on one target at once.
    float cycle_time;      ///< Seconds before the turn passes to others.
    float queue_distance;  ///< Metres beyond the standoff point at which the others wait.
    uint32_t reserved[4];  ///< Room to grow.
} throng_turn_taking;

/// Seeks a standoff point by the target, and presses there. Blocked agents slide round to free ground.
typedef struct throng_approach_behaviour {
    throng_bool enabled;            ///< Whether it runs.
    float weight;                   ///< Its part in the sum.
    float standoff;                 ///< The gap sought between the agent's body and the target's, in metres.
    float arrival_distance;         ///< Metres from the standoff point within which the agent slows, and presses.
    float press_strength;           ///< The share of full steering that it keeps up there.
    float surround_width;           ///< Metres from the standoff point within which blocked agents try longer to slide.
    float trail;                    ///< Seconds by which the standoff point lags behind a moving target.
    throng_turn_taking turn_taking; ///< Pressing a few at a time.
    uint32_t reserved[8];           ///< Room to grow.
} throng_approach_behaviour;

/// Pushes away from neighbours, the nearer ones more. It suggests; body blocking enforces.
typedef struct throng_personal_space_behaviour {
    throng_bool enabled;  ///< Whether it runs.
    float weight;         ///< Its part in the sum.
    float radius;         ///< Its reach in diameters, between the centres of equal bodies. Larger costs time.
    uint32_t reserved[4]; ///< Room to grow.
} throng_personal_space_behaviour;

/// Gentle wandering for an agent with no goal.
typedef struct throng_idle_behaviour {
    throng_bool enabled;  ///< Whether it runs.
    float weight;         ///< Its part in the sum, which is also its share of max speed.
    float pace;           ///< Changes of mind a second.
    float leash_radius;   ///< How far it strays from where it fell idle, in metres.
    uint32_t reserved[4]; ///< Room to grow.
} throng_idle_behaviour;

/// Backs away from the target.
typedef struct throng_retreat_behaviour {
    throng_bool enabled;  ///< Whether it runs.
    float weight;         ///< Its part in the sum.
    float start_radius;   ///< Metres from the target within which it is at full strength.
    float stop_radius;    ///< Metres at which it has faded to nothing.
    uint32_t reserved[4]; ///< Room to grow.
} throng_retreat_behaviour;

/// Steers to the mean position of nearby agents that share the target.
typedef struct throng_group_pull_behaviour {
    throng_bool enabled;  ///< Whether it runs.
    float weight;         ///< Its part in the sum.
    float radius;         ///< Metres within which agents count.
    int32_t sample_limit; ///< The most that are looked at.
    uint32_t reserved[4]; ///< Room to grow.
} throng_group_pull_behaviour;

/// Aims at where the target will be, unless a wall is in the way.
typedef struct throng_catch_up_behaviour {
    throng_bool enabled;        ///< Whether it runs.
    float weight;               ///< Its part in the sum.
    float look_ahead;           ///< Seconds of the target's velocity to lead by.
    float look_ahead_per_metre; ///< Further seconds for each metre to the target.
    float max_lead;             ///< The longest lead, in metres.
    uint32_t reserved[4];       ///< Room to grow.
} throng_catch_up_behaviour;

/// The way that an agent circles, as it faces its target.
typedef int32_t throng_orbit_direction;
enum {
    THRONG_ORBIT_PER_AGENT = 0, ///< Each agent draws its own.
    THRONG_ORBIT_LEFT = 1,      ///< To its left.
    THRONG_ORBIT_RIGHT = 2,     ///< To its right.
};

/// Circles the target, facing it.
typedef struct throng_orbit_behaviour {
    throng_bool enabled;              ///< Whether it runs.
    float weight;                     ///< Its part in the sum.
    float radius;                     ///< The preferred distance from the target, in metres.
    throng_orbit_direction direction; ///< Which way round.
    uint32_t reserved[4];             ///< Room to grow.
} throng_orbit_behaviour;

/// A sight distance that takes in the whole world, in metres.
#define THRONG_UNLIMITED_SIGHT 50000.0f

/// How an agent notices and forgets its prey. It is always aware of a destination.
typedef struct throng_awareness {
    float sight_distance;          ///< Metres within which awareness rises.
    float rise_time;               ///< Seconds from 0 to 1 with the target in sight.
    float decay_time;              ///< Seconds from 1 to 0 with it out of sight.
    throng_bool walls_block_sight; ///< Whether a wall hides the target.
    throng_bool follow_crowd;      ///< Whether an agent that has lost its target follows neighbours that have not.
    float follow_radius;           ///< Metres within which those neighbours must be.
    /// The whole angle round its facing within which it notices prey and hostiles, in degrees; 0 for all round.
    float sight_cone_deg;
    /// Metres within which it catches the awareness of others that have the same prey; 0 for never.
    float spread_radius;
    uint32_t reserved[6]; ///< Room to grow.
} throng_awareness;

/// How an agent answers an attack, and how far it goes to fight.
typedef struct throng_stance {
    /// Seconds for which it is aware, from any distance, of a hostile or of prey that has hurt it; 0 for never.
    float retaliation_time;
    float call_radius;     ///< Metres within which its friends learn of its attacker when it is hurt; 0 for no call.
    float leash;           ///< Metres from its post or its route to which it chases before it returns; 0 for no limit.
    throng_bool hold_fire; ///< Whether it attacks nothing of its own accord.
    throng_bool hold_ground; ///< Whether it chases nothing, and attacks only what is in reach. It still obeys orders.
    uint32_t reserved[7];    ///< Room to grow.
} throng_stance;

/// What agents want. The weighted behaviours are summed, clamped to length 1, smoothed, and scaled by max speed.
typedef struct throng_behaviour_profile {
    char name[THRONG_NAME_SIZE];                    ///< Shown by the inspector.
    throng_approach_behaviour approach;             ///< On by default.
    throng_personal_space_behaviour personal_space; ///< On by default.
    throng_idle_behaviour idle;                     ///< On by default.
    throng_retreat_behaviour retreat;               ///< Off by default.
    throng_group_pull_behaviour group_pull;         ///< Off by default.
    throng_catch_up_behaviour catch_up;             ///< Off by default.
    throng_orbit_behaviour orbit;                   ///< Off by default.
    throng_awareness awareness;                     ///< Noticing the target.
    throng_bool stay_without_route;                 ///< With no route, stay instead of going as near as possible.
    throng_bool ignore_routes; ///< Whether it makes straight for its goal, as a flyer over a maze does.
    throng_stance stance;      ///< Answering attacks, and how far it chases.
    uint32_t reserved[51];     ///< Room to grow.
} throng_behaviour_profile;

/// A blow at arm's length: wind-up, one hit, recovery, cooldown. It misses if the victim has left.
typedef struct throng_swing_attack {
    throng_bool enabled;  ///< Whether it swings.
    throng_damage damage; ///< Of a hit.
    float reach;          ///< The gap between the two bodies within which it starts and hits, in metres.
    float wind_up;        ///< Seconds before the hit.
    float recovery;       ///< Seconds after it.
    float cooldown;       ///< Further seconds before the next swing.
    float pace; ///< The share of its speed that it keeps through wind-up and recovery; up to twice in pursuit.
    uint32_t reserved[4]; ///< Room to grow.
} throng_swing_attack;

/// Damage that ticks while two bodies touch.
typedef struct throng_contact_attack {
    throng_bool enabled;  ///< Whether its touch hurts.
    throng_damage damage; ///< Of a tick.
    float interval;       ///< Seconds between ticks.
    uint32_t reserved[4]; ///< Room to grow.
} throng_contact_attack;

/// A shot from afar, at a victim in range and in sight: wind-up, one shot, recovery, cooldown.
typedef struct throng_ranged_attack {
    throng_bool enabled; ///< Whether it shoots.
    /// What it fires. Beside the layers in its own masks, that hurts those in the archetype's hostile and target masks.
    throng_weapon weapon;
    float muzzle_height;  ///< As a share of the body's height.
    float spread_deg;     ///< The most that a shot strays to either side.
    float wind_up;        ///< Seconds before the shot.
    float recovery;       ///< Seconds after it.
    float cooldown;       ///< Further seconds before the next attack.
    float pace;           ///< The share of its speed that it keeps through wind-up and recovery.
    uint32_t reserved[4]; ///< Room to grow.
} throng_ranged_attack;

/// How agents hurt their prey, their hostiles, and the props that stop them. The kinds combine, and none passes a wall
/// or a floor.
typedef struct throng_attack_profile {
    char name[THRONG_NAME_SIZE];   ///< Shown by the inspector.
    throng_swing_attack swing;     ///< Off by default.
    throng_contact_attack contact; ///< Off by default.
    throng_ranged_attack ranged;   ///< Off by default. A swing comes first, where both could begin.
    /// The layers of the agents that it fights. It breaks off for the nearest that it can get at, and then resumes.
    uint32_t hostile_mask;
    float aggro_radius;    ///< The gap within which it notices one, in metres.
    uint32_t reserved[32]; ///< Room to grow.
} throng_attack_profile;

/// The most hitboxes that an archetype has.
#define THRONG_MAX_HITBOXES 4

/// A sphere that turns with an agent, such as its head. A ray that meets it names it, even inside the body.
typedef struct throng_hitbox {
    int32_t tag;          ///< What hits call it; 0 for no hitbox.
    throng_vec3 position; ///< From the feet, with Z forward.
    float radius;         ///< In metres.
    float damage_factor;  ///< Multiplies the amount of a shot that meets it.
    uint32_t reserved[2]; ///< Room to grow.
} throng_hitbox;

/// The timing of what an agent is seen to do.
typedef struct throng_animation_profile {
    float stride;         ///< Metres that it walks in one loop of its move animation.
    float hit_time;       ///< Seconds of the hit animation, and of the flash.
    float corpse_time;    ///< Seconds for which its corpse is drawn. A corpse blocks nobody.
    uint32_t reserved[4]; ///< Room to grow.
} throng_animation_profile;

/// How a `flying` archetype chooses its height. By default it keeps the height at which it was put, follows the routes
/// on the ground, and rises only over ground that would stop it.
typedef struct throng_flight_profile {
    /// Metres from the ground up to its feet, drawn for each agent. At 0 it keeps the height at which it was put.
    throng_range hover_height;
    float climb_rate; ///< Metres a second at which it gains or loses height.
    /// The highest wall that it rises to fly over, in metres above the ground under it. It goes round higher ones.
    float ceiling;
    throng_bool dives;    ///< Whether it leaves its height for each swing or touch, and climbs again.
    float dive_rate;      ///< Metres a second at which it loses height in a dive.
    uint32_t reserved[8]; ///< Room to grow.
} throng_flight_profile;

/// Whether an archetype piles up against a wall that no route leads round, and spills over it. It needs grounding.
/// throng_stacking_settings has the speed of the climb and the highest wall.
typedef struct throng_climbing_profile {
    throng_bool enabled;  ///< Whether it climbs. The world's `stacking.enabled` turns that on for all.
    uint32_t wall_mask;   ///< The layers of the colliders that it can climb.
    uint32_t reserved[6]; ///< Room to grow.
} throng_climbing_profile;

/// A kind of agent. Start from throng_default_archetype_def.
typedef struct throng_archetype_def {
    uint32_t size;               ///< The size of this struct, set by its default function.
    char name[THRONG_NAME_SIZE]; ///< Shown in traces and by the inspector.
    float radius;                ///< Of the body, in metres.
    float height;                ///< Of the body, in metres. Bodies whose heights do not overlap pass.
    float mass;                  ///< Kilograms. The lighter of two bodies gives way more.
    throng_bool immovable;       ///< Whether it stays where it is put: it neither steers nor is pushed.
    throng_bool flying;      ///< Whether it keeps its own height, where colliders block it and the surface does not.
    int32_t layer;           ///< Its layer, from 0 to 31.
    uint32_t collision_mask; ///< The layers of the agents that it collides with. Both sides must agree.
    uint32_t target_mask;    ///< The layers of the targets that it may choose.
    throng_movement_profile movement;            ///< How it moves.
    throng_behaviour_profile behaviour;          ///< What it wants.
    float health;                                ///< When it is whole.
    throng_attack_profile attack;                ///< How it hurts; by default it is harmless.
    throng_hitbox hitboxes[THRONG_MAX_HITBOXES]; ///< Parts that a hit can name.
    throng_animation_profile animation;          ///< For throng_write_instances.
    throng_bool passive;          ///< Whether it never steers or attacks, as a pickup. It can be pushed, hit and found.
    throng_flight_profile flight; ///< How it flies, if it is `flying`.
    throng_climbing_profile climbing; ///< Whether it piles up against walls.
} throng_archetype_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_archetype_def_init(throng_archetype_def *def, size_t size);

/// The default def: a person of radius 0.4 m who runs at 3.5 m/s.
static inline throng_archetype_def throng_default_archetype_def(void)
{
    throng_archetype_def def;
    throng_archetype_def_init(&def, sizeof def);
    return def;
}

/// Adds an archetype. `archetype` may be null.
THRONG_API throng_status throng_archetype_create(throng_world *world, const throng_archetype_def *def,
                                                 throng_archetype_id *archetype);

/// Changes an archetype, and so all its agents, from the next step.
THRONG_API throng_status throng_archetype_set(throng_world *world, throng_archetype_id archetype,
                                              const throng_archetype_def *def);

/// Reads an archetype into an initialised def.
THRONG_API throng_status throng_archetype_get(const throng_world *world, throng_archetype_id archetype,
                                              throng_archetype_def *def, throng_error *error);

/// Removes an archetype and its corpses, and frees its id for a later one. THRONG_ERROR_STATE while an agent has it, or
/// a director's mix names it.
THRONG_API throng_status throng_archetype_destroy(throng_world *world, throng_archetype_id archetype);

/// The highest id that a world has given to an archetype. That is how many it has, unless some were destroyed.
THRONG_API int32_t throng_archetype_count(const throng_world *world);

#endif
