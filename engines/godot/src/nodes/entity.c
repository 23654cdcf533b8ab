// Keeps a thing in a world equal to its node.
#include "nodes/entity.h"

static size_t def_size(const entity_node *node) { return *(const uint32_t *)&node->def; }

entity_node *entity_of(gd_value node)
{
    gd_instance *instance = gd_instance_of(node, NULL);
    return instance && instance->def->notify == entity_notify ? (entity_node *)instance : NULL;
}

void entity_init(void *self)
{
    entity_node *node = self;
    const char *table = kind_of(node)->shown.table;
    const uint32_t *defaults = defaults_of(table, node->instance.dimensions);
    memcpy(&node->def, defaults, *defaults);
}

void entity_changed(void *self)
{
    entity_node *node = self;
    node->is_edited = true;
    node->is_refused = false;
    if (node->world) node->world->has_edits = true;
    if (!gd_in_editor()) return;
    gd_call(gd_self(node), "update_configuration_warnings");
    if (node->world) gd_call(gd_self(node->world), "update_configuration_warnings");
    if (node->instance.dimensions)
        gd_call(gd_self(node), node->instance.dimensions == 3 ? "update_gizmos" : "queue_redraw");
}

void entity_reshaped(void *self)
{
    entity_changed(self);
    gd_emit(gd_self(self), "property_list_changed");
}

static void refresh_entity(void *self)
{
    entity_node *node = self;
    if (kind_of(node)->refresh && node->thing.kind && !node->is_edited && !node->world->is_baking)
        kind_of(node)->refresh(node);
}

void entity_abandon(entity_node *node)
{
    if (node->thing.kind) GD_APPEND(node->world->abandoned, node->thing);
    node->world->has_edits = true;
    node->thing = (throng_ref){0};
    node->is_edited = true;
    node->is_refused = false;
}

void entity_adopt(entity_node *node, throng_ref thing)
{
    node->applied = node->def;
    node->thing = thing_get(node->world->sim, thing, &node->applied) == THRONG_OK ? thing : (throng_ref){0};
    if (node->instance.def != &pushable_class)
        node->def = node->applied; // A pushable's box may be the one round its own.
    node->is_edited = !node->thing.kind;
    node->is_refused = false;
    if (node->thing.kind) world_set_owner(node->world, thing, node->instance.id);
}

static void join_world(entity_node *node, world_node *world)
{
    world_node *former = node->world;
    if (former == world) return;
    if (former) {
        refresh_entity(node);
        if (kind_of(node)->leave) kind_of(node)->leave(node);
        entity_abandon(node);
        // A scene leaves the tree last node first, so the search starts from the end.
        size_t place = --former->entities.count;
        entity_node **nodes = former->entities.items;
        while (nodes[place] != node) place--;
        for (; place < former->entities.count; place++) nodes[place] = nodes[place + 1];
    }
    node->world = world;
    if (world) GD_APPEND(world->entities, node);
    entity_changed(node);
}

void entity_find_world(entity_node *node) { join_world(node, find_world(gd_self(node))); }

static const char *describe_missing_world(const entity_node *node)
{
    if (node->instance.dimensions == 0) return "There is no ThrongWorld3D or ThrongWorld2D in the scene.";
    return gd_with_dimensions("There is no ThrongWorld#D in the scene.", node->instance.dimensions);
}

static gd_value check_world(gd_invocation call)
{
    entity_node *node = call.self;
    if (node->world || !gd_to_bool(gd_call(gd_self(node), "is_inside_tree"))) return gd_nil();
    return gd_error("%s does nothing. %s", gd_to_text(gd_call(gd_self(node), "get_path")),
                    describe_missing_world(node));
}

void entity_notify(void *self, int notification)
{
    entity_node *node = self;
    if (notification == GD_NOTIFICATION_ENTER_TREE) {
        gd_call(gd_self(node), "add_to_group", gd_name(ENTITY_GROUP));
        entity_find_world(node);
        if (!node->world && !gd_in_editor()) gd_call(gd_self(node), "call_deferred", gd_name("_check_world"));
    } else if (notification == GD_NOTIFICATION_EXIT_TREE) {
        gd_call(gd_self(node), "remove_from_group", gd_name(ENTITY_GROUP));
        join_world(node, NULL);
    }
}

// Whether a node is the root of the scene that is being edited, or lies in a scene that is made to be a part of
// another.
static bool is_in_partial_scene(const entity_node *node)
{
    gd_value tree = gd_call(gd_self(node), "get_tree"),
             root = gd_is_nil(tree) ? tree : gd_call(tree, "get_edited_scene_root");
    return gd_id_of(root) == node->instance.id || gd_is(root, "CollisionObject3D") || gd_is(root, "CollisionObject2D");
}

void entity_warn(void *self, gd_value warnings)
{
    entity_node *node = self;
    if (!node->world && gd_to_bool(gd_call(gd_self(node), "is_inside_tree")) && !is_in_partial_scene(node))
        gd_append(warnings, gd_string(describe_missing_world(node)));
    if (node->world) world_warn_of_node(node->world, node->instance.id, warnings);
}

static throng_status apply_def(entity_node *node, const entity_def *def)
{
    world_node *world = node->world;
    throng_status status = thing_set(world->sim, node->thing, def);
    if (status != THRONG_ERROR_STALE_ID) return status;
    node->thing = (throng_ref){0};
    status = thing_create(world->sim, kind_of(node)->kind, def, &node->thing);
    if (status == THRONG_OK) world_set_owner(world, node->thing, node->instance.id);
    return status;
}

void entity_sync(entity_node *node)
{
    const entity_kind *kind = kind_of(node);
    size_t size = def_size(node);
    if (!kind->kind) return;
    refresh_entity(node);
    entity_def def;
    memcpy(&def, &node->def, size);
    bool is_wanted = kind->complete(node, &def);
    node->is_edited = false;
    if (!is_wanted) {
        thing_destroy(node->world->sim, node->thing);
        node->thing = (throng_ref){0};
        return;
    }
    if (node->thing.kind && kind->move && !node->is_refused) kind->move(node, &def);
    if ((node->thing.kind || node->is_refused) && memcmp(&def, &node->applied, size) == 0) return;
    memcpy(&node->applied, &def, size);
    bool is_refused = apply_def(node, &def) != THRONG_OK;
    if (is_refused && !node->is_refused)
        gd_error("%s: %s", gd_to_text(gd_call(gd_self(node), "get_name")),
                 throng_world_error(node->world->sim)->message);
    node->is_refused = is_refused;
}

throng_ref entity_thing_of(const entity_node *node, gd_value other)
{
    entity_node *found = entity_of(other);
    if (!found || found->world != node->world) return (throng_ref){0};
    if (!found->thing.kind) entity_sync(found);
    return found->thing;
}

bool entity_prepare(void *self)
{
    entity_node *node = self;
    if (!node->world) {
        gd_error("the node has no world. It and a world must both be in the tree.");
        return false;
    }
    if (!world_prepare(node->world)) return false;
    if (!node->thing.kind && kind_of(node)->kind)
        gd_error("the node is not in the simulation: its properties were refused, or its carrier is gone.");
    return node->thing.kind || !kind_of(node)->kind;
}

void bind_entity_method(gd_class *class, const char *declaration, gd_function *function, const char *help)
{
    gd_bind_method(class, (gd_method){declaration, function, help, .guard = entity_prepare});
}

throng_vec3 entity_position(const entity_node *node, float height_2d, float *yaw)
{
    gd_transform3d transform = global_transform_of(gd_self(node));
    if (node->instance.dimensions == 2) transform.origin.z = height_2d;
    if (yaw) *yaw = yaw_of(node->instance.dimensions, &transform);
    return transform.origin;
}

void bind_carrier(gd_class *class, size_t offset)
{
    gd_bind_property(class,
                     (gd_property){"carrier: ThrongTarget#D",
                                   "A target that it rides on, and that gets the credit for its blows. The node's own "
                                   "position is then the offset from the target's feet.",
                                   .offset = offset + offsetof(carrier_properties, target), .changed = entity_changed});
    gd_bind_property(class,
                     (gd_property){"carrier_agent: int",
                                   "An agent that it rides on in the same way, or 0. It stops when that agent is gone.",
                                   .usage = GD_USAGE_INTERNAL, .offset = offset + offsetof(carrier_properties, agent),
                                   .changed = entity_changed});
}

bool place_rider(const entity_node *node, const carrier_properties *carrier, throng_ref *thing, throng_vec3 *position,
                 float *yaw)
{
    float height = world_chest_height(node->world);
    *position = entity_position(node, height, yaw);
    *thing = (throng_ref){0};
    if (!gd_to_int(carrier->agent) && !gd_id_of(carrier->target)) return true;
    *position = point_of(gd_get(gd_self(node), "position"), height);
    *thing =
        gd_to_int(carrier->agent) ? throng_agent_ref(agent_of(carrier->agent)) : entity_thing_of(node, carrier->target);
    return thing->kind == THRONG_KIND_TARGET || throng_agent_alive(node->world->sim, throng_ref_agent(*thing));
}

static gd_value get_world(gd_invocation call)
{
    const entity_node *node = call.self;
    return node->world ? gd_self(node->world) : gd_nil();
}

void entity_bind(gd_class *class)
{
    const entity_kind *kind = gd_class_def_of(class)->data;
    int dimensions = gd_class_dimensions(class);
    def_properties shown = kind->shown;
    if (dimensions == 2 && kind->left_out_2d) shown.left_out = gd_format("%s %s", shown.left_out, kind->left_out_2d);
    shown.offset = offsetof(entity_node, def);
    shown.refresh = refresh_entity;
    shown.changed = entity_changed;
    shown.choice_changed = entity_reshaped;
    bind_def_properties(class, shown);
    gd_bind_method(
        class,
        (gd_method){dimensions ? "get_throng_world() -> ThrongWorld#D" : "get_throng_world() -> Node", get_world,
                    .help =
                        "The world that it belongs to: the one with which it shares the deepest ancestor, or null."});
    gd_bind_method(class, (gd_method){"_check_world()", .function = check_world});
}
