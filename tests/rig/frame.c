#include "rig/frame.h"

frame frame_make(double turn_deg, bool mirrored, point origin)
{
    point x = polar(1, turn_deg * DEGREE);
    if (fmod(turn_deg, 90) == 0) x = (point){round(x.x), round(x.z)};
    return (frame){.x_axis = x, .z_axis = mirrored ? (point){x.z, -x.x} : (point){-x.z, x.x}, .origin = origin};
}

throng_vec3 frame_to_world(const frame *frame, point at)
{
    return (throng_vec3){.x = (float)(frame->origin.x + frame->x_axis.x * at.x + frame->z_axis.x * at.z),
                         .z = (float)(frame->origin.z + frame->x_axis.z * at.x + frame->z_axis.z * at.z)};
}

static point unturn(const frame *frame, point vector)
{
    return (point){point_dot(vector, frame->x_axis), point_dot(vector, frame->z_axis)};
}

point frame_to_scene(const frame *frame, throng_vec3 position)
{
    return unturn(frame, point_sub((point){position.x, position.z}, frame->origin));
}

point frame_vector_to_scene(const frame *frame, throng_vec3 vector)
{
    return unturn(frame, (point){vector.x, vector.z});
}
