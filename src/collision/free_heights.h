// Finds the heights at which a straight corridor is free of colliders: over a wall, under a lintel, or between floors.
#ifndef THRONG_COLLISION_FREE_HEIGHTS_H
#define THRONG_COLLISION_FREE_HEIGHTS_H

#include "collision/character.h"

typedef struct height_range {
    float low, high;
} height_range;

// The ground that a square covers as it moves in a straight line.
typedef struct corridor {
    world_pos from;
    vec2 direction; // a unit vector
    float length, half_width;
} corridor;

enum { MAX_FREE_RANGES = 8 };

// Ranges of Y that nothing reaches into, lowest first. When there are too many, those nearest to the corridor's start
// are kept.
typedef struct free_heights {
    int32_t count;
    height_range ranges[MAX_FREE_RANGES + 1];
} free_heights;

// Cuts out of `heights` all that a character's colliders take up in a corridor, and drops the ranges that are left
// lower than the character. Only surfaces count, so the inside of a box that covers the whole corridor stays free.
void thg_cut_free_heights(free_heights *heights, const character *body, const corridor *way);

// The range that holds a height, or null.
static inline const height_range *free_range_at(const free_heights *heights, float y)
{
    for (int32_t i = 0; i < heights->count; i++)
        if (heights->ranges[i].low <= y && y <= heights->ranges[i].high) return &heights->ranges[i];
    return NULL;
}

#endif
