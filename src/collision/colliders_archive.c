// The saved form of a set of colliders. Boxes and trees are derived again, but the set's tree keeps its order, on which
// ties between obstacles depend.
#include "collision/collider_params.h"
#include "collision/colliders.h"

enum { SAVED_BAKED = 1, SAVED_FLAT_ENDS = 2, SAVED_QUEUED = 4 };

// The bytes of a def's arrays, or -1 when its counts cannot be.
static int64_t geometry_size(const throng_collider_def *def)
{
    int64_t cells = (int64_t)def->columns * def->rows;
    switch (def->shape) {
    case THRONG_SHAPE_MESH:
        return def->vertex_count < 0 || def->triangle_count < 0
                   ? -1
                   : ((int64_t)def->vertex_count + def->triangle_count) * 12;
    case THRONG_SHAPE_HEIGHTFIELD: return cells * 4;
    case THRONG_SHAPE_TILE_GRID:
        return cells > 0 && cells <= THRONG_MAX_CELLS && def->spacing >= 0.05f && def->spacing <= 100 ? cells : -1;
    default: return 0;
    }
}

// What comes before its pointers.
static void archive_def(archive *self, throng_collider_def *def)
{
    thg_archive_bytes(self, &def->shape,
                      END_OF_FIELD(throng_collider_def, user_data) - offsetof(throng_collider_def, shape));
}

static void read_collider(archive *self, collider_set *set, uint32_t index)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    archive_def(self, &def);
    if (!archive_check(self, thg_params_are_valid(&thg_collider_def_table, &def))) return;
    int64_t size = geometry_size(&def);
    if (!archive_check(self, size >= 0 && (uint64_t)size <= self->bytes.size - self->bytes.position)) return;
    // The file's own bytes may not be aligned.
    void *arrays = thg_heap_allocate(self->heap, (size_t)size, 1);
    if (!archive_check_allocation(self, arrays != NULL)) return;
    thg_archive_bytes(self, arrays, (size_t)size);
    if (def.shape == THRONG_SHAPE_HEIGHTFIELD) def.heights = arrays;
    if (def.shape == THRONG_SHAPE_MESH) {
        def.vertices = arrays;
        def.indices = (const void *)(def.vertices + def.vertex_count);
    }
    throng_status status = thg_colliders_restore(set, self->heap, index, &def, arrays);
    thg_heap_free(self->heap, arrays);
    archive_check_allocation(self, status != THRONG_ERROR_MEMORY);
    archive_check(self, status == THRONG_OK);
}

static void archive_collider(archive *self, collider_set *set, uint32_t index)
{
    collider *member = &set->colliders[index];
    if (self->mode == ARCHIVE_READ) {
        read_collider(self, set, index);
    } else {
        archive_def(self, &member->def);
        thg_archive_bytes(self, member->geometry, (size_t)geometry_size(&member->def));
    }
    uint32_t flags = (member->baked ? SAVED_BAKED : 0) | (member->flat_ends ? SAVED_FLAT_ENDS : 0) |
                     (member->rebake_queued ? SAVED_QUEUED : 0);
    ARCHIVE(self, flags);
    ARCHIVE(self, member->previous_transform);
    if (!archive_reads(self)) return;
    member->baked = flags & SAVED_BAKED;
    member->rebake_queued = flags & SAVED_QUEUED;
    member->flat_ends = flags & SAVED_FLAT_ENDS;
    rigid_transform last = member->previous_transform;
    archive_check(self, within_world(last.position) && IS_WITHIN(last.x, 1.01f) && IS_WITHIN(last.y, 1.01f) &&
                            IS_WITHIN(last.z, 1.01f));
}

static void read_tree(archive *self, collider_set *set, int32_t count)
{
    int32_t *order = thg_heap_allocate(self->heap, (size_t)count, 2 * sizeof *order);
    if (!archive_check_allocation(self, order != NULL)) {
        thg_heap_free(self->heap, order);
        return;
    }
    thg_archive_bytes(self, order, (size_t)count * sizeof *order);
    // The second half marks those that have been named.
    for (int32_t i = 0; i < count && archive_check(self, order[i] >= 0 && order[i] < count && !order[count + order[i]]);
         i++)
        order[count + order[i]] = 1;
    if (archive_reads(self)) archive_check_allocation(self, thg_colliders_restore_tree(set, self->heap, order, count));
    thg_heap_free(self->heap, order);
}

void thg_colliders_archive(archive *self, collider_set *set)
{
    int32_t used = thg_archive_id_pool(self, &set->ids);
    if (archive_reads(self) && archive_check(self, thg_id_pool_validate(&set->ids)))
        archive_check_allocation(
            self, thg_heap_grow(self->heap, &set->colliders, &set->capacity, used, sizeof(collider)) &&
                      thg_heap_grow(self->heap, &set->movers, &set->mover_capacity, used, sizeof(int32_t)));
    ARCHIVE(self, set->bake_count);
    for (uint32_t index = 0; index < (uint32_t)used && !archive_failed(self); index++)
        if (id_pool_in_use(&set->ids, index)) archive_collider(self, set, index);

    int32_t movers = thg_archive_count(self, set->mover_count, used, sizeof(int32_t));
    thg_archive_items(self, set->movers, 0, movers, sizeof(int32_t));
    for (int32_t i = 0; archive_reads(self) && i < movers; i++) {
        if (!archive_check(self, id_pool_in_use(&set->ids, (uint32_t)set->movers[i]) &&
                                     !set->colliders[set->movers[i]].moved))
            return;
        set->colliders[set->movers[set->mover_count++]].moved = true;
    }
    int32_t in_tree = thg_archive_count(self, set->tree.count, used, sizeof(int32_t));
    if (archive_reads(self))
        read_tree(self, set, in_tree);
    else
        thg_archive_items(self, set->tree.items, 0, in_tree, sizeof(int32_t));
}
