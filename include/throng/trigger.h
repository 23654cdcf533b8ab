/// Trigger volumes: regions that report the agents that enter and leave, and can hurt, push or slow those inside.
///
/// Volumes are tested at the end of each step, on simulated positions. An agent that dies or is relocated counts as
/// leaving. So do all agents in a volume that is removed.
#ifndef THRONG_TRIGGER_H
#define THRONG_TRIGGER_H

#include "damage.h"
#include "types.h"

/// The id of a trigger. It is stale once the trigger is gone. All zero is null.
typedef struct throng_trigger_id {
    uint32_t index, generation;
} throng_trigger_id;

/// The shape of a volume.
typedef int32_t throng_trigger_shape;
enum {
    THRONG_TRIGGER_SPHERE = 0, ///< A sphere of `radius`.
    THRONG_TRIGGER_BOX = 1,    ///< A box of `half_extents` and `yaw`.
};

/// A trigger volume. Start from throng_default_trigger_def.
typedef struct throng_trigger_def {
    uint32_t size;              ///< The size of this struct, set by its default function.
    throng_trigger_shape shape; ///< The volume's shape.
    throng_vec3 position;       ///< The centre. With a carrier, it is relative to the carrier's feet.
    float yaw;                  ///< The yaw of a box.
    throng_vec3 half_extents;   ///< Half the size of a box, in metres.
    float radius;               ///< The radius of a sphere, in metres.
    uint32_t mask;              ///< The layers of the agents that the volume detects.
    uint32_t cover_mask;        ///< The layers of the colliders that hide an agent from the centre; 0 for none.
    /// The damage to an agent as it enters, and again at each interval. Knockback is outward.
    throng_damage damage;
    float interval;      ///< Seconds between hits on an agent that stays inside.
    throng_ref carrier;  ///< The agent or target that the volume is attached to and is destroyed with; or none.
    float orbit_speed;   ///< How fast the volume circles its carrier, in radians a second.
    throng_bool enabled; ///< Whether the volume detects agents.
    uint64_t user_data;  ///< Any value that the game wants to keep with the volume.
} throng_trigger_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_trigger_def_init(throng_trigger_def *def, size_t size);

/// The default def: a harmless sphere.
static inline throng_trigger_def throng_default_trigger_def(void)
{
    throng_trigger_def def;
    throng_trigger_def_init(&def, sizeof def);
    return def;
}

/// Adds a trigger volume. `trigger` may be null.
THRONG_API throng_status throng_trigger_create(throng_world *world, const throng_trigger_def *def,
                                               throng_trigger_id *trigger);

/// Changes a trigger volume.
THRONG_API throng_status throng_trigger_set(throng_world *world, throng_trigger_id trigger,
                                            const throng_trigger_def *def);

/// Reads a trigger into an initialised def.
THRONG_API throng_status throng_trigger_get(const throng_world *world, throng_trigger_id trigger,
                                            throng_trigger_def *def, throng_error *error);

/// A trigger volume's present state.
typedef struct throng_trigger_state {
    uint32_t size; ///< The size of this struct. Set it before the call.
    /// How far the volume has orbited its carrier, in radians. This turns both its position and its yaw.
    float angle;
} throng_trigger_state;

/// Reads a trigger's state, as for drawing a blade that circles the player.
THRONG_API throng_status throng_trigger_get_state(const throng_world *world, throng_trigger_id trigger,
                                                  throng_trigger_state *state, throng_error *error);

/// Removes a trigger volume.
THRONG_API throng_status throng_trigger_destroy(throng_world *world, throng_trigger_id trigger);

#endif
