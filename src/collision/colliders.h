// The colliders of a world, or of a level that stands alone.
#ifndef THRONG_LEVEL_LEVEL_H
#define THRONG_LEVEL_LEVEL_H

#include "base/archive.h"
#include "base/tasks.h"
#include "level/box_tree.h"
#include "throng/level.h"

typedef struct placement {
    vec3 position;
    throng_quat rotation;
} placement;

// A tile grid is described as a heightfield is, with its walls' height in `length`.
typedef struct collider {
    throng_collider_def def; // its arrays point into `geometry`
    void *geometry;
    int32_t *owners;    // of that and of `triangles`, which snapshots share
    box_tree triangles; // of a mesh
    uint64_t geometry_hash;
    pose pose, last_pose;  // the second as of the last step
    bounds own_box, box;   // in its own frame, and in the world's
    uint32_t spared;       // the layers of the agents that pass through it
    int32_t tree_position; // its place among the set's tree's items
    bool live;
    bool flat_ends; // a capsule that bodies meet as a cylinder
    bool baked;     // the surface holds it where it is now
    bool queued;    // all of it that the surface lacks is in regions that wait to be baked
    bool moved;     // since the last step
} collider;

// All zero is an empty one.
typedef struct collider_set {
    id_pool ids;
    collider *colliders; // by the index of an id
    int32_t *movers;     // the indices of those that have moved since the last step
    int32_t capacity, mover_capacity;
    int32_t count, mover_count;
    int32_t triangles;
    box_tree tree; // of the first indices; later ones are gone through in turn, until there are enough to build again
    int32_t grounds[32]; // by layer: how many colliders would take the endless floor's place
    bool has_changed;    // since the last step, and then where
    bounds changed;
    uint32_t bakes; // how many surfaces have been made of it
} collider_set;

// The tags of the set's tree: the layers of all colliders, and of those that are not baked.
enum { TAG_ALL, TAG_LOOSE };

struct throng_level {
    heap heap;
    scheduler scheduler;
    collider_set colliders;
};

// After this, adding one shape with no arrays cannot run out of memory.
bool colliders_make_room(collider_set *set, heap *heap);

// Defs and placements must have passed their tables. `id` may be null.
throng_status colliders_add(collider_set *set, heap *heap, const throng_collider_def *def, throng_collider_id *id,
                            throng_error *error);
throng_status colliders_add_tile_grid(collider_set *set, heap *heap, const throng_tile_grid_def *def,
                                      const uint8_t *tiles, throng_collider_id *id, throng_error *error);
throng_status colliders_move(collider_set *set, throng_collider_id id, placement to, throng_error *error);
// A rectangle of a tile grid's tiles.
typedef struct tile_patch {
    int32_t first_column, first_row, columns, rows;
} tile_patch;
// Gives the box that has changed.
throng_status colliders_set_tiles(collider_set *set, heap *heap, throng_collider_id id, tile_patch patch,
                                  const uint8_t *tiles, bounds *changed, throng_error *error);
// Whether each would still lie within the world; and moving them all, which sweeps nobody.
bool colliders_can_shift(const collider_set *set, vec3 shift);
void colliders_shift(collider_set *set, vec3 shift);
throng_status colliders_remove(collider_set *set, heap *heap, throng_collider_id id, throng_error *error);
// Makes an empty set a copy of another, with which it shares all geometry. It must be destroyed even after a failure.
bool colliders_copy(collider_set *copy, heap *heap, const collider_set *original);
// Writes a set, or reads one into an empty set.
void colliders_archive(archive *self, collider_set *set);
// For that: puts a collider back at an index whose id is in use, and then the tree over them all, in its old order.
throng_status colliders_revive(collider_set *set, heap *heap, uint32_t index, const throng_collider_def *def,
                               const uint8_t *tiles);
bool colliders_revive_tree(collider_set *set, heap *heap, const int32_t *order, int32_t count);

void colliders_destroy(collider_set *set, heap *heap);
uint64_t colliders_hash(uint64_t hash, const collider_set *set);

// Reports a null or stale id, and returns null.
collider *colliders_find(const collider_set *set, throng_collider_id id, throng_error *error);

static inline throng_collider_id colliders_id_of(const collider_set *set, const collider *member)
{
    uint32_t index = (uint32_t)(member - set->colliders);
    return (throng_collider_id){index, set->ids.generations[index]};
}

// Forgets what has moved and changed.
void colliders_end_step(collider_set *set);

// Marks one as baked if it is solid on these layers, and otherwise as not.
void colliders_mark_baked(collider_set *set, collider *member, uint32_t layers);

// Whether there is an endless floor, when these layers are ground.
bool colliders_have_floor(const collider_set *set, throng_endless_floor choice, uint32_t layers);

static inline bool collider_is_solid_on(const collider *collider, uint32_t layers)
{
    return collider->live && !collider->def.trigger && (layers >> collider->def.layer & 1);
}

static inline const uint8_t *collider_tiles(const collider *collider) { return collider->geometry; }

// Gives a new collider its own copy of its def's arrays, or of `tiles`, with their tree, box and hash.
throng_status collider_take_geometry(collider *collider, heap *heap, const uint8_t *tiles, throng_error *error);
void collider_free_geometry(collider *collider, heap *heap);

#endif
