// Snapshots, saves and recordings, and the matching of a restored simulation's things to the scene's nodes.
#include "nodes/entity.h"
#include "resources/archetype.h"

#include <stdlib.h>

// Which thing a node had, or which of its colliders.
typedef struct node_binding {
    uint64_t node;
    throng_ref thing, helper;
} node_binding;

// What the addon keeps beside a simulation's state.
typedef struct scene_bindings {
    GD_LIST(node_binding) nodes;
    GD_LIST(level_collider) colliders;
    gd_value archetypes; // an Array of the resources, by id, less 1
} scene_bindings;

typedef struct snapshot_object {
    gd_instance instance;
    uint64_t world, sim_number;
    throng_snapshot *snapshot;
    scene_bindings bindings;
} snapshot_object;

static void release_bindings(scene_bindings *bindings)
{
    free(bindings->nodes.items);
    free(bindings->colliders.items);
    gd_store(&bindings->archetypes, gd_nil());
}

static void capture_bindings(const world_node *world, scene_bindings *bindings)
{
    bindings->nodes.count = bindings->colliders.count = 0;
    for (size_t i = 0; i < world->entities.count; i++) {
        const entity_node *node = world->entities.items[i];
        GD_APPEND(bindings->nodes, (node_binding){node->instance.id, node->thing, node->helper});
    }
    for (size_t i = 0; i < world->level.colliders.count; i++)
        GD_APPEND(bindings->colliders, world->level.colliders.items[i]);
    gd_store(&bindings->archetypes, gd_empty(GD_ARRAY));
    for (size_t i = 0; i < world->archetypes.count; i++)
        gd_append(bindings->archetypes, world->archetypes.items[i].resource);
}

static void apply_archetypes(world_node *world, gd_value archetypes)
{
    for (size_t i = 0; i < world->archetypes.count; i++) gd_store(&world->archetypes.items[i].resource, gd_nil());
    for (int32_t i = 0, count = throng_archetype_count(world->sim); i < count; i++) {
        throng_archetype_id id = {(uint32_t)i + 1};
        throng_archetype_def def = {.size = sizeof def};
        if (throng_archetype_get(world->sim, id, &def, NULL) != THRONG_OK) continue;
        gd_value archetype = gd_at(archetypes, i);
        world_adopt_archetype(world, id,
                              gd_instance_of(archetype, &archetype_class)
                                  ? archetype
                                  : archetype_from_def(&def, world->instance.dimensions));
    }
}

// The level's nodes that the restored state lacks, and those that it has but the scene does not, are read again.
static void apply_colliders(world_node *world, const scene_bindings *bindings)
{
    world_level *level = &world->level;
    gd_value before = gd_empty(GD_DICTIONARY), after = gd_empty(GD_DICTIONARY);
    for (size_t i = 0; i < level->colliders.count; i++)
        gd_call(before, "set", gd_int((int64_t)level->colliders.items[i].node), gd_bool(true));
    for (size_t i = 0; i < bindings->colliders.count; i++)
        gd_call(after, "set", gd_int((int64_t)bindings->colliders.items[i].node), gd_bool(true));
    for (size_t i = 0; i < level->colliders.count; i++)
        if (gd_is_nil(gd_at(after, (int64_t)level->colliders.items[i].node)))
            GD_APPEND(level->changed_nodes, level->colliders.items[i].node);
    level->colliders.count = level->moving_count = 0;
    for (size_t i = 0; i < bindings->colliders.count; i++) {
        level_collider collider = bindings->colliders.items[i];
        if (gd_is_nil(gd_at(before, (int64_t)collider.node))) GD_APPEND(level->changed_nodes, collider.node);
        level->moving_count += collider.moves;
        GD_APPEND(level->colliders, collider);
        world_set_owner(world, (throng_ref){THRONG_KIND_COLLIDER, collider.id.index, collider.id.generation},
                        collider.node);
    }
}

// A node that the restored state lacks makes its thing again, and a thing whose node has gone is destroyed.
static void apply_bindings(world_node *world, const scene_bindings *bindings)
{
    world->abandoned.count = 0;
    for (size_t i = 0; i < world->entities.count; i++)
        world->entities.items[i]->thing = world->entities.items[i]->helper = (throng_ref){0};
    for (size_t i = 0; i < bindings->nodes.count; i++) {
        node_binding binding = bindings->nodes.items[i];
        entity_node *node = entity_of(gd_object(binding.node));
        if (node && node->world == world && kind_of(node)->kind == binding.thing.kind) {
            node->thing = binding.thing;
            node->helper = binding.helper;
            if (binding.helper.kind) world_set_owner(world, binding.helper, binding.node);
        } else {
            GD_APPEND(world->abandoned, binding.thing);
            GD_APPEND(world->abandoned, binding.helper);
        }
    }
    world_adopt_nodes(world);
    apply_archetypes(world, bindings->archetypes);
    apply_colliders(world, bindings);
    world->has_views = true;
}

// A snapshot's world, as long as the simulation that made it lives. That frees its snapshots when it is destroyed.
static world_node *world_of_snapshot(const snapshot_object *snapshot)
{
    world_node *world = gd_instance_of(gd_object(snapshot->world), &world_class);
    return world && world->sim && world->sim_number == snapshot->sim_number ? world : NULL;
}

static bool is_snapshot_of(const snapshot_object *snapshot, const world_node *world)
{
    return snapshot->world == world->instance.id && snapshot->sim_number == world->sim_number;
}

static void release_snapshot(void *self)
{
    snapshot_object *snapshot = self;
    if (world_of_snapshot(snapshot)) throng_snapshot_destroy(snapshot->snapshot);
    release_bindings(&snapshot->bindings);
}

const gd_class_def snapshot_class = {
    .name = "ThrongSnapshot",
    .parent = "RefCounted",
    .brief = "A world at one moment, in memory, for rollback.",
    .help =
        "[method ThrongWorld3D.take_snapshot] makes one, and [method ThrongWorld3D.restore_snapshot] goes back to it.",
    .size = sizeof(snapshot_object),
    .release = release_snapshot,
};

static gd_value take_snapshot(gd_invocation call)
{
    world_node *world = call.self;
    gd_value object = gd_is_nil(call.args[0]) ? gd_new("ThrongSnapshot") : call.args[0];
    snapshot_object *snapshot = gd_instance_of(object, &snapshot_class);
    if (snapshot->snapshot && !is_snapshot_of(snapshot, world))
        return gd_error("the snapshot to reuse is not one of this world's.");
    if (!world_succeeded(world, throng_world_snapshot(world->sim, &snapshot->snapshot))) return gd_nil();
    snapshot->world = world->instance.id;
    snapshot->sim_number = world->sim_number;
    capture_bindings(world, &snapshot->bindings);
    return object;
}

static gd_value restore_snapshot(gd_invocation call)
{
    world_node *world = call.self;
    const snapshot_object *snapshot = gd_instance_of(call.args[0], &snapshot_class);
    if (!snapshot || !is_snapshot_of(snapshot, world))
        return gd_error("the snapshot was not taken from this world since its last reset.");
    if (!world_succeeded(world, throng_world_restore(world->sim, snapshot->snapshot))) return gd_nil();
    apply_bindings(world, &snapshot->bindings);
    return gd_bool(true);
}

// A save is the C library's, then a Dictionary in Godot's binary form, then that Dictionary's length in four bytes.
// The Dictionary names each node by its path from the world, and each archetype by its file.

static gd_value path_to_node(const world_node *world, uint64_t node)
{
    return gd_string(gd_to_text(gd_call(gd_self(world), "get_path_to", gd_object(node))));
}
static uint64_t node_at_path(const world_node *world, gd_value path)
{
    return gd_id_of(gd_call(gd_self(world), "get_node_or_null", gd_string(gd_to_text(path))));
}
static gd_value saved_id(throng_ref thing) { return id_value(thing.index, thing.generation); }

static throng_ref loaded_ref(throng_kind kind, gd_value id)
{
    throng_agent_id numbers = agent_of(id);
    return (throng_ref){numbers.generation && kind > 0 && kind < KIND_COUNT ? kind : THRONG_KIND_NONE, numbers.index,
                        numbers.generation};
}

static gd_value list_of(const gd_value *elements, int count)
{
    gd_value list = gd_empty(GD_ARRAY);
    for (int i = 0; i < count; i++) gd_append(list, elements[i]);
    return list;
}

static gd_value describe_scene(const world_node *world)
{
    gd_value scene = gd_empty(GD_DICTIONARY), nodes = gd_empty(GD_ARRAY), colliders = gd_empty(GD_ARRAY),
             archetypes = gd_empty(GD_ARRAY);
    for (size_t i = 0; i < world->entities.count; i++) {
        const entity_node *node = world->entities.items[i];
        gd_append(nodes, list_of((gd_value[]){path_to_node(world, node->instance.id), gd_int(node->thing.kind),
                                              saved_id(node->thing), saved_id(node->helper)},
                                 4));
    }
    for (size_t i = 0; i < world->level.colliders.count; i++) {
        const level_collider *collider = &world->level.colliders.items[i];
        gd_value local = collider->moves ? gd_from_bytes(GD_TRANSFORM3D, &collider->local) : gd_nil();
        gd_append(colliders, list_of((gd_value[]){path_to_node(world, collider->node),
                                                  id_value(collider->id.index, collider->id.generation),
                                                  gd_vector3(collider->min), gd_vector3(collider->max), local},
                                     5));
    }
    for (size_t i = 0; i < world->archetypes.count; i++) {
        gd_value archetype = world->archetypes.items[i].resource;
        gd_append(archetypes,
                  gd_is_nil(archetype)
                      ? gd_nil()
                      : list_of((gd_value[]){gd_call(archetype, "get_path"), gd_call(archetype, "get_name")}, 2));
    }
    gd_put(scene, "nodes", nodes);
    gd_put(scene, "colliders", colliders);
    gd_put(scene, "archetypes", archetypes);
    return scene;
}

// Finds a saved archetype among those that are loaded, by its file; or else among the world's, by its name and its id.
static gd_value find_archetype(const world_node *world, gd_value saved, uint32_t id)
{
    gd_value loader = gd_singleton("ResourceLoader"), path = gd_string(gd_to_text(gd_at(saved, 0)));
    const char *file = gd_to_text(path), *name = gd_to_text(gd_at(saved, 1));
    if (*file && gd_to_bool(gd_call(loader, "has_cached", path))) return gd_call(loader, "get_cached_ref", path);
    if (strncmp(file, "res://", 6) == 0 && gd_to_bool(gd_call(loader, "exists", path)))
        return gd_call(loader, "load", path);
    for (uint32_t i = 0; i < world->archetypes.count; i++) {
        gd_value archetype = world->archetypes.items[i].resource;
        if (!gd_is_nil(archetype) && (*name || i + 1 == id) &&
            strcmp(gd_to_text(gd_call(archetype, "get_name")), name) == 0)
            return archetype;
    }
    return gd_nil();
}

static gd_value saved_list(gd_value scene, const char *key)
{
    gd_value list = gd_lookup(scene, gd_string(key));
    return gd_type_of(list) == GD_ARRAY ? list : gd_nil();
}

static void read_scene(const world_node *world, gd_value scene, scene_bindings *bindings)
{
    gd_value nodes = saved_list(scene, "nodes"), colliders = saved_list(scene, "colliders"),
             archetypes = saved_list(scene, "archetypes");
    for (int32_t i = 0, count = gd_size(nodes); i < count; i++) {
        gd_value saved = gd_at(nodes, i);
        GD_APPEND(bindings->nodes, (node_binding){node_at_path(world, gd_at(saved, 0)),
                                                  loaded_ref((throng_kind)gd_to_int(gd_at(saved, 1)), gd_at(saved, 2)),
                                                  loaded_ref(THRONG_KIND_DIRECTOR, gd_at(saved, 3))});
    }
    for (int32_t i = 0, count = gd_size(colliders); i < count; i++) {
        gd_value saved = gd_at(colliders, i);
        throng_ref id = loaded_ref(THRONG_KIND_COLLIDER, gd_at(saved, 1));
        GD_APPEND(bindings->colliders,
                  (level_collider){node_at_path(world, gd_at(saved, 0)), ID_OF(collider, id),
                                   gd_to_vector3(gd_at(saved, 2)), gd_to_vector3(gd_at(saved, 3)),
                                   !gd_is_nil(gd_at(saved, 4)), .local = transform_of(gd_at(saved, 4))});
    }
    gd_store(&bindings->archetypes, gd_empty(GD_ARRAY));
    for (int32_t i = 0, count = gd_size(archetypes); i < count; i++)
        gd_append(bindings->archetypes, find_archetype(world, gd_at(archetypes, i), (uint32_t)i + 1));
}

static gd_value save_state(gd_invocation call)
{
    const world_node *world = call.self;
    size_t size = 0;
    throng_error error;
    if (!read_succeeded(throng_world_save(world->sim, NULL, 0, &size, &error), &error)) return gd_nil();
    gd_value bytes = gd_packed(GD_BYTES, (int64_t)size), stream = gd_new("StreamPeerBuffer");
    if (!read_succeeded(throng_world_save(world->sim, gd_write(bytes), size, &size, &error), &error)) return gd_nil();
    gd_call(stream, "put_var", describe_scene(world));
    gd_call(stream, "put_u32", gd_call(stream, "get_size"));
    gd_call(bytes, "append_array", gd_get(stream, "data_array"));
    return bytes;
}

// The Dictionary at the end of a save, or nil when it has none.
static gd_value scene_of_save(gd_value bytes)
{
    const int64_t length_size = 4;
    int64_t end = gd_size(bytes) - length_size,
            length = end < 0 ? 0 : gd_to_int(gd_call(bytes, "decode_u32", gd_int(end)));
    // put_var writes a length of its own before the value.
    if (length <= length_size || length > end ||
        gd_to_int(gd_call(bytes, "decode_u32", gd_int(end - length))) != length - length_size)
        return gd_nil();
    return gd_call(bytes, "decode_var", gd_int(end - length + length_size));
}

static gd_value load_state(gd_invocation call)
{
    world_node *world = call.self;
    gd_value scene = scene_of_save(call.args[0]);
    if (gd_type_of(scene) != GD_DICTIONARY) return gd_error("the bytes are cut short, or are not from save_state().");
    if (!world_succeeded(world, throng_world_load(world->sim, gd_read(call.args[0]), (size_t)gd_size(call.args[0]))))
        return gd_nil();
    throng_stats stats = {.size = sizeof stats};
    throng_world_get_stats(world->sim, &stats, NULL);
    world->def.capacity = stats.capacity;
    scene_bindings bindings = {0};
    read_scene(world, scene, &bindings);
    apply_bindings(world, &bindings);
    release_bindings(&bindings);
    return gd_bool(true);
}

static throng_bool write_recording(const void *bytes, size_t size, void *context)
{
    gd_value buffer = gd_packed(GD_BYTES, (int64_t)size);
    if (size > 0) memcpy(gd_write(buffer), bytes, size);
    return gd_to_bool(gd_call(((world_node *)context)->recording, "store_buffer", buffer));
}

void world_stop_recording(world_node *world)
{
    if (gd_is_nil(world->recording)) return;
    world_succeeded(world, throng_world_stop_recording(world->sim));
    gd_call(world->recording, "flush");
    gd_store(&world->recording, gd_nil());
}

static gd_value start_recording(gd_invocation call)
{
    world_node *world = call.self;
    throng_recording_def def = throng_default_recording_def();
    def.output = (throng_write_hook){write_recording, world};
    if (gd_is_nil(call.args[0])) return gd_error("file must be a FileAccess that is open for writing, not null.");
    if (!apply_options("recording_def", NULL, &def, call.args[1], world->instance.dimensions)) return gd_nil();
    world_stop_recording(world);
    gd_store(&world->recording, call.args[0]);
    if (!world_succeeded(world, throng_world_start_recording(world->sim, &def))) gd_store(&world->recording, gd_nil());
    return gd_bool(!gd_is_nil(world->recording));
}

static gd_value stop_recording(gd_invocation call)
{
    world_stop_recording(call.self);
    return gd_nil();
}

void bind_world_persistence(gd_class *class)
{
    bind_world_method(class, "take_snapshot(reuse: ThrongSnapshot = null) -> ThrongSnapshot", take_snapshot,
                      "Keeps the simulation as it is now, in memory. Pass an old snapshot to use its memory again.");
    bind_world_method(class, "restore_snapshot(snapshot: ThrongSnapshot) -> bool", restore_snapshot,
                      "Takes the simulation back to a snapshot. Throng's nodes get their properties back, but where "
                      "they are is the game's to restore.");
    bind_world_method(class, "save_state() -> PackedByteArray", save_state,
                      "The whole simulation, as bytes that any platform and any later version loads.");
    bind_world_method(class, "load_state(bytes: PackedByteArray) -> bool", load_state,
                      "Replaces the simulation with a saved one. Nodes are matched by their paths from the world, and "
                      "archetypes by their files or their names.");
    bind_world_method(
        class, "start_recording(file: FileAccess, options: Dictionary = {}) -> bool", start_recording,
        gd_format("Records all that happens from now on, for the [code]throng[/code] program to replay.%s",
                  describe_options("recording_def", NULL)));
    bind_world_method(class, "stop_recording()", stop_recording, "Ends the recording.");
}
