// Upright bodies against colliders: what stands in their way, and what they stand on.
#ifndef THRONG_COLLISION_CHARACTER_H
#define THRONG_COLLISION_CHARACTER_H

#include "collision/facets.h"

// An upright cylinder, and what it heeds.
typedef struct character {
    const collider_set *colliders;
    float radius, height;
    float step_height;  // it passes over what is no higher than this above its feet
    float min_normal_y; // the least Y of a unit normal that it can walk on
    uint32_t layers;
    int subset;
    bool include_triggers;
    uint32_t layer_bit; // as a bit
} character;

// How a move ended.
typedef struct character_move {
    world_pos end;
    float penetration; // metres by which it still overlaps something, or 0
} character_move;

// Takes a body from one place toward another, sliding along obstacles and never through one. Those that have moved
// since the last step are left out.
character_move thg_character_slide(const character *body, world_pos from, world_pos to);

// Takes a body toward a place past one collider that has moved, which sweeps it along.
world_pos thg_character_slide_past_mover(const character *body, const collider *mover, world_pos from, world_pos to);

// The box that a collider has swept since the last step, or more.
bounds thg_collider_swept_bounds(const collider *mover);

// Metres by which a body overlaps one collider.
float thg_character_penetration(const character *body, const collider *obstacle, world_pos at);

// Whether no obstacle is within `reach` metres of a body's side.
bool thg_character_has_clearance(const character *body, world_pos at, float reach);

// The height of the best ground from a step above the feet down to `depth` below them, or -INFINITY. Ground too steep
// to walk on carries a body, but never lifts it. Where a ray finds nothing near, a sphere of `probe_radius` tries.
float thg_character_probe_ground(const character *body, world_pos at, float depth, float probe_radius);

#endif
