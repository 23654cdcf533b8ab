// Builds a linear BVH (Lauterbach and others, "Fast BVH Construction on GPUs", 2009). The neighbour grid gives agents
// row by row, so those that come together in one cell make a leaf, and only the leaves need sorting.
#include "gameplay/query/agent_tree.h"

#include "crowd/grid/proximity_query.h"

enum {
    CELL_SHIFT = 19, // A cell's side is 8 m, in fixed point.
    MAX_LEAF_AGENTS = 16,
};

typedef struct agent_collector {
    proximity_query query;
    const crowd *crowd;
    agent_tree *tree;
    heap *heap;
    bool has_memory;
} agent_collector;

static void collect_agent(proximity_query *query, int32_t slot)
{
    agent_collector *self = (agent_collector *)query;
    agent_tree *tree = self->tree;
    if (tree->agents.count == tree->agents.capacity) {
        self->has_memory = self->has_memory && LIST_RESERVE(&tree->agents, self->heap, 1);
        if (!self->has_memory) return;
    }
    const body *body = &self->crowd->agents.now.bodies[slot];
    const body_shape *shape = crowd_shape_at(self->crowd, slot);
    float rise = max_float(shape->height / 2, shape->radius);
    tree->agents.items[tree->agents.count++] = (tree_agent){
        {body->x, body->z, body->y + rise}, shape->radius, rise - shape->radius, shape->layer_bit, body->index};
}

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

// Makes a leaf of the agent at `first`, and of those after it that are in the same cell.
static agent_node make_leaf(const agent_tree *tree, int32_t first)
{
    const tree_agent *agents = tree->agents.items;
    world_pos start = agents[first].centre;
    agent_node leaf = {start, start, agents[first].radius, agents[first].layer_bit, true, first, first + 1};
    for (int32_t end = min_int(first + MAX_LEAF_AGENTS, tree->agents.count); leaf.second < end; leaf.second++) {
        const tree_agent *next = &agents[leaf.second];
        if ((uint32_t)((next->centre.x ^ start.x) | (next->centre.z ^ start.z)) >> CELL_SHIFT) break;
        grow_node(&leaf, next->centre, next->centre, next->radius, next->layer_bit);
    }
    return leaf;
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

static bool add_leaves(agent_tree *tree, step_allocator allocator)
{
    for (int32_t first = 0; first < tree->agents.count;) {
        if (tree->nodes.count == tree->nodes.capacity && !STEP_RESERVE(&tree->nodes, allocator, 1)) return false;
        agent_node leaf = tree->nodes.items[tree->nodes.count++] = make_leaf(tree, first);
        first = leaf.second;
    }
    int32_t count = tree->nodes.count;
    if (!STEP_RESERVE(&tree->nodes, allocator, count) || !STEP_RESERVE(&tree->keys, allocator, count)) return false;
    for (int32_t i = 0; i < count; i++) {
        world_pos corner = tree->nodes.items[i].min;
        tree->keys.items[i] =
            (uint64_t)(spread_cell_bits(corner.z) << 1 | spread_cell_bits(corner.x)) << 32 | (uint32_t)i;
    }
    tree->keys.count = count;
    return true;
}

bool thg_agent_tree_build(agent_tree *tree, const crowd *crowd, tree_region region, uint32_t layers,
                          step_allocator allocator)
{
    agent_collector collector = {
        {region.from, region.along, region.radius, layers, collect_agent}, crowd, tree, allocator.heap, true};
    tree->agents.count = tree->nodes.count = tree->keys.count = 0;
    thg_crowd_query_proximity(crowd, &collector.query);
    if (!note_allocation(allocator, collector.has_memory) || !add_leaves(tree, allocator) ||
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
