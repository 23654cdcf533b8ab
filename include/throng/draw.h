/// Drawing: one call fills an instance buffer. Nothing here feeds back into the simulation.
#ifndef THRONG_DRAW_H
#define THRONG_DRAW_H

#include "types.h"
#include "world.h"

/// A camera, for games that have no view matrix to hand. Start from throng_default_camera_def.
typedef struct throng_camera_def {
    uint32_t size;            ///< The size of this struct, set by its default function.
    throng_vec3 position;     ///< Of its eye.
    throng_vec3 look_at;      ///< The point in the middle of its screen. Looking straight down, it has -Z at the top.
    throng_bool orthographic; ///< Whether it has no perspective.
    float field_of_view_deg;  ///< With perspective: from the top of its screen to the bottom.
    float height;             ///< With no perspective: metres from the top of its screen to the bottom.
    float aspect;             ///< The width of its screen over the height.
    float near_distance, far_distance; ///< Metres from which and to which it sees.
    /// Which way is up. With THRONG_PLANE_XY, looking straight down, it has +Y at the top. Its lengths may be in any
    /// one unit.
    throng_plane plane;
} throng_camera_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_camera_def_init(throng_camera_def *def, size_t size);

/// The default def, for an eye that looks at a point.
static inline throng_camera_def throng_default_camera_def(throng_vec3 position, throng_vec3 look_at)
{
    throng_camera_def def;
    throng_camera_def_init(&def, sizeof def);
    def.position = position;
    def.look_at = look_at;
    return def;
}

/// Makes a camera's view, with the same bits on every machine. It is right-handed, with depth from -1 to 1.
THRONG_API throng_status throng_camera_view(const throng_camera_def *def, throng_view *view, throng_error *error);

/// Where between steps agents are drawn.
typedef int32_t throng_interpolation;
enum {
    THRONG_INTERPOLATE = 0,      ///< Between the last two steps, by the def's step fraction.
    THRONG_EXTRAPOLATE = 1,      ///< Past the last step, by the def's step fraction.
    THRONG_NO_INTERPOLATION = 2, ///< At the last step.
};

/// How an instance is placed, in floats. A matrix takes a model that stands on the origin and faces +Z, or +Y in a
/// world whose plane is XY.
typedef int32_t throng_transform;
enum {
    THRONG_TRANSFORM_POSITION_YAW = 0, ///< Four: X, Y, Z and the yaw.
    THRONG_TRANSFORM_3X4 = 1,          ///< Twelve: three rows, each ending in its translation.
    THRONG_TRANSFORM_4X4 = 2,          ///< Sixteen: four columns, of which the last is the translation.
    /// Eight, for 2D: the first two rows of THRONG_TRANSFORM_3X4 in a world whose plane is XY, and the same rows for
    /// X and Z in any other. The third float of each row is 0.
    THRONG_TRANSFORM_2X4 = 3,
};

/// What an agent is seen to do.
typedef int32_t throng_animation;
enum {
    THRONG_ANIMATION_IDLE = 0,   ///< It stands. The phase loops once in two seconds.
    THRONG_ANIMATION_MOVE = 1,   ///< The phase loops once in each stride, so feet do not slide.
    THRONG_ANIMATION_ATTACK = 2, ///< The phase runs once, through wind-up and recovery.
    THRONG_ANIMATION_HIT = 3,    ///< The phase runs once, through its archetype's hit time.
    THRONG_ANIMATION_DEATH = 4,  ///< It is a corpse. The phase runs once, through its archetype's corpse time.
};

/// As an offset: the instance has no such part.
#define THRONG_NO_OFFSET (-1)

/// The layout of an instance buffer, and how to fill it. Offsets are in bytes from the start of an instance. Start from
/// throng_default_instance_def.
typedef struct throng_instance_def {
    uint32_t size;              ///< The size of this struct, set by its default function.
    int32_t stride;             ///< Bytes from one instance to the next.
    throng_transform transform; ///< How it is placed.
    int32_t transform_offset;   ///< Of the transform.
    int32_t id_offset;          ///< Of a throng_agent_id.
    int32_t archetype_offset;   ///< Of a throng_archetype_id.
    int32_t animation_offset;   ///< Of a throng_animation.
    int32_t phase_offset;       ///< Of a float from 0 to 1.
    int32_t flash_offset;       ///< Of a float that falls from 1 to 0 after a hit.
    int32_t scale_offset; ///< Of a float: its agent's scale, which the matrices include. By default there is none.
    int32_t clip_offset;  ///< Of an int32_t: THRONG_AGENT_CLIP. By default there is none.
    /// Of an int32_t: THRONG_AGENT_VARIANT, which a corpse keeps. By default there is none.
    int32_t variant_offset;
    throng_interpolation interpolation; ///< Where between steps.
    /// Seconds by which a packed crowd lags, to hide its jostling; 0 for none. An agent in the open does not lag.
    float smoothing;
    float max_offset;               ///< The most that smoothing moves an agent, in its radii.
    throng_bool cull;               ///< Whether to leave out those that are not in `view`.
    throng_view view;               ///< What to cull against.
    throng_bool group_by_archetype; ///< Whether each archetype's instances stand together, in order of their ids.
    /// Whether the animation, the clip and the variant are written as floats, for shaders that can read nothing else.
    throng_bool integers_as_floats;
    /// From 0 to 1: how far this frame is through a step, for a game that calls throng_world_step from its own fixed
    /// loop. The default, -1, stands for throng_world_step_fraction.
    float step_fraction;
    throng_bool measure_bounds; ///< Whether to keep what throng_get_instance_bounds gives.
} throng_instance_def;

/// The layout of the default def.
typedef struct throng_instance {
    throng_vec3 position;          ///< Of its feet.
    float yaw;                     ///< Its facing.
    throng_agent_id id;            ///< Stale for a corpse.
    throng_archetype_id archetype; ///< Its kind.
    throng_animation animation;    ///< What it is seen to do.
    float phase;                   ///< Of the animation, from 0 to 1.
    float flash;                   ///< Falls from 1 to 0 after a hit.
} throng_instance;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_instance_def_init(throng_instance_def *def, size_t size);

/// The default def: every corpse, and every agent that is not hidden, as a throng_instance.
static inline throng_instance_def throng_default_instance_def(void)
{
    throng_instance_def def;
    throng_instance_def_init(&def, sizeof def);
    return def;
}

/// Writes up to `capacity` instances. `count` receives how many there are in all, and THRONG_PARTIAL means that they
/// did not fit. `group_counts`, unless null, has room for each archetype, and receives how many of it were written. It
/// keeps each agent's drawn position and stride, which are no part of the hash or of a snapshot.
THRONG_API throng_status throng_write_instances(throng_world *world, const throng_instance_def *def, void *instances,
                                                int32_t capacity, int32_t *count, int32_t *group_counts);

/// Gives a box round the bodies of one archetype's instances, or of all with a null id, as the last
/// throng_write_instances wrote them. THRONG_ERROR_STATE unless its def had `measure_bounds`, and
/// THRONG_ERROR_NOT_FOUND when it wrote none.
THRONG_API throng_status throng_get_instance_bounds(const throng_world *world, throng_archetype_id archetype,
                                                    throng_vec3 *min, throng_vec3 *max, throng_error *error);

#endif
