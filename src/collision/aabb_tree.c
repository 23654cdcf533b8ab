#include "level/box_tree.h"

enum { LEAF_ITEMS = 4 };

typedef struct builder {
    box_tree tree;
    vec3 *centres; // by item
    item_describer *describe;
    const void *context;
} builder;

static int32_t middle_of(int32_t begin, int32_t end) { return begin + (end - begin) / 2; }

static tree_node join_nodes(tree_node a, tree_node b)
{
    return (tree_node){bounds_join(a.box, b.box), {a.tags[0] | b.tags[0], a.tags[1] | b.tags[1]}};
}

static tree_node describe_leaf(const box_tree *tree, int32_t begin, int32_t end, item_describer *describe,
                               const void *context)
{
    tree_node leaf = {EMPTY_BOUNDS, {0, 0}};
    for (int32_t i = begin; i < end; i++) leaf = join_nodes(leaf, describe(tree->items[i], context));
    return leaf;
}

// Hoare's selection. The pivot's place is scrambled, so that no regular order of items makes it quadratic.
static void split_at(const builder *self, int32_t begin, int32_t end, int32_t middle, int axis)
{
    int32_t *items = self->tree.items;
    for (int32_t last = end - 1; begin < last;) {
        uint32_t lot = ((uint32_t)begin * 0x9e3779b1u + (uint32_t)last * 0x85ebca6bu) >> 7;
        float pivot = vec3_part(self->centres[items[begin + (int32_t)(lot % (uint32_t)(last - begin + 1))]], axis);
        int32_t low = begin, high = last;
        while (low <= high) {
            while (vec3_part(self->centres[items[low]], axis) < pivot) low++;
            while (vec3_part(self->centres[items[high]], axis) > pivot) high--;
            if (low > high) break;
            int32_t held = items[low];
            items[low++] = items[high];
            items[high--] = held;
        }
        if (middle <= high)
            last = high;
        else if (middle >= low)
            begin = low;
        else
            return;
    }
}

static void build_node(const builder *self, int32_t node, int32_t begin, int32_t end)
{
    tree_node *nodes = self->tree.nodes;
    if (end - begin <= LEAF_ITEMS) {
        nodes[node] = describe_leaf(&self->tree, begin, end, self->describe, self->context);
        return;
    }
    bounds spread = EMPTY_BOUNDS;
    for (int32_t i = begin; self->centres && i < end; i++)
        spread = bounds_with(spread, self->centres[self->tree.items[i]]);
    vec3 half = bounds_half(spread);
    int32_t middle = middle_of(begin, end);
    if (self->centres)
        split_at(self, begin, end, middle, half.y > max_float(half.x, half.z) ? 1 : half.z > half.x ? 2 : 0);
    build_node(self, 2 * node + 1, begin, middle);
    build_node(self, 2 * node + 2, middle, end);
    nodes[node] = join_nodes(nodes[2 * node + 1], nodes[2 * node + 2]);
}

bool box_tree_build_in_order(box_tree *tree, heap *heap, const int32_t *order, int32_t count, item_describer *describe,
                             const void *context)
{
    size_t leaves = 1;
    while (leaves * LEAF_ITEMS < (size_t)count) leaves *= 2;
    builder self = {{heap_allocate(heap, 2 * leaves, sizeof(tree_node)),
                     heap_allocate(heap, (size_t)count, sizeof(int32_t)), count},
                    order ? NULL : heap_allocate(heap, (size_t)count, sizeof(vec3)),
                    describe,
                    context};
    bool built = self.tree.nodes && self.tree.items && (order || self.centres);
    if (built) {
        for (int32_t i = 0; i < count; i++) {
            self.tree.items[i] = order ? order[i] : i;
            if (!order) self.centres[i] = bounds_centre(describe(i, context).box);
        }
        build_node(&self, 0, 0, count);
    }
    heap_free(heap, self.centres);
    box_tree_destroy(built ? tree : &self.tree, heap);
    if (built) *tree = self.tree;
    return built;
}

bool box_tree_build(box_tree *tree, heap *heap, int32_t count, item_describer *describe, const void *context)
{
    return box_tree_build_in_order(tree, heap, NULL, count, describe, context);
}

void box_tree_destroy(box_tree *tree, heap *heap)
{
    heap_free(heap, tree->nodes);
    heap_free(heap, tree->items);
    *tree = (box_tree){0};
}

void box_tree_refit(box_tree *tree, int32_t position, item_describer *describe, const void *context)
{
    int32_t node = 0, begin = 0, end = tree->count;
    while (end - begin > LEAF_ITEMS) {
        int32_t middle = middle_of(begin, end);
        node = 2 * node + 1 + (position >= middle);
        *(position >= middle ? &begin : &end) = middle;
    }
    tree->nodes[node] = describe_leaf(tree, begin, end, describe, context);
    while (node) {
        node = (node - 1) / 2;
        tree->nodes[node] = join_nodes(tree->nodes[2 * node + 1], tree->nodes[2 * node + 2]);
    }
}

static void push(tree_walk *walk, int32_t node, int32_t begin, int32_t end)
{
    walk->stack[walk->depth].node = node;
    walk->stack[walk->depth].begin = begin;
    walk->stack[walk->depth++].end = end;
}

void tree_walk_start(tree_walk *walk, const box_tree *tree)
{
    walk->depth = 0;
    if (tree->count) push(walk, 0, 0, tree->count);
}

bool tree_walk_next(tree_walk *walk, const box_tree *tree, const beam *beam, int tag, uint32_t bits)
{
    while (walk->depth) {
        walk->depth--;
        int32_t node = walk->stack[walk->depth].node;
        int32_t begin = walk->begin = walk->stack[walk->depth].begin, end = walk->end = walk->stack[walk->depth].end;
        if (!(tree->nodes[node].tags[tag] & bits) || !beam_meets(beam, tree->nodes[node].box)) continue;
        if (end - begin <= LEAF_ITEMS) return true;
        push(walk, 2 * node + 2, middle_of(begin, end), end);
        push(walk, 2 * node + 1, begin, middle_of(begin, end));
    }
    return false;
}
