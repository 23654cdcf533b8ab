// ThrongSpawner3D and ThrongSpawner2D: where agents appear. One that has no director node runs a director of its own.
#include "nodes/entity.h"
#include "resources/tunables.h"

typedef struct spawner_node {
    entity_node entity;
    gd_value archetype, count, keep_full, director, follow, points;
} spawner_node;

// The director node that a spawner serves, or nil.
static gd_value director_node_of(const spawner_node *spawner)
{
    if (gd_id_of(spawner->director)) return spawner->director;
    gd_value parent = gd_call(gd_self(spawner), "get_parent");
    return gd_instance_of(parent, &director_class) ? parent : gd_nil();
}

static void drop_own_director(entity_node *node)
{
    if (node->helper.kind) GD_APPEND(node->world->abandoned, node->helper);
    node->helper = (throng_ref){0};
}

static void sync_own_director(spawner_node *spawner)
{
    entity_node *node = &spawner->entity;
    world_node *world = node->world;
    gd_value archetype = gd_is_nil(spawner->archetype) ? world_default_archetype(world) : spawner->archetype;
    bool keeps_full = gd_to_bool(spawner->keep_full);
    throng_director_def def = throng_default_director_def(keeps_full ? THRONG_DIRECT_MAINTAIN : THRONG_DIRECT_ONE_SHOT,
                                                          world_archetype_id(world, archetype));
    *(keeps_full ? &def.max_alive : &def.batch) = (int32_t)gd_to_int(spawner->count);
    if (!def.mix[0].archetype.index) return;
    throng_status status = node->helper.kind ? thing_set(world->sim, node->helper, &def)
                                             : thing_create(world->sim, THRONG_KIND_DIRECTOR, &def, &node->helper);
    if (world_succeeded(world, status)) world_set_owner(world, node->helper, node->instance.id);
}

static bool complete_spawner(entity_node *node, entity_def *def)
{
    spawner_node *spawner = (spawner_node *)node;
    gd_value director_node = director_node_of(spawner);
    bool has_own = !gd_id_of(director_node);
    if (!has_own) drop_own_director(node);
    if (has_own && node->is_edited) sync_own_director(spawner);
    throng_ref director = has_own ? node->helper : entity_thing_of(node, director_node);
    throng_ref follow = entity_thing_of(node, spawner->follow);
    def->spawner.director = ID_OF(director, director);
    def->spawner.follow = ID_OF(target, follow);
    def->spawner.position =
        follow.kind ? point_of(gd_get(gd_self(node), "position"), 0) : entity_position(node, 0, NULL);
    def->spawner.point_count = gd_size(spawner->points);
    if (def->spawner.point_count > THRONG_MAX_SPAWN_POINTS) return true; // The world refuses it, and names the limit.
    const throng_vec3 *points = points_of(spawner->points);
    for (int32_t i = 0; i < def->spawner.point_count; i++) def->spawner.points[i] = points[i];
    return director.kind && (follow.kind || !gd_id_of(spawner->follow));
}

static bool check_count(void *self, gd_value count)
{
    (void)self;
    if (gd_to_int(count) >= 0 && gd_to_int(count) <= THRONG_MAX_AGENTS) return true;
    gd_error("count must be from 0 to %d, not %s.", THRONG_MAX_AGENTS, gd_to_text(count));
    return false;
}

static void on_spawner_archetype_changed(void *self)
{
    spawner_node *spawner = self;
    tunables_adopt(spawner->archetype, spawner->entity.instance.dimensions);
    entity_changed(self);
}

static gd_value trigger_spawner(gd_invocation call)
{
    entity_node *node = call.self;
    world_succeeded(node->world, throng_director_trigger(node->world->sim, node->applied.spawner.director));
    return gd_nil();
}

static void present_spawner(void *self, gd_presentation *property)
{
    static const char *const unused[] = {"half_extents points", "radius_min radius_max points",
                                         "radius_min radius_max half_extents"};
    spawner_node *spawner = self;
    property->is_hidden =
        has_word(unused[spawner->entity.def.spawner.shape], property->name) ||
        (has_word("archetype count keep_full", property->name) && gd_id_of(director_node_of(spawner)));
}

// A disc fits a small first level, where the C library's wide ring would find no ground.
static void init_spawner(void *self)
{
    entity_node *node = self;
    const float metres = 8;
    entity_init(self);
    node->def.spawner.radius =
        (throng_range){0, metres * (node->instance.dimensions == 2 ? DEFAULT_PIXELS_PER_METRE : 1)};
}

static void bind_spawner(gd_class *class)
{
    gd_bind_property(class, (gd_property){"archetype: ThrongArchetype",
                                          "What it spawns when it has no director. With none, it spawns the default.",
                                          .offset = offsetof(spawner_node, archetype),
                                          .changed = on_spawner_archetype_changed});
    gd_bind_property(class,
                     (gd_property){"count: int = 200", "How many it spawns when it has no director.", GD_HINT_RANGE,
                                   "0,10000,1,or_greater", .offset = offsetof(spawner_node, count),
                                   .check = check_count, .changed = entity_changed});
    gd_bind_property(class, (gd_property){"keep_full: bool",
                                          "Whether it replaces its agents as they go, when it has no director.",
                                          .offset = offsetof(spawner_node, keep_full), .changed = entity_changed});
    gd_bind_property(class,
                     (gd_property){"director: ThrongDirector",
                                   "The director that it serves. With none, it serves its parent if that is one.",
                                   .offset = offsetof(spawner_node, director), .changed = entity_reshaped});
    gd_bind_property(class,
                     (gd_property){"follow: ThrongTarget#D",
                                   "A target that it moves with. The node's own position is then the offset from that.",
                                   .offset = offsetof(spawner_node, follow), .changed = entity_changed});
    entity_bind(class);
    gd_bind_property(class, (gd_property){"points: PackedVector#Array",
                                          "For [constant SHAPE_POINTS]: up to 64 spots, from its position.",
                                          .offset = offsetof(spawner_node, points), .changed = entity_changed});
    bind_entity_method(class, "trigger()", trigger_spawner, "Spawns another batch.");
    gd_bind_signal(class, "agent_spawned(agent: int)", "It has spawned an agent without a director.");
}

const gd_class_def spawner_class = {
    .name = "ThrongSpawner#D",
    .parent = "Node#D",
    .brief = "A place where agents appear.",
    .help = "By itself it spawns [member count] agents of an [member archetype]. Under a [ThrongDirector] it spawns "
            "what that "
            "decides. It takes only spots that are walkable, free, and have a route to a target. Its area does not "
            "turn with the node.",
    .size = sizeof(spawner_node),
    .data = &(const entity_kind){THRONG_KIND_SPAWNER,
                                 {"spawner_def", .left_out = "position"},
                                 .complete = complete_spawner,
                                 .leave = drop_own_director},
    .bind = bind_spawner,
    .present = present_spawner,
    .init = init_spawner,
    .notify = entity_notify,
    .warn = entity_warn,
};
