// Builds a linear BVH (Lauterbach and others, "Fast BVH Construction on GPUs", 2009). The agents of one layer in one
// cell make a leaf, so only the leaves need sorting. Each layer gets a subtree, whose boxes no other layer loosens.
#include "gameplay/query/agent_tree.h"

#include "crowd/grid/proximity_query.h"

enum {
    CELL_SHIFT = 18, // A cell's side is 4 m, in fixed point.
    CELL_BITS = 13,  // Of a cell's number along one axis.
    MAX_LEAF_AGENTS = 24,
    OPEN_LEAVES = 512,
};

typedef struct agent_collector {
    proximity_query query;
    const crowd *crowd;
    agent_tree *tree;
    heap *heap;
    bool has_memory;
    // The leaf that was last begun for each hash of a layer and a column of cells, plus 1. The neighbour grid gives
    // agents row by row, so an agent usually belongs to that leaf. If not, it begins another.
    int32_t open_leaves[OPEN_LEAVES];
} agent_collector;

// The cell of a coordinate, with a zero bit put above each of its bits.
static uint32_t spread_cell_bits(fixed coordinate)
{
    uint32_t bits = ((uint32_t)coordinate + (1u << 30)) >> CELL_SHIFT;
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

static void grow_node(agent_node *node, world_pos min, world_pos max, float radius, uint32_t layers)
{
    node->min = (world_pos){min_int(node->min.x, min.x), min_int(node->min.z, min.z), min_float(node->min.y, min.y)};
    node->max = (world_pos){max_int(node->max.x, max.x), max_int(node->max.z, max.z), max_float(node->max.y, max.y)};
    node->max_radius = max_float(node->max_radius, radius);
    node->layers |= layers;
}

static bool leaf_takes(const agent_node *leaf, world_pos centre, uint32_t layer_bit)
{
    return !((uint32_t)((centre.x ^ leaf->min.x) | (centre.z ^ leaf->min.z)) >> CELL_SHIFT) &&
           leaf->layers == layer_bit && leaf->second < MAX_LEAF_AGENTS;
}

static void collect_agent(proximity_query *query, int32_t slot)
{
    agent_collector *self = (agent_collector *)query;
    agent_tree *tree = self->tree;
    if (tree->agents.count == tree->agents.capacity || tree->nodes.count == tree->nodes.capacity) {
        self->has_memory =
            self->has_memory && LIST_RESERVE(&tree->agents, self->heap, 1) && LIST_RESERVE(&tree->nodes, self->heap, 1);
        if (!self->has_memory) return;
    }
    const body *body = &self->crowd->agents.now.bodies[slot];
    const body_shape *shape = crowd_shape_at(self->crowd, slot);
    float rise = max_float(shape->height / 2, shape->radius);
    world_pos centre = {body->x, body->z, body->y + rise};
    int32_t *open =
        &self->open_leaves[(((uint32_t)body->x >> CELL_SHIFT) + (shape->layer_bit * 0x9e3779b1u >> 23)) % OPEN_LEAVES];
    if (!*open || !leaf_takes(&tree->nodes.items[*open - 1], centre, shape->layer_bit)) {
        tree->nodes.items[tree->nodes.count++] = (agent_node){centre, centre, 0, shape->layer_bit, true, -1, 0};
        *open = tree->nodes.count;
    }
    agent_node *leaf = &tree->nodes.items[*open - 1];
    grow_node(leaf, centre, centre, shape->radius, 0);
    tree->agents.items[tree->agents.count] =
        (tree_agent){centre, shape->radius, rise - shape->radius, leaf->first, body->index};
    leaf->first = tree->agents.count++;
    leaf->second++;
}

static int32_t add_parent(agent_tree *tree, int32_t first, int32_t second)
{
    const agent_node *other = &tree->nodes.items[second];
    agent_node parent = tree->nodes.items[first];
    grow_node(&parent, other->min, other->max, other->max_radius, other->layers);
    parent.is_leaf = false;
    parent.first = first;
    parent.second = second;
    tree->nodes.items[tree->nodes.count] = parent;
    return tree->nodes.count++;
}

// Joins the sorted leaves into a binary radix tree: neighbours whose keys share more leading bits are joined first.
static void join_leaves(agent_tree *tree)
{
    struct {
        int32_t node;
        uint64_t difference; // The bits in which its last key differs from the next.
    } waiting[AGENT_TREE_MAX_DEPTH];
    const uint64_t *keys = tree->keys.items;
    for (int32_t i = 0, depth = 0; i < tree->keys.count; i++, depth++) {
        int32_t node = (int32_t)(uint32_t)keys[i];
        uint64_t difference = i + 1 < tree->keys.count ? keys[i] ^ keys[i + 1] : UINT64_MAX;
        while (depth && waiting[depth - 1].difference < difference)
            node = add_parent(tree, waiting[--depth].node, node);
        waiting[depth].node = node;
        waiting[depth].difference = difference;
    }
}

// Gives each leaf its key, and makes room for the other nodes. False when out of memory.
static bool make_keys(agent_tree *tree, step_allocator allocator)
{
    int32_t count = tree->nodes.count;
    if (!STEP_RESERVE(&tree->nodes, allocator, count) || !STEP_RESERVE(&tree->keys, allocator, count)) return false;
    for (int32_t i = 0; i < count; i++) {
        const agent_node *leaf = &tree->nodes.items[i];
        uint32_t code = (uint32_t)lowest_set_bit(leaf->layers) << 2 * CELL_BITS | spread_cell_bits(leaf->min.z) << 1 |
                        spread_cell_bits(leaf->min.x);
        tree->keys.items[i] = (uint64_t)code << 32 | (uint32_t)i;
    }
    tree->keys.count = count;
    return true;
}

// Makes room in an empty tree for a small crowd however it is spread, so that a steady step does not have to.
static bool reserve_for_small_crowd(agent_tree *tree, const crowd *crowd, step_allocator allocator)
{
    enum { SMALL_CROWD = 1024 };
    int32_t count = min_int(crowd->agents.capacity, SMALL_CROWD);
    return STEP_RESERVE(&tree->agents, allocator, count) && STEP_RESERVE(&tree->nodes, allocator, 2 * count) &&
           STEP_RESERVE(&tree->keys, allocator, count);
}

bool thg_agent_tree_build(agent_tree *tree, const crowd *crowd, tree_region region, uint32_t layers,
                          step_allocator allocator)
{
    agent_collector collector = {
        {region.from, region.along, region.radius, layers, collect_agent}, crowd, tree, allocator.heap, true, {0}};
    tree->agents.count = tree->nodes.count = tree->keys.count = 0;
    if (!reserve_for_small_crowd(tree, crowd, allocator)) return false;
    thg_crowd_query_proximity(crowd, &collector.query);
    if (!note_allocation(allocator, collector.has_memory) || !make_keys(tree, allocator) ||
        !thg_sort_key_list(&tree->keys, allocator)) {
        tree->nodes.count = 0;
        return false;
    }
    join_leaves(tree);
    return true;
}

void thg_agent_tree_destroy(agent_tree *tree, heap *heap)
{
    thg_heap_free(heap, tree->agents.items);
    thg_heap_free(heap, tree->nodes.items);
    thg_heap_free(heap, tree->keys.items);
}
