/// Agents: spawning, removing, reading and changing them, singly and in bulk.
///
/// Bulk calls work on the caller's arrays. Each array has a stride: the bytes from one element to the next. An input
/// with a stride of 0 gives every agent the same value. If any element is wrong, the whole call is refused.
#ifndef THRONG_AGENT_H
#define THRONG_AGENT_H

#include "order.h"
#include "types.h"

/// What an agent is doing, in a word.
typedef int32_t throng_agent_state;
enum {
    THRONG_STATE_IDLE = 0,            ///< It has no target, or did not steer.
    THRONG_STATE_APPROACHING = 1,     ///< It is on its way to its standoff point.
    THRONG_STATE_PRESSING = 2,        ///< It is within the arrival distance of its standoff point.
    THRONG_STATE_FOLLOWING_CROWD = 3, ///< It has lost its target, and follows those who have not.
    THRONG_STATE_FIGHTING = 4,        ///< It has broken off for a hostile.
    THRONG_STATE_ON_LINK = 5,         ///< It is crossing a link, or is next in line for one.
    THRONG_STATE_DRIVEN = 6,          ///< The game has taken it over.
    THRONG_STATE_UNLOADED = 7,        ///< It is frozen, since its ground has been unloaded.
    THRONG_STATE_RETURNING = 8,       ///< Its chase is over, and it is walking back to the post that it is leashed to.
};

/// What the game has taken over of an agent. The crowd parts round it, and never moves it.
typedef int32_t throng_drive;
enum {
    THRONG_DRIVE_NONE = 0,     ///< Nothing. Handed back, it goes to the nearest ground where it fits, or falls.
    THRONG_DRIVE_VELOCITY = 1, ///< It keeps the velocity that the game writes. Walls and the ground still hold it.
    THRONG_DRIVE_POSITION = 2, ///< It is wherever the game writes its position. Nothing holds it.
};

/// How an agent's journey is going.
typedef int32_t throng_travel;
enum {
    THRONG_TRAVEL_MOVING = 0,   ///< It is making progress.
    THRONG_TRAVEL_ARRIVED = 1,  ///< It has reached its target, settled behind others who have, or has nowhere to go.
    THRONG_TRAVEL_BLOCKED = 2,  ///< It wants to move, and cannot.
    THRONG_TRAVEL_NO_ROUTE = 3, ///< No route leads to its target.
};

/// How much attention an agent gets.
typedef int32_t throng_lod_tier;
enum {
    THRONG_LOD_FULL = 0,    ///< It steers every step, with all its behaviours.
    THRONG_LOD_REDUCED = 1, ///< It steers less often, without group pull.
    THRONG_LOD_CHEAP = 2,   ///< It steers seldom, without group pull or catch-up.
};

/// The lower-case name of a state, or null when there is no such state.
THRONG_API const char *throng_agent_state_name(throng_agent_state state);

/// The lower-case name of a travel status, or null when there is no such status.
THRONG_API const char *throng_travel_name(throng_travel travel);

/// The lower-case name of a tier, or null when there is no such tier.
THRONG_API const char *throng_lod_tier_name(throng_lod_tier tier);

/// What the agents of one spawn share. Start from throng_default_spawn_def.
typedef struct throng_spawn_def {
    uint32_t size;                 ///< The size of this struct, set by its default function.
    throng_archetype_id archetype; ///< Their kind.
    throng_target_id target;       ///< Their target override, or null to let each choose.
    uint64_t user_data;            ///< The game's own.
    float yaw;                     ///< Their facing.
    float snap_distance;           ///< Metres in X and Z by which a position may move to reach walkable ground.
    float speed_multiplier;        ///< Scales their max speed.
    throng_bool hold_position;     ///< Whether they hold the spot where they start.
    /// Whether throng_agents_spawn leaves out the positions that have no walkable ground within the snap distance, or
    /// lie outside the world. Otherwise one such position refuses the whole call.
    throng_bool skip_bad_positions;
    uint32_t reserved; ///< Room to grow.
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

/// Removes agents. An id may stand in the list more than once.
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

/// One property of an agent, with the type of its values.
typedef int32_t throng_agent_field;
enum {
    THRONG_AGENT_ID = 0,              ///< throng_agent_id.
    THRONG_AGENT_ARCHETYPE = 1,       ///< throng_archetype_id, writable: it keeps its id and its share of health.
    THRONG_AGENT_POSITION = 2,        ///< throng_vec3: its feet. Writable while that is driven; otherwise relocate it.
    THRONG_AGENT_VELOCITY = 3,        ///< throng_vec3, in m/s; writable in X and Z.
    THRONG_AGENT_YAW = 4,             ///< float, from -pi to pi; writable.
    THRONG_AGENT_RADIUS = 5,          ///< float, in metres.
    THRONG_AGENT_MAX_SPEED = 6,       ///< float: its own draw, before the multiplier.
    THRONG_AGENT_USER_DATA = 7,       ///< uint64_t, writable.
    THRONG_AGENT_TARGET = 8,          ///< throng_target_id: what it is going for, or null.
    THRONG_AGENT_TARGET_OVERRIDE = 9, ///< throng_target_id, writable: what it must go for, or null to choose.
    THRONG_AGENT_SPEED_MULTIPLIER = 10,  ///< float from 0 (frozen) to 100, writable.
    THRONG_AGENT_HOLD_POSITION = 11,     ///< throng_bool, writable: it steps aside when shoved, then returns.
    THRONG_AGENT_EXTERNAL_STEERING = 12, ///< throng_vec2, writable: added to its behaviours until changed.
    THRONG_AGENT_STATE = 13,             ///< throng_agent_state.
    THRONG_AGENT_TRAVEL = 14,            ///< throng_travel.
    THRONG_AGENT_AWARENESS = 15,         ///< float from 0 to 1, writable.
    THRONG_AGENT_LOD_TIER = 16,          ///< throng_lod_tier.
    THRONG_AGENT_DORMANT = 17,           ///< throng_bool: it sleeps in a jam.
    THRONG_AGENT_SURRENDERED = 18,       ///< throng_bool: it has stopped steering in a crush.
    THRONG_AGENT_ALOFT = 19,  ///< throng_bool: it is falling, or has climbed on others and not yet found its way down.
    THRONG_AGENT_HEALTH = 20, ///< float, writable from just above 0 up to its archetype's.
    THRONG_AGENT_STUN_TIME = 21,         ///< float: seconds of stun left.
    THRONG_AGENT_INVULNERABLE_TIME = 22, ///< float, writable: seconds for which blows do nothing to it.
    THRONG_AGENT_DRAWN_POSITION = 23, ///< throng_vec3: where throng_write_instances last put it, or else its position.
    /// float from 0.125 to 8, writable. Its body, hitboxes, reach and stride follow to within 2.2%, and its mass as the
    /// cube. Each size in use takes the room of an archetype.
    THRONG_AGENT_SCALE = 24,
    THRONG_AGENT_DRIVE = 25,   ///< throng_drive, writable.
    THRONG_AGENT_CLIP = 26,    ///< int32_t, writable: the game's own, for the instance buffer.
    THRONG_AGENT_VARIANT = 27, ///< int32_t, writable: the game's own, for the instance buffer.
    THRONG_AGENT_ORDER = 28,   ///< throng_order_id, writable: the order or noise that it follows. Null cancels that.
    THRONG_AGENT_HOSTILE = 29, ///< throng_agent_id: whom it is fighting, or null.
    THRONG_AGENT_HIDDEN = 30,  ///< throng_bool, writable: throng_write_instances leaves it out. It acts as ever.
};

/// Reads one field of the listed agents. With `agents` null, reads the first `count` in storage order, which is the
/// fastest way; that order changes with every step and despawn, so read THRONG_AGENT_ID too if it matters who is who.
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

/// Changes an agent's archetype. It keeps its id and its share of health.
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

/// Gives an agent's own draw from its archetype's max speed, in m/s, before the multiplier.
THRONG_API throng_status throng_agent_get_max_speed(const throng_world *world, throng_agent_id agent, float *value,
                                                    throng_error *error);

/// Gives the number that the game keeps with an agent.
THRONG_API throng_status throng_agent_get_user_data(const throng_world *world, throng_agent_id agent, uint64_t *value,
                                                    throng_error *error);

/// Keeps a number of the game's own with an agent.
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

/// Gives how an agent's journey is going.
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

/// Sets an agent's health, which must be above 0. More than its archetype's makes it whole.
THRONG_API throng_status throng_agent_set_health(throng_world *world, throng_agent_id agent, float health);

/// Gives the seconds of stun that an agent has left.
THRONG_API throng_status throng_agent_get_stun_time(const throng_world *world, throng_agent_id agent, float *value,
                                                    throng_error *error);

/// Gives the seconds for which blows will do nothing to an agent.
THRONG_API throng_status throng_agent_get_invulnerable_time(const throng_world *world, throng_agent_id agent,
                                                            float *value, throng_error *error);

/// Makes blows do nothing to an agent for this many seconds, up to 3,600.
THRONG_API throng_status throng_agent_set_invulnerable_time(throng_world *world, throng_agent_id agent, float seconds);

/// Gives where throng_write_instances last put an agent, or else its position.
THRONG_API throng_status throng_agent_get_drawn_position(const throng_world *world, throng_agent_id agent,
                                                         throng_vec3 *value, throng_error *error);

/// Gives an agent's scale.
THRONG_API throng_status throng_agent_get_scale(const throng_world *world, throng_agent_id agent, float *value,
                                                throng_error *error);

/// Scales an agent by 0.125 to 8. Its body, hitboxes, reach and stride follow to within 2.2%, and its mass as the cube.
/// Each size in use takes the room of an archetype.
THRONG_API throng_status throng_agent_set_scale(throng_world *world, throng_agent_id agent, float scale);

/// Gives what the game has taken over of an agent.
THRONG_API throng_status throng_agent_get_drive(const throng_world *world, throng_agent_id agent, throng_drive *value,
                                                throng_error *error);

/// Takes over an agent's velocity or position, or with THRONG_DRIVE_NONE hands it back.
THRONG_API throng_status throng_agent_set_drive(throng_world *world, throng_agent_id agent, throng_drive drive);

/// Gives the clip number that the game set for an agent.
THRONG_API throng_status throng_agent_get_clip(const throng_world *world, throng_agent_id agent, int32_t *value,
                                               throng_error *error);

/// Sets an agent's clip: a number of the game's own, for the instance buffer.
THRONG_API throng_status throng_agent_set_clip(throng_world *world, throng_agent_id agent, int32_t clip);

/// Gives the variant number that the game set for an agent.
THRONG_API throng_status throng_agent_get_variant(const throng_world *world, throng_agent_id agent, int32_t *value,
                                                  throng_error *error);

/// Sets an agent's variant: a number of the game's own, for the instance buffer.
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
