// A world's life: making the simulation, keeping it equal to the scene, and stepping it with physics.
#include "world/world.h"

#include "binding/workers.h"
#include "drawing/drawing.h"
#include "nodes/entity.h"
#include "resources/tunables.h"

#include <stdlib.h>

#define DEFAULT_CAPACITY 10000

bool read_succeeded(throng_status status, const throng_error *error)
{
    const char *advice =
        status == THRONG_ERROR_STALE_ID ? " An agent is stale once it has died or been despawned: see is_alive()." : "";
    if (status > THRONG_PARTIAL) gd_error("%s.%s", error->message, advice);
    return status <= THRONG_PARTIAL;
}

bool world_succeeded(const world_node *world, throng_status status)
{
    return read_succeeded(status, throng_world_error(world->sim));
}

float world_scale(const world_node *world)
{
    return world->instance.dimensions == 2 ? gd_to_float(world->pixels_per_metre) : 1;
}

static bool create_simulation(world_node *world)
{
    throng_world_def def = world->def;
    if (def.threads == THRONG_THREADS_AUTO)
        def.threads = (int32_t)gd_to_int(gd_call(gd_singleton("OS"), "get_processor_count"));
    def.tasks = gd_worker_hooks();
    def.units_per_metre = world_scale(world);
    def.plane = world->instance.dimensions == 2 ? THRONG_PLANE_XY : THRONG_PLANE_XZ;
    throng_error error;
    if (!read_succeeded(throng_world_create(&def, &world->sim, &error), &error)) return false;
    world->sim_number++;
    world->settings_stamp = 0;
    world->has_edits = true;
    return true;
}

static void destroy_simulation(world_node *world)
{
    for (size_t i = 0; i < world->entities.count; i++) {
        entity_node *node = world->entities.items[i];
        node->helper = (throng_ref){0};
        entity_abandon(node);
    }
    world_release_bodies(world);
    world_stop_recording(world);
    world_forget_archetypes(world);
    level_forget(world);
    for (int kind = 0; kind < KIND_COUNT; kind++) world->owners[kind].count = 0;
    world->abandoned.count = 0;
    world->has_views = false;
    throng_world_destroy(world->sim);
    world->sim = NULL;
}

static void sync_settings(world_node *world)
{
    uint64_t stamp = tunables_stamp(0, world->settings);
    if (stamp == world->settings_stamp && !world->has_edits) return;
    throng_settings settings;
    WORLD_DEFAULTS(world, "settings", settings);
    throng_recycler_settings recycler = settings.recycler;
    read_recycler(world, &recycler);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): any changed bit is an edit
    if (stamp == world->settings_stamp && memcmp(&recycler, &world->recycler, sizeof recycler) == 0) return;
    world->settings_stamp = stamp;
    world->recycler = recycler;
    if (tunables_read(world->settings, world->sim, world->instance.dimensions, &settings)) {
        settings.recycler = recycler;
        settings.time_passes |= world->times_passes;
        settings.events.arrivals |= world->heard_events.arrivals;
        settings.events.crushed |= world->heard_events.crushed;
        settings.events.falls |= world->heard_events.falls;
        settings.events.attention |= world->heard_events.attention;
        // A 2D level has no ground of its own.
        if (world->instance.dimensions == 2) settings.grounding.floor = THRONG_FLOOR_ON;
        world_succeeded(world, throng_world_set_settings(world->sim, &settings));
    }
    throng_world_get_settings(world->sim, &settings, NULL);
    world->timestep = world->sync_seconds = settings.timestep;
    world->time_scale = settings.time_scale;
}

static void destroy_abandoned(world_node *world)
{
    for (size_t i = 0; i < world->abandoned.count; i++) thing_destroy(world->sim, world->abandoned.items[i]);
    world->abandoned.count = 0;
}

bool world_prepare(void *self)
{
    world_node *world = self;
    if (world->is_baking) {
        gd_error("the world cannot be called while it bakes.");
        return false;
    }
    if (!world->sim && !create_simulation(world)) return false;
    sync_settings(world);
    world_sync_archetypes(world);
    if (!world->has_edits) return true;
    world->has_edits = false;
    destroy_abandoned(world);
    for (size_t i = 0; i < world->entities.count; i++)
        if (world->entities.items[i]->is_edited) entity_sync(world->entities.items[i]);
    return true;
}

bool world_prepare_level(void *self)
{
    if (!world_prepare(self)) return false;
    level_update(self);
    return true;
}

void world_sync(world_node *world)
{
    for (size_t i = 0; i < world->entities.count; i++) entity_sync(world->entities.items[i]);
    destroy_abandoned(world);
    level_move_obstacles(world);
    world_sync_cameras(world);
}

static void begin_steps(world_node *world, float seconds)
{
    world_listen(world);
    sync_settings(world);
    if (seconds > 0) world->sync_seconds = seconds;
    world_sync(world);
}

static void finish_steps(world_node *world, throng_status status)
{
    if (status != THRONG_OK) gd_error("%s.", throng_world_error(world->sim)->message);
    for (size_t i = 0; i < world->entities.count; i++) {
        entity_node *node = world->entities.items[i];
        if (node->thing.kind && kind_of(node)->after_step) kind_of(node)->after_step(node);
    }
    world_emit_events(world);
    world_update_bodies(world);
    gd_emit(gd_self(world), "stepped");
}

static float physics_delta(const world_node *world)
{
    return gd_to_float(gd_call(gd_self(world), "get_physics_process_delta_time"));
}

static gd_value step_world(gd_invocation call)
{
    world_node *world = call.self;
    begin_steps(world, world->timestep);
    finish_steps(world, throng_world_step(world->sim));
    return gd_nil();
}

static void rehome_nodes(world_node *world)
{
    gd_value nodes = gd_call(gd_call(gd_self(world), "get_tree"), "get_nodes_in_group", gd_name(ENTITY_GROUP));
    for (int32_t i = 0, count = gd_size(nodes); i < count; i++) {
        entity_node *node = entity_of(gd_at(nodes, i));
        if (node) entity_find_world(node);
    }
}

static void notify_world(void *self, int notification)
{
    world_node *world = self;
    if (notification == GD_NOTIFICATION_ENTER_TREE) {
        gd_call(gd_self(world), "add_to_group", gd_name(WORLD_GROUP));
        gd_call(gd_self(world), "set_physics_process_internal", gd_bool(!gd_in_editor()));
        rehome_nodes(world);
        level_enter_tree(world);
        world_add_drawer(world);
        world_add_probe(world);
    } else if (notification == GD_NOTIFICATION_EXIT_TREE) {
        gd_call(gd_self(world), "remove_from_group", gd_name(WORLD_GROUP));
        rehome_nodes(world);
        level_exit_tree(world);
    } else if (notification == GD_NOTIFICATION_INTERNAL_PHYSICS_PROCESS) {
        if (!gd_to_bool(world->auto_step) || !world_prepare_level(world)) return;
        begin_steps(world, physics_delta(world) * world->time_scale);
        finish_steps(world, throng_world_advance(world->sim, physics_delta(world)));
    }
}

static void init_world(void *self)
{
    world_node *world = self;
    world->def = throng_default_world_def();
    world->def.capacity = DEFAULT_CAPACITY;
    world->def.threads = THRONG_THREADS_AUTO;
    level_init(world);
}

static void release_world(void *self)
{
    world_node *world = self;
    destroy_simulation(world);
    world_forget_warnings(world);
    for (int kind = 0; kind < KIND_COUNT; kind++) free(world->owners[kind].items);
    free(world->archetypes.items);
    free(world->entities.items);
    free(world->abandoned.items);
    free(world->bodies.items);
    free(world->level.colliders.items);
    free(world->level.changed_nodes.items);
}

static gd_value reset_world(gd_invocation call)
{
    world_node *world = call.self;
    if (world->is_baking) return gd_error("the world cannot be reset while it bakes.");
    destroy_simulation(world);
    return gd_nil();
}

// The seed, the threads and the scale are fixed when the simulation is made. One that has done nothing is made again.
static void on_def_changed(void *self)
{
    world_node *world = self;
    if (!world->sim || world->is_baking) return;
    if (gd_in_editor() || (throng_world_step_count(world->sim) == 0 && throng_agent_count(world->sim) == 0))
        destroy_simulation(world);
    else
        gd_error("the world is running, so the change takes effect only after reset().");
}

static void on_capacity_changed(void *self)
{
    world_node *world = self;
    if (!world->sim || !world_prepare(world)) return;
    throng_stats stats = {.size = sizeof stats};
    throng_world_get_stats(world->sim, &stats, NULL);
    if (world->def.capacity < stats.capacity)
        on_def_changed(world);
    else
        world_succeeded(world, throng_world_reserve(world->sim, world->def.capacity));
}

static bool check_scale(void *self, gd_value scale)
{
    (void)self;
    if (gd_to_float(scale) >= 0.001f && gd_to_float(scale) <= 10000) return true;
    gd_error("pixels_per_metre must be from 0.001 to 10000, not %s.", gd_to_text(scale));
    return false;
}

static void on_settings_changed(void *self)
{
    world_node *world = self;
    tunables_adopt(world->settings, world->instance.dimensions);
}

static gd_value get_hash(gd_invocation call)
{
    return gd_int((int64_t)throng_world_hash(((world_node *)call.self)->sim));
}

static gd_value get_step_count(gd_invocation call)
{
    const world_node *world = call.self;
    return gd_int(world->sim ? (int64_t)throng_world_step_count(world->sim) : 0);
}

void bind_world_method(gd_class *class, const char *declaration, gd_function *function, const char *help)
{
    gd_bind_method(class, (gd_method){declaration, function, help, .guard = world_prepare_level});
}

static void bind_world_life(gd_class *class)
{
    def_properties def = {"world_def", .left_out = "seed threads simd units_per_metre plane",
                          .offset = offsetof(world_node, def), .changed = on_capacity_changed};
    bind_def_properties(class, def);
    def.left_out = "capacity simd units_per_metre plane";
    def.changed = on_def_changed;
    bind_def_properties(class, def);
    if (gd_class_dimensions(class) == 2)
        gd_bind_property(
            class, (gd_property){
                       "pixels_per_metre: float = 32",
                       "The scale of the game. It sizes the defaults of archetypes and settings, and Throng's limits.",
                       GD_HINT_RANGE, "1,256,1,or_greater,suffix:px", .offset = offsetof(world_node, pixels_per_metre),
                       .check = check_scale, .changed = on_def_changed});
    gd_bind_property(class, (gd_property){"settings: ThrongSettings", "Its rules. With none, the defaults apply.",
                                          .offset = offsetof(world_node, settings), .changed = on_settings_changed});
    gd_bind_property(
        class,
        (gd_property){"auto_step: bool = true",
                      "Whether it steps with physics. Turn it off to call [method step] yourself, as in lockstep.",
                      .offset = offsetof(world_node, auto_step)});
    bind_world_method(class, "step()", step_world,
                      "Simulates one timestep now, whatever the pause and the time scale.");
    bind_world_method(class, "get_hash() -> int", get_hash,
                      "A hash of all that affects later steps. The same calls give the same hash on every platform, "
                      "and in the C library.");
    gd_bind_method(class, (gd_method){"get_step_count() -> int", get_step_count, .help = "How many steps have run."});
    gd_bind_method(class, (gd_method){"reset()", reset_world,
                                      .help = "Starts again with no agents, from the scene as it is now."});
    gd_bind_signal(
        class, "stepped()",
        "A physics frame's steps, or a call of [method step], are done, and their other signals have been sent.");
}

static void bind_world(gd_class *class)
{
    bind_world_life(class);
    bind_world_cameras(class);
    bind_world_level(class);
    bind_world_physics(class);
    bind_world_agents(class);
    bind_world_agent_fields(class);
    bind_world_combat(class);
    bind_world_orders(class);
    bind_world_queries(class);
    bind_world_navigation(class);
    bind_world_events(class);
    bind_world_persistence(class);
    bind_world_inspection(class);
    bind_world_overlays(class);
    bind_world_warnings(class);
}

const gd_class_def world_class = {
    .name = "ThrongWorld#D",
    .parent = "Node#D",
    .brief = "Moves, routes, fights and draws a horde.",
    .help = "Add it to a scene with a [ThrongTarget#D] and a [ThrongSpawner#D], and a horde runs at the target, round "
            "the scene's own "
            "colliders. It steps with physics, and obeys pause and [member Engine.time_scale].\n"
            "An agent is an [int], which is never 0. One that has died or been despawned is stale, and gives an error. "
            "Positions are "
            "global. Call a world from the main thread only.",
    .size = sizeof(world_node),
    .bind = bind_world,
    .init = init_world,
    .release = release_world,
    .notify = notify_world,
    .warn = world_warn,
};
