/// Drawing: one call fills an instance buffer. Nothing here feeds back into the simulation.
#ifndef THRONG_DRAW_H
#define THRONG_DRAW_H

#include "types.h"
#include "world.h"

/// A camera, for games that have no view matrix to hand. Start from throng_default_camera_def.
typedef struct throng_camera_def {
    uint32_t size;            ///< The size of this struct, set by its default function.
    throng_vec3 position;     ///< The position of the camera.
    throng_vec3 look_at;      ///< The point in the middle of the screen. Looking straight down, -Z is at the top.
    throng_bool orthographic; ///< Whether the projection is orthographic, and not perspective.
    float field_of_view_deg;  ///< For perspective: the vertical field of view.
    float height;             ///< For orthographic: metres from the top of the screen to the bottom.
    float aspect;             ///< The screen's width divided by its height.
    float near_distance, far_distance; ///< The distances of the near and far planes, in metres.
    /// Which way is up. With THRONG_PLANE_XY, looking straight down, +Y is at the top. The camera's lengths may be in
    /// any one unit.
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

/// Computes a camera's view-projection matrix, with the same bits on every machine. It is right-handed, with depth from
/// -1 to 1.
THRONG_API throng_status throng_camera_view(const throng_camera_def *def, throng_view *view, throng_error *error);

/// Where between steps agents are drawn.
typedef int32_t throng_interpolation;
enum {
    THRONG_INTERPOLATE = 0,      ///< Between the last two steps, by the def's step fraction.
    THRONG_EXTRAPOLATE = 1,      ///< Past the last step, by the def's step fraction.
    THRONG_NO_INTERPOLATION = 2, ///< At the last step.
};

/// The format of an instance's transform, in floats. A matrix expects a model that stands on the origin and faces +Z,
/// or +Y in a world whose plane is XY.
typedef int32_t throng_transform;
enum {
    THRONG_TRANSFORM_POSITION_YAW = 0, ///< 4 floats: X, Y, Z and the yaw.
    THRONG_TRANSFORM_3X4 = 1,          ///< 12 floats: three rows, each ending in its translation.
    THRONG_TRANSFORM_4X4 = 2,          ///< 16 floats: four columns, of which the last is the translation.
    /// 8 floats, for 2D: the first two rows of THRONG_TRANSFORM_3X4 in a world whose plane is XY, and the same rows for
    /// X and Z in any other. The third float of each row is 0.
    THRONG_TRANSFORM_2X4 = 3,
};

/// The animation that an agent should play. Its phase runs from 0 to 1.
typedef int32_t throng_animation;
enum {
    THRONG_ANIMATION_IDLE = 0,   ///< The agent stands. The phase loops every two seconds.
    THRONG_ANIMATION_MOVE = 1,   ///< The phase loops once in each stride, so feet do not slide.
    THRONG_ANIMATION_ATTACK = 2, ///< The phase runs once, through wind-up and recovery.
    THRONG_ANIMATION_HIT = 3,    ///< The phase runs once, through the archetype's hit time.
    THRONG_ANIMATION_DEATH = 4,  ///< The agent is a corpse. The phase runs once, through the archetype's corpse time.
};

/// As an offset: the instance has no such part.
#define THRONG_NO_OFFSET (-1)

/// The layout of an instance buffer, and how to fill it. Offsets are in bytes from the start of an instance. Start from
/// throng_default_instance_def.
typedef struct throng_instance_def {
    uint32_t size;              ///< The size of this struct, set by its default function.
    int32_t stride;             ///< Bytes from one instance to the next.
    throng_transform transform; ///< The format of the transform.
    int32_t transform_offset;   ///< The offset of the transform.
    int32_t id_offset;          ///< The offset of a throng_agent_id.
    int32_t archetype_offset;   ///< The offset of a throng_archetype_id.
    int32_t animation_offset;   ///< The offset of a throng_animation.
    int32_t phase_offset;       ///< The offset of the animation's phase, a float from 0 to 1.
    int32_t flash_offset;       ///< The offset of the hit flash, a float that falls from 1 to 0.
    /// The offset of the agent's scale, a float. Matrices include the scale already. By default it is not written.
    int32_t scale_offset;
    int32_t clip_offset; ///< The offset of THRONG_AGENT_CLIP, an int32_t. By default it is not written.
    /// The offset of THRONG_AGENT_VARIANT, an int32_t, which a corpse keeps. By default it is not written.
    int32_t variant_offset;
    throng_interpolation interpolation; ///< Where between steps agents are drawn.
    /// Seconds by which a packed crowd lags, to hide its jostling; 0 for none. An agent in the open does not lag.
    float smoothing;
    float max_offset; ///< The farthest that smoothing moves an agent, in radii of its body.
    throng_bool cull; ///< Whether to leave out the agents that are outside `view`.
    throng_view view; ///< The view to cull against.
    /// Whether to sort the instances into one run for each archetype, in order of archetype id.
    throng_bool group_by_archetype;
    /// Whether the animation, the clip and the variant are written as floats, for shaders that can read nothing else.
    throng_bool integers_as_floats;
    /// From 0 to 1: how far this frame is through a step, for a game that calls throng_world_step from its own fixed
    /// loop. The default, -1, stands for throng_world_step_fraction.
    float step_fraction;
    throng_bool measure_bounds; ///< Whether to measure the bounds for throng_get_instance_bounds.
} throng_instance_def;

/// One instance, as the default throng_instance_def lays it out.
typedef struct throng_instance {
    throng_vec3 position;          ///< The position of the agent's feet.
    float yaw;                     ///< The direction that the agent faces, in radians.
    throng_agent_id id;            ///< The agent's id. It is stale for a corpse.
    throng_archetype_id archetype; ///< The agent's archetype.
    throng_animation animation;    ///< The animation to play.
    float phase;                   ///< How far the animation has run, from 0 to 1.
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
/// did not fit. `group_counts`, unless null, has an element for each archetype, which receives how many of its
/// instances were written. The call updates each agent's drawn position and stride, which are no part of the hash or of
/// a snapshot.
THRONG_API throng_status throng_write_instances(throng_world *world, const throng_instance_def *def, void *instances,
                                                int32_t capacity, int32_t *count, int32_t *group_counts);

/// Gives a box round the bodies of one archetype's instances, or of all with a null id, as the last
/// throng_write_instances wrote them. THRONG_ERROR_STATE unless its def had `measure_bounds`, and
/// THRONG_ERROR_NOT_FOUND when it wrote none.
THRONG_API throng_status throng_get_instance_bounds(const throng_world *world, throng_archetype_id archetype,
                                                    throng_vec3 *min, throng_vec3 *max, throng_error *error);

#endif
