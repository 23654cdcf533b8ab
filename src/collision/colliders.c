// Adds, moves, edits, copies and removes the colliders of a set, and keeps its tree up to date.
#include "collision/colliders.h"

#include "base/error.h"
#include "base/hash.h"
#include "collision/collider_params.h"

// A closed shape whose top is at or below this Y, in metres, counts as ground and not as an obstacle.
#define MAX_GROUND_HEIGHT 0.5f
// The tree is rebuilt once the colliders outside it number this many, plus an eighth of those in it.
enum { MIN_COLLIDERS_TO_REBUILD = 16 };
// For each collider, a rebuild costs about as much as this many tests of a box.
enum { TESTS_PER_REBUILT_COLLIDER = 64 };

// An aabb_item_fn for the set's tree. A free index has no box and no layers.
static aabb_node describe_collider(int32_t index, const void *context)
{
    const collider *member = &((const collider_set *)context)->colliders[index];
    uint32_t bit = member->live ? 1u << member->def.layer : 0;
    return (aabb_node){member->live ? member->box : EMPTY_BOUNDS,
                       {[COLLIDERS_ALL] = bit, [COLLIDERS_UNBAKED] = member->baked ? 0 : bit}};
}

// Updates the tree after a collider has changed, if the tree covers it.
static void refit(collider_set *set, const collider *member)
{
    if (member - set->colliders < set->tree.count)
        thg_aabb_tree_refit(&set->tree, member->tree_position, describe_collider, set);
}

// Whether a collider brings ground of its own, which turns the automatic endless floor off.
static bool replaces_endless_floor(const collider *member)
{
    if (member->def.trigger) return false;
    if (member->def.shape == THRONG_SHAPE_TILE_GRID) return member->def.position.y != 0;
    return member->def.shape == THRONG_SHAPE_MESH || member->def.shape == THRONG_SHAPE_HEIGHTFIELD ||
           member->box.max.y <= MAX_GROUND_HEIGHT;
}

// Adds a collider's box to the changed region. `change` is 1 when it comes, -1 when it goes, and 0 for an edit.
static void note_change(collider_set *set, const collider *member, int32_t change)
{
    set->ground_counts[member->def.layer] += change * replaces_endless_floor(member);
    set->changed_region = set->has_changed ? bounds_union(set->changed_region, member->box) : member->box;
    set->has_changed = true;
}

// Sets a collider's transform and box. It refuses a placement that reaches outside the world, and changes nothing.
static throng_status place_collider(collider *member, collider_placement to, throng_error *error)
{
    rigid_transform transform = transform_from_quat(to.position, to.rotation), extents = transform_abs(&transform);
    bounds box = bounds_around(vec3_add(to.position, transform_rotate(&transform, bounds_centre(member->local_box))),
                               transform_rotate(&extents, bounds_half_extents(member->local_box)));
    vec3 furthest = bounds_union((bounds){box.min, vec3_abs(box.min)}, (bounds){box.max, vec3_abs(box.max)}).max;
    float reach = max_float(max_float(furthest.x, furthest.y), furthest.z);
    if (reach > THRONG_MAX_COORDINATE + 1)
        return FAIL(error, THRONG_ERROR_LIMIT,
                    "the collider reaches %.7g m from the origin; it must lie within %g m along each axis",
                    (double)reach, (double)THRONG_MAX_COORDINATE);
    member->def.position = to.position;
    member->def.rotation = to.rotation;
    member->transform = transform;
    member->box = box;
    return THRONG_OK;
}

// A solid's triangles count once they have been made, and the others' from their def alone.
static int64_t count_triangles(const collider *member)
{
    const throng_collider_def *def = &member->def;
    if (def->shape == THRONG_SHAPE_HEIGHTFIELD) return 2 * (int64_t)(def->columns - 1) * (def->rows - 1);
    return def->shape == THRONG_SHAPE_MESH ? def->triangle_count : member->solid.triangle_count;
}

static throng_status check_triangle_limit(const collider_set *set, const collider *added, throng_error *error)
{
    int64_t total = set->triangle_count + count_triangles(added);
    if (total <= THRONG_MAX_TRIANGLES) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_LIMIT, "the level would have %lld triangles; it can have at most %d",
                (long long)total, THRONG_MAX_TRIANGLES);
}

// Gives a new collider its geometry and its place. The geometry must be released after a failure.
static throng_status make_collider(const collider_set *set, heap *heap, collider *made, const uint8_t *tiles,
                                   throng_error *error)
{
    TRY(check_triangle_limit(set, made, error));
    TRY(thg_collider_copy_geometry(made, heap, tiles, error));
    TRY(check_triangle_limit(set, made, error));
    return place_collider(made, (collider_placement){made->def.position, made->def.rotation}, error);
}

static bool rebuild_tree(collider_set *set, heap *heap)
{
    if (!thg_aabb_tree_build(&set->tree, heap, set->ids.used, describe_collider, set)) return false;
    for (int32_t i = 0; i < set->tree.count; i++) set->colliders[set->tree.items[i]].tree_position = i;
    return true;
}

bool thg_colliders_prepare_searches(collider_set *set, heap *heap, int64_t search_count)
{
    int64_t outside = set->ids.used - set->tree.count;
    return outside < MIN_COLLIDERS_TO_REBUILD ||
           outside * search_count < (int64_t)TESTS_PER_REBUILT_COLLIDER * set->ids.used || rebuild_tree(set, heap);
}

bool thg_colliders_reserve_one(collider_set *set, heap *heap)
{
    if (!thg_id_pool_reserve_one(&set->ids, heap) ||
        !thg_heap_grow(heap, &set->colliders, &set->capacity, set->ids.capacity, sizeof(collider)) ||
        !thg_heap_grow(heap, &set->movers, &set->mover_capacity, set->ids.capacity, sizeof(int32_t)))
        return false;
    return set->ids.used - set->tree.count < MIN_COLLIDERS_TO_REBUILD + set->tree.count / 8 || rebuild_tree(set, heap);
}

// Adds a collider of any shape. `tiles` is null but for a tile grid.
static throng_status add_collider(collider_set *set, heap *heap, const throng_collider_def *def, const uint8_t *tiles,
                                  throng_collider_id *id, throng_error *error)
{
    collider made = {.def = *def, .live = true};
    throng_status status = make_collider(set, heap, &made, tiles, error);
    if (status == THRONG_OK && !thg_colliders_reserve_one(set, heap))
        status = FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a collider");
    if (status != THRONG_OK) {
        thg_collider_release_geometry(&made, heap);
        return status;
    }
    collider *member = &set->colliders[thg_id_pool_acquire(&set->ids)];
    made.previous_transform = made.transform;
    made.tree_position = member->tree_position;
    *member = made;
    set->count++;
    set->triangle_count += (int32_t)count_triangles(member);
    note_change(set, member, 1);
    refit(set, member);
    if (id) *id = colliders_id_of(set, member);
    return THRONG_OK;
}

// Checks that a def has the arrays that its shape needs, and no others.
static throng_status check_arrays(const throng_collider_def *def, throng_error *error)
{
    if (def->shape == THRONG_SHAPE_TILE_GRID)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "shape is tile_grid, which has a def and a call of its own");
    bool mesh = def->shape == THRONG_SHAPE_MESH, field = def->shape == THRONG_SHAPE_HEIGHTFIELD;
    bool outlined = shape_is_outlined(def->shape);
    if (!mesh && !outlined && (def->vertices || def->indices))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "vertices and indices are for a mesh, and shape is another");
    if (outlined && def->indices)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "indices are for a mesh, and shape is another");
    int32_t min_vertices = def->shape == THRONG_SHAPE_POLYGON ? 3 : 4;
    if (outlined && (!def->vertices || def->vertex_count < min_vertices))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "vertices must give this shape at least %d corners", min_vertices);
    if (outlined && def->vertex_count > THRONG_MAX_SHAPE_VERTICES)
        return FAIL(error, THRONG_ERROR_LIMIT, "vertex_count is %d; a convex hull or a polygon can have at most %d",
                    def->vertex_count, THRONG_MAX_SHAPE_VERTICES);
    if (!field && def->heights)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "heights are for a heightfield, and shape is another");
    if (mesh && (!def->vertices || !def->indices || def->vertex_count < 3 || def->triangle_count < 1))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "vertices and indices must give a mesh at least one triangle");
    if ((mesh || outlined) && def->vertex_stride && def->vertex_stride < sizeof(vec3))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "vertex_stride is %zu; it must be 0, or at least %zu",
                    def->vertex_stride, sizeof(vec3));
    if (field && (!def->heights || def->columns < 2 || def->rows < 2))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "heights must give a heightfield at least 2 columns and 2 rows");
    return THRONG_OK;
}

throng_status thg_colliders_add(collider_set *set, heap *heap, const throng_collider_def *def, throng_collider_id *id,
                                throng_error *error)
{
    TRY(check_arrays(def, error));
    return add_collider(set, heap, def, NULL, id, error);
}

throng_status thg_colliders_add_tile_grid(collider_set *set, heap *heap, const throng_tile_grid_def *def,
                                          const uint8_t *tiles, throng_collider_id *id, throng_error *error)
{
    REQUIRE(error, tiles);
    throng_collider_def grid;
    thg_params_init(&thg_collider_def_table, &grid, sizeof grid);
    grid.shape = THRONG_SHAPE_TILE_GRID;
    grid.position = def->origin;
    grid.columns = def->columns;
    grid.rows = def->rows;
    grid.spacing = def->cell_size;
    grid.length = def->wall_height;
    grid.layer = def->layer;
    grid.trigger = def->trigger;
    grid.user_data = def->user_data;
    return add_collider(set, heap, &grid, tiles, id, error);
}

throng_status thg_colliders_restore(collider_set *set, heap *heap, uint32_t index, const throng_collider_def *def,
                                    const uint8_t *tiles)
{
    if (def->shape != THRONG_SHAPE_TILE_GRID) TRY(check_arrays(def, NULL));
    collider *member = &set->colliders[index];
    *member = (collider){.def = *def, .live = true};
    TRY(make_collider(set, heap, member, tiles, NULL));
    set->count++;
    set->triangle_count += (int32_t)count_triangles(member);
    note_change(set, member, 1);
    return THRONG_OK;
}

bool thg_colliders_restore_tree(collider_set *set, heap *heap, const int32_t *order, int32_t count)
{
    for (int32_t i = 0; i < count; i++) set->colliders[order[i]].tree_position = i;
    return !count || thg_aabb_tree_build_in_order(&set->tree, heap, order, count, describe_collider, set);
}

bool thg_colliders_copy(collider_set *copy, heap *heap, const collider_set *original)
{
    int32_t used = original->ids.used;
    if (!thg_heap_grow(heap, &copy->colliders, &copy->capacity, used, sizeof(collider)) ||
        !thg_heap_grow(heap, &copy->movers, &copy->mover_capacity, used, sizeof(int32_t)) ||
        !thg_id_pool_copy(&copy->ids, heap, &original->ids))
        return false;
    for (int32_t i = 0; i < used; i++) {
        copy->colliders[i] = original->colliders[i];
        if (copy->colliders[i].ref_count) ++*copy->colliders[i].ref_count;
    }
    for (int32_t i = 0; i < original->mover_count; i++) copy->movers[i] = original->movers[i];
    copy->count = original->count;
    copy->mover_count = original->mover_count;
    copy->triangle_count = original->triangle_count;
    copy->bake_count = original->bake_count;
    memcpy(copy->ground_counts, original->ground_counts, sizeof copy->ground_counts);
    return thg_aabb_tree_copy(&copy->tree, heap, &original->tree);
}

const collider *thg_colliders_find(const collider_set *set, throng_collider_id id, throng_error *error)
{
    if (id_pool_is_live(&set->ids, id.index, id.generation)) return &set->colliders[id.index];
    thg_error_write(error, THRONG_ERROR_STALE_ID, "collider %u:%u is null, or has been removed", id.index,
                    id.generation);
    return NULL;
}

throng_status thg_colliders_move(collider_set *set, throng_collider_id id, collider_placement to, throng_error *error)
{
    if (!thg_colliders_find(set, id, error)) return THRONG_ERROR_STALE_ID;
    collider *member = &set->colliders[id.index];
    collider_placement now = {member->def.position, member->def.rotation};
    if (thg_params_hash(0, &thg_placement_table, &now) == thg_params_hash(0, &thg_placement_table, &to))
        return THRONG_OK;
    collider before = *member;
    TRY(place_collider(member, to, error));
    note_change(set, &before, -1);
    note_change(set, member, 1);
    if (!member->moved) set->movers[set->mover_count++] = (int32_t)id.index;
    member->moved = true;
    member->baked = member->rebake_queued = false;
    refit(set, member);
    return THRONG_OK;
}

throng_status thg_colliders_set_tiles(collider_set *set, heap *heap, throng_collider_id id, tile_rect rect,
                                      const uint8_t *tiles, bounds *changed, throng_error *error)
{
    if (!thg_colliders_find(set, id, error)) return THRONG_ERROR_STALE_ID;
    collider *member = &set->colliders[id.index];
    const throng_collider_def *def = &member->def;
    if (def->shape != THRONG_SHAPE_TILE_GRID)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "the collider is not a tile grid");
    if (rect.first_column > def->columns - rect.columns || rect.first_row > def->rows - rect.rows)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "%d by %d tiles from column %d and row %d do not lie within the grid's %d by %d", rect.columns,
                    rect.rows, rect.first_column, rect.first_row, def->columns, def->rows);
    // Copy on write, since snapshots share the old tiles.
    if (*member->ref_count > 1) {
        collider copy = *member;
        TRY(thg_collider_copy_geometry(&copy, heap, collider_tiles(member), error));
        thg_collider_release_geometry(member, heap);
        *member = copy;
    }
    for (int32_t row = 0; row < rect.rows; row++) {
        size_t length = (size_t)rect.columns,
               first = (size_t)(rect.first_row + row) * (size_t)def->columns + (size_t)rect.first_column;
        member->geometry_hash -= thg_hash_tiles(member, first, first + length);
        memcpy((uint8_t *)member->geometry + first, tiles + (size_t)row * length, length);
        member->geometry_hash += thg_hash_tiles(member, first, first + length);
    }
    member->baked = false;
    note_change(set, member, 0);
    refit(set, member);
    *changed = EMPTY_BOUNDS;
    for (int corner = 0; corner < 4; corner++) {
        int32_t column = rect.first_column + corner % 2 * rect.columns, row = rect.first_row + corner / 2 * rect.rows;
        *changed = bounds_add_point(
            *changed,
            vec3_add(def->position, transform_rotate(&member->transform, (vec3){(float)column * def->spacing, 0,
                                                                                (float)row * def->spacing})));
    }
    return THRONG_OK;
}

bool thg_colliders_can_shift(const collider_set *set, vec3 shift)
{
    for (int32_t i = 0; i < set->ids.used; i++) {
        const collider *member = &set->colliders[i];
        if (member->live &&
            !(within_world(vec3_add(member->box.min, shift)) && within_world(vec3_add(member->box.max, shift)) &&
              within_world(vec3_add(member->def.position, shift)) &&
              within_world(vec3_add(member->previous_transform.position, shift))))
            return false;
    }
    return true;
}

void thg_colliders_shift(collider_set *set, vec3 shift)
{
    for (int32_t i = 0; i < set->ids.used; i++) {
        collider *member = &set->colliders[i];
        if (!member->live) continue;
        note_change(set, member, -1);
        place_collider(member, (collider_placement){vec3_add(member->def.position, shift), member->def.rotation}, NULL);
        member->previous_transform.position = vec3_add(member->previous_transform.position, shift);
        note_change(set, member, 1);
    }
    thg_aabb_tree_refit_all(&set->tree, describe_collider, set);
}

throng_status thg_colliders_remove(collider_set *set, heap *heap, throng_collider_id id, throng_error *error)
{
    if (!thg_colliders_find(set, id, error)) return THRONG_ERROR_STALE_ID;
    collider *member = &set->colliders[id.index];
    for (int32_t i = 0; member->moved && i < set->mover_count; i++)
        if (set->movers[i] == (int32_t)id.index) set->movers[i] = set->movers[--set->mover_count];
    note_change(set, member, -1);
    set->count--;
    set->triangle_count -= (int32_t)count_triangles(member);
    thg_collider_release_geometry(member, heap);
    *member = (collider){.tree_position = member->tree_position};
    refit(set, member);
    thg_id_pool_release(&set->ids, id.index);
    return THRONG_OK;
}

void thg_colliders_end_step(collider_set *set)
{
    for (int32_t i = 0; i < set->mover_count; i++) {
        collider *member = &set->colliders[set->movers[i]];
        member->previous_transform = member->transform;
        member->moved = false;
    }
    set->mover_count = 0;
    set->has_changed = false;
}

void thg_colliders_mark_baked(collider_set *set, collider *member, uint32_t layers)
{
    if (member->baked == collider_is_solid_on(member, layers)) return;
    member->baked = !member->baked;
    refit(set, member);
}

bool thg_colliders_have_floor(const collider_set *set, throng_endless_floor choice, uint32_t layers)
{
    if (choice != THRONG_FLOOR_AUTO) return choice == THRONG_FLOOR_ON;
    for (int layer = 0; layer < COUNT_OF(set->ground_counts); layer++)
        if (set->ground_counts[layer] && (layers >> layer & 1)) return false;
    return true;
}

void thg_colliders_destroy(collider_set *set, heap *heap)
{
    for (int32_t i = 0; i < min_int(set->ids.used, set->capacity); i++)
        thg_collider_release_geometry(&set->colliders[i], heap);
    thg_heap_free(heap, set->colliders);
    thg_heap_free(heap, set->movers);
    thg_aabb_tree_destroy(&set->tree, heap);
    thg_id_pool_destroy(&set->ids, heap);
    *set = (collider_set){0};
}

uint64_t thg_colliders_hash(uint64_t hash, const collider_set *set)
{
    hash = hash_add(thg_id_pool_hash(hash, &set->ids), set->bake_count);
    for (int32_t index = 0; index < set->ids.used; index++) {
        const collider *member = &set->colliders[index];
        if (!member->live) continue;
        hash = thg_params_hash(hash_add(hash, member->geometry_hash), &thg_collider_def_table, &member->def);
        hash = hash_bytes(hash_add(hash, member->baked + 2u * member->rebake_queued), &member->previous_transform,
                          sizeof member->previous_transform);
    }
    return hash;
}
