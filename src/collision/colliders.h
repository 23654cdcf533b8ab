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

// Triangles that the library has made. The vertices and the indices share one allocation, which starts at `vertices`.
typedef struct triangle_mesh {
    vec3 *vertices;
    uint32_t *indices;
    int32_t triangle_count;
} triangle_mesh;

// Gives a mesh room for its vertices and triangles. It has no triangles yet.
throng_status thg_triangle_mesh_allocate(triangle_mesh *mesh, heap *heap, int32_t vertex_count, int32_t max_triangles,
                                         throng_error *error);

static inline void triangle_mesh_add(triangle_mesh *mesh, int32_t a, int32_t b, int32_t c)
{
    uint32_t *corners = mesh->indices + 3 * (size_t)mesh->triangle_count++;
    corners[0] = (uint32_t)a;
    corners[1] = (uint32_t)b;
    corners[2] = (uint32_t)c;
}

// Whether a shape is given by vertices alone, without indices.
static inline bool shape_is_outlined(throng_shape shape)
{
    return shape == THRONG_SHAPE_CONVEX_HULL || shape == THRONG_SHAPE_POLYGON;
}

// One collider. A tile grid's def uses a heightfield's `columns`, `rows` and `spacing`, with its wall height in
// `length`.
typedef struct collider {
    throng_collider_def def; // its arrays point into `geometry`
    void *geometry;          // its copy of the vertices and indices, heights or tiles; null for a primitive
    int32_t *ref_count;      // of `geometry`, `solid` and `triangle_tree`, which snapshots share
    triangle_mesh solid;     // the closed mesh of a shape that solids.h makes one for, with its scale applied
    aabb_tree triangle_tree; // of a mesh or a solid
    bounds unscaled_box;     // of a mesh's or a heightfield's own arrays
    uint64_t geometry_hash;
    rigid_transform transform, previous_transform; // now, and as of the last step
    bounds local_box, box;                         // its bounds in its local frame, and in the world
    uint32_t ignored_layers;                       // the layers of the agents that pass through it
    int32_t tree_position;                         // its position in the `items` of the set's tree
    bool live;                                     // false at a free index
    bool scales_arrays; // it is a mesh or a heightfield whose scale is not 1, which each search applies
    bool flat_ends;     // it is a capsule that characters collide with as a cylinder
    bool baked;         // the navigation surface includes it, where it is now
    bool rebake_queued; // whatever the surface lacks of it lies in regions that are queued for a rebake
    bool moved;         // since the last step
} collider;

// A set of colliders, with a tree to search them by. All zero is an empty set.
typedef struct collider_set {
    id_pool ids;
    collider *colliders; // by the index of an id
    int32_t *movers;     // the indices of the colliders that have moved since the last step
    int32_t capacity, mover_capacity;
    int32_t count, mover_count;
    int32_t triangle_count;
    // The tree covers the first `tree.count` indices. Later ones are searched linearly, until they justify a rebuild.
    aabb_tree tree;
    int32_t ground_counts[32]; // for each layer, how many colliders replace the automatic endless floor
    bool has_changed;          // since the last step
    bounds changed_region;     // valid when `has_changed` is set
    uint32_t bake_count;       // how many surfaces have been baked from the set
} collider_set;

// The subsets that a search can ask for. Each is the index of a layer mask in the nodes of the set's tree.
enum { COLLIDERS_ALL, COLLIDERS_UNBAKED };

// A level that stands alone, outside any world.
struct throng_level {
    heap heap;
    scheduler scheduler;
    collider_set colliders;
};

// Reserves memory so that adding one box, sphere or capsule cannot fail. It also rebuilds the tree when that is due.
bool thg_colliders_reserve_one(collider_set *set, heap *heap);

// Rebuilds the tree if that costs less than so many searches would spend on the colliders outside it. False when out of
// memory.
bool thg_colliders_prepare_searches(collider_set *set, heap *heap, int64_t search_count);

// Adds a collider. Here and below, defs and placements must have passed their tables, and `id` may be null.
throng_status thg_colliders_add(collider_set *set, heap *heap, const throng_collider_def *def, throng_collider_id *id,
                                throng_error *error);
throng_status thg_colliders_add_tile_grid(collider_set *set, heap *heap, const throng_tile_grid_def *def,
                                          const uint8_t *tiles, throng_collider_id *id, throng_error *error);
throng_status thg_colliders_move(collider_set *set, throng_collider_id id, collider_placement to, throng_error *error);

// A rectangle of a tile grid's tiles.
typedef struct tile_rect {
    int32_t first_column, first_row, columns, rows;
} tile_rect;

// Overwrites a rectangle of a tile grid. `changed` receives that rectangle's bounds in the world.
throng_status thg_colliders_set_tiles(collider_set *set, heap *heap, throng_collider_id id, tile_rect rect,
                                      const uint8_t *tiles, bounds *changed, throng_error *error);
// Whether every collider would still lie within the world after an origin shift.
bool thg_colliders_can_shift(const collider_set *set, vec3 shift);
// Moves every collider for an origin shift. This does not count as motion, so it pushes no agent.
void thg_colliders_shift(collider_set *set, vec3 shift);
throng_status thg_colliders_remove(collider_set *set, heap *heap, throng_collider_id id, throng_error *error);
// Makes an empty set a copy of another, with which it shares all geometry. It must be destroyed even after a failure.
bool thg_colliders_copy(collider_set *copy, heap *heap, const collider_set *original);
// Writes a set, or reads one into an empty set.
void thg_colliders_archive(archive *self, collider_set *set);
// For loading: puts a collider back at an index whose id is already in use.
throng_status thg_colliders_restore(collider_set *set, heap *heap, uint32_t index, const throng_collider_def *def,
                                    const uint8_t *tiles);
// For loading: rebuilds the tree with its items in their old order.
bool thg_colliders_restore_tree(collider_set *set, heap *heap, const int32_t *order, int32_t count);

void thg_colliders_destroy(collider_set *set, heap *heap);
uint64_t thg_colliders_hash(uint64_t hash, const collider_set *set);

// The collider that an id names. For a null or stale id, it fills `error` and returns null.
const collider *thg_colliders_find(const collider_set *set, throng_collider_id id, throng_error *error);

static inline throng_collider_id colliders_id_of(const collider_set *set, const collider *member)
{
    uint32_t index = (uint32_t)(member - set->colliders);
    return (throng_collider_id){index, set->ids.generations[index]};
}

// Forgets what has moved and changed, and makes each collider's transform its previous one.
void thg_colliders_end_step(collider_set *set);

// Marks a collider as baked if it is solid on these layers, and otherwise as not baked.
void thg_colliders_mark_baked(collider_set *set, collider *member, uint32_t layers);

// Whether there is an endless floor, when these layers count as ground.
bool thg_colliders_have_floor(const collider_set *set, throng_endless_floor choice, uint32_t layers);

static inline bool collider_is_solid_on(const collider *collider, uint32_t layers)
{
    return collider->live && !collider->def.trigger && (layers >> collider->def.layer & 1);
}

// A tile grid's tiles, row by row.
static inline const uint8_t *collider_tiles(const collider *collider) { return collider->geometry; }

// The sum of the hashes of the fixed blocks that hold the tiles from `first` up to `end`. A grid's geometry hash is the
// sum over all its tiles, so an edit hashes only the blocks that it touches.
uint64_t thg_hash_tiles(const collider *grid, size_t first, size_t end);

// Gives a new collider its own copy of its def's arrays, or of `tiles`, and computes their tree, local box and hash.
throng_status thg_collider_copy_geometry(collider *collider, heap *heap, const uint8_t *tiles, throng_error *error);
// Drops a collider's reference to its geometry, and frees the geometry if that was the last.
void thg_collider_release_geometry(collider *collider, heap *heap);

#endif
