/// Trigger volumes: places that tell who enters and leaves them, and can hurt, shove or slow those inside.
///
/// They are tested at the end of each step, on simulated positions. An agent that dies or is relocated leaves, as do
/// all when the volume is removed.
#ifndef THRONG_TRIGGER_H
#define THRONG_TRIGGER_H

#include "damage.h"
#include "types.h"

/// Names one trigger for its whole life, and nothing afterwards. All zero is null.
typedef struct throng_trigger_id {
    uint32_t index, generation;
} throng_trigger_id;

/// The shape of a volume.
typedef int32_t throng_trigger_shape;
enum {
    THRONG_TRIGGER_SPHERE = 0, ///< Of `radius`.
    THRONG_TRIGGER_BOX = 1,    ///< Of `half_extents` and `yaw`.
};

/// A trigger volume. Start from throng_default_trigger_def.
typedef struct throng_trigger_def {
    uint32_t size;              ///< The size of this struct, set by its default function.
    throng_trigger_shape shape; ///< Its outline.
    throng_vec3 position;       ///< Of its centre; from the feet of what it rides on.
    float yaw;                  ///< Of a box.
    throng_vec3 half_extents;   ///< Of a box, in metres.
    float radius;               ///< Of a sphere, in metres.
    uint32_t mask;              ///< The layers of the agents that it notices.
    uint32_t cover_mask;        ///< The layers of the colliders that hide an agent from its centre; 0 for none.
    throng_damage damage;       ///< To an agent as it enters, and again at each interval. Knockback is outward.
    float interval;             ///< In seconds.
    throng_ref carrier;         ///< An agent or a target that it rides on, and is destroyed with; or none.
    float orbit_speed;          ///< Radians a second at which it circles its carrier.
    throng_bool enabled;        ///< Whether it notices anyone.
    uint64_t user_data;         ///< The game's own.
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

/// What has become of a trigger.
typedef struct throng_trigger_state {
    uint32_t size; ///< The size of this struct. Set it before the call.
    float angle;   ///< The yaw by which its orbit has turned it, and its position, about its carrier.
} throng_trigger_state;

/// Reads a trigger's state, as for drawing a blade that circles the player.
THRONG_API throng_status throng_trigger_get_state(const throng_world *world, throng_trigger_id trigger,
                                                  throng_trigger_state *state, throng_error *error);

/// Removes a trigger volume.
THRONG_API throng_status throng_trigger_destroy(throng_world *world, throng_trigger_id trigger);

#endif
