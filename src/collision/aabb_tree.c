// Builds, refits and traverses a tree of boxes. The children of node n are nodes 2n + 1 and 2n + 2.
#include "collision/aabb_tree.h"

#include <string.h>

enum { LEAF_ITEMS = 4 };

typedef struct tree_builder {
    aabb_tree tree;
    vec3 *centres; // of each item; null when the order is given
    aabb_item_fn *describe;
    const void *context;
} tree_builder;

static int32_t middle_of(int32_t begin, int32_t end) { return begin + (end - begin) / 2; }

static aabb_node merge_nodes(aabb_node a, aabb_node b)
{
    return (aabb_node){bounds_union(a.box, b.box),
                       {a.layer_masks[0] | b.layer_masks[0], a.layer_masks[1] | b.layer_masks[1]}};
}

static aabb_node make_leaf(const aabb_tree *tree, int32_t begin, int32_t end, aabb_item_fn *describe,
                           const void *context)
{
    aabb_node leaf = {EMPTY_BOUNDS, {0, 0}};
    for (int32_t i = begin; i < end; i++) leaf = merge_nodes(leaf, describe(tree->items[i], context));
    return leaf;
}

// Reorders items so that those before `middle` have the lower centres on an axis, by Hoare's quickselect. The pivot's
// position is scrambled, so that no regular order of items makes it quadratic.
static void partition_at_median(const tree_builder *self, int32_t begin, int32_t end, int32_t middle, int axis)
{
    int32_t *items = self->tree.items;
    for (int32_t last = end - 1; begin < last;) {
        uint32_t scrambled = ((uint32_t)begin * 0x9e3779b1u + (uint32_t)last * 0x85ebca6bu) >> 7;
        float pivot =
            vec3_component(self->centres[items[begin + (int32_t)(scrambled % (uint32_t)(last - begin + 1))]], axis);
        int32_t low = begin, high = last;
        while (low <= high) {
            while (vec3_component(self->centres[items[low]], axis) < pivot) low++;
            while (vec3_component(self->centres[items[high]], axis) > pivot) high--;
            if (low > high) break;
            int32_t swapped = items[low];
            items[low++] = items[high];
            items[high--] = swapped;
        }
        if (middle <= high)
            last = high;
        else if (middle >= low)
            begin = low;
        else
            return;
    }
}

// Builds the subtree of a range of items. With no `centres`, the items keep their order.
static void build_node(const tree_builder *self, int32_t node, int32_t begin, int32_t end)
{
    aabb_node *nodes = self->tree.nodes;
    if (end - begin <= LEAF_ITEMS) {
        nodes[node] = make_leaf(&self->tree, begin, end, self->describe, self->context);
        return;
    }
    bounds centre_bounds = EMPTY_BOUNDS;
    for (int32_t i = begin; self->centres && i < end; i++)
        centre_bounds = bounds_add_point(centre_bounds, self->centres[self->tree.items[i]]);
    vec3 half = bounds_half_extents(centre_bounds);
    int32_t middle = middle_of(begin, end);
    if (self->centres)
        partition_at_median(self, begin, end, middle, half.y > max_float(half.x, half.z) ? 1 : half.z > half.x ? 2 : 0);
    build_node(self, 2 * node + 1, begin, middle);
    build_node(self, 2 * node + 2, middle, end);
    nodes[node] = merge_nodes(nodes[2 * node + 1], nodes[2 * node + 2]);
}

static size_t count_nodes(int32_t item_count)
{
    size_t leaves = 1;
    while (leaves * LEAF_ITEMS < (size_t)item_count) leaves *= 2;
    return 2 * leaves;
}

bool thg_aabb_tree_copy(aabb_tree *copy, heap *heap, const aabb_tree *original)
{
    if (!original->count) return true;
    size_t node_count = count_nodes(original->count);
    copy->nodes = thg_heap_allocate(heap, node_count, sizeof *copy->nodes);
    copy->items = thg_heap_allocate(heap, (size_t)original->count, sizeof *copy->items);
    if (!copy->nodes || !copy->items) return false;
    memcpy(copy->nodes, original->nodes, node_count * sizeof *copy->nodes);
    memcpy(copy->items, original->items, (size_t)original->count * sizeof *copy->items);
    copy->count = original->count;
    return true;
}

bool thg_aabb_tree_build_in_order(aabb_tree *tree, heap *heap, const int32_t *order, int32_t count,
                                  aabb_item_fn *describe, const void *context)
{
    tree_builder self = {{thg_heap_allocate(heap, count_nodes(count), sizeof(aabb_node)),
                          thg_heap_allocate(heap, (size_t)count, sizeof(int32_t)), count},
                         order ? NULL : thg_heap_allocate(heap, (size_t)count, sizeof(vec3)),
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
    thg_heap_free(heap, self.centres);
    thg_aabb_tree_destroy(built ? tree : &self.tree, heap);
    if (built) *tree = self.tree;
    return built;
}

bool thg_aabb_tree_build(aabb_tree *tree, heap *heap, int32_t count, aabb_item_fn *describe, const void *context)
{
    return thg_aabb_tree_build_in_order(tree, heap, NULL, count, describe, context);
}

void thg_aabb_tree_destroy(aabb_tree *tree, heap *heap)
{
    thg_heap_free(heap, tree->nodes);
    thg_heap_free(heap, tree->items);
    *tree = (aabb_tree){0};
}

void thg_aabb_tree_refit(aabb_tree *tree, int32_t position, aabb_item_fn *describe, const void *context)
{
    int32_t node = 0, begin = 0, end = tree->count;
    while (end - begin > LEAF_ITEMS) {
        int32_t middle = middle_of(begin, end);
        node = 2 * node + 1 + (position >= middle);
        *(position >= middle ? &begin : &end) = middle;
    }
    tree->nodes[node] = make_leaf(tree, begin, end, describe, context);
    while (node) {
        node = (node - 1) / 2;
        tree->nodes[node] = merge_nodes(tree->nodes[2 * node + 1], tree->nodes[2 * node + 2]);
    }
}

void thg_aabb_tree_refit_all(aabb_tree *tree, aabb_item_fn *describe, const void *context)
{
    if (tree->count) build_node(&(tree_builder){*tree, NULL, describe, context}, 0, 0, tree->count);
}

static void push(aabb_tree_iterator *iterator, int32_t node, int32_t begin, int32_t end)
{
    iterator->stack[iterator->depth].node = node;
    iterator->stack[iterator->depth].begin = begin;
    iterator->stack[iterator->depth++].end = end;
}

void thg_aabb_tree_iterator_init(aabb_tree_iterator *iterator, const aabb_tree *tree)
{
    iterator->depth = 0;
    if (tree->count) push(iterator, 0, 0, tree->count);
}

bool thg_aabb_tree_next_leaf(aabb_tree_iterator *iterator, const aabb_tree *tree, const swept_box *sweep,
                             int mask_index, uint32_t layers)
{
    while (iterator->depth) {
        iterator->depth--;
        int32_t node = iterator->stack[iterator->depth].node;
        int32_t begin = iterator->begin = iterator->stack[iterator->depth].begin,
                end = iterator->end = iterator->stack[iterator->depth].end;
        if (!(tree->nodes[node].layer_masks[mask_index] & layers) || !swept_box_overlaps(sweep, tree->nodes[node].box))
            continue;
        if (end - begin <= LEAF_ITEMS) return true;
        push(iterator, 2 * node + 2, middle_of(begin, end), end);
        push(iterator, 2 * node + 1, begin, middle_of(begin, end));
    }
    return false;
}
