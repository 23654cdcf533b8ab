// ThrongBreakable3D and ThrongBreakable2D: a door or a barricade that the crowd breaks.
#include "nodes/entity.h"

static bool complete_breakable(entity_node *node, entity_def *def)
{
    def->prop.kind = THRONG_PROP_BREAKABLE;
    def->prop.position = entity_position(node, def->prop.half_extents.z, &def->prop.yaw);
    return true;
}

static gd_value get_health_left(gd_invocation call)
{
    entity_node *node = call.self;
    throng_prop_state state = {.size = sizeof state};
    throng_prop_get_state(node->world->sim, ID_OF(prop, node->thing), &state, NULL);
    return gd_float(state.health);
}

static gd_value is_broken(gd_invocation call) { return gd_bool(gd_to_float(get_health_left(call)) == 0); }

static gd_value damage_breakable(gd_invocation call)
{
    entity_node *node = call.self;
    throng_blow_def blow = throng_default_blow_def(gd_to_float(call.args[0]));
    world_succeeded(node->world, throng_prop_damage(node->world->sim, ID_OF(prop, node->thing), &blow));
    return gd_nil();
}

static gd_value repair_breakable(gd_invocation call)
{
    entity_node *node = call.self;
    world_succeeded(node->world,
                    throng_prop_repair(node->world->sim, ID_OF(prop, node->thing), gd_to_float(call.args[0])));
    return gd_nil();
}

static void bind_breakable(gd_class *class)
{
    entity_bind(class);
    bind_entity_method(class, "get_health_left() -> float", get_health_left,
                       "What it has left of its [member health].");
    bind_entity_method(class, "is_broken() -> bool", is_broken, "Whether its health has run out.");
    bind_entity_method(class, "damage(amount: float)", damage_breakable, "Takes health from it.");
    bind_entity_method(class, "repair(amount: float)", repair_breakable,
                       "Gives health back, up to its whole. A broken one stands again.");
    gd_bind_signal(class, "damaged(amount: float, source: Variant, knockback: Vector#)",
                   "It has been dealt a blow. [param source] is an agent, a node or null.");
    gd_bind_signal(class, "broken()",
                   "Its health has run out, and agents now pass. Its mesh and its body are the game's to remove.");
}

const gd_class_def breakable_class = {
    .name = "ThrongBreakable#D",
    .parent = "Node#D",
    .brief = "A door or a barricade that agents attack until it breaks.",
    .help = "It is an upright box round the node. Routes go round it if the way is short enough, and otherwise through "
            "it. A static "
            "body that is its parent or its child is left out of the level, so the player still bumps into it.",
    .size = sizeof(entity_node),
    .data =
        &(const entity_kind){
            THRONG_KIND_PROP,
            {"prop_def",
             .left_out = "kind position yaw blocks_routes force_per_agent max_crowd_force mass drag user_data"},
            .complete = complete_breakable},
    .bind = bind_breakable,
    ENTITY_FUNCTIONS,
};
