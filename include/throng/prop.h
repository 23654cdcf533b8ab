/// Props: doors and barricades that a crowd breaks, and crates that it pushes.
#ifndef THRONG_PROP_H
#define THRONG_PROP_H

#include "combat.h"
#include "modifier.h"
#include "types.h"

/// Names one prop for its whole life, and nothing afterwards. All zero is null.
typedef struct throng_prop_id {
    uint32_t index, generation;
} throng_prop_id;

/// What the crowd does to a prop.
typedef int32_t throng_prop_kind;
enum {
    THRONG_PROP_BREAKABLE = 0, ///< The agents that it stops attack it, until it breaks and opens.
    THRONG_PROP_PUSHABLE = 1,  ///< Agents push it; the game reads the force, and moves it.
    THRONG_PROP_SLIDING = 2,   ///< Agents push it, and it slides without turning until a wall stops it.
    THRONG_PROP_KINEMATIC = 3, ///< It takes no force, and moves only as the game moves it.
};

/// A prop: an upright box, which needs no baked surface. Start from throng_default_prop_def.
typedef struct throng_prop_def {
    uint32_t size;            ///< The size of this struct, set by its default function.
    throng_prop_kind kind;    ///< What the crowd does to it. It cannot be changed.
    throng_vec3 position;     ///< Of its centre.
    float yaw;                ///< About its centre.
    throng_vec3 half_extents; ///< In metres.
    throng_bool open;         ///< Whether it is out of the way, as an open door is.
    float health;             ///< Of a breakable one, when it is whole.
    float detour; ///< The longest way round that routes prefer to breaking it, in metres. It shrinks with its health.
    throng_bool blocks_routes; ///< Whether routes go round one that is not breakable, instead of through it.
    float force_per_agent;     ///< Newtons that each pressing agent adds.
    float max_crowd_force;     ///< The most newtons that the crowd adds in all.
    float mass;                ///< Of a sliding one, in kilograms.
    float drag;                ///< How fast a sliding one loses speed, per second.
    uint32_t reserved;         ///< Room to grow.
    uint64_t user_data;        ///< The game's own.
} throng_prop_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_prop_def_init(throng_prop_def *def, size_t size);

/// The default def for a kind: a cube of 1 m.
static inline throng_prop_def throng_default_prop_def(throng_prop_kind kind)
{
    throng_prop_def def;
    throng_prop_def_init(&def, sizeof def);
    def.kind = kind;
    return def;
}

/// Adds a prop. `prop` may be null.
THRONG_API throng_status throng_prop_create(throng_world *world, const throng_prop_def *def, throng_prop_id *prop);

/// Changes a prop, which is also how to move, open and close it. It keeps the damage that it has taken.
THRONG_API throng_status throng_prop_set(throng_world *world, throng_prop_id prop, const throng_prop_def *def);

/// Reads a prop into an initialised def.
THRONG_API throng_status throng_prop_get(const throng_world *world, throng_prop_id prop, throng_prop_def *def,
                                         throng_error *error);

/// Removes a prop.
THRONG_API throng_status throng_prop_destroy(throng_world *world, throng_prop_id prop);

/// Takes a blow's amount from a breakable prop.
THRONG_API throng_status throng_prop_damage(throng_world *world, throng_prop_id prop, const throng_blow_def *def);

/// Gives health back to a breakable prop, up to its whole. A broken one stands again, and agents in it are moved out.
THRONG_API throng_status throng_prop_repair(throng_world *world, throng_prop_id prop, float health);

/// What has become of a prop.
typedef struct throng_prop_state {
    uint32_t size;    ///< The size of this struct. Set it before the call.
    float health;     ///< What a breakable one has left; 0 when it is broken.
    int32_t pressing; ///< Agents that pressed on a pushable or sliding one in the last step.
    /// The crowd's, in newtons: the mean over the steps of the last step or advance that ran any.
    throng_vec2 force;
    float torque;         ///< Its mean torque about the centre, in the sense of the yaw, in N m.
    throng_vec2 velocity; ///< Of a sliding one.
} throng_prop_state;

/// Reads a prop's state.
THRONG_API throng_status throng_prop_get_state(const throng_world *world, throng_prop_id prop, throng_prop_state *state,
                                               throng_error *error);

#endif
