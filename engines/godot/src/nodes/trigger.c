// ThrongTrigger3D and ThrongTrigger2D: a volume that tells who enters it, and can hurt them.
#include "nodes/entity.h"

typedef struct trigger_node {
    entity_node entity;
    carrier_properties carrier;
} trigger_node;

static bool complete_trigger(entity_node *node, entity_def *def)
{
    return place_rider(node, &((trigger_node *)node)->carrier, &def->trigger.carrier, &def->trigger.position,
                       &def->trigger.yaw);
}

static gd_value get_orbit_angle(gd_invocation call)
{
    entity_node *node = call.self;
    throng_trigger_state state = {.size = sizeof state};
    throng_trigger_get_state(node->world->sim, ID_OF(trigger, node->thing), &state, NULL);
    return gd_float(node->instance.dimensions == 2 ? -state.angle : state.angle);
}

static void present_trigger(void *self, gd_presentation *property)
{
    bool is_box = ((entity_node *)self)->def.trigger.shape == THRONG_TRIGGER_BOX;
    property->is_hidden = strcmp(property->name, is_box ? "radius" : "half_extents") == 0;
}

static void bind_trigger(gd_class *class)
{
    bind_carrier(class, offsetof(trigger_node, carrier));
    entity_bind(class);
    bind_entity_method(class, "get_orbit_angle() -> float", get_orbit_angle,
                       "The rotation by which its orbit has turned it about its carrier, as for drawing a blade that "
                       "circles the player.");
    gd_bind_signal(class, "agent_entered(agent: int)", "An agent has entered it.");
    gd_bind_signal(class, "agent_exited(agent: int)", "An agent has left it. One that left by dying is stale.");
}

const gd_class_def trigger_class = {
    .name = "ThrongTrigger#D",
    .parent = "Node#D",
    .brief = "A volume that tells which agents enter and leave it, and can hurt, shove or slow them.",
    .help = "It is to agents what an [Area#D] is to bodies. Use it for traps, auras and pickups.",
    .size = sizeof(trigger_node),
    .data = &(const entity_kind){THRONG_KIND_TRIGGER,
                                 {"trigger_def", .left_out = "position yaw user_data"},
                                 .complete = complete_trigger},
    .bind = bind_trigger,
    .present = present_trigger,
    ENTITY_FUNCTIONS,
};
