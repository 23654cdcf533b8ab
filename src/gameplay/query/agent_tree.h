// A bounding-volume tree of the agents in a region, for searches that go nearest first. It is scratch: a pass builds
// it, and it holds until an agent moves or spawns. It names agents by index, so it outlasts deaths.
#ifndef THRONG_GAMEPLAY_QUERY_AGENT_TREE_H
#define THRONG_GAMEPLAY_QUERY_AGENT_TREE_H

#include "gameplay/query/proximity.h"

// An agent's capsule.
typedef struct tree_agent {
    world_pos centre;
    float radius;
    float half_length; // Of its upright axis.
    int32_t next;      // The next agent of its leaf, or -1.
    uint32_t index;    // Of its id.
} tree_agent;

typedef struct agent_node {
    world_pos min, max; // The bounds of its agents' centres.
    float max_radius;
    uint32_t layers; // The agents of a leaf are all on one.
    bool is_leaf;
    int32_t first, second; // Its two children. A leaf has the head of its list of agents, and their count.
} agent_node;

// All zero is an empty tree.
typedef struct agent_tree {
    LIST_OF(tree_agent) agents;
    LIST_OF(agent_node) nodes; // The leaves come first, and the root is last.
    key_list keys;             // For each leaf, from the top: its layer, the Morton code of its cell, and its number.
} agent_tree;

// No path from the root to a leaf has more nodes: one for each bit of a key, and the leaf.
enum { AGENT_TREE_MAX_DEPTH = 65 };

// The ground within `radius` metres of a segment.
typedef struct tree_region {
    world_pos from;
    vec2 along;
    float radius;
} tree_region;

// Replaces a tree's contents with the agents on some layers whose bodies reach into a region. When out of memory it
// returns false, and leaves the tree empty.
bool thg_agent_tree_build(agent_tree *tree, const crowd *crowd, tree_region region, uint32_t layers,
                          step_allocator allocator);

void thg_agent_tree_destroy(agent_tree *tree, heap *heap);

#endif
