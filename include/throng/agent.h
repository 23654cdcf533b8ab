/// Agents: spawning, removing, reading and changing them, singly and in bulk.
///
/// Bulk calls work on the caller's arrays. Each array has a stride: the bytes from one element to the next. An input
/// with a stride of 0 gives every agent the same value. If any element is wrong, the whole call is refused.
#ifndef THRONG_AGENT_H
#define THRONG_AGENT_H

#include "order.h"
#include "types.h"

/// What an agent is doing.
typedef int32_t throng_agent_state;
enum {
    THRONG_STATE_IDLE = 0,            ///< The agent has no target, or did not steer.
    THRONG_STATE_APPROACHING = 1,     ///< The agent is on its way to its standoff point, beside its target.
    THRONG_STATE_PRESSING = 2,        ///< The agent is within the arrival distance of its standoff point.
    THRONG_STATE_FOLLOWING_CROWD = 3, ///< The agent has lost its target, and follows agents that have not.
    THRONG_STATE_FIGHTING = 4,        ///< The agent has left its route to fight a hostile agent.
    THRONG_STATE_ON_LINK = 5,         ///< The agent is crossing a link, or is next in line for one.
    THRONG_STATE_DRIVEN = 6,          ///< The game controls the agent; see throng_drive.
    THRONG_STATE_UNLOADED = 7,        ///< The agent is frozen, because its ground has been unloaded.
    THRONG_STATE_RETURNING = 8,       ///< The agent has given up a chase, and is walking back to its post.
};

/// Which part of an agent's motion the game controls. The crowd goes round a driven agent, and never moves it.
typedef int32_t throng_drive;
enum {
    /// Throng controls the agent. When control returns to Throng, the agent moves to the nearest ground where it fits,
    /// or falls.
    THRONG_DRIVE_NONE = 0,
    /// The agent keeps the velocity that the game writes. Walls and the ground still block it.
    THRONG_DRIVE_VELOCITY = 1,
    THRONG_DRIVE_POSITION = 2, ///< The agent is wherever the game writes its position. Nothing blocks it.
};

/// The status of an agent's path.
typedef int32_t throng_travel;
enum {
    THRONG_TRAVEL_MOVING = 0, ///< The agent is making progress.
    /// The agent has reached its target, has settled behind others who have, or has nowhere to go.
    THRONG_TRAVEL_ARRIVED = 1,
    THRONG_TRAVEL_BLOCKED = 2,  ///< The agent wants to move, and cannot.
    THRONG_TRAVEL_NO_ROUTE = 3, ///< No route leads to the agent's target.
};

/// An agent's level of detail: how often it steers.
typedef int32_t throng_lod_tier;
enum {
    THRONG_LOD_FULL = 0,    ///< The agent steers every step, with all its behaviours.
    THRONG_LOD_REDUCED = 1, ///< The agent steers less often, without group pull.
    THRONG_LOD_CHEAP = 2,   ///< The agent steers rarely, without group pull or catch-up.
};

/// The lower-case name of a state, or null when there is no such state.
THRONG_API const char *throng_agent_state_name(throng_agent_state state);

/// The lower-case name of a travel status, or null when there is no such status.
THRONG_API const char *throng_travel_name(throng_travel travel);

/// The lower-case name of a tier, or null when there is no such tier.
THRONG_API const char *throng_lod_tier_name(throng_lod_tier tier);

/// The properties of the agents that one call spawns. Start from throng_default_spawn_def.
typedef struct throng_spawn_def {
    uint32_t size;                 ///< The size of this struct, set by its default function.
    throng_archetype_id archetype; ///< The agents' archetype.
    throng_target_id target;       ///< The agents' target override, or null to let each choose a target.
    uint64_t user_data;            ///< Any value, stored with each agent and repeated in its events.
    float yaw;                     ///< The direction that the agents face, in radians.
    float snap_distance;           ///< Metres in X and Z by which a position may move to reach walkable ground.
    float speed_multiplier;        ///< Multiplies the agents' max speed.
    throng_bool hold_position;     ///< Whether each agent holds the position where it spawns.
    /// Whether throng_agents_spawn leaves out the positions that have no walkable ground within the snap distance, or
    /// lie outside the world. Otherwise one such position refuses the whole call.
    throng_bool skip_bad_positions;
    uint32_t reserved; ///< Reserved for later versions.
} throng_spawn_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_spawn_def_init(throng_spawn_def *def, size_t size);

/// The default def for an archetype.
static inline throng_spawn_def throng_default_spawn_def(throng_archetype_id archetype)
{
    throng_spawn_def def;
    throng_spawn_def_init(&def, sizeof def);
    def.archetype = archetype;
    return def;
}

/// Spawns one agent on the walkable ground nearest a position. `agent` may be null. THRONG_ERROR_NOT_FOUND when there
/// is no such ground within the snap distance, and THRONG_ERROR_LIMIT when the world is full.
THRONG_API throng_status throng_agent_spawn(throng_world *world, const throng_spawn_def *def, throng_vec3 position,
                                            throng_agent_id *agent);

/// Spawns agents in order. When the world fills up, or the def skips a position, it returns THRONG_PARTIAL, and null
/// ids for those left out. `spawned` receives how many were spawned. It and `agents` may be null.
THRONG_API throng_status throng_agents_spawn(throng_world *world, const throng_spawn_def *def,
                                             const throng_vec3 *positions, size_t position_stride, int32_t count,
                                             throng_agent_id *agents, size_t agent_stride, int32_t *spawned);

/// Removes one agent.
THRONG_API throng_status throng_agent_despawn(throng_world *world, throng_agent_id agent);

/// Removes agents. The list may contain an id more than once.
THRONG_API throng_status throng_agents_despawn(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                               int32_t count);

/// Puts one agent, at rest, on the walkable ground nearest a position, within `snap_distance` metres in X and Z.
THRONG_API throng_status throng_agent_relocate(throng_world *world, throng_agent_id agent, throng_vec3 position,
                                               float snap_distance);

/// Relocates agents, each as by throng_agent_relocate.
THRONG_API throng_status throng_agents_relocate(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                                int32_t count, const throng_vec3 *positions, size_t position_stride,
                                                float snap_distance);

/// Whether an id names a live agent.
THRONG_API throng_bool throng_agent_alive(const throng_world *world, throng_agent_id agent);

/// How many agents are alive.
THRONG_API int32_t throng_agent_count(const throng_world *world);

/// A property of an agent, for throng_agents_read and throng_agents_write. Each comment starts with the type of its
/// values.
typedef int32_t throng_agent_field;
enum {
    THRONG_AGENT_ID = 0, ///< throng_agent_id.
    /// throng_archetype_id, writable. The agent keeps its id and its fraction of health.
    THRONG_AGENT_ARCHETYPE = 1,
    /// throng_vec3: the agent's feet. Writable under THRONG_DRIVE_POSITION; otherwise use throng_agent_relocate.
    THRONG_AGENT_POSITION = 2,
    THRONG_AGENT_VELOCITY = 3,  ///< throng_vec3, in m/s; writable in X and Z.
    THRONG_AGENT_YAW = 4,       ///< float, from -pi to pi; writable.
    THRONG_AGENT_RADIUS = 5,    ///< float, in metres.
    THRONG_AGENT_MAX_SPEED = 6, ///< float: the agent's max speed in m/s, before its multiplier.
    THRONG_AGENT_USER_DATA = 7, ///< uint64_t, writable: any value that the game wants to keep.
    THRONG_AGENT_TARGET = 8,    ///< throng_target_id: the agent's target, or null.
    /// throng_target_id, writable: the target that the agent must go for, or null to let it choose.
    THRONG_AGENT_TARGET_OVERRIDE = 9,
    THRONG_AGENT_SPEED_MULTIPLIER = 10,  ///< float from 0 (frozen) to 100, writable.
    THRONG_AGENT_HOLD_POSITION = 11,     ///< throng_bool, writable: the agent steps aside when pushed, then returns.
    THRONG_AGENT_EXTERNAL_STEERING = 12, ///< throng_vec2, writable: added to the agent's steering until changed.
    THRONG_AGENT_STATE = 13,             ///< throng_agent_state.
    THRONG_AGENT_TRAVEL = 14,            ///< throng_travel.
    THRONG_AGENT_AWARENESS = 15,         ///< float from 0 to 1, writable.
    THRONG_AGENT_LOD_TIER = 16,          ///< throng_lod_tier.
    THRONG_AGENT_DORMANT = 17,           ///< throng_bool: the agent is asleep in a jam.
    THRONG_AGENT_SURRENDERED = 18,       ///< throng_bool: the agent has stopped steering in a crush.
    THRONG_AGENT_ALOFT = 19,     ///< throng_bool: the agent is falling, or has climbed on others and is not down yet.
    THRONG_AGENT_HEALTH = 20,    ///< float, writable: from just above 0 up to the archetype's health.
    THRONG_AGENT_STUN_TIME = 21, ///< float: seconds of stun left.
    THRONG_AGENT_INVULNERABLE_TIME = 22, ///< float, writable: seconds for which the agent takes no damage.
    /// throng_vec3: where throng_write_instances last drew the agent, or else its position.
    THRONG_AGENT_DRAWN_POSITION = 23,
    /// float from 0.125 to 8, writable. The agent's body, hitboxes, reach and stride scale to within 2.2%, and its mass
    /// with the cube. Each scale in use counts toward THRONG_MAX_ARCHETYPES.
    THRONG_AGENT_SCALE = 24,
    THRONG_AGENT_DRIVE = 25,   ///< throng_drive, writable.
    THRONG_AGENT_CLIP = 26,    ///< int32_t, writable: any value, copied into the instance buffer.
    THRONG_AGENT_VARIANT = 27, ///< int32_t, writable: any value, copied into the instance buffer.
    /// throng_order_id, writable: the order or noise that the agent follows. Writing null cancels it.
    THRONG_AGENT_ORDER = 28,
    THRONG_AGENT_HOSTILE = 29, ///< throng_agent_id: the agent that it is fighting, or null.
    /// throng_bool, writable: throng_write_instances leaves the agent out. It is still simulated.
    THRONG_AGENT_HIDDEN = 30,
};

/// Reads one field of the listed agents. With `agents` null, it reads the first `count` agents in storage order, which
/// is the fastest way. That order changes with every step and despawn, so read THRONG_AGENT_ID too if you need to know
/// which agent is which.
THRONG_API throng_status throng_agents_read(const throng_world *world, const throng_agent_id *agents,
                                            size_t agent_stride, int32_t count, throng_agent_field field, void *values,
                                            size_t value_stride, throng_error *error);

/// Writes one field of the listed agents. Writing the value that an agent already has does not disturb it.
THRONG_API throng_status throng_agents_write(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                             int32_t count, throng_agent_field field, const void *values,
                                             size_t value_stride);

/// Reads one field of one agent. Nothing checks that `value` has the field's type, so prefer the typed getters, such as
/// throng_agent_get_position.
THRONG_API throng_status throng_agent_read(const throng_world *world, throng_agent_id agent, throng_agent_field field,
                                           void *value, throng_error *error);

/// Writes one field of one agent. Nothing checks that `value` has the field's type, and a double is misread as a float,
/// so prefer the typed setters, such as throng_agent_set_speed_multiplier.
THRONG_API throng_status throng_agent_write(throng_world *world, throng_agent_id agent, throng_agent_field field,
                                            const void *value);

// One field of one agent, by its own type. A getter fills `value`, and a setter is recorded as the same command as
// throng_agents_write. Each returns THRONG_ERROR_STALE_ID unless the id names a live agent.

/// Gives an agent's archetype.
THRONG_API throng_status throng_agent_get_archetype(const throng_world *world, throng_agent_id agent,
                                                    throng_archetype_id *value, throng_error *error);

/// Changes an agent's archetype. The agent keeps its id and its fraction of health.
THRONG_API throng_status throng_agent_set_archetype(throng_world *world, throng_agent_id agent,
                                                    throng_archetype_id archetype);

/// Gives the position of an agent's feet at the last step.
THRONG_API throng_status throng_agent_get_position(const throng_world *world, throng_agent_id agent, throng_vec3 *value,
                                                   throng_error *error);

/// Moves an agent whose drive is THRONG_DRIVE_POSITION. Any other gives THRONG_ERROR_STATE: relocate it instead.
THRONG_API throng_status throng_agent_set_position(throng_world *world, throng_agent_id agent, throng_vec3 position);

/// Gives an agent's velocity, in m/s.
THRONG_API throng_status throng_agent_get_velocity(const throng_world *world, throng_agent_id agent, throng_vec3 *value,
                                                   throng_error *error);

/// Sets an agent's velocity along the ground, up to 1,000 m/s. The vertical part is ignored.
THRONG_API throng_status throng_agent_set_velocity(throng_world *world, throng_agent_id agent, throng_vec3 velocity);

/// Gives an agent's facing, in radians from -pi to pi.
THRONG_API throng_status throng_agent_get_yaw(const throng_world *world, throng_agent_id agent, float *value,
                                              throng_error *error);

/// Turns an agent at once to a facing, in radians from -1,000 to 1,000.
THRONG_API throng_status throng_agent_set_yaw(throng_world *world, throng_agent_id agent, float yaw);

/// Gives the radius of an agent's body, in metres, at its present scale.
THRONG_API throng_status throng_agent_get_radius(const throng_world *world, throng_agent_id agent, float *value,
                                                 throng_error *error);

/// Gives an agent's max speed in m/s, before its multiplier. Each agent has its own, within its archetype's range.
THRONG_API throng_status throng_agent_get_max_speed(const throng_world *world, throng_agent_id agent, float *value,
                                                    throng_error *error);

/// Gives the number that the game keeps with an agent.
THRONG_API throng_status throng_agent_get_user_data(const throng_world *world, throng_agent_id agent, uint64_t *value,
                                                    throng_error *error);

/// Stores any value with an agent. The agent's events repeat it.
THRONG_API throng_status throng_agent_set_user_data(throng_world *world, throng_agent_id agent, uint64_t user_data);

/// Gives the target that an agent is going for, or null.
THRONG_API throng_status throng_agent_get_target(const throng_world *world, throng_agent_id agent,
                                                 throng_target_id *value, throng_error *error);

/// Gives the target that an agent must go for, or null when it chooses for itself.
THRONG_API throng_status throng_agent_get_target_override(const throng_world *world, throng_agent_id agent,
                                                          throng_target_id *value, throng_error *error);

/// Sends an agent to a target, whatever it would choose. With null it chooses for itself again.
THRONG_API throng_status throng_agent_set_target_override(throng_world *world, throng_agent_id agent,
                                                          throng_target_id target);

/// Gives the speed multiplier that the game set for an agent, without slows and stuns.
THRONG_API throng_status throng_agent_get_speed_multiplier(const throng_world *world, throng_agent_id agent,
                                                           float *value, throng_error *error);

/// Scales an agent's max speed, by 0 (frozen) to 100.
THRONG_API throng_status throng_agent_set_speed_multiplier(throng_world *world, throng_agent_id agent,
                                                           float multiplier);

/// Gives whether an agent holds its position.
THRONG_API throng_status throng_agent_get_hold_position(const throng_world *world, throng_agent_id agent,
                                                        throng_bool *value, throng_error *error);

/// Makes an agent hold the spot where it stands, or releases it. It steps aside when shoved, then returns.
THRONG_API throng_status throng_agent_set_hold_position(throng_world *world, throng_agent_id agent, throng_bool hold);

/// Gives the steering that the game adds to an agent's behaviours.
THRONG_API throng_status throng_agent_get_external_steering(const throng_world *world, throng_agent_id agent,
                                                            throng_vec2 *value, throng_error *error);

/// Adds a vector to an agent's behaviours until it is changed. A length of 1 is max speed; at most 1,000.
THRONG_API throng_status throng_agent_set_external_steering(throng_world *world, throng_agent_id agent,
                                                            throng_vec2 steering);

/// Gives what an agent is doing.
THRONG_API throng_status throng_agent_get_state(const throng_world *world, throng_agent_id agent,
                                                throng_agent_state *value, throng_error *error);

/// Gives the status of an agent's path.
THRONG_API throng_status throng_agent_get_travel(const throng_world *world, throng_agent_id agent, throng_travel *value,
                                                 throng_error *error);

/// Gives how aware an agent is of its prey, from 0 to 1.
THRONG_API throng_status throng_agent_get_awareness(const throng_world *world, throng_agent_id agent, float *value,
                                                    throng_error *error);

/// Sets how aware an agent is of its prey, from 0 to 1. It goes on rising and decaying from there.
THRONG_API throng_status throng_agent_set_awareness(throng_world *world, throng_agent_id agent, float awareness);

/// Gives an agent's level of detail.
THRONG_API throng_status throng_agent_get_lod_tier(const throng_world *world, throng_agent_id agent,
                                                   throng_lod_tier *value, throng_error *error);

/// Gives whether an agent sleeps in a jam.
THRONG_API throng_status throng_agent_get_dormant(const throng_world *world, throng_agent_id agent, throng_bool *value,
                                                  throng_error *error);

/// Gives whether an agent has stopped steering in a crush.
THRONG_API throng_status throng_agent_get_surrendered(const throng_world *world, throng_agent_id agent,
                                                      throng_bool *value, throng_error *error);

/// Gives whether an agent is falling, or has climbed on others and not yet found its way down.
THRONG_API throng_status throng_agent_get_aloft(const throng_world *world, throng_agent_id agent, throng_bool *value,
                                                throng_error *error);

/// Gives the health that an agent has left.
THRONG_API throng_status throng_agent_get_health(const throng_world *world, throng_agent_id agent, float *value,
                                                 throng_error *error);

/// Sets an agent's health, which must be above 0. A value above its archetype's health gives it full health.
THRONG_API throng_status throng_agent_set_health(throng_world *world, throng_agent_id agent, float health);

/// Gives the seconds of stun that an agent has left.
THRONG_API throng_status throng_agent_get_stun_time(const throng_world *world, throng_agent_id agent, float *value,
                                                    throng_error *error);

/// Gives the seconds for which an agent will take no damage.
THRONG_API throng_status throng_agent_get_invulnerable_time(const throng_world *world, throng_agent_id agent,
                                                            float *value, throng_error *error);

/// Makes an agent take no damage for this many seconds, up to 3,600.
THRONG_API throng_status throng_agent_set_invulnerable_time(throng_world *world, throng_agent_id agent, float seconds);

/// Gives where throng_write_instances last put an agent, or else its position.
THRONG_API throng_status throng_agent_get_drawn_position(const throng_world *world, throng_agent_id agent,
                                                         throng_vec3 *value, throng_error *error);

/// Gives an agent's scale.
THRONG_API throng_status throng_agent_get_scale(const throng_world *world, throng_agent_id agent, float *value,
                                                throng_error *error);

/// Scales an agent by 0.125 to 8. Its body, hitboxes, reach and stride scale to within 2.2%, and its mass with the
/// cube. Each scale in use counts toward THRONG_MAX_ARCHETYPES.
THRONG_API throng_status throng_agent_set_scale(throng_world *world, throng_agent_id agent, float scale);

/// Gives which part of an agent's motion the game controls.
THRONG_API throng_status throng_agent_get_drive(const throng_world *world, throng_agent_id agent, throng_drive *value,
                                                throng_error *error);

/// Gives the game control of an agent's velocity or position. THRONG_DRIVE_NONE returns control to Throng.
THRONG_API throng_status throng_agent_set_drive(throng_world *world, throng_agent_id agent, throng_drive drive);

/// Gives the clip number that the game set for an agent.
THRONG_API throng_status throng_agent_get_clip(const throng_world *world, throng_agent_id agent, int32_t *value,
                                               throng_error *error);

/// Sets an agent's clip: any number, which is copied into the instance buffer.
THRONG_API throng_status throng_agent_set_clip(throng_world *world, throng_agent_id agent, int32_t clip);

/// Gives the variant number that the game set for an agent.
THRONG_API throng_status throng_agent_get_variant(const throng_world *world, throng_agent_id agent, int32_t *value,
                                                  throng_error *error);

/// Sets an agent's variant: any number, which is copied into the instance buffer.
THRONG_API throng_status throng_agent_set_variant(throng_world *world, throng_agent_id agent, int32_t variant);

/// Gives whether an agent is hidden.
THRONG_API throng_status throng_agent_get_hidden(const throng_world *world, throng_agent_id agent, throng_bool *value,
                                                 throng_error *error);

/// Hides an agent from throng_write_instances, or shows it again. Its corpse is drawn either way.
THRONG_API throng_status throng_agent_set_hidden(throng_world *world, throng_agent_id agent, throng_bool hidden);

/// Gives the order or noise that an agent follows, or null.
THRONG_API throng_status throng_agent_get_order(const throng_world *world, throng_agent_id agent,
                                                throng_order_id *value, throng_error *error);

/// Has an agent follow an order or noise that is under way. Either that or a null id cancels its other orders.
THRONG_API throng_status throng_agent_set_order(throng_world *world, throng_agent_id agent, throng_order_id order);

/// Gives the agent that an agent is fighting, or null.
THRONG_API throng_status throng_agent_get_hostile(const throng_world *world, throng_agent_id agent,
                                                  throng_agent_id *value, throng_error *error);

#endif
