/// Archetypes: the types of agent, each with a body, a way of moving, behaviours and attacks.
#ifndef THRONG_ARCHETYPE_H
#define THRONG_ARCHETYPE_H

#include "damage.h"
#include "types.h"

/// The most archetypes that a world can hold.
#define THRONG_MAX_ARCHETYPES 1024

/// What an agent turns to face.
typedef int32_t throng_orientation;
enum {
    THRONG_FACE_BLEND = 0,    ///< A weighted blend of the agent's goal and its movement.
    THRONG_FACE_GOAL = 1,     ///< The agent's goal.
    THRONG_FACE_VELOCITY = 2, ///< The direction in which the agent moves.
};

/// How agents move and turn. Each agent gets a random value within each range, and keeps it for life.
typedef struct throng_movement_profile {
    char name[THRONG_NAME_SIZE];            ///< Shown by the inspector.
    throng_range max_speed;                 ///< The top speed, in m/s.
    throng_range acceleration;              ///< The fastest gain of speed while steering, in m/s^2.
    throng_range braking;                   ///< The fastest loss of speed when nothing steers, in m/s^2.
    throng_range steering_response;         ///< How fast velocity follows steering, per second. Lower feels heavier.
    throng_range max_turn_speed_deg;        ///< The fastest turn, in degrees a second.
    throng_range max_turn_acceleration_deg; ///< The fastest change of turn speed, in degrees/s^2.
    throng_orientation orientation;         ///< What the agent faces.
    float goal_weight;                      ///< The weight of the goal in THRONG_FACE_BLEND.
    float velocity_weight;                  ///< The weight of the movement in THRONG_FACE_BLEND.
    uint32_t reserved[16];                  ///< Reserved for later versions.
} throng_movement_profile;

/// Lets only a few agents press on a target at once, while the others wait in a ring.
typedef struct throng_turn_taking {
    throng_bool enabled;   ///< Whether agents take turns.
    int32_t max_attackers; ///< How many agents may press on one target at once.
    float cycle_time;      ///< Seconds before the turn passes to others.
    float queue_distance;  ///< Metres beyond the standoff point at which the others wait.
    uint32_t reserved[4];  ///< Reserved for later versions.
} throng_turn_taking;

/// The approach behaviour: seeks a standoff point beside the target, and presses there. Blocked agents slide round to
/// free ground.
typedef struct throng_approach_behaviour {
    throng_bool enabled;            ///< Whether the behaviour runs.
    float weight;                   ///< The behaviour's weight in the sum.
    float standoff;                 ///< The gap sought between the agent's body and the target's, in metres.
    float arrival_distance;         ///< Metres from the standoff point within which the agent slows, and presses.
    float press_strength;           ///< The fraction of full steering that the agent keeps while it presses.
    float surround_width;           ///< Metres from the standoff point within which blocked agents try longer to slide.
    float trail;                    ///< Seconds by which the standoff point lags behind a moving target.
    throng_turn_taking turn_taking; ///< Lets only a few agents press at a time.
    uint32_t reserved[8];           ///< Reserved for later versions.
} throng_approach_behaviour;

/// The personal space behaviour (separation): steers away from neighbours, and more from nearer ones. It only steers;
/// body blocking is what removes overlap.
typedef struct throng_personal_space_behaviour {
    throng_bool enabled;  ///< Whether the behaviour runs.
    float weight;         ///< The behaviour's weight in the sum.
    float radius;         ///< The reach between the centres of equal bodies, in diameters. A larger one costs time.
    uint32_t reserved[4]; ///< Reserved for later versions.
} throng_personal_space_behaviour;

/// The idle behaviour (wander): an agent with no goal strolls about.
typedef struct throng_idle_behaviour {
    throng_bool enabled; ///< Whether the behaviour runs.
    /// The behaviour's weight in the sum, which is also the fraction of max speed that the agent strolls at.
    float weight;
    float pace;           ///< How many times a second the agent changes direction.
    float leash_radius;   ///< How far the agent strays from where it became idle, in metres.
    uint32_t reserved[4]; ///< Reserved for later versions.
} throng_idle_behaviour;

/// The retreat behaviour (flee): backs away from the target.
typedef struct throng_retreat_behaviour {
    throng_bool enabled;  ///< Whether the behaviour runs.
    float weight;         ///< The behaviour's weight in the sum.
    float start_radius;   ///< Metres from the target within which the retreat has full strength.
    float stop_radius;    ///< Metres from the target at which the retreat has faded to nothing.
    uint32_t reserved[4]; ///< Reserved for later versions.
} throng_retreat_behaviour;

/// The group pull behaviour (cohesion): steers to the mean position of nearby agents that have the same target.
typedef struct throng_group_pull_behaviour {
    throng_bool enabled;  ///< Whether the behaviour runs.
    float weight;         ///< The behaviour's weight in the sum.
    float radius;         ///< Metres within which other agents count.
    int32_t sample_limit; ///< The most neighbours that are looked at.
    uint32_t reserved[4]; ///< Reserved for later versions.
} throng_group_pull_behaviour;

/// The catch-up behaviour (pursuit): aims at where the target will be, unless a wall is in the way.
typedef struct throng_catch_up_behaviour {
    throng_bool enabled;        ///< Whether the behaviour runs.
    float weight;               ///< The behaviour's weight in the sum.
    float look_ahead;           ///< Seconds of the target's velocity to lead by.
    float look_ahead_per_metre; ///< Further seconds for each metre to the target.
    float max_lead;             ///< The longest lead, in metres.
    uint32_t reserved[4];       ///< Reserved for later versions.
} throng_catch_up_behaviour;

/// The way that an agent circles, as it faces its target.
typedef int32_t throng_orbit_direction;
enum {
    THRONG_ORBIT_PER_AGENT = 0, ///< Each agent picks a direction at random.
    THRONG_ORBIT_LEFT = 1,      ///< To the agent's left.
    THRONG_ORBIT_RIGHT = 2,     ///< To the agent's right.
};

/// The orbit behaviour (strafe): circles the target while facing it.
typedef struct throng_orbit_behaviour {
    throng_bool enabled;              ///< Whether the behaviour runs.
    float weight;                     ///< The behaviour's weight in the sum.
    float radius;                     ///< The preferred distance from the target, in metres.
    throng_orbit_direction direction; ///< Which way the agent circles.
    uint32_t reserved[4];             ///< Reserved for later versions.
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
    /// The full angle of the agent's field of view, for prey and hostile agents, in degrees; 0 for all round.
    float sight_cone_deg;
    /// Metres within which the agent gains awareness from others that have the same prey; 0 for never.
    float spread_radius;
    uint32_t reserved[6]; ///< Reserved for later versions.
} throng_awareness;

/// How an agent answers an attack, and how far it goes to fight.
typedef struct throng_stance {
    /// Seconds for which the agent stays aware, at any distance, of a hostile agent or prey that hurt it; 0 for never.
    float retaliation_time;
    float call_radius; ///< Metres within which the agent's friends learn of its attacker; 0 for no call for help.
    /// How far the agent chases from its post or its route before it returns, in metres; 0 for no limit.
    float leash;
    throng_bool hold_fire; ///< Whether the agent attacks only when ordered to.
    /// Whether the agent chases nothing, and attacks only what is in reach. It still obeys orders.
    throng_bool hold_ground;
    uint32_t reserved[7]; ///< Reserved for later versions.
} throng_stance;

/// An archetype's steering behaviours. They are weighted, summed, clamped to length 1, smoothed, and scaled by max
/// speed.
typedef struct throng_behaviour_profile {
    char name[THRONG_NAME_SIZE];                    ///< Shown by the inspector.
    throng_approach_behaviour approach;             ///< Seeking the target. On by default.
    throng_personal_space_behaviour personal_space; ///< Separation. On by default.
    throng_idle_behaviour idle;                     ///< Wandering. On by default.
    throng_retreat_behaviour retreat;               ///< Fleeing. Off by default.
    throng_group_pull_behaviour group_pull;         ///< Cohesion. Off by default.
    throng_catch_up_behaviour catch_up;             ///< Pursuit. Off by default.
    throng_orbit_behaviour orbit;                   ///< Circling the target. Off by default.
    throng_awareness awareness;                     ///< How the agent notices and forgets its prey.
    /// Whether an agent with no route stays where it is, instead of going as near as possible.
    throng_bool stay_without_route;
    throng_bool ignore_routes; ///< Whether the agent heads straight for its goal, as a flyer over a maze does.
    throng_stance stance;      ///< How the agent responds to attacks, and how far it chases.
    uint32_t reserved[51];     ///< Reserved for later versions.
} throng_behaviour_profile;

/// A melee attack: wind-up, one hit, recovery and cooldown. It misses if the victim has left.
typedef struct throng_swing_attack {
    throng_bool enabled;  ///< Whether the agent has this attack.
    throng_damage damage; ///< The damage of one hit.
    float reach;          ///< The gap between the two bodies within which a swing starts and hits, in metres.
    float wind_up;        ///< Seconds before the hit.
    float recovery;       ///< Seconds after the hit.
    float cooldown;       ///< Further seconds before the next swing.
    /// The fraction of its speed that the agent keeps through wind-up and recovery. Behind a fleeing victim it adds the
    /// victim's speed, up to twice this fraction.
    float pace;
    uint32_t reserved[4]; ///< Reserved for later versions.
} throng_swing_attack;

/// An attack that deals damage at intervals while two bodies touch.
typedef struct throng_contact_attack {
    throng_bool enabled;  ///< Whether the agent has this attack.
    throng_damage damage; ///< The damage of one tick.
    float interval;       ///< Seconds between ticks.
    uint32_t reserved[4]; ///< Reserved for later versions.
} throng_contact_attack;

/// A ranged attack on a victim that is in range and in sight: wind-up, one shot, recovery and cooldown.
typedef struct throng_ranged_attack {
    throng_bool enabled; ///< Whether the agent has this attack.
    /// The weapon that the agent fires. It hurts the layers in its own masks, and those in the archetype's hostile and
    /// target masks.
    throng_weapon weapon;
    float muzzle_height;  ///< The height of the muzzle, as a fraction of the body's height.
    float spread_deg;     ///< The most that a shot strays to either side.
    float wind_up;        ///< Seconds before the shot.
    float recovery;       ///< Seconds after the shot.
    float cooldown;       ///< Further seconds before the next attack.
    float pace;           ///< The fraction of its speed that the agent keeps through wind-up and recovery.
    uint32_t reserved[4]; ///< Reserved for later versions.
} throng_ranged_attack;

/// How agents attack their prey, hostile agents, and the props that block them. An archetype can have several kinds of
/// attack. None passes through a wall or a floor.
typedef struct throng_attack_profile {
    char name[THRONG_NAME_SIZE];   ///< Shown by the inspector.
    throng_swing_attack swing;     ///< Melee. Off by default.
    throng_contact_attack contact; ///< Damage by touch. Off by default.
    throng_ranged_attack ranged;   ///< Shooting. Off by default. Where both could begin, a swing is preferred.
    /// The layers of the agents that this archetype fights. An agent leaves its route for the nearest one that it can
    /// reach, and resumes afterwards.
    uint32_t hostile_mask;
    float aggro_radius;    ///< The gap within which an agent notices a hostile agent, in metres.
    uint32_t reserved[32]; ///< Reserved for later versions.
} throng_attack_profile;

/// The most hitboxes that an archetype has.
#define THRONG_MAX_HITBOXES 4

/// A sphere that turns with an agent, such as its head. A ray that meets a hitbox reports its tag, even inside the
/// body.
typedef struct throng_hitbox {
    int32_t tag;          ///< The number that hits report; 0 for no hitbox.
    throng_vec3 position; ///< The centre, relative to the agent's feet, with Z forward.
    float radius;         ///< The radius, in metres.
    float damage_factor;  ///< Multiplies the damage of a shot that meets the hitbox.
    uint32_t reserved[2]; ///< Reserved for later versions.
} throng_hitbox;

/// The timing of an agent's animations.
typedef struct throng_animation_profile {
    float stride;         ///< Metres that the agent walks in one loop of its move animation.
    float hit_time;       ///< Seconds of the hit animation, and of the flash.
    float corpse_time;    ///< Seconds for which the agent's corpse is drawn. A corpse blocks nobody.
    uint32_t reserved[4]; ///< Reserved for later versions.
} throng_animation_profile;

/// How a `flying` archetype chooses its height. By default a flyer keeps the height at which it spawned, follows the
/// routes on the ground, and rises only over ground that would block it.
typedef struct throng_flight_profile {
    /// Metres from the ground up to the flyer's feet. Each agent gets its own value. With 0, a flyer keeps the height
    /// at which it spawned.
    throng_range hover_height;
    float climb_rate; ///< How fast the flyer gains or loses height, in m/s.
    /// The highest wall that the flyer rises to cross, in metres above the ground under it. It goes round higher ones.
    float ceiling;
    throng_bool dives;    ///< Whether the flyer dives for each swing or touch, and then climbs again.
    float dive_rate;      ///< How fast the flyer loses height in a dive, in m/s.
    uint32_t reserved[8]; ///< Reserved for later versions.
} throng_flight_profile;

/// Whether an archetype piles up against a wall that no route leads round, and spills over it. It needs grounding.
/// throng_stacking_settings has the speed of the climb and the highest wall.
typedef struct throng_climbing_profile {
    throng_bool enabled;  ///< Whether the archetype climbs. The world's `stacking.enabled` turns climbing on for all.
    uint32_t wall_mask;   ///< The layers of the colliders that the archetype can climb.
    uint32_t reserved[6]; ///< Reserved for later versions.
} throng_climbing_profile;

/// A type of agent. Start from throng_default_archetype_def.
typedef struct throng_archetype_def {
    uint32_t size;               ///< The size of this struct, set by its default function.
    char name[THRONG_NAME_SIZE]; ///< Shown in traces and by the inspector.
    float radius;                ///< The body's radius, in metres.
    float height;                ///< The body's height, in metres. Bodies whose heights do not overlap pass each other.
    float mass;                  ///< The body's mass, in kilograms. The lighter of two bodies gives way more.
    throng_bool immovable;       ///< Whether the agent stays where it is put. It neither steers nor is pushed.
    throng_bool flying;          ///< Whether the agent flies. Colliders block a flyer, and the surface does not.
    int32_t layer;               ///< The agent's layer, from 0 to 31.
    /// The layers of the agents that it collides with. Two agents collide only if each has the other's layer.
    uint32_t collision_mask;
    uint32_t target_mask;                        ///< The layers of the targets that the agent may choose.
    throng_movement_profile movement;            ///< How the agent moves.
    throng_behaviour_profile behaviour;          ///< How the agent steers.
    float health;                                ///< The agent's full health.
    throng_attack_profile attack;                ///< How the agent attacks. By default it is harmless.
    throng_hitbox hitboxes[THRONG_MAX_HITBOXES]; ///< Parts of the body that a hit can report.
    throng_animation_profile animation;          ///< The timing of the animations that throng_write_instances reports.
    /// Whether the agent never steers or attacks, like a pickup. It can still be pushed, hit and found by queries.
    throng_bool passive;
    throng_flight_profile flight;     ///< How the agent flies, if it is `flying`.
    throng_climbing_profile climbing; ///< Whether the agent piles up against walls.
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
