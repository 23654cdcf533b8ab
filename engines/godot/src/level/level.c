// Finds a world's level in the scene, bakes it, and follows the nodes that come, go and move.
#include "level/shapes.h"
#include "nodes/entity.h"
#include "resources/bake.h"

#include <stdlib.h>

static const char *form_of(const world_node *world, const char *class_name)
{
    return gd_with_dimensions(class_name, world->instance.dimensions);
}

static gd_value root_of(const world_node *world)
{
    gd_value parent = gd_call(gd_self(world), "get_parent");
    if (gd_id_of(world->level.root)) return world->level.root;
    // The root of a scene has a viewport for its parent, which in the editor holds other things too.
    return gd_is_nil(parent) || (gd_is(parent, "Viewport") && gd_in_editor()) ? gd_self(world) : parent;
}

// Whether a node does for the crowd what a body beside it does for physics.
static bool stands_for_body(gd_value value, bool is_child)
{
    const entity_node *node = entity_of(value);
    if (!node) return false;
    if (node->instance.def == &target_class) return is_child && !node->def.target.destination;
    if (node->instance.def == &flow_modifier_class) return node->def.modifier.blocks_agents;
    return kind_of(node)->kind == THRONG_KIND_PROP;
}

static bool has_stand_in(const world_node *world, gd_value body)
{
    if (gd_id_of(body) == gd_id_of(root_of(world))) return false;
    gd_value children = gd_call(body, "get_children");
    for (int32_t i = 0, count = gd_size(children); i < count; i++)
        if (stands_for_body(gd_at(children, i), true)) return true;
    return stands_for_body(gd_call(body, "get_parent"), false);
}

static void add_body(collider_source *source)
{
    gd_value body = source->node;
    source->moves = gd_is(body, form_of(source->world, "AnimatableBody#D"));
    if (is_pooled_body(body) || !choose_layer(source, gd_get(body, "collision_layer")) ||
        has_stand_in(source->world, body))
        return;
    gd_transform3d transform = global_transform_of(body);
    gd_value owners = gd_call(body, "get_shape_owners");
    for (int32_t i = 0, count = gd_size(owners); i < count; i++) {
        gd_value owner = gd_at(owners, i);
        if (gd_to_bool(gd_call(body, "is_shape_owner_disabled", owner))) continue;
        gd_transform3d local = transform_of(gd_call(body, "shape_owner_get_transform", owner));
        // A shape node tells its body of a move only later in the frame.
        gd_value shape_node = gd_call(body, "shape_owner_get_owner", owner);
        if (gd_id_of(shape_node) != gd_id_of(body) && gd_is(shape_node, form_of(source->world, "Node#D")))
            local = transform_of(gd_call(shape_node, "get_transform"));
        gd_transform3d placed = multiply_transforms(&transform, &local);
        for (int64_t k = 0, shapes = gd_to_int(gd_call(body, "shape_owner_get_shape_count", owner)); k < shapes; k++)
            (source->world->instance.dimensions == 2 ? add_shape_2d : add_shape_3d)(
                source, gd_call(body, "shape_owner_get_shape", owner, gd_int(k)), &placed);
    }
}

typedef void source_reader(collider_source *source);

// The function that reads a node's colliders, or null for a node that is no part of a level.
static source_reader *reader_of(const world_node *world, gd_value node)
{
    if (world->instance.dimensions == 2)
        return gd_is(node, "StaticBody2D") ? add_body : gd_is(node, "TileMapLayer") ? add_tile_map_layer : NULL;
    return gd_is(node, "StaticBody3D") ? add_body
           : gd_is(node, "CSGShape3D") ? add_csg
           : gd_is(node, "GridMap")    ? add_grid_map
                                       : NULL;
}

static void add_node(world_node *world, gd_value node)
{
    source_reader *read = reader_of(world, node);
    if (read) read(&(collider_source){.world = world, .node = node});
}

static void add_branch(world_node *world, gd_value node)
{
    gd_scope scope = gd_open_scope(NULL);
    add_node(world, node);
    gd_value children = gd_call(node, "get_children", gd_bool(true));
    // Another viewport may have a physics world of its own.
    for (int32_t i = 0, count = gd_size(children); i < count; i++)
        if (!gd_is(gd_at(children, i), "Viewport")) add_branch(world, gd_at(children, i));
    gd_close_scope(scope);
}

static bool is_in_level(const world_node *world, gd_value node)
{
    gd_value root = root_of(world);
    if (gd_is_nil(node) || gd_is_nil(root) || !gd_to_bool(gd_call(node, "is_inside_tree"))) return false;
    return (gd_id_of(node) == gd_id_of(root) || gd_to_bool(gd_call(root, "is_ancestor_of", node))) &&
           gd_id_of(gd_call(node, "get_viewport")) == gd_id_of(gd_call(root, "get_viewport"));
}

// A number that changes when a collider that is baked comes, goes or changes, and when the bake's settings do.
static uint64_t stamp_level(const world_level *level)
{
    const throng_bake_def *def = &level->bake_def;
    const float settings[] = {def->clearance_radius,
                              def->wall_clearance_strength,
                              def->wall_clearance_distance,
                              def->cell_size,
                              def->agent_height,
                              def->max_slope_deg,
                              def->max_step_height,
                              (float)def->floor,
                              (float)def->bounded,
                              def->max_drop_height,
                              def->min.x,
                              def->min.y,
                              def->min.z,
                              def->max.x,
                              def->max.y,
                              def->max.z};
    uint64_t sum = (uint64_t)def->walkable_mask << 32 | def->unwalkable_mask;
    for (size_t i = 0; i < level->colliders.count; i++)
        if (!level->colliders.items[i].moves) sum += level->colliders.items[i].hash;
    return hash_numbers(sum, settings, COUNT_OF(settings));
}

static throng_bool report_progress(float share, void *context)
{
    gd_value answer = gd_call(*(gd_value *)context, "call", gd_float(share));
    return gd_type_of(answer) != GD_BOOL || gd_to_bool(answer);
}

static bool bake_colliders(world_node *world, gd_value progress)
{
    throng_bake_def def = world->level.bake_def;
    def.walkable_mask &= ~(1u << MOVING_LAYER);
    def.unwalkable_mask &= ~(1u << MOVING_LAYER);
    if (world->instance.dimensions == 2) {
        float metre = world_scale(world);
        def.unwalkable_mask = ~(1u << MOVING_LAYER);
        def.floor = THRONG_FLOOR_ON;
        def.max_step_height *= metre / DEFAULT_PIXELS_PER_METRE;
        def.min.z = -metre;
        def.max.z = metre;
    }
    if (!gd_is_nil(progress) && gd_to_bool(gd_call(progress, "is_valid")))
        def.progress = (throng_progress_hook){report_progress, &progress};
    // A level of moving obstacles alone has nothing to bake.
    if (world->level.colliders.count == world->level.moving_count && !throng_world_surface(world->sim)) return true;
    world->is_baking = true;
    throng_status status = throng_world_bake(world->sim, &def);
    world->is_baking = false;
    if (status != THRONG_OK && status != THRONG_ERROR_CANCELLED)
        gd_error("the bake failed: %s.", throng_world_error(world->sim)->message);
    return status == THRONG_OK;
}

static bool load_saved_bake(world_node *world)
{
    const bake_resource *saved = gd_instance_of(world->level.saved_bake, &bake_class);
    if (!saved) return false;
    if (throng_world_load_surface(world->sim, gd_read(saved->data), (size_t)gd_size(saved->data)) == THRONG_OK)
        return true;
    gd_error("the saved bake cannot be loaded, so the level is baked afresh: %s.",
             throng_world_error(world->sim)->message);
    return false;
}

static void remove_collider(world_node *world, const level_collider *collider)
{
    throng_world_remove_collider(world->sim, collider->id);
    world->level.moving_count -= collider->moves;
}

static void collect_colliders(world_node *world)
{
    world_level *level = &world->level;
    for (size_t i = 0; i < level->colliders.count; i++) remove_collider(world, &level->colliders.items[i]);
    level->colliders.count = level->changed_nodes.count = 0;
    level->is_built = true;
    gd_value root = root_of(world);
    if (gd_is_nil(root) || !gd_to_bool(gd_call(root, "is_inside_tree")))
        gd_error("level_root has been freed, or is not in the tree.");
    else
        add_branch(world, root);
    level->baked_stamp = stamp_level(level);
}

static int compare_ids(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static void widen_region(level_collider *region, const level_collider *collider)
{
    if (collider->moves) return;
    widen_bounds(region, collider->min);
    widen_bounds(region, collider->max);
}

// Reads the nodes that have changed again, and bakes the region of each.
static void update_changed_nodes(world_node *world)
{
    world_level *level = &world->level;
    uint64_t *nodes = level->changed_nodes.items;
    size_t count = 0, kept = 0;
    qsort(nodes, level->changed_nodes.count, sizeof *nodes, compare_ids);
    for (size_t i = 0; i < level->changed_nodes.count; i++)
        if (count == 0 || nodes[i] != nodes[count - 1]) nodes[count++] = nodes[i];
    level->changed_nodes.count = 0;
    level_collider *regions = gd_scratch(count, sizeof *regions);
    for (size_t i = 0; i < count; i++) regions[i] = empty_bounds();
    for (size_t i = 0; i < level->colliders.count; i++) {
        const level_collider *collider = &level->colliders.items[i];
        const uint64_t *changed = bsearch(&collider->node, nodes, count, sizeof *nodes, compare_ids);
        if (changed) {
            widen_region(&regions[changed - nodes], collider);
            remove_collider(world, collider);
        } else {
            level->colliders.items[kept++] = *collider;
        }
    }
    level->colliders.count = kept;
    size_t region_count = 0;
    for (size_t i = 0; i < count; i++) {
        size_t first = level->colliders.count;
        if (is_in_level(world, gd_object(nodes[i]))) add_node(world, gd_object(nodes[i]));
        for (; first < level->colliders.count; first++) widen_region(&regions[i], &level->colliders.items[first]);
        if (regions[i].min.x <= regions[i].max.x) regions[region_count++] = regions[i];
    }
    throng_settings settings = {.size = sizeof settings};
    throng_world_get_settings(world->sim, &settings, NULL);
    bool has_surface = throng_world_surface(world->sim);
    if (region_count == 0 || (has_surface && settings.navigation.auto_rebake)) return;
    // A surface round an endless floor cannot grow, and many regions cost more than one whole bake.
    const size_t most_regions = 64;
    bool bakes_whole = !has_surface || region_count > most_regions || level->colliders.count == level->moving_count;
    throng_surface_info info = {.size = sizeof info};
    if (has_surface) throng_surface_get_info(throng_world_surface(world->sim), &info, NULL);
    for (size_t i = 0; i < region_count && !level->bake_def.bounded; i++) {
        bool is_2d = world->instance.dimensions == 2;
        bakes_whole |= regions[i].min.x < info.min.x || regions[i].max.x > info.max.x ||
                       (is_2d ? regions[i].min.y < info.min.y || regions[i].max.y > info.max.y
                              : regions[i].min.z < info.min.z || regions[i].max.z > info.max.z);
    }
    if (bakes_whole) bake_colliders(world, gd_nil());
    for (size_t i = 0; i < region_count && !bakes_whole; i++)
        world_succeeded(world, throng_world_rebake(world->sim, regions[i].min, regions[i].max));
}

void level_update(world_node *world)
{
    world_level *level = &world->level;
    if (level->is_built && level->changed_nodes.count == 0) return;
    if (!gd_to_bool(gd_call(gd_self(world), "is_inside_tree"))) return;
    if (level->is_built) {
        update_changed_nodes(world);
        return;
    }
    collect_colliders(world);
    // The signal waits for the end of the frame, so that a script that has just added the world can still await it.
    if (load_saved_bake(world) || bake_colliders(world, gd_nil()))
        gd_call(gd_self(world), "call_deferred", gd_name("emit_signal"), gd_name("baked"));
}

void level_check(world_node *world, gd_value warnings)
{
    world_level *level = &world->level;
    // In the editor, bodies are moved and reshaped without notice.
    if (level->is_built && gd_in_editor()) {
        uint64_t stamp = level->baked_stamp;
        collect_colliders(world);
        if (level->baked_stamp != stamp && !load_saved_bake(world)) bake_colliders(world, gd_nil());
    }
    level_update(world);
    const bake_resource *saved = gd_instance_of(level->saved_bake, &bake_class);
    if (saved && (uint64_t)gd_to_int(saved->stamp) != level->baked_stamp)
        gd_append(warnings, gd_string("The level has changed since the saved bake was made. Bake it again."));
}

void level_shift(world_node *world, throng_vec3 origin)
{
    for (size_t i = 0; i < world->level.colliders.count; i++) {
        level_collider *collider = &world->level.colliders.items[i];
        collider->min = difference(collider->min, origin);
        collider->max = difference(collider->max, origin);
    }
    throng_bake_def *def = &world->level.bake_def;
    if (!def->bounded) return;
    def->min = difference(def->min, origin);
    def->max = difference(def->max, origin);
}

void level_move_obstacles(world_node *world)
{
    world_level *level = &world->level;
    for (size_t i = 0, left = level->moving_count; left > 0; i++) {
        level_collider *collider = &level->colliders.items[i];
        if (!collider->moves) continue;
        left--;
        gd_value body = gd_object(collider->node);
        if (gd_is_nil(body)) continue;
        gd_transform3d transform = global_transform_of(body);
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): any changed bit is a move
        if (memcmp(&transform, &collider->placed, sizeof transform) == 0) continue;
        collider->placed = transform;
        gd_transform3d pose = multiply_transforms(&transform, &collider->local);
        world_succeeded(world, throng_world_move_collider(world->sim, collider->id, pose.origin, rotation_of(&pose)));
    }
}

void level_forget(world_node *world)
{
    world_level *level = &world->level;
    level->colliders.count = level->changed_nodes.count = level->moving_count = 0;
    level->is_built = false;
}

// The node whose colliders a node is a part of: the body of a shape or of a stand-in, the root of a CSG tree, or else
// itself.
static gd_value source_of(const world_node *world, gd_value node)
{
    if (stands_for_body(node, true) || gd_is(node, form_of(world, "CollisionShape#D")) ||
        gd_is(node, form_of(world, "CollisionPolygon#D")))
        return gd_call(node, "get_parent");
    while (gd_is(node, "CSGShape3D") && gd_is(gd_call(node, "get_parent"), "CSGShape3D"))
        node = gd_call(node, "get_parent");
    return node;
}

static gd_value note_change(gd_invocation call)
{
    world_node *world = call.self;
    gd_value source = world->level.is_built ? source_of(world, call.args[0]) : gd_nil();
    if (!reader_of(world, source)) return gd_nil();
    if (gd_in_editor()) return gd_call(gd_self(world), "update_configuration_warnings");
    GD_APPEND(world->level.changed_nodes, gd_id_of(source));
    if (gd_id_of(source) != gd_id_of(call.args[0]) && gd_is(call.args[0], "CSGShape3D"))
        GD_APPEND(world->level.changed_nodes, gd_id_of(call.args[0]));
    return gd_nil();
}

static gd_value refresh_level_node(gd_invocation call)
{
    const world_node *world = call.self;
    if (!reader_of(world, source_of(world, call.args[0])))
        return gd_error("%s has no colliders that a level takes.", gd_to_text(call.args[0]));
    return note_change(call);
}

static void watch_tree(world_node *world, const char *method)
{
    gd_value tree = gd_call(gd_self(world), "get_tree"), watcher = gd_callable(gd_self(world), "_note_change");
    gd_call(tree, method, gd_name("node_added"), watcher);
    gd_call(tree, method, gd_name("node_removed"), watcher);
}

static gd_value build_level(gd_invocation call)
{
    if (gd_to_bool(gd_call(gd_self(call.self), "is_inside_tree"))) world_prepare_level(call.self);
    return gd_nil();
}

void level_enter_tree(world_node *world)
{
    watch_tree(world, "connect");
    if (!gd_in_editor()) gd_call(gd_self(world), "call_deferred", gd_name("_build_level"));
}

void level_exit_tree(world_node *world)
{
    watch_tree(world, "disconnect");
    world->level.is_built = false;
}

static gd_value bake_level(gd_invocation call)
{
    world_node *world = call.self;
    if (!gd_to_bool(gd_call(gd_self(world), "is_inside_tree"))) return gd_error("the world must be in the tree.");
    collect_colliders(world);
    bool is_baked = bake_colliders(world, call.args[0]);
    if (is_baked) gd_emit(gd_self(world), "baked");
    return gd_bool(is_baked);
}

static gd_value create_bake(gd_invocation call)
{
    const throng_surface *surface = throng_world_surface(((world_node *)call.self)->sim);
    size_t size = 0;
    throng_error error;
    if (!surface) return gd_error("the world has no baked surface, since it found no colliders under its level root.");
    if (!read_succeeded(throng_surface_save(surface, NULL, 0, &size, &error), &error)) return gd_nil();
    gd_value bytes = gd_packed(GD_BYTES, (int64_t)size), bake = gd_new("ThrongBake");
    if (!read_succeeded(throng_surface_save(surface, gd_write(bytes), size, &size, &error), &error)) return gd_nil();
    gd_set(bake, "data", bytes);
    gd_set(bake, "_stamp", gd_int((int64_t)stamp_level(&((world_node *)call.self)->level)));
    return bake;
}

static void on_level_changed(void *self)
{
    ((world_node *)self)->level.is_built = false;
    gd_call(gd_self(self), "update_configuration_warnings");
}

void level_init(world_node *world)
{
    world->level.bake_def = *(const throng_bake_def *)defaults_of("bake_def", world->instance.dimensions);
}

void bind_world_level(gd_class *class)
{
    bool is_2d = gd_class_dimensions(class) == 2;
    gd_bind_property(
        class,
        (gd_property){
            "level_root: Node",
            "The node whose colliders, and whose descendants', are the level. With none, it is the world's parent.",
            .offset = offsetof(world_node, level.root), .changed = on_level_changed});
    gd_bind_property(
        class, (gd_property){"level_mask: int = 0xffffffff",
                             "The physics layers that the level takes. A body counts as being on the lowest of its "
                             "layers here. Animatable bodies, which are moving obstacles, are all on layer 32.",
                             is_2d ? GD_HINT_LAYERS_2D_PHYSICS : GD_HINT_LAYERS_3D_PHYSICS,
                             .offset = offsetof(world_node, level.mask), .changed = on_level_changed});
    gd_bind_property(
        class,
        (gd_property){
            "saved_bake: ThrongBake",
            "A bake to load, in place of baking when the scene starts. Make it again after you change the level.",
            .offset = offsetof(world_node, level.saved_bake), .changed = on_level_changed});
    gd_bind_group(class, "Bake", "bake_");
    bind_def_properties(
        class,
        (def_properties){
            "bake_def", .prefix = "bake_", .offset = offsetof(world_node, level.bake_def), .changed = on_level_changed,
            .left_out = is_2d ? "bake_agent_height bake_max_slope_deg bake_max_step_height bake_walkable_mask "
                                "bake_unwalkable_mask bake_floor bake_max_drop_height"
                              : NULL});
    gd_bind_method(
        class, (gd_method){"bake(progress: Callable = null) -> bool", bake_level,
                           "Reads the whole level again, bakes it, and returns whether that worked. [param progress] "
                           "is called with the share that "
                           "is done, from 0 to 1, and cancels the bake by returning false. It must not call the world.",
                           .guard = world_prepare});
    bind_world_method(class, "create_bake() -> ThrongBake", create_bake,
                      "The present surface as a resource, to save and to use as [member saved_bake].");
    gd_bind_method(class,
                   (gd_method){"refresh_level_node(node: Node)", refresh_level_node,
                               .help = "Reads one node of the level again, and bakes its region. Call it after you "
                                       "move a static body, change its shapes, "
                                       "or edit a map's cells. Nodes that enter or leave the tree need no call."});
    gd_bind_method(class, (gd_method){"_note_change(node: Node)", .function = note_change});
    gd_bind_method(class, (gd_method){"_build_level()", .function = build_level});
    gd_bind_signal(
        class, "baked()",
        "The level is ready. The world bakes by itself, or loads [member saved_bake], after it enters the tree.");
}
