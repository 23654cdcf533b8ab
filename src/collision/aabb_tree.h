// A bounding-volume tree. Each node's items are split in half at the median of their longest axis, so a node's range
// follows from its place, and nothing but boxes is stored.
#ifndef THRONG_COLLISION_AABB_TREE_H
#define THRONG_COLLISION_AABB_TREE_H

#include "base/maths_3d.h"
#include "base/memory.h"

// A box swept along a line. One that goes nowhere asks for all that overlaps it.
typedef struct swept_box {
    vec3 start, delta, half_extents;
    float max_fraction; // of `along` that still matters; a visitor may lower it
} swept_box;

static inline bool clip_axis(float from, float along, float low, float high, float *enter, float *leave)
{
    if (fabsf(along) < 1e-12f) return from >= low && from <= high;
    float first = (low - from) / along, second = (high - from) / along;
    *enter = max_float(*enter, min_float(first, second));
    *leave = min_float(*leave, max_float(first, second));
    return low <= high && *enter <= *leave;
}

static inline bool swept_box_overlaps(const swept_box *beam, bounds box)
{
    vec3 low = vec3_sub(box.min, beam->half_extents), high = vec3_add(box.max, beam->half_extents);
    if (beam->delta.x == 0 && beam->delta.y == 0 && beam->delta.z == 0)
        return (beam->start.x >= low.x) & (beam->start.x <= high.x) & (beam->start.z >= low.z) &
               (beam->start.z <= high.z) & (beam->start.y >= low.y) & (beam->start.y <= high.y);
    float enter = 0, leave = beam->max_fraction;
    return clip_axis(beam->start.x, beam->delta.x, low.x, high.x, &enter, &leave) &&
           clip_axis(beam->start.z, beam->delta.z, low.z, high.z, &enter, &leave) &&
           clip_axis(beam->start.y, beam->delta.y, low.y, high.y, &enter, &leave);
}

// Each tag holds all the bits that any item below has in it.
typedef struct aabb_node {
    bounds box;
    uint32_t layer_masks[2];
} aabb_node;

typedef aabb_node aabb_item_fn(int32_t item, const void *context);

typedef struct aabb_tree {
    aabb_node *nodes;
    int32_t *items;
    int32_t count;
} aabb_tree;

// Builds a tree of the items from 0 up to `count`, in place of the last. On failure nothing changes.
bool thg_aabb_tree_build(aabb_tree *tree, heap *heap, int32_t count, aabb_item_fn *describe, const void *context);
// The same, with the items in the order that another tree had them in, unless that is null.
bool thg_aabb_tree_build_in_order(aabb_tree *tree, heap *heap, const int32_t *order, int32_t count,
                                  aabb_item_fn *describe, const void *context);
void thg_aabb_tree_destroy(aabb_tree *tree, heap *heap);

// Brings the nodes above one place in `items` up to date.
void thg_aabb_tree_refit(aabb_tree *tree, int32_t position, aabb_item_fn *describe, const void *context);

enum { AABB_TREE_MAX_DEPTH = 32 };

// Walks the leaves that a beam meets.
typedef struct aabb_tree_iterator {
    struct {
        int32_t node, begin, end;
    } stack[AABB_TREE_MAX_DEPTH];
    int32_t depth;
    int32_t begin, end; // the present leaf's places in `items`
} aabb_tree_iterator;

void thg_aabb_tree_iterator_init(aabb_tree_iterator *walk, const aabb_tree *tree);
// Passes over nodes that have none of `bits` in a tag. False when there are no more.
bool thg_aabb_tree_next_leaf(aabb_tree_iterator *walk, const aabb_tree *tree, const swept_box *beam, int tag,
                             uint32_t bits);

#endif
