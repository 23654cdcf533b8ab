// A bounding-volume tree of axis-aligned boxes. Each node's items are split in half at the median of their longest
// axis, so a node's range of items follows from its position in the tree, and no links are stored.
#ifndef THRONG_COLLISION_AABB_TREE_H
#define THRONG_COLLISION_AABB_TREE_H

#include "base/maths_3d.h"
#include "base/memory.h"

// A box swept along a line. With a zero `delta` it is a plain overlap query.
typedef struct swept_box {
    vec3 start, delta, half_extents;
    float max_fraction; // the part of `delta` that still matters; a visitor may lower it
} swept_box;

// Narrows the fractions `enter` and `leave` to where a ray is from `low` to `high` on one axis. False if it misses.
static inline bool clip_axis(float start, float delta, float low, float high, float *enter, float *leave)
{
    if (fabsf(delta) < 1e-12f) return start >= low && start <= high;
    float first = (low - start) / delta, second = (high - start) / delta;
    *enter = max_float(*enter, min_float(first, second));
    *leave = min_float(*leave, max_float(first, second));
    return low <= high && *enter <= *leave;
}

static inline bool swept_box_overlaps(const swept_box *sweep, bounds box)
{
    vec3 low = vec3_sub(box.min, sweep->half_extents), high = vec3_add(box.max, sweep->half_extents);
    if (sweep->delta.x == 0 && sweep->delta.y == 0 && sweep->delta.z == 0)
        return (sweep->start.x >= low.x) & (sweep->start.x <= high.x) & (sweep->start.z >= low.z) &
               (sweep->start.z <= high.z) & (sweep->start.y >= low.y) & (sweep->start.y <= high.y);
    float enter = 0, leave = sweep->max_fraction;
    return clip_axis(sweep->start.x, sweep->delta.x, low.x, high.x, &enter, &leave) &&
           clip_axis(sweep->start.z, sweep->delta.z, low.z, high.z, &enter, &leave) &&
           clip_axis(sweep->start.y, sweep->delta.y, low.y, high.y, &enter, &leave);
}

// Each of a node's layer masks is the union of that mask over the items below it.
typedef struct aabb_node {
    bounds box;
    uint32_t layer_masks[2];
} aabb_node;

// Gives the box and the layer masks of one item.
typedef aabb_node aabb_item_fn(int32_t item, const void *context);

typedef struct aabb_tree {
    aabb_node *nodes;
    int32_t *items; // the numbers of the items, leaf by leaf
    int32_t count;
} aabb_tree;

// Builds a tree of the items from 0 up to `count`, replacing the old tree. On failure nothing changes.
bool thg_aabb_tree_build(aabb_tree *tree, heap *heap, int32_t count, aabb_item_fn *describe, const void *context);
// As thg_aabb_tree_build, but keeps the items in `order`, which is another tree's `items`, unless that is null.
bool thg_aabb_tree_build_in_order(aabb_tree *tree, heap *heap, const int32_t *order, int32_t count,
                                  aabb_item_fn *describe, const void *context);
// Makes an empty tree a copy of another. It must be destroyed even after a failure.
bool thg_aabb_tree_copy(aabb_tree *copy, heap *heap, const aabb_tree *original);
void thg_aabb_tree_destroy(aabb_tree *tree, heap *heap);

// Updates the nodes above one position in `items`, after that item has changed.
void thg_aabb_tree_refit(aabb_tree *tree, int32_t position, aabb_item_fn *describe, const void *context);
// Updates every node, after all the items have changed.
void thg_aabb_tree_refit_all(aabb_tree *tree, aabb_item_fn *describe, const void *context);

enum { AABB_TREE_MAX_DEPTH = 32 };

// Iterates over the leaves that a swept box overlaps.
typedef struct aabb_tree_iterator {
    struct {
        int32_t node, begin, end;
    } stack[AABB_TREE_MAX_DEPTH];
    int32_t depth;
    int32_t begin, end; // the current leaf's range in `items`
} aabb_tree_iterator;

void thg_aabb_tree_iterator_init(aabb_tree_iterator *iterator, const aabb_tree *tree);
// Moves to the next leaf, skipping nodes that have none of `layers` in the chosen mask. False when there are no more.
bool thg_aabb_tree_next_leaf(aabb_tree_iterator *iterator, const aabb_tree *tree, const swept_box *sweep,
                             int mask_index, uint32_t layers);

#endif
