// Upright bodies against colliders: what stands in their way, and what they stand on.
#ifndef THRONG_LEVEL_OBSTACLES_H
#define THRONG_LEVEL_OBSTACLES_H

#include "level/facets.h"

// An upright cylinder, and what it heeds.
typedef struct walker {
    const collider_set *colliders;
    float radius, height;
    float step;       // it passes over what is no higher than this above its feet
    float least_flat; // the least Y of a unit normal that it can walk on
    uint32_t layers;
    int tag;
    bool triggers;
    uint32_t own_layer; // as a bit
} walker;

// How a move ended.
typedef struct passage {
    place end;
    float depth; // metres by which it still overlaps something, or 0
} passage;

// Takes a body from one place toward another, sliding along obstacles and never through one. Those that have moved
// since the last step are left out.
passage pass_obstacles(const walker *body, place from, place to);

// Takes a body toward a place past one collider that has moved, which sweeps it along.
place pass_mover(const walker *body, const collider *mover, place from, place to);

// The box that a collider has swept since the last step, or more.
bounds mover_sweep(const collider *mover);

// Metres by which a body overlaps one collider.
float overlap_with(const walker *body, const collider *obstacle, place at);

// Whether no obstacle is within `reach` metres of a body's side.
bool is_in_the_open(const walker *body, place at, float reach);

// The height of the best ground from a step above the feet down to `depth` below them, or -INFINITY. Ground too steep
// to walk on carries a body, but never lifts it. Where a ray finds nothing near, a sphere of `probe_radius` tries.
float probe_ground(const walker *body, place at, float depth, float probe_radius);

#endif
