// The saved form of a set of colliders. Boxes and trees are derived again, but the set's tree keeps its order, on which
// ties between obstacles depend.
#include "level/level.h"
#include "level/tables.h"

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
    archive_bytes(self, &def->shape,
                  END_OF_FIELD(throng_collider_def, user_data) - offsetof(throng_collider_def, shape));
}

static void read_collider(archive *self, collider_set *set, uint32_t index)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    archive_def(self, &def);
    if (!archive_check(self, params_are_sound(&collider_def_table, &def))) return;
    int64_t size = geometry_size(&def);
    if (!archive_check(self, size >= 0 && (uint64_t)size <= self->bytes.size - self->bytes.position)) return;
    // The file's own bytes may not be aligned.
    void *arrays = heap_allocate(self->heap, (size_t)size, 1);
    if (!archive_grant(self, arrays != NULL)) return;
    archive_bytes(self, arrays, (size_t)size);
    if (def.shape == THRONG_SHAPE_HEIGHTFIELD) def.heights = arrays;
    if (def.shape == THRONG_SHAPE_MESH) {
        def.vertices = arrays;
        def.indices = (const void *)(def.vertices + def.vertex_count);
    }
    throng_status status = colliders_revive(set, self->heap, index, &def, arrays);
    heap_free(self->heap, arrays);
    archive_grant(self, status != THRONG_ERROR_MEMORY);
    archive_check(self, status == THRONG_OK);
}

static void archive_collider(archive *self, collider_set *set, uint32_t index)
{
    collider *member = &set->colliders[index];
    if (self->mode == ARCHIVE_READ) {
        read_collider(self, set, index);
    } else {
        archive_def(self, &member->def);
        archive_bytes(self, member->geometry, (size_t)geometry_size(&member->def));
    }
    uint32_t flags = (member->baked ? SAVED_BAKED : 0) | (member->flat_ends ? SAVED_FLAT_ENDS : 0) |
                     (member->queued ? SAVED_QUEUED : 0);
    ARCHIVE(self, flags);
    ARCHIVE(self, member->last_pose);
    if (!archive_reads(self)) return;
    member->baked = flags & SAVED_BAKED;
    member->queued = flags & SAVED_QUEUED;
    member->flat_ends = flags & SAVED_FLAT_ENDS;
    pose last = member->last_pose;
    archive_check(self, within_world(last.position) && IS_WITHIN(last.x, 1.01f) && IS_WITHIN(last.y, 1.01f) &&
                            IS_WITHIN(last.z, 1.01f));
}

static void read_tree(archive *self, collider_set *set, int32_t count)
{
    int32_t *order = heap_allocate(self->heap, (size_t)count, 2 * sizeof *order);
    if (!archive_grant(self, order != NULL)) {
        heap_free(self->heap, order);
        return;
    }
    archive_bytes(self, order, (size_t)count * sizeof *order);
    // The second half marks those that have been named.
    for (int32_t i = 0; i < count && archive_check(self, order[i] >= 0 && order[i] < count && !order[count + order[i]]);
         i++)
        order[count + order[i]] = 1;
    if (archive_reads(self)) archive_grant(self, colliders_revive_tree(set, self->heap, order, count));
    heap_free(self->heap, order);
}

void colliders_archive(archive *self, collider_set *set)
{
    int32_t used = archive_ids(self, &set->ids);
    if (archive_reads(self) && archive_check(self, id_pool_is_sound(&set->ids)))
        archive_grant(self, heap_grow(self->heap, &set->colliders, &set->capacity, used, sizeof(collider)) &&
                                heap_grow(self->heap, &set->movers, &set->mover_capacity, used, sizeof(int32_t)));
    ARCHIVE(self, set->bakes);
    for (uint32_t index = 0; index < (uint32_t)used && !archive_failed(self); index++)
        if (id_pool_in_use(&set->ids, index)) archive_collider(self, set, index);

    int32_t movers = archive_count(self, set->mover_count, used, sizeof(int32_t));
    archive_items(self, set->movers, 0, movers, sizeof(int32_t));
    for (int32_t i = 0; archive_reads(self) && i < movers; i++) {
        if (!archive_check(self, id_pool_in_use(&set->ids, (uint32_t)set->movers[i]) &&
                                     !set->colliders[set->movers[i]].moved))
            return;
        set->colliders[set->movers[set->mover_count++]].moved = true;
    }
    int32_t in_tree = archive_count(self, set->tree.count, used, sizeof(int32_t));
    if (archive_reads(self))
        read_tree(self, set, in_tree);
    else
        archive_items(self, set->tree.items, 0, in_tree, sizeof(int32_t));
}
