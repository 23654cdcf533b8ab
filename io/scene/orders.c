// Reading the timeline's orders.
#include "scene/entities.h"
#include "json/values.h"

typedef struct order_values {
    const char *group, *victim;
} order_values;

#define KEY_STRUCT order_values
static const key_schema order_keys[] = {
    {TEXT_KEY(group, "The name of the agents' group."), .required = true},
    {TEXT_KEY(victim, "Whom to attack or follow: the name of a target, or else of a prop, or else of a group, for its "
                      "first agent."),
     .when_absent = "none"},
};
#undef KEY_STRUCT
const object_schema thg_io_order_schema = {"order", "Gives a group's live agents an order.", KEYS(order_keys),
                                           .def = "order_def"};

static throng_status read_victim(const throng_scene *scene, const doc_node *node, scene_order *order)
{
    const char *name = json_string_value(node->value);
    if (json_object_get(scene->target_names.indices, name)) {
        order->victim_kind = THRONG_KIND_TARGET;
        TRY(thg_io_names_find(&scene->target_names, node, name, &order->victim));
        if (order->def.kind != THRONG_ORDER_ATTACK || !scene->targets[order->victim].def.destination) return THRONG_OK;
        return BAD_NODE(node, " is %s, which is a destination", thg_io_node_value_text(node).text);
    }
    if (json_object_get(scene->entities[ENTITY_PROP].names.indices, name)) {
        order->victim_kind = THRONG_KIND_PROP;
        TRY(thg_io_entity_find(scene, ENTITY_PROP, node, &order->victim));
        if (order->def.kind != THRONG_ORDER_ATTACK ||
            scene->entities[ENTITY_PROP].items[order->victim].def.prop.kind == THRONG_PROP_BREAKABLE)
            return THRONG_OK;
        return BAD_NODE(node, " is %s, which is not breakable", thg_io_node_value_text(node).text);
    }
    if (!json_object_get(scene->group_names.indices, name))
        return BAD_NODE(node, " is %s, which names no target, prop or group", thg_io_node_value_text(node).text);
    order->victim_kind = THRONG_KIND_AGENT;
    TRY(thg_io_names_find(&scene->group_names, node, name, &order->victim));
    if (scene->groups[order->victim].count) return THRONG_OK;
    return BAD_NODE(node, " is %s, a group with no agents", thg_io_node_value_text(node).text);
}

throng_status thg_io_order_read(const throng_scene *scene, const doc_node *node, scene_order *order, int32_t *group)
{
    *order = (scene_order){.victim = NO_INDEX};
    throng_order_def_init(&order->def, sizeof order->def);
    TRY(thg_io_read_new_object(node, &thg_io_order_schema, &(order_values){0}, &order->def));
    throng_order_kind kind = order->def.kind;
    bool has_point = kind == THRONG_ORDER_MOVE || kind == THRONG_ORDER_PATROL;
    bool has_victim = kind == THRONG_ORDER_ATTACK || kind == THRONG_ORDER_FOLLOW;
    const struct {
        const char *key, *reason;
        bool applies;
    } rules[] = {
        {"position", "it is only for move and patrol", has_point},
        {"victim", "it is only for attack and follow", has_victim},
        {"radius", "it is only for move, patrol and follow", has_point || kind == THRONG_ORDER_FOLLOW},
        {"engage", "an attack never breaks off, and a stop goes nowhere",
         kind != THRONG_ORDER_ATTACK && kind != THRONG_ORDER_STOP},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (!rules[i].applies) TRY(thg_io_forbid_key(node, rules[i].key, rules[i].reason));
    if (has_point && !node_has(node, "position")) return BAD_NODE(node, " needs the key \"position\"");
    doc_node victim = thg_io_node_member(node, "victim");
    if (has_victim && !victim.value) return BAD_NODE(node, " needs the key \"victim\"");
    if (has_victim) TRY(read_victim(scene, &victim, order));
    return thg_io_names_find_member(&scene->group_names, node, "group", group);
}
