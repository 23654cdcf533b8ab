/// Props: doors and barricades that a crowd breaks, and crates that it pushes.
#ifndef THRONG_PROP_H
#define THRONG_PROP_H

#include "combat.h"
#include "modifier.h"
#include "types.h"

/// The id of a prop. It is stale once the prop is gone. All zero is null.
typedef struct throng_prop_id {
    uint32_t index, generation;
} throng_prop_id;

/// What the crowd does to a prop.
typedef int32_t throng_prop_kind;
enum {
    THRONG_PROP_BREAKABLE = 0, ///< The agents that the prop blocks attack it, until it breaks and opens.
    THRONG_PROP_PUSHABLE = 1,  ///< Agents push the prop. The game reads the force, and moves it.
    THRONG_PROP_SLIDING = 2,   ///< Agents push the prop, and it slides without turning until a wall stops it.
    THRONG_PROP_KINEMATIC = 3, ///< The prop takes no force, and moves only when the game moves it.
};

/// A prop: an upright box, which needs no baked surface. Start from throng_default_prop_def.
typedef struct throng_prop_def {
    uint32_t size;            ///< The size of this struct, set by its default function.
    throng_prop_kind kind;    ///< What the crowd does to the prop. It cannot be changed later.
    throng_vec3 position;     ///< The prop's centre.
    float yaw;                ///< The prop's rotation about its centre, in radians.
    throng_vec3 half_extents; ///< Half the prop's size, in metres.
    throng_bool open;         ///< Whether agents can pass, as through an open door.
    float health;             ///< The full health of a breakable prop.
    /// The longest detour that routes prefer to breaking the prop, in metres. It shrinks with the prop's health.
    float detour;
    throng_bool blocks_routes; ///< Whether routes go round a prop that is not breakable, instead of through it.
    float force_per_agent;     ///< Newtons that each pressing agent adds.
    float max_crowd_force;     ///< The most newtons that the crowd adds in all.
    float mass;                ///< The mass of a sliding prop, in kilograms.
    float drag;                ///< How fast a sliding prop loses speed, per second.
    uint32_t reserved;         ///< Reserved for later versions.
    uint64_t user_data;        ///< Any value. Hits and events report it.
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

/// Damages a breakable prop by the def's amount.
THRONG_API throng_status throng_prop_damage(throng_world *world, throng_prop_id prop, const throng_blow_def *def);

/// Restores health to a breakable prop, up to its full health. A broken prop stands again, and agents in it are moved
/// out.
THRONG_API throng_status throng_prop_repair(throng_world *world, throng_prop_id prop, float health);

/// A prop's present state.
typedef struct throng_prop_state {
    uint32_t size;    ///< The size of this struct. Set it before the call.
    float health;     ///< The health that a breakable prop has left; 0 when it is broken.
    int32_t pressing; ///< How many agents pressed on a pushable or sliding prop in the last step.
    /// The crowd's force on the prop, in newtons. It is the mean over the steps of the last step or advance call that
    /// ran any.
    throng_vec2 force;
    float torque;         ///< The crowd's mean torque about the centre, in N m. A positive torque increases the yaw.
    throng_vec2 velocity; ///< The velocity of a sliding prop, in m/s.
} throng_prop_state;

/// Reads a prop's state.
THRONG_API throng_status throng_prop_get_state(const throng_world *world, throng_prop_id prop, throng_prop_state *state,
                                               throng_error *error);

#endif
