/// Targets: the prey that agents chase, and the destinations that they are sent to.
#ifndef THRONG_TARGET_H
#define THRONG_TARGET_H

#include "types.h"

/// The most targets that can hold a slot at once. Any number can be registered.
#define THRONG_MAX_ACTIVE_TARGETS 256

/// The most targets in one group.
#define THRONG_MAX_GROUP_SIZE 32

/// A target. Start from throng_default_target_def.
typedef struct throng_target_def {
    uint32_t size;               ///< The size of this struct, set by its default function.
    char name[THRONG_NAME_SIZE]; ///< Shown by the inspector.
    throng_vec3 position;        ///< The position of the target's feet.
    float yaw;                   ///< The direction that the target faces. The readout's sectors count from it.
    float radius;                ///< The radius of the target's body, or of a destination's area, in metres.
    float height;                ///< The height of the target's body, in metres.
    float priority;              ///< Divides distances when targets are compared: 2 draws agents from twice as far.
    int32_t layer;               ///< The target's layer, from 0 to 31, for archetypes' target masks.
    throng_bool enabled;         ///< Whether the target is chased, and solid.
    throng_bool destination;     ///< Whether the target is a place to gather and settle at, instead of prey.
    /// Half the target's size along its local X and Z, in metres. Above 0, they make the target a box, such as a
    /// building, which `radius` rounds off and `yaw` turns. Routes lead to its nearest side.
    float half_width, half_depth;
    /// Targets with the same group above 0 share one slot and one flow field, and agents go for the nearest along the
    /// route. A group must be all prey or all destinations.
    int32_t group;
    /// The health that the target has left; 0 leaves its health to the game. Damage lowers it. When it runs out, the
    /// target is disabled and raises a death event.
    float health;
    uint32_t reserved;  ///< Reserved for later versions.
    uint64_t user_data; ///< Any value. Damage and death events report it.
} throng_target_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_target_def_init(throng_target_def *def, size_t size);

/// The default def: prey of radius 0.5 m at the origin.
static inline throng_target_def throng_default_target_def(void)
{
    throng_target_def def;
    throng_target_def_init(&def, sizeof def);
    return def;
}

/// Registers a target. `target` may be null.
THRONG_API throng_status throng_target_create(throng_world *world, const throng_target_def *def,
                                              throng_target_id *target);

/// Removes a target. Its agents are at once free to choose another.
THRONG_API throng_status throng_target_destroy(throng_world *world, throng_target_id target);

/// Changes everything about a target. A change of position here is a teleport, which gives the target no velocity.
THRONG_API throng_status throng_target_set(throng_world *world, throng_target_id target, const throng_target_def *def);

/// Reads a target into an initialised def.
THRONG_API throng_status throng_target_get(const throng_world *world, throng_target_id target, throng_target_def *def,
                                           throng_error *error);

/// Moves a target. Its velocity is derived from its moves.
THRONG_API throng_status throng_target_set_position(throng_world *world, throng_target_id target, throng_vec3 position);

/// Moves and turns a target, and gives its velocity, which holds until it is next moved.
THRONG_API throng_status throng_target_set_motion(throng_world *world, throng_target_id target, throng_vec3 position,
                                                  throng_vec3 velocity, float yaw);

/// A target's state after the last step.
typedef struct throng_target_state {
    uint32_t size;        ///< The size of this struct. Set it before the call.
    int32_t slot;         ///< The slot that the target is chased in, or -1.
    throng_vec3 velocity; ///< The velocity that the game gave, or that was derived from the target's moves.
} throng_target_state;

/// Reads a target's slot and velocity.
THRONG_API throng_status throng_target_get_state(const throng_world *world, throng_target_id target,
                                                 throng_target_state *state, throng_error *error);

/// Writes the ids of up to `capacity` registered targets in index order, and returns how many are registered.
THRONG_API int32_t throng_targets_list(const throng_world *world, throng_target_id *targets, int32_t capacity);

/// The number of directions in a readout.
#define THRONG_READOUT_SECTORS 8

/// The crowd's pressure on a target. All fields are zero for a target that is not enabled.
typedef struct throng_readout {
    uint32_t size;    ///< The size of this struct. Set it before the call.
    int32_t touching; ///< Agents whose bodies touch the target's, or are pressing on it.
    float pressure;   ///< The sum of their masses, each weighted by how squarely it heads at the target, in kilograms.
    throng_vec2 push; ///< The same sum as a vector: the net push on the target.
    /// How blocked each direction is, from 0 to 1. Sector 0 is straight ahead of the target, and each next one lies an
    /// eighth of a turn further in the sense of the yaw.
    float blocked[THRONG_READOUT_SECTORS];
} throng_readout;

/// Reads the crowd readout of the last step. It must be enabled in the settings.
THRONG_API throng_status throng_target_get_readout(const throng_world *world, throng_target_id target,
                                                   throng_readout *readout, throng_error *error);

#endif
