// ThrongLink3D and ThrongLink2D: a ladder, a jump or a portal.
#include "nodes/entity.h"

typedef struct link_node {
    entity_node entity;
    gd_value end_position;
} link_node;

static bool complete_link(entity_node *node, entity_def *def)
{
    def->link.from = entity_position(node, 0, NULL);
    def->link.to = point_of(gd_call(gd_self(node), "to_global", ((link_node *)node)->end_position), 0);
    return true;
}

static void present_link(void *self, gd_presentation *property)
{
    property->is_hidden =
        ((entity_node *)self)->def.link.path != THRONG_LINK_JUMP && strcmp(property->name, "arc_height") == 0;
}

static void bind_link(gd_class *class)
{
    gd_bind_property(class, (gd_property){"end_position: Vector#",
                                          "Where it leads, in the node's own space. It starts at the node.",
                                          .offset = offsetof(link_node, end_position), .changed = entity_changed});
    entity_bind(class);
    gd_bind_signal(class, "agent_entered(agent: int, backward: bool)", "An agent has begun to cross.");
    gd_bind_signal(class, "agent_exited(agent: int, backward: bool)",
                   "An agent has got across, or has died on the way.");
}

const gd_class_def link_class = {
    .name = "ThrongLink#D",
    .parent = "Node#D",
    .brief = "A ladder, a drop, a jump or a portal between two places on the ground.",
    .help = "Routes use it wherever it is the shorter way. Both ends must be on the baked surface.",
    .size = sizeof(link_node),
    .data = &(const entity_kind){THRONG_KIND_LINK,
                                 {"link_def", .left_out = "from to baked user_data"},
                                 .complete = complete_link},
    .bind = bind_link,
    .present = present_link,
    ENTITY_FUNCTIONS,
};
