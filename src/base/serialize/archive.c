// The steps of an archive's walk, for plain bytes and for the sections of a file.
#include "base/serialize/archive.h"

#include "base/hash.h"

#include <stdio.h>

void thg_archive_bytes(archive *self, void *data, size_t size)
{
    byte_stream *stream = &self->bytes;
    if (!size || archive_failed(self)) return;
    if (self->mode == ARCHIVE_HASH) {
        self->hash = hash_bytes(self->hash, data, size);
        return;
    }
    self->damaged = (stream->source || stream->sink) && size > stream_left(stream);
    if (self->damaged) return;
    if (stream->sink) memcpy(stream->sink + stream->position, data, size);
    if (stream->source && self->mode == ARCHIVE_READ) memcpy(data, stream->source + stream->position, size);
    stream->position += size;
}

int32_t thg_archive_count(archive *self, int32_t count, int32_t limit, size_t item_size)
{
    if (archive_failed(self)) return 0;
    if (self->mode == ARCHIVE_HASH) {
        self->hash = hash_add(self->hash, (uint32_t)count);
        return count;
    }
    byte_stream *stream = &self->bytes;
    uint64_t stored = stream_number(stream, (uint32_t)count, sizeof count);
    self->damaged =
        stream->overran || stored > (uint64_t)limit || (stream->source && stored * item_size > stream_left(stream));
    return self->damaged ? 0 : (int32_t)stored;
}

const char *thg_archive_section_name(archive *self, const char *name)
{
    archive_file *file = self->file;
    // After a failure the name stays, to say where that was.
    if (!archive_failed(self))
        (void)snprintf(file->name + file->scope_length, sizeof file->name - file->scope_length, "%s%s",
                       file->scope_length ? "." : "", name);
    return file->name;
}

void thg_archive_enter(archive *self, const char *scope)
{
    if (self->file) self->file->scope_length = strlen(thg_archive_section_name(self, scope));
}

void thg_archive_leave(archive *self)
{
    archive_file *file = self->file;
    while (file && file->scope_length && file->name[--file->scope_length] != '.') {
    }
}

void thg_archive_record(archive *self, const char *name, const record_type *type, void *record)
{
    thg_archive_items(self, name, type, record, 0, 1);
}

int32_t thg_archive_bounded(archive *self, const char *name, int32_t value, int32_t limit)
{
    if (!self->file) return thg_archive_count(self, value, limit, 0);
    ARCHIVE_NUMBER(self, name, value);
    return archive_check(self, value >= 0 && value <= limit) ? value : 0;
}

int32_t thg_archive_length(archive *self, const char *name, int32_t count, int32_t limit)
{
    if (!self->file) return thg_archive_count(self, count, limit, 1);
    if (self->mode != ARCHIVE_READ) return count;
    size_t length = thg_sections_length(&self->file->sections, thg_archive_section_name(self, name));
    return archive_check(self, length <= (size_t)limit) ? (int32_t)length : 0;
}

bool thg_archive_items(archive *self, const char *name, const record_type *type, void *items, int32_t old_count,
                       int32_t count)
{
    bool was_converted = false;
    if (!self->file) {
        thg_archive_bytes(self, items, (size_t)count * type->size);
    } else if (archive_reads(self)) {
        list_reader list = thg_list_open(&self->file->sections, thg_archive_section_name(self, name), type);
        was_converted = archive_check(self, thg_list_read_all(&list, items, (size_t)count)) && !list.identical;
    } else if (self->mode == ARCHIVE_WRITE && (count || self->file->writes_empty_lists)) {
        thg_section_write(&self->bytes, thg_archive_section_name(self, name), type, items, (size_t)count);
    }
    if (archive_reads(self) && old_count > count)
        memset((char *)items + (size_t)count * type->size, 0, (size_t)(old_count - count) * type->size);
    return was_converted;
}

bool thg_archive_array(archive *self, const char *name, const record_type *type, void *pointer_to_items,
                       int32_t *capacity, int32_t old_count, int32_t count)
{
    if (archive_allocates(self))
        self->out_of_memory = !thg_heap_grow(self->heap, pointer_to_items, capacity, count, type->size);
    void *items;
    memcpy(&items, pointer_to_items, sizeof items);
    return thg_archive_items(self, name, type, items, old_count, count);
}

void thg_archive_list(archive *self, const char *name, const record_type *type, void *pointer_to_items, int32_t *count,
                      int32_t *capacity)
{
    int32_t length = thg_archive_length(self, name, *count, INT32_MAX);
    thg_archive_array(self, name, type, pointer_to_items, capacity, 0, length);
    if (archive_reads(self)) *count = length;
}

int32_t thg_archive_id_pool(archive *self, id_pool *pool)
{
    int32_t used = thg_archive_length(self, "generations", pool->used, INT32_MAX / 2);
    if (archive_allocates(self)) self->out_of_memory = !thg_id_pool_reserve(pool, self->heap, used);
    thg_archive_items(self, "generations", NUMBER_RECORD(*pool->generations), pool->generations, pool->used, used);
    thg_archive_items(self, "links", NUMBER_RECORD(*pool->links), pool->links, pool->used, used);
    ARCHIVE_NUMBER(self, "free_count", pool->free_count);
    ARCHIVE_NUMBER(self, "first_free", pool->first_free);
    if (archive_reads(self)) pool->used = used;
    return archive_failed(self) ? 0 : used;
}

void thg_archive_slot_map(archive *self, const char *scope, const record_type *type, slot_map *map)
{
    thg_archive_enter(self, scope);
    int32_t old_count = map->ids.used, used = thg_archive_id_pool(self, &map->ids);
    if (thg_archive_array(self, "items", type, &map->items, &map->capacity, old_count, used))
        thg_clear_free_items(&map->ids, map->items, type->size);
    // What a failed read leaves must be safe to destroy.
    if (self->mode == ARCHIVE_READ && archive_failed(self)) map->ids.used = 0;
    thg_archive_leave(self);
}

void thg_clear_free_items(const id_pool *pool, void *items, size_t item_size)
{
    for (uint32_t index = 0; index < (uint32_t)pool->used; index++)
        if (!id_pool_in_use(pool, index)) memset((char *)items + index * item_size, 0, item_size);
}

bool thg_id_pool_validate(const id_pool *pool)
{
    int32_t free_count = 0;
    for (int32_t i = 0; i < pool->used; i++) free_count += !(pool->generations[i] & 1);
    if (free_count != pool->free_count) return false;
    // A free list with a cycle would reach its last index before its end.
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
