// Saving a set of colliders. Boxes and trees are derived again, but under the same rules the set's tree keeps its
// order, on which ties between obstacles depend.
#include "collision/collider_params.h"
#include "collision/colliders.h"

// A def is saved as far as its pointers, with its scale beside it. The arrays behind those are in a section of their
// own.
enum { SAVED_DEF_SIZE = END_OF_FIELD(throng_collider_def, user_data) };

#define OWNER throng_collider_def
static const record_field collider_def_fields[] = {
    NUMBER_FIELD("vertex_count", vertex_count),
    NUMBER_FIELD("triangle_count", triangle_count),
};
static const record_type collider_def_record = {SAVED_DEF_SIZE, collider_def_fields, COUNT_OF(collider_def_fields),
                                                &thg_collider_def_table};
#undef OWNER

enum { SAVED_BAKED = 1, SAVED_FLAT_ENDS = 2, SAVED_REBAKE_QUEUED = 4 };

typedef struct saved_collider {
    uint8_t def[SAVED_DEF_SIZE]; // with 0 for its `size`, which differs between platforms
    uint32_t flags;              // SAVED_ bits
    rigid_transform previous_transform;
    vec3 scale;
} saved_collider;

#define OWNER saved_collider
static const record_field collider_fields[] = {
    NESTED_FIELD("def", def, collider_def_record),
    BITS_FIELD("baked", flags, SAVED_BAKED),
    BITS_FIELD("flat_ends", flags, SAVED_FLAT_ENDS),
    BITS_FIELD("rebake_queued", flags, SAVED_REBAKE_QUEUED),
    NESTED_FIELD("previous_transform", previous_transform, thg_transform_record),
    NUMBER_FIELD_OR("scale.x", scale.x, 1),
    NUMBER_FIELD_OR("scale.y", scale.y, 1),
    NUMBER_FIELD_OR("scale.z", scale.z, 1),
};
static const record_type collider_record = RECORD_TYPE(collider_fields);
#undef OWNER

// The bytes of a def's arrays, or less than 0 when its counts are out of range.
static int64_t geometry_size(const throng_collider_def *def)
{
    int64_t cells = (int64_t)def->columns * def->rows;
    switch (def->shape) {
    case THRONG_SHAPE_MESH:
        return def->vertex_count < 0 || def->triangle_count < 0
                   ? -1
                   : ((int64_t)def->vertex_count + def->triangle_count) * 12;
    case THRONG_SHAPE_CONVEX_HULL:
    case THRONG_SHAPE_POLYGON: return (int64_t)def->vertex_count * 12;
    case THRONG_SHAPE_HEIGHTFIELD: return cells * 4;
    case THRONG_SHAPE_TILE_GRID:
        return cells > 0 && cells <= THRONG_MAX_CELLS && def->spacing >= 0.05f && def->spacing <= 100 ? cells : -1;
    default: return 0;
    }
}

static saved_collider to_saved(const collider *member)
{
    saved_collider saved = {.flags = (member->baked ? SAVED_BAKED : 0u) | (member->flat_ends ? SAVED_FLAT_ENDS : 0u) |
                                     (member->rebake_queued ? SAVED_REBAKE_QUEUED : 0u),
                            .previous_transform = member->previous_transform,
                            .scale = member->def.scale};
    memcpy(saved.def, &member->def, sizeof saved.def);
    memset(saved.def, 0, sizeof member->def.size);
    return saved;
}

static void write_colliders(archive *self, const collider_set *set)
{
    if (!set->count && !self->file->writes_empty_lists) return;
    size_t geometry_bytes = 0;
    thg_section_begin(&self->bytes, thg_archive_section_name(self, "items"), &collider_record, (size_t)set->count);
    FOR_EACH_INDEX(index, set) {
        const saved_collider saved = to_saved(&set->colliders[index]);
        stream_write(&self->bytes, &saved, sizeof saved);
        geometry_bytes += (size_t)geometry_size(&set->colliders[index].def);
    }
    thg_section_begin(&self->bytes, thg_archive_section_name(self, "geometry"), BYTE_RECORD, geometry_bytes);
    FOR_EACH_INDEX(index, set) {
        const collider *member = &set->colliders[index];
        stream_write(&self->bytes, member->geometry, (size_t)geometry_size(&member->def));
    }
}

// Puts a collider back at its index, with the next arrays of the geometry.
static throng_status restore_shape(collider_set *set, heap *heap, uint32_t index, const saved_collider *saved,
                                   byte_stream *geometry)
{
    throng_collider_def def;
    thg_params_init(&thg_collider_def_table, &def, sizeof def);
    memcpy(&def, saved->def, sizeof saved->def);
    def.size = sizeof def;
    def.scale = saved->scale;
    if (def.shape == THRONG_SHAPE_TILE_GRID && (def.scale.x != 1 || def.scale.y != 1 || def.scale.z != 1))
        return THRONG_ERROR_FILE;
    if (!thg_params_are_valid(&thg_collider_def_table, &def)) return THRONG_ERROR_FILE;
    int64_t size = geometry_size(&def);
    if (size < 0 || (uint64_t)size > stream_left(geometry)) return THRONG_ERROR_FILE;
    // The file's own bytes may not be aligned.
    void *arrays = thg_heap_allocate(heap, (size_t)size, 1);
    if (!arrays) return THRONG_ERROR_MEMORY;
    memcpy(arrays, stream_skip(geometry, (size_t)size), (size_t)size);
    if (def.shape == THRONG_SHAPE_HEIGHTFIELD) def.heights = arrays;
    if (shape_is_outlined(def.shape)) def.vertices = arrays;
    if (def.shape == THRONG_SHAPE_MESH) {
        def.vertices = arrays;
        def.indices = (const void *)(def.vertices + def.vertex_count);
    }
    throng_status status = thg_colliders_restore(set, heap, index, &def, arrays);
    thg_heap_free(heap, arrays);
    return status;
}

static bool transform_is_valid(rigid_transform transform)
{
    return within_world(transform.position) && IS_WITHIN(transform.x, 1.01f) && IS_WITHIN(transform.y, 1.01f) &&
           IS_WITHIN(transform.z, 1.01f);
}

static void read_colliders(archive *self, collider_set *set)
{
    section_index *sections = &self->file->sections;
    byte_stream geometry = thg_sections_bytes(sections, thg_archive_section_name(self, "geometry"));
    list_reader items = thg_list_open(sections, thg_archive_section_name(self, "items"), &collider_record);
    FOR_EACH_INDEX(index, set) {
        saved_collider saved;
        if (!archive_check(self, thg_list_read(&items, &saved, 1) && transform_is_valid(saved.previous_transform)) ||
            !archive_check_status(self, restore_shape(set, self->heap, index, &saved, &geometry)))
            return;
        collider *member = &set->colliders[index];
        member->baked = saved.flags & SAVED_BAKED;
        member->flat_ends = saved.flags & SAVED_FLAT_ENDS;
        member->rebake_queued = saved.flags & SAVED_REBAKE_QUEUED;
        member->previous_transform = saved.previous_transform;
    }
    archive_check(self, !items.left && !stream_left(&geometry));
}

static void archive_movers(archive *self, collider_set *set)
{
    int32_t count = thg_archive_length(self, "movers", set->mover_count, set->ids.used);
    thg_archive_items(self, "movers", NUMBER_RECORD(*set->movers), set->movers, 0, count);
    for (int32_t i = 0; archive_reads(self) && i < count; i++) {
        int32_t index = set->movers[i];
        if (!archive_check(self, id_pool_in_use(&set->ids, (uint32_t)index) && !set->colliders[index].moved)) return;
        set->colliders[index].moved = true;
        set->mover_count++;
    }
}

static void read_tree(archive *self, collider_set *set)
{
    if (self->file->is_from_other_rules) {
        thg_sections_skip(&self->file->sections, thg_archive_section_name(self, "tree_order"));
        // Making room builds the tree, if there are enough colliders to need one.
        if (set->count) archive_check_allocation(self, thg_colliders_reserve_one(set, self->heap));
        return;
    }
    int32_t count = thg_archive_length(self, "tree_order", 0, set->ids.used);
    int32_t *order = thg_heap_allocate(self->heap, (size_t)count, 2 * sizeof *order);
    if (!order) {
        archive_check_allocation(self, false);
        return;
    }
    thg_archive_items(self, "tree_order", NUMBER_RECORD(*order), order, 0, count);
    int32_t *is_listed = order + count;
    for (int32_t i = 0; i < count && archive_check(self, order[i] >= 0 && order[i] < count && !is_listed[order[i]]);
         i++)
        is_listed[order[i]] = true;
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
    ARCHIVE_NUMBER(self, "bake_count", set->bake_count);
    if (self->mode == ARCHIVE_WRITE) write_colliders(self, set);
    if (archive_reads(self)) read_colliders(self, set);
    archive_movers(self, set);
    if (self->mode == ARCHIVE_WRITE)
        thg_archive_items(self, "tree_order", NUMBER_RECORD(*set->tree.items), set->tree.items, 0, set->tree.count);
    if (archive_reads(self)) read_tree(self, set);
}
