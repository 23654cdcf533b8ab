// Godot's physics and the crowd: a character that the crowd holds, and pooled bodies that stand for agents.
#include "world/world.h"

#include <math.h>
#include <stdlib.h>

#define PLAYER_LEFT_OUT "position move seconds obstacle_mask ground_mask"
#define MAX_BODIES 4096
// The frames for which a body that loses its agent rests, so that areas see it leave before it enters as another.
#define IDLE_FRAMES 3
// The metadata by which a pooled body tells its agent.
#define AGENT_META "throng_agent"

// Takes a character's feet, radius and height from the bounds of its first shape.
static void measure_character(const world_node *world, gd_value body, throng_player_def *def)
{
    gd_value owners = gd_call(body, "get_shape_owners"), owner = gd_at(owners, 0);
    gd_transform3d transform = global_transform_of(body);
    def->position = transform.origin;
    if (gd_is_nil(owner) || gd_to_int(gd_call(body, "shape_owner_get_shape_count", owner)) == 0) return;
    gd_value shape = gd_call(body, "shape_owner_get_shape", owner, gd_int(0));
    bool is_2d = world->instance.dimensions == 2;
    gd_value bounds = is_2d ? gd_call(shape, "get_rect") : gd_call(gd_call(shape, "get_debug_mesh"), "get_aabb");
    throng_vec3 size = point_of(gd_get(bounds, "size"), 0);
    gd_transform3d local = transform_of(gd_call(body, "shape_owner_get_transform", owner));
    def->position = transform_point(&transform, transform_point(&local, point_of(gd_call(bounds, "get_center"), 0)));
    def->radius = (is_2d ? fminf(size.x, size.y) : fmaxf(size.x, size.z)) / 2;
    if (is_2d) return;
    def->height = size.y;
    def->position.y -= size.y / 2;
}

static gd_value resolve_character(gd_invocation call)
{
    const world_node *world = call.self;
    gd_value body = call.args[0];
    if (gd_is_nil(body) || !gd_to_bool(gd_call(body, "is_inside_tree")))
        return gd_error("the body must be in the tree.");
    throng_player_def def;
    WORLD_DEFAULTS(world, "player_def", def);
    measure_character(world, body, &def);
    if (!apply_options("player_def", PLAYER_LEFT_OUT, &def, call.args[1], world->instance.dimensions)) return gd_nil();
    // The same choice of delta as move_and_slide's.
    bool in_physics = gd_to_bool(gd_call(gd_singleton("Engine"), "is_in_physics_frame"));
    def.seconds = gd_to_float(gd_call(body, in_physics ? "get_physics_process_delta_time" : "get_process_delta_time"));
    if (def.seconds == 0) return gd_nil();
    throng_vec3 velocity = point_of(gd_get(body, "velocity"), 0);
    def.move = (throng_vec3){velocity.x * def.seconds, velocity.y * def.seconds, velocity.z * def.seconds};
    throng_player_move allowed = {.size = sizeof allowed};
    throng_error error;
    if (!read_succeeded(throng_world_resolve_player_move(world->sim, &def, &allowed, &error), &error)) return gd_nil();
    velocity.x = allowed.move.x / def.seconds;
    if (world->instance.dimensions == 2) velocity.y = allowed.move.y / def.seconds;
    velocity.z = allowed.move.z / def.seconds;
    gd_set(body, "velocity", point_value(world->instance.dimensions, velocity));
    return gd_int(allowed.touching);
}

// The bodies are animatable, since an area does not notice a static one that moves.
static pooled_body create_body(const world_node *world)
{
    bool is_2d = world->instance.dimensions == 2;
    gd_value node = gd_new(is_2d ? "AnimatableBody2D" : "AnimatableBody3D"),
             shape = gd_new(is_2d ? "CircleShape2D" : "CapsuleShape3D");
    gd_set(node, "sync_to_physics", gd_bool(false));
    gd_set(node, "collision_layer", world->body_layer);
    gd_set(node, "collision_mask", gd_int(0));
    gd_set(node, "top_level", gd_bool(true));
    gd_call(node, "set_meta", gd_name(AGENT_META), gd_int(0));
    gd_call(node, "shape_owner_add_shape", gd_call(node, "create_shape_owner", node), shape);
    const int internal_at_back = 2;
    gd_call(gd_self(world), "add_child", node, gd_bool(false), gd_int(internal_at_back));
    return (pooled_body){.node = gd_id_of(node), .shape = gd_id_of(shape)};
}

// A body's shape is disabled while it is idle, and for the frame in which it jumps to an agent, when it would fling
// whatever it touched.
static void assign_body(pooled_body *body, throng_agent_id agent)
{
    gd_value node = gd_object(body->node);
    body->agent = agent;
    body->rest = agent.generation ? 1 : IDLE_FRAMES;
    if (gd_is_nil(node)) return;
    if (agent.generation) gd_call(node, "set_meta", gd_name(AGENT_META), agent_value(agent));
    gd_call(node, "shape_owner_set_disabled", gd_int(0), gd_bool(true));
}

static void place_body(const world_node *world, pooled_body *body)
{
    gd_value node = gd_object(body->node), shape = gd_object(body->shape);
    throng_vec3 position;
    float radius, scale;
    throng_archetype_id archetype;
    throng_archetype_def def = {.size = sizeof def};
    if (gd_is_nil(node) || gd_is_nil(shape) ||
        throng_agent_get_position(world->sim, body->agent, &position, NULL) != THRONG_OK)
        return;
    throng_agent_get_radius(world->sim, body->agent, &radius, NULL);
    if (radius != body->radius || body->height == 0) {
        throng_agent_get_scale(world->sim, body->agent, &scale, NULL);
        throng_agent_get_archetype(world->sim, body->agent, &archetype, NULL);
        throng_archetype_get(world->sim, archetype, &def, NULL);
        body->radius = radius;
        body->height = fmaxf(def.height * scale, 2 * radius);
        gd_set(shape, "radius", gd_float(radius));
        if (world->instance.dimensions == 3) gd_set(shape, "height", gd_float(body->height));
    }
    if (world->instance.dimensions == 3) position.y += body->height / 2;
    gd_set(node, "position", point_value(world->instance.dimensions, position));
}

// Finds the agents that should have bodies, nearest first.
static throng_hit *find_body_agents(const world_node *world, int32_t *count)
{
    gd_value camera = gd_at(world_cameras(world), 0);
    bool has_focus = !gd_is_nil(world->body_focus) && gd_to_bool(gd_call(world->body_focus, "is_inside_tree"));
    throng_vec3 focus =
        has_focus ? global_transform_of(world->body_focus).origin : global_transform_of(gd_self(world)).origin;
    if (!has_focus && !gd_is_nil(camera)) focus = eye_of_camera(world, camera);
    throng_query_def query = throng_default_query_def(THRONG_QUERY_NEAREST, focus);
    query.radius = gd_to_float(world->body_distance);
    int32_t capacity = *count;
    throng_hit *hits = gd_scratch((size_t)capacity + 1, sizeof *hits);
    hits->size = sizeof *hits;
    throng_error error;
    if (capacity == 0 || !read_succeeded(throng_world_query(world->sim, &query, hits, capacity, count, &error), &error))
        *count = 0;
    if (*count > capacity) *count = capacity;
    return hits;
}

static int compare_hits(const void *first, const void *second)
{
    uint32_t a = ((const throng_hit *)first)->what.index, b = ((const throng_hit *)second)->what.index;
    return (a > b) - (a < b);
}

void world_update_bodies(world_node *world)
{
    int32_t count = (int32_t)gd_to_int(world->body_count);
    if ((count == 0 && world->bodies.count == 0) || !gd_to_bool(gd_call(gd_self(world), "is_inside_tree"))) return;
    throng_hit *hits = find_body_agents(world, &count);
    qsort(hits, (size_t)count, sizeof *hits, compare_hits);
    bool *has_body = gd_scratch((size_t)count, sizeof *has_body);

    for (size_t i = 0; i < world->bodies.count; i++) {
        pooled_body *body = &world->bodies.items[i];
        bool has_rested = body->rest > 0 && --body->rest == 0;
        if (!body->agent.generation) continue;
        const throng_hit *hit = bsearch(&(throng_hit){.what = throng_agent_ref(body->agent)}, hits, (size_t)count,
                                        sizeof *hits, compare_hits);
        if (hit && hit->what.generation == body->agent.generation) {
            has_body[hit - hits] = true;
            gd_value node = has_rested ? gd_object(body->node) : gd_nil();
            if (!gd_is_nil(node)) gd_call(node, "shape_owner_set_disabled", gd_int(0), gd_bool(false));
        } else {
            assign_body(body, (throng_agent_id){0});
        }
    }
    size_t next = 0;
    for (int32_t i = 0; i < count; i++) {
        if (has_body[i]) continue;
        while (next < world->bodies.count &&
               (world->bodies.items[next].agent.generation || world->bodies.items[next].rest))
            next++;
        if (next == world->bodies.count) {
            pooled_body body = create_body(world);
            GD_APPEND(world->bodies, body);
        }
        world->bodies.items[next].height = 0;
        assign_body(&world->bodies.items[next], throng_ref_agent(hits[i].what));
    }
    for (size_t i = 0; i < world->bodies.count; i++) place_body(world, &world->bodies.items[i]);
}

void world_release_bodies(world_node *world)
{
    for (size_t i = 0; i < world->bodies.count; i++) {
        gd_value node = gd_object(world->bodies.items[i].node);
        assign_body(&world->bodies.items[i], (throng_agent_id){0});
        if (!gd_is_nil(node)) gd_call(node, "queue_free");
    }
    world->bodies.count = 0;
}

bool is_pooled_body(gd_value node) { return gd_to_bool(gd_call(node, "has_meta", gd_name(AGENT_META))); }

static gd_value get_agent_of_body(gd_invocation call)
{
    gd_value body = call.args[0];
    if (!gd_is(body, "Node") || !is_pooled_body(body) ||
        gd_id_of(gd_call(body, "get_parent")) != ((gd_instance *)call.self)->id)
        return gd_int(0);
    return gd_call(body, "get_meta", gd_name(AGENT_META));
}

static bool check_body_count(void *self, gd_value count)
{
    (void)self;
    if (gd_to_int(count) >= 0 && gd_to_int(count) <= MAX_BODIES) return true;
    gd_error("body_count must be from 0 to %d, not %s.", MAX_BODIES, gd_to_text(count));
    return false;
}

static void on_body_layer_changed(void *self) { world_release_bodies(self); }

void bind_world_physics(gd_class *class)
{
    bool is_2d = gd_class_dimensions(class) == 2;
    gd_bind_group(class, "Physics Bodies", "body_");
    gd_bind_property(
        class,
        (gd_property){"body_count: int",
                      "How many of the nearest agents get a physics body, so that your own rays and areas find them.",
                      GD_HINT_RANGE, "0,512,1,or_greater", .offset = offsetof(world_node, body_count),
                      .check = check_body_count});
    gd_bind_property(class, (gd_property){is_2d ? "body_distance: float = 1600" : "body_distance: float = 50",
                                          "How far from [member body_focus] an agent can get a body.", GD_HINT_RANGE,
                                          is_2d ? "0,6400,1,or_greater,suffix:px" : "0,200,0.1,or_greater,suffix:m",
                                          .offset = offsetof(world_node, body_distance)});
    gd_bind_property(
        class, (gd_property){
                   "body_layer: int = 0x8000",
                   "The physics layers of those bodies. Keep them out of your character's mask, or they will lift it.",
                   is_2d ? GD_HINT_LAYERS_2D_PHYSICS : GD_HINT_LAYERS_3D_PHYSICS,
                   .offset = offsetof(world_node, body_layer), .changed = on_body_layer_changed});
    gd_bind_property(class, (gd_property){"body_focus: Node#D",
                                          "The node whose nearest agents get the bodies. With none, it is the camera.",
                                          .offset = offsetof(world_node, body_focus)});
    gd_bind_group(class, "", "");
    gd_bind_method(class, (gd_method){"get_agent_of_body(body: Variant) -> int", get_agent_of_body,
                                      .help = "The agent that a body from a ray or an area stands for, or last stood "
                                              "for. It is 0 for any other body."});
    bind_world_method(class, "resolve_character(body: CharacterBody#D, options: Dictionary = {}) -> int",
                      resolve_character,
                      gd_format("Call it just before [method CharacterBody#D.move_and_slide]. It changes the body's "
                                "velocity along the ground, so that the "
                                "crowd slows, pushes and holds the body, and never lifts it. It returns how many "
                                "agents touch the body. The radius and the "
                                "height come from the body's first shape.%s",
                                describe_options("player_def", PLAYER_LEFT_OUT)));
}
