// A floor plan: tiles of 1 m, in scene coordinates.
#ifndef THRONG_TESTS_RIG_PLAN_H
#define THRONG_TESTS_RIG_PLAN_H

#include "rig/frame.h"
#include "throng/level.h"

typedef struct box {
    double min_x, min_z, max_x, max_z;
} box;

typedef struct plan {
    point corner;
    float height; // of the ground
    int columns, rows;
    uint8_t *tiles; // from malloc
} plan;

// An open floor, with a wall of one tile round it.
plan plan_room(box floor);

// Sets the tiles whose centres lie in an area.
void plan_fill(plan *plan, box area, uint8_t tile);

// How far a body reaches into the solid tiles, as a share of its radius. 1 when its centre is in one.
double plan_intrusion(const plan *plan, point centre, double radius);

// Adds the plan to a world. The frame may turn only by quarters.
throng_status plan_add_to_world(const plan *plan, const frame *frame, throng_world *world,
                                throng_collider_id *collider);

#endif
