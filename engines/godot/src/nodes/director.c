// ThrongDirector: what is spawned, and when.
#include "nodes/entity.h"
#include "resources/archetype.h"
#include "world/records.h"

typedef struct director_node {
    entity_node entity;
    gd_value archetypes, weights, target;
    uint64_t mix_stamp; // of the archetypes and weights that the def's mix was made from
} director_node;

// A script can change the arrays in place, so they are compared at every step.
static uint64_t stamp_mix(const director_node *director)
{
    uint64_t stamp = (uint64_t)gd_to_int(gd_call(gd_construct(GD_ARRAY, &director->weights, 1), "hash"));
    for (int32_t i = 0, count = gd_size(director->archetypes); i < count; i++) {
        gd_value archetype = gd_at(director->archetypes, i);
        stamp = tunables_stamp(stamp, gd_instance_of(archetype, &archetype_class) ? archetype : gd_nil());
    }
    return stamp;
}

static void read_mix(director_node *director, throng_mix_entry mix[THRONG_MAX_MIX])
{
    world_node *world = director->entity.world;
    int32_t count = gd_size(director->archetypes);
    memset(mix, 0, THRONG_MAX_MIX * sizeof *mix);
    if (count > THRONG_MAX_MIX) {
        gd_error("a director mixes at most %d archetypes, not %d.", THRONG_MAX_MIX, count);
        return;
    }
    for (int32_t i = 0; i < count || i == 0; i++) {
        gd_value archetype = gd_at(director->archetypes, i), weight = gd_at(director->weights, i);
        mix[i].archetype = world_archetype_id(world, gd_is_nil(archetype) ? world_default_archetype(world) : archetype);
        if (mix[i].archetype.index) mix[i].weight = gd_is_nil(weight) ? 1 : gd_to_float(weight);
    }
}

static bool complete_director(entity_node *node, entity_def *def)
{
    director_node *director = (director_node *)node;
    uint64_t stamp = stamp_mix(director);
    if (node->is_edited || stamp != director->mix_stamp) read_mix(director, node->def.director.mix);
    director->mix_stamp = stamp;
    def->director = node->def.director;
    throng_ref target = entity_thing_of(node, director->target);
    def->director.target = ID_OF(target, target);
    return true;
}

static bool check_director_target(void *self, gd_value target)
{
    (void)self;
    if (gd_is_nil(target) || gd_instance_of(target, &target_class)) return true;
    gd_error("target must be a ThrongTarget3D or a ThrongTarget2D, not %s.", gd_to_text(gd_call(target, "get_class")));
    return false;
}

static void on_mix_changed(void *self)
{
    director_node *director = self;
    const world_node *world = director->entity.world;
    for (int32_t i = 0; world && i < gd_size(director->archetypes); i++)
        tunables_adopt(gd_at(director->archetypes, i), world->instance.dimensions);
    entity_changed(self);
}

static gd_value trigger_director(gd_invocation call)
{
    entity_node *node = call.self;
    world_succeeded(node->world, throng_director_trigger(node->world->sim, ID_OF(director, node->thing)));
    return gd_nil();
}

#define RECORD throng_director_state
static const record_member director_members[] = {MEMBER(alive, INT),
                                                 MEMBER(spawned, INT),
                                                 MEMBER(waiting, INT),
                                                 MEMBER(failures, INT),
                                                 MEMBER(difficulty, FLOAT),
                                                 MEMBER(finished, BOOL),
                                                 {0}};
#undef RECORD

static gd_value get_director_state(gd_invocation call)
{
    entity_node *node = call.self;
    throng_director_state state = {.size = sizeof state};
    throng_director_get_state(node->world->sim, ID_OF(director, node->thing), &state, NULL);
    return record_value(node->world, director_members, &state);
}

static void bind_director(gd_class *class)
{
    gd_bind_property(class, (gd_property){"archetypes: Array[ThrongArchetype]",
                                          "What it spawns: up to 16 kinds. With none, it spawns the default.",
                                          .offset = offsetof(director_node, archetypes), .changed = on_mix_changed});
    gd_bind_property(class,
                     (gd_property){"weights: PackedFloat32Array",
                                   "The part of each of [member archetypes] in the mix. One that has none here has 1.",
                                   .offset = offsetof(director_node, weights), .changed = entity_changed});
    gd_bind_property(
        class,
        (gd_property){"target: Node",
                      "A [ThrongTarget3D] or a [ThrongTarget2D] that its agents must go for. With none, each chooses.",
                      .offset = offsetof(director_node, target), .check = check_director_target,
                      .changed = entity_changed});
    entity_bind(class);
    bind_entity_method(class, "trigger()", trigger_director,
                       "Has a one-shot director spawn another batch, or an encounter begin again.");
    bind_entity_method(class, "get_state() -> Dictionary", get_director_state,
                       with_keys("How it is doing.", director_members));
    gd_bind_signal(class, "agent_spawned(agent: int)", "It has spawned an agent.");
    gd_bind_signal(class, "encounter_finished()", "The last agent of its encounter is gone.");
}

const gd_class_def director_class = {
    .name = "ThrongDirector",
    .parent = "Node",
    .brief = "Decides what is spawned, and when.",
    .help = "It spawns through the [ThrongSpawner3D] or [ThrongSpawner2D] nodes that are its children, or that name "
            "it. It can spawn "
            "one batch, spawn at a rate, keep a number alive, or run an encounter.",
    .size = sizeof(director_node),
    .data = &(const entity_kind){THRONG_KIND_DIRECTOR, {"director_def", .left_out = ""}, .complete = complete_director},
    .bind = bind_director,
    ENTITY_FUNCTIONS,
};
