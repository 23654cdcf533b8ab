#include "base/serialize/archive.h"

#include "base/hash.h"
#include "base/maths.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "hashes and snapshots are of little-endian memory"
#endif

void thg_archive_bytes(archive *self, void *data, size_t size)
{
    byte_stream *stream = &self->bytes;
    if (!size || archive_failed(self)) return;
    if (self->mode == ARCHIVE_HASH) {
        self->hash = hash_bytes(self->hash, data, size);
        return;
    }
    self->damaged = (stream->source || stream->sink) && size > stream->size - stream->position;
    if (self->damaged) return;
    if (stream->sink) memcpy(stream->sink + stream->position, data, size);
    if (stream->source && self->mode == ARCHIVE_READ) memcpy(data, stream->source + stream->position, size);
    stream->position += size;
}

int32_t thg_archive_count(archive *self, int32_t count, int32_t most, size_t size)
{
    if (archive_failed(self)) return 0;
    if (self->mode == ARCHIVE_HASH) {
        self->hash = hash_add(self->hash, (uint32_t)count);
        return count;
    }
    byte_stream *stream = &self->bytes;
    uint64_t stored = stream_number(stream, (uint32_t)count, sizeof count);
    self->damaged = stream->overran || stored > (uint64_t)most ||
                    (stream->source && stored * size > stream->size - stream->position);
    return self->damaged ? 0 : (int32_t)stored;
}

void thg_archive_items(archive *self, void *items, int32_t old_count, int32_t count, size_t size)
{
    thg_archive_bytes(self, items, (size_t)count * size);
    if (archive_reads(self) && old_count > count)
        memset((char *)items + (size_t)count * size, 0, (size_t)(old_count - count) * size);
}

void thg_archive_array(archive *self, void *pointer_to_items, int32_t *capacity, int32_t old_count, int32_t count,
                       size_t size)
{
    if (self->bytes.source && !archive_failed(self))
        self->out_of_memory = !thg_heap_grow(self->heap, pointer_to_items, capacity, count, size);
    void *items;
    memcpy(&items, pointer_to_items, sizeof items);
    thg_archive_items(self, items, old_count, count, size);
}

void thg_archive_list(archive *self, void *pointer_to_items, int32_t *count, int32_t *capacity, size_t size)
{
    int32_t stored = thg_archive_count(self, *count, INT32_MAX, size);
    thg_archive_array(self, pointer_to_items, capacity, 0, stored, size);
    if (archive_reads(self)) *count = stored;
}

int32_t thg_archive_id_pool(archive *self, id_pool *pool)
{
    int32_t used = thg_archive_count(self, pool->used, INT32_MAX / 2, 2 * sizeof(uint32_t));
    if (self->bytes.source && !archive_failed(self)) self->out_of_memory = !thg_id_pool_reserve(pool, self->heap, used);
    thg_archive_items(self, pool->generations, pool->used, used, sizeof(uint32_t));
    thg_archive_items(self, pool->links, pool->used, used, sizeof(uint32_t));
    ARCHIVE(self, pool->free_count);
    ARCHIVE(self, pool->first_free);
    if (archive_reads(self)) pool->used = used;
    return archive_failed(self) ? 0 : used;
}

void thg_archive_slot_map(archive *self, slot_map *roster, size_t item_size)
{
    int32_t old_count = roster->ids.used, used = thg_archive_id_pool(self, &roster->ids);
    thg_archive_array(self, &roster->items, &roster->capacity, old_count, used, item_size);
    // What a failed read leaves must be safe to destroy.
    if (self->mode == ARCHIVE_READ && archive_failed(self)) roster->ids.used = 0;
}

bool thg_id_pool_validate(const id_pool *pool)
{
    int32_t free_count = 0;
    for (int32_t i = 0; i < pool->used; i++) free_count += !(pool->generations[i] & 1);
    if (free_count != pool->free_count) return false;
    // A list that came back on itself would reach its last index before its end.
    uint32_t last = pool->first_free;
    for (int32_t i = 0; i < free_count; i++) {
        if (i) last = pool->links[last];
        if (last >= (uint32_t)pool->used || (pool->generations[last] & 1)) return false;
    }
    uint32_t index = pool->first_free;
    for (int32_t i = 1; i < free_count; i++, index = pool->links[index])
        if (index == last) return false;
    return true;
}

bool thg_floats_are_within(const void *floats, size_t size, float limit)
{
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)floats + at, sizeof value);
        if (!(fabsf(value) <= limit)) return false;
    }
    return true;
}
