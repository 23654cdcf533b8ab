// A world's level: the colliders that it takes from the scene, and their bake.
#ifndef THRONG_GODOT_LEVEL_LEVEL_H
#define THRONG_GODOT_LEVEL_LEVEL_H

#include "params/space.h"

typedef struct world_node world_node;

// One collider, and the node that it came from.
typedef struct level_collider {
    uint64_t node;
    throng_collider_id id;
    throng_vec3 min, max;  // its bounds when it was added
    uint64_t hash;         // of its shape and its place when it was added
    bool moves;            // whether it follows an animatable body
    gd_transform3d local;  // of one that moves: its place in its body
    gd_transform3d placed; // of one that moves: its body's transform at the last step
} level_collider;

typedef struct world_level {
    gd_value root, mask, saved_bake; // properties
    throng_bake_def bake_def;
    GD_LIST(level_collider) colliders;
    GD_LIST(uint64_t) changed_nodes; // those to read again at the next update
    size_t moving_count;
    uint64_t baked_stamp; // of the colliders at the last bake or load
    bool is_built;
} world_level;

void bind_world_level(gd_class *class);
void level_init(world_node *world);
// Follows the world in and out of the tree.
void level_enter_tree(world_node *world);
void level_exit_tree(world_node *world);
// Builds the level if it never was, and otherwise takes in the nodes that have come and gone.
void level_update(world_node *world);
// As level_update, and appends the level's own configuration warnings to a PackedStringArray.
void level_check(world_node *world, gd_value warnings);
// Follows a move of the simulation's origin.
void level_shift(world_node *world, throng_vec3 origin);
// Moves the colliders of animatable bodies.
void level_move_obstacles(world_node *world);
// Forgets the colliders of a simulation that is being destroyed.
void level_forget(world_node *world);

#endif
