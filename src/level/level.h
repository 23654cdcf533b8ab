// The colliders of a world, or of a level that stands alone.
#ifndef THRONG_LEVEL_LEVEL_H
#define THRONG_LEVEL_LEVEL_H

#include "base/id_pool.h"
#include "base/params.h"
#include "base/tasks.h"
#include "throng/level.h"

typedef struct collider {
    throng_tile_grid_def grid;
    uint8_t *tiles; // null for a free slot
    uint64_t hash;
} collider;

// All zero is an empty one.
typedef struct collider_set {
    id_pool ids;
    collider *colliders; // by the index of an id
    int32_t capacity;
    uint32_t bakes; // how many surfaces have been made of it
} collider_set;

struct throng_level {
    heap heap;
    scheduler scheduler;
    collider_set colliders;
};

extern const throng_param_table tile_grid_def_table;
extern const throng_param_table level_def_table;

// `def` must have passed its table. `id` may be null.
throng_status colliders_add_tile_grid(collider_set *set, heap *heap, const throng_tile_grid_def *def,
                                      const uint8_t *tiles, throng_collider_id *id, throng_error *error);
throng_status colliders_remove(collider_set *set, heap *heap, throng_collider_id id, throng_error *error);
void colliders_destroy(collider_set *set, heap *heap);
uint64_t colliders_hash(uint64_t hash, const collider_set *set);

// The live collider with the least index, or null.
const collider *colliders_first(const collider_set *set);

#endif
