// A bounding-volume tree. Each node's items are split in half at the median of their longest axis, so a node's range
// follows from its place, and nothing but boxes is stored.
#ifndef THRONG_LEVEL_BOX_TREE_H
#define THRONG_LEVEL_BOX_TREE_H

#include "base/memory.h"
#include "base/space.h"

// A box swept along a line. One that goes nowhere asks for all that overlaps it.
typedef struct beam {
    vec3 from, along, half;
    float share; // of `along` that still matters; a visitor may lower it
} beam;

static inline bool clip_axis(float from, float along, float low, float high, float *enter, float *leave)
{
    if (fabsf(along) < 1e-12f) return from >= low && from <= high;
    float first = (low - from) / along, second = (high - from) / along;
    *enter = max_float(*enter, min_float(first, second));
    *leave = min_float(*leave, max_float(first, second));
    return low <= high && *enter <= *leave;
}

static inline bool beam_meets(const beam *beam, bounds box)
{
    vec3 low = vec3_sub(box.min, beam->half), high = vec3_add(box.max, beam->half);
    if (beam->along.x == 0 && beam->along.y == 0 && beam->along.z == 0)
        return (beam->from.x >= low.x) & (beam->from.x <= high.x) & (beam->from.z >= low.z) & (beam->from.z <= high.z) &
               (beam->from.y >= low.y) & (beam->from.y <= high.y);
    float enter = 0, leave = beam->share;
    return clip_axis(beam->from.x, beam->along.x, low.x, high.x, &enter, &leave) &&
           clip_axis(beam->from.z, beam->along.z, low.z, high.z, &enter, &leave) &&
           clip_axis(beam->from.y, beam->along.y, low.y, high.y, &enter, &leave);
}

// Each tag holds all the bits that any item below has in it.
typedef struct tree_node {
    bounds box;
    uint32_t tags[2];
} tree_node;

typedef tree_node item_describer(int32_t item, const void *context);

typedef struct box_tree {
    tree_node *nodes;
    int32_t *items;
    int32_t count;
} box_tree;

// Builds a tree of the items from 0 up to `count`, in place of the last. On failure nothing changes.
bool box_tree_build(box_tree *tree, heap *heap, int32_t count, item_describer *describe, const void *context);
// The same, with the items in the order that another tree had them in, unless that is null.
bool box_tree_build_in_order(box_tree *tree, heap *heap, const int32_t *order, int32_t count, item_describer *describe,
                             const void *context);
void box_tree_destroy(box_tree *tree, heap *heap);

// Brings the nodes above one place in `items` up to date.
void box_tree_refit(box_tree *tree, int32_t position, item_describer *describe, const void *context);

enum { TREE_DEPTH = 32 };

// Walks the leaves that a beam meets.
typedef struct tree_walk {
    struct {
        int32_t node, begin, end;
    } stack[TREE_DEPTH];
    int32_t depth;
    int32_t begin, end; // the present leaf's places in `items`
} tree_walk;

void tree_walk_start(tree_walk *walk, const box_tree *tree);
// Passes over nodes that have none of `bits` in a tag. False when there are no more.
bool tree_walk_next(tree_walk *walk, const box_tree *tree, const beam *beam, int tag, uint32_t bits);

#endif
