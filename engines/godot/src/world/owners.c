// Which world a node belongs to, and which node each of a world's things belongs to.
#include "nodes/entity.h"

// How many ancestors of `node`, itself included, lie below the one that it shares with `other`.
static int steps_to_shared_ancestor(gd_value node, gd_value other)
{
    int steps = 0;
    for (; !gd_is_nil(node); node = gd_call(node, "get_parent"), steps++)
        if (gd_id_of(node) == gd_id_of(other) || gd_to_bool(gd_call(node, "is_ancestor_of", other))) break;
    return steps;
}

world_node *find_world(gd_value node)
{
    int dimensions = ((gd_instance *)gd_instance_of(node, NULL))->dimensions;
    gd_value worlds = gd_call(gd_call(node, "get_tree"), "get_nodes_in_group", gd_name(WORLD_GROUP));
    world_node *nearest = NULL;
    int64_t least_distance = INT64_MAX;
    for (int32_t i = 0, count = gd_size(worlds); i < count; i++) {
        gd_value candidate = gd_at(worlds, i);
        world_node *world = gd_instance_of(candidate, &world_class);
        if (!world || (dimensions && dimensions != world->instance.dimensions)) continue;
        // Of two that share the same ancestor with the node, the one that is less deep below it is nearer.
        int64_t distance =
            (int64_t)steps_to_shared_ancestor(node, candidate) << 32 | steps_to_shared_ancestor(candidate, node);
        if (distance >= least_distance) continue;
        nearest = world;
        least_distance = distance;
    }
    return nearest;
}

void world_set_owner(world_node *world, throng_ref thing, uint64_t node)
{
    while (world->owners[thing.kind].count <= thing.index) GD_APPEND(world->owners[thing.kind], (thing_owner){0});
    world->owners[thing.kind].items[thing.index] = (thing_owner){node, thing.generation};
}

gd_value world_thing_value(const world_node *world, throng_ref thing)
{
    if (thing.kind == THRONG_KIND_AGENT || thing.kind == THRONG_KIND_ORDER)
        return id_value(thing.index, thing.generation);
    if (thing.kind >= KIND_COUNT || thing.index >= world->owners[thing.kind].count) return gd_nil();
    thing_owner owner = world->owners[thing.kind].items[thing.index];
    return owner.generation == thing.generation ? gd_object(owner.node) : gd_nil();
}

bool world_thing_of(world_node *world, gd_value value, throng_ref *thing)
{
    const entity_node *node = entity_of(value);
    *thing = (throng_ref){0};
    if (gd_type_of(value) == GD_INT) *thing = throng_agent_ref(agent_of(value));
    if (node && node->world == world) *thing = node->thing;
    if (thing->kind || (gd_is_nil(value) && !gd_id_of(value))) return true;
    gd_error("%s is neither an agent nor a Throng node of this world.", gd_to_text(value));
    return false;
}

bool world_target_of(world_node *world, gd_value value, throng_target_id *target)
{
    throng_ref thing;
    if (!world_thing_of(world, value, &thing)) return false;
    *target = ID_OF(target, thing);
    if (thing.kind == THRONG_KIND_NONE || thing.kind == THRONG_KIND_TARGET) return true;
    gd_error("%s is not a target.", gd_to_text(value));
    return false;
}

void world_adopt_nodes(world_node *world)
{
    for (size_t i = 0; i < world->entities.count; i++)
        entity_adopt(world->entities.items[i], world->entities.items[i]->thing);
    world->has_edits = true;
}
