// Lists the agents near a point, and measures the gap between a body and an upright shape.
#ifndef THRONG_GAMEPLAY_QUERY_PROXIMITY_H
#define THRONG_GAMEPLAY_QUERY_PROXIMITY_H

#include "crowd/crowd.h"
#include "gameplay/step_allocator.h"

// A scratch list of slots, indices or sort keys.
typedef LIST_OF(uint64_t) key_list;

// Sorts a list in rising order. False when out of memory.
bool thg_sort_key_list(key_list *keys, step_allocator allocator);

// Replaces a list's contents with the slots of the agents whose bodies are within about `radius` metres of a point on
// the ground plane. The slots rise, so every run has the same order. The list is left empty when out of memory.
void thg_list_nearby_agents(const crowd *crowd, world_pos centre, float radius, key_list *slots,
                            step_allocator allocator);

// The same for the agents on some layers. False when out of memory.
bool thg_list_agents_on_layers(const crowd *crowd, world_pos centre, float radius, uint32_t layers, key_list *slots,
                               step_allocator allocator);

// An upright box, cylinder or rounded box. Its outline is a rectangle that is inflated by the radius.
typedef struct upright_shape {
    world_pos base; // The centre of its bottom face.
    vec2 forward, half_extents;
    float radius, height;
} upright_shape;

static inline upright_shape upright_cylinder(world_pos feet, const body_shape *shape)
{
    return (upright_shape){feet, {0, 1}, {0, 0}, shape->radius, shape->height};
}

static inline upright_shape target_upright_shape(const throng_target_def *def)
{
    return (upright_shape){world_pos_from_vec3(def->position),
                           thg_direction_of_yaw(def->yaw),
                           {def->half_width, def->half_depth},
                           def->radius,
                           def->height};
}

// Where a body is relative to an upright shape.
typedef struct proximity {
    float gap;          // Metres between their outlines, and negative when they overlap.
    vec2 outward;       // A unit vector from the shape toward the body.
    vec2 closest_point; // The point of the shape's outline that is nearest to the body, relative to the shape's base.
    float y;            // The middle of the range of heights that both occupy.
} proximity;

// Measures from a shape to a cylinder. False when their heights do not overlap.
bool thg_measure_proximity(const upright_shape *shape, world_pos feet, float radius, float height, proximity *result);

static inline bool measure_agent_proximity(const crowd *crowd, int32_t slot, const upright_shape *shape,
                                           proximity *result)
{
    const body_shape *agent_shape = crowd_shape_at(crowd, slot);
    return thg_measure_proximity(shape, body_place(&crowd->agents.now.bodies[slot]), agent_shape->radius,
                                 agent_shape->height, result);
}

// Whether an agent's heading points into the shape that it was measured against.
static inline bool is_heading_into(const body *body, const proximity *contact)
{
    return vec2_dot(vec2_normalize(unpack_vec2(body->heading)), contact->outward) < -0.2f;
}

#endif
