// ThrongPushable3D and ThrongPushable2D: a rigid body that the crowd pushes, and is pushed by.
#include "nodes/entity.h"

#include <math.h>

static gd_value rigid_body_of(const entity_node *node)
{
    gd_value parent = gd_call(gd_self(node), "get_parent");
    return gd_is(parent, node->instance.dimensions == 2 ? "RigidBody2D" : "RigidBody3D") ? parent : gd_nil();
}

// A prop is upright, so one that has tipped over is replaced by the upright box round it.
static void bound_tipped_box(const gd_transform3d *transform, throng_prop_def *def)
{
    const float(*m)[3] = transform->rows, half[3] = {def->half_extents.x, def->half_extents.y, def->half_extents.z};
    int level_axis = fabsf(m[1][0]) <= fabsf(m[1][2]) ? 0 : 2;
    def->yaw = atan2f(-m[2][level_axis], m[0][level_axis]);
    float cosine = cosf(def->yaw), sine = sinf(def->yaw);
    def->half_extents = (throng_vec3){0};
    for (int axis = 0; axis < 3; axis++) {
        def->half_extents.x += half[axis] * fabsf(cosine * m[0][axis] - sine * m[2][axis]);
        def->half_extents.y += half[axis] * fabsf(m[1][axis]);
        def->half_extents.z += half[axis] * fabsf(sine * m[0][axis] + cosine * m[2][axis]);
    }
}

static bool complete_pushable(entity_node *node, entity_def *def)
{
    const float upright_cosine = 0.996f; // of 5 degrees
    def->prop.kind = THRONG_PROP_PUSHABLE;
    def->prop.position = entity_position(node, def->prop.half_extents.z, &def->prop.yaw);
    if (node->instance.dimensions == 2) return true;
    gd_transform3d transform = transform_of(gd_call(gd_call(gd_self(node), "get_global_transform"), "orthonormalized"));
    if (transform.rows[1][1] < upright_cosine) bound_tipped_box(&transform, &def->prop);
    return true;
}

static throng_prop_state read_push(const entity_node *node)
{
    throng_prop_state state = {.size = sizeof state};
    throng_prop_get_state(node->world->sim, ID_OF(prop, node->thing), &state, NULL);
    return state;
}

static void push_body(entity_node *node)
{
    throng_prop_state state = read_push(node);
    gd_value body = state.pressing > 0 ? rigid_body_of(node) : gd_nil();
    if (gd_is_nil(body)) return;
    int dimensions = node->instance.dimensions;
    throng_vec3 centre = node->applied.prop.position, origin = global_transform_of(body).origin;
    gd_value offset = point_value(dimensions, difference(centre, origin));
    gd_call(body, "apply_force", planar_value(dimensions, state.force), offset);
    gd_call(body, "apply_torque",
            dimensions == 2 ? gd_float(-state.torque) : gd_vector3((throng_vec3){0, state.torque, 0}));
}

static gd_value get_crowd_force(gd_invocation call)
{
    return planar_value(((gd_instance *)call.self)->dimensions, read_push(call.self).force);
}
static gd_value get_pressing_count(gd_invocation call) { return gd_int(read_push(call.self).pressing); }

static void warn_pushable(void *self, gd_value warnings)
{
    entity_node *node = self;
    entity_warn(self, warnings);
    if (gd_is_nil(rigid_body_of(node)))
        gd_append(warnings,
                  gd_string(gd_with_dimensions("Its parent is not a RigidBody#D, so the crowd's push moves nothing.",
                                               node->instance.dimensions)));
}

static void bind_pushable(gd_class *class)
{
    entity_bind(class);
    bind_entity_method(class, "get_crowd_force() -> Vector#", get_crowd_force,
                       "The force that the crowd put on it in the last step.");
    bind_entity_method(class, "get_pressing_count() -> int", get_pressing_count,
                       "How many agents pressed on it in the last step.");
}

const gd_class_def pushable_class = {
    .name = "ThrongPushable#D",
    .parent = "Node#D",
    .brief = "Lets the crowd push a rigid body, and be pushed by it.",
    .help = "Make it a child of a [RigidBody#D], and size its box to the body. Move the body by forces: a velocity "
            "that you set "
            "overrides the crowd's push.",
    .size = sizeof(entity_node),
    .data = &(const entity_kind){THRONG_KIND_PROP,
                                 {"prop_def", .left_out = "kind position yaw open health detour mass drag user_data"},
                                 .complete = complete_pushable,
                                 .after_step = push_body},
    .bind = bind_pushable,
    .init = entity_init,
    .notify = entity_notify,
    .warn = warn_pushable,
};
