// Carries points and ids between Godot and Throng. A 2D world is Throng's XY plane, in pixels.
#ifndef THRONG_GODOT_PARAMS_SPACE_H
#define THRONG_GODOT_PARAMS_SPACE_H

#include "binding/class.h"

#include <throng/throng.h>

// The scale at which the 2D classes give their defaults.
#define DEFAULT_PIXELS_PER_METRE 32.0f

static inline throng_vec3 difference(throng_vec3 a, throng_vec3 b)
{
    return (throng_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

// A Vector3, or a Vector2 at a height.
static inline throng_vec3 point_of(gd_value vector, float height)
{
    gd_vec2 flat = gd_to_vector2(vector);
    return gd_type_of(vector) == GD_VECTOR3 ? gd_to_vector3(vector) : (throng_vec3){flat.x, flat.y, height};
}

static inline gd_value point_value(int dimensions, throng_vec3 point)
{
    return dimensions == 2 ? gd_vector2(point.x, point.y) : gd_vector3(point);
}

// The part of a Vector3 or a Vector2 that lies along the ground.
static inline throng_vec2 planar_of(gd_value vector)
{
    throng_vec3 point = point_of(vector, 0);
    return (throng_vec2){point.x, gd_type_of(vector) == GD_VECTOR3 ? point.z : point.y};
}

static inline gd_value planar_value(int dimensions, throng_vec2 vector)
{
    return dimensions == 2 ? gd_vector2(vector.x, vector.z) : gd_vector3((throng_vec3){vector.x, 0, vector.z});
}

// The points of a PackedVector3Array, or of a PackedVector2Array on the ground, until the current scope closes.
const throng_vec3 *points_of(gd_value packed);
gd_value points_value(int dimensions, const throng_vec3 *points, int32_t count);

// An agent or an order is an int that holds the bytes of its id, so a PackedInt64Array is an array of ids.
static inline gd_value id_value(uint32_t index, uint32_t generation)
{
    return gd_int((int64_t)((uint64_t)generation << 32 | index));
}
static inline gd_value agent_value(throng_agent_id agent) { return id_value(agent.index, agent.generation); }
static inline throng_agent_id agent_of(gd_value value)
{
    uint64_t bits = (uint64_t)gd_to_int(value);
    return (throng_agent_id){(uint32_t)bits, (uint32_t)(bits >> 32)};
}

// A colour that is given as 0xRRGGBBAA.
static inline gd_color color_of(uint32_t rgba)
{
    return (gd_color){(float)(rgba >> 24) / 255, (float)(rgba >> 16 & 255) / 255, (float)(rgba >> 8 & 255) / 255,
                      (float)(rgba & 255) / 255};
}

// The global transform of a Node3D or a Node2D. A 2D one lies in the XY plane.
gd_transform3d global_transform_of(gd_value node);
// A Transform3D, or a Transform2D in the XY plane.
gd_transform3d transform_of(gd_value transform);
// The yaw by which a transform turns Throng's axes onto its own.
float yaw_of(int dimensions, const gd_transform3d *transform);
throng_quat rotation_of(const gd_transform3d *transform);
gd_transform3d multiply_transforms(const gd_transform3d *outer, const gd_transform3d *inner);
throng_vec3 transform_point(const gd_transform3d *transform, throng_vec3 point);

#endif
