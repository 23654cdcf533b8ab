// The colliders of a world, or of a level that stands alone.
#ifndef THRONG_COLLISION_COLLIDERS_H
#define THRONG_COLLISION_COLLIDERS_H

#include "base/serialize/archive.h"
#include "base/tasks.h"
#include "collision/aabb_tree.h"
#include "throng/level.h"

typedef struct collider_placement {
    vec3 position;
    throng_quat rotation;
} collider_placement;

// A tile grid is described as a heightfield is, with its walls' height in `length`.
typedef struct collider {
    throng_collider_def def; // its arrays point into `geometry`
    void *geometry;
    int32_t *ref_count;      // of that and of `triangles`, which snapshots share
    aabb_tree triangle_tree; // of a mesh
    uint64_t geometry_hash;
    rigid_transform transform, previous_transform; // the second as of the last step
    bounds local_box, box;                         // in its own frame, and in the world's
    uint32_t ignored_layers;                       // the layers of the agents that pass through it
    int32_t tree_position;                         // its place among the set's tree's items
    bool live;
    bool flat_ends;     // a capsule that bodies meet as a cylinder
    bool baked;         // the surface holds it where it is now
    bool rebake_queued; // all of it that the surface lacks is in regions that wait to be baked
    bool moved;         // since the last step
} collider;

// All zero is an empty one.
typedef struct collider_set {
    id_pool ids;
    collider *colliders; // by the index of an id
    int32_t *movers;     // the indices of those that have moved since the last step
    int32_t capacity, mover_capacity;
    int32_t count, mover_count;
    int32_t triangle_count;
    aabb_tree tree; // of the first indices; later ones are gone through in turn, until there are enough to build again
    int32_t ground_counts[32]; // by layer: how many colliders would take the endless floor's place
    bool has_changed;          // since the last step, and then where
    bounds changed_region;
    uint32_t bake_count; // how many surfaces have been made of it
} collider_set;

// The tags of the set's tree: the layers of all colliders, and of those that are not baked.
enum { COLLIDERS_ALL, COLLIDERS_UNBAKED };

struct throng_level {
    heap heap;
    scheduler scheduler;
    collider_set colliders;
};

// After this, adding one shape with no arrays cannot run out of memory.
bool thg_colliders_reserve_one(collider_set *set, heap *heap);

// Defs and placements must have passed their tables. `id` may be null.
throng_status thg_colliders_add(collider_set *set, heap *heap, const throng_collider_def *def, throng_collider_id *id,
                                throng_error *error);
throng_status thg_colliders_add_tile_grid(collider_set *set, heap *heap, const throng_tile_grid_def *def,
                                          const uint8_t *tiles, throng_collider_id *id, throng_error *error);
throng_status thg_colliders_move(collider_set *set, throng_collider_id id, collider_placement to, throng_error *error);
// A rectangle of a tile grid's tiles.
typedef struct tile_rect {
    int32_t first_column, first_row, columns, rows;
} tile_rect;
// Gives the box that has changed.
throng_status thg_colliders_set_tiles(collider_set *set, heap *heap, throng_collider_id id, tile_rect patch,
                                      const uint8_t *tiles, bounds *changed, throng_error *error);
// Whether each would still lie within the world; and moving them all, which sweeps nobody.
bool thg_colliders_can_shift(const collider_set *set, vec3 shift);
void thg_colliders_shift(collider_set *set, vec3 shift);
throng_status thg_colliders_remove(collider_set *set, heap *heap, throng_collider_id id, throng_error *error);
// Makes an empty set a copy of another, with which it shares all geometry. It must be destroyed even after a failure.
bool thg_colliders_copy(collider_set *copy, heap *heap, const collider_set *original);
// Writes a set, or reads one into an empty set.
void thg_colliders_archive(archive *self, collider_set *set);
// For that: puts a collider back at an index whose id is in use, and then the tree over them all, in its old order.
throng_status thg_colliders_restore(collider_set *set, heap *heap, uint32_t index, const throng_collider_def *def,
                                    const uint8_t *tiles);
bool thg_colliders_restore_tree(collider_set *set, heap *heap, const int32_t *order, int32_t count);

void thg_colliders_destroy(collider_set *set, heap *heap);
uint64_t thg_colliders_hash(uint64_t hash, const collider_set *set);

// Reports a null or stale id, and returns null.
collider *thg_colliders_find(const collider_set *set, throng_collider_id id, throng_error *error);

static inline throng_collider_id colliders_id_of(const collider_set *set, const collider *member)
{
    uint32_t index = (uint32_t)(member - set->colliders);
    return (throng_collider_id){index, set->ids.generations[index]};
}

// Forgets what has moved and changed.
void thg_colliders_end_step(collider_set *set);

// Marks one as baked if it is solid on these layers, and otherwise as not.
void thg_colliders_mark_baked(collider_set *set, collider *member, uint32_t layers);

// Whether there is an endless floor, when these layers are ground.
bool thg_colliders_have_floor(const collider_set *set, throng_endless_floor choice, uint32_t layers);

static inline bool collider_is_solid_on(const collider *collider, uint32_t layers)
{
    return collider->live && !collider->def.trigger && (layers >> collider->def.layer & 1);
}

static inline const uint8_t *collider_tiles(const collider *collider) { return collider->geometry; }

// Gives a new collider its own copy of its def's arrays, or of `tiles`, with their tree, box and hash.
throng_status thg_collider_copy_geometry(collider *collider, heap *heap, const uint8_t *tiles, throng_error *error);
void thg_collider_release_geometry(collider *collider, heap *heap);

#endif
