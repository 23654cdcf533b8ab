// ThrongFlowModifier3D and ThrongFlowModifier2D: a door, a barricade or mud, which needs no new bake.
#include "nodes/entity.h"

static bool complete_modifier(entity_node *node, entity_def *def)
{
    def->modifier.position = entity_position(node, def->modifier.half_extents.z, &def->modifier.yaw);
    return true;
}

static void present_modifier(void *self, gd_presentation *property)
{
    const throng_modifier_def *def = &((entity_node *)self)->def.modifier;
    property->is_hidden = (def->shape == THRONG_MODIFIER_BOX && strcmp(property->name, "radius") == 0) ||
                          (def->route != THRONG_ROUTE_COSTLY && strcmp(property->name, "cost") == 0);
}

static void warn_modifier(void *self, gd_value warnings)
{
    entity_node *node = self;
    entity_warn(self, warnings);
    if (node->def.modifier.blocks_agents &&
        gd_is(gd_call(gd_self(node), "get_parent"), gd_with_dimensions("RigidBody#D", node->instance.dimensions)))
        gd_append(warnings, gd_string(gd_with_dimensions(
                                "The crowd cannot push this rigid body. For that, use a ThrongPushable#D instead.",
                                node->instance.dimensions)));
}

const gd_class_def flow_modifier_class = {
    .name = "ThrongFlowModifier#D",
    .parent = "Node#D",
    .brief = "An area that blocks agents or changes their routes, with no new bake.",
    .help = "Use it for a door, a barricade, a vehicle or mud. When it moves, it sweeps agents ahead of it. To turn it "
            "off, "
            "take it out of the tree.",
    .size = sizeof(entity_node),
    .data = &(const entity_kind){THRONG_KIND_MODIFIER,
                                 {"modifier_def", .left_out = "position yaw user_data"},
                                 .complete = complete_modifier},
    .bind = entity_bind,
    .init = entity_init,
    .notify = entity_notify,
    .warn = warn_modifier,
    .present = present_modifier,
};
