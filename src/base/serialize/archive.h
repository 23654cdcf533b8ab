// An archive: one walk over some state, which hashes it, writes it, or reads it back. What is walked must hold no
// padding and no pointers, so that it is the same on every platform.
#ifndef THRONG_BASE_SERIALIZE_ARCHIVE_H
#define THRONG_BASE_SERIALIZE_ARCHIVE_H

#include "base/maths.h"
#include "base/serialize/byte_stream.h"
#include "base/slot_map.h"

typedef enum archive_mode {
    ARCHIVE_HASH,
    ARCHIVE_WRITE,   // with no sink, it only counts
    ARCHIVE_RESERVE, // makes room for a read, and changes nothing else, so that the read cannot fail
    ARCHIVE_READ,
} archive_mode;

typedef struct archive {
    archive_mode mode;
    byte_stream bytes;
    heap *heap;
    uint64_t hash;
    bool out_of_memory, damaged; // after either, the rest of the walk does nothing
} archive;

static inline bool archive_failed(const archive *self) { return self->out_of_memory || self->damaged; }
static inline bool archive_reads(const archive *self) { return self->mode == ARCHIVE_READ && !archive_failed(self); }

// Each returns whether the walk can go on, after a check of what was read, or a request for memory.
static inline bool archive_check(archive *self, bool is_sound)
{
    self->damaged |= !self->out_of_memory && !is_sound;
    return !archive_failed(self);
}

static inline bool archive_check_allocation(archive *self, bool granted)
{
    self->out_of_memory |= !self->damaged && !granted;
    return !archive_failed(self);
}

void thg_archive_bytes(archive *self, void *data, size_t size);
#define ARCHIVE(self, value) thg_archive_bytes(self, &(value), sizeof(value))

// Returns the count that the archive holds, which must be at most `most`, and fit in what is left at `size` bytes each.
int32_t thg_archive_count(archive *self, int32_t count, int32_t most, size_t size);

// An array that has room for `count` items, and had `old_count`. A read zeroes those that it loses.
void thg_archive_items(archive *self, void *items, int32_t old_count, int32_t count, size_t size);

// The same for one that grows as needed.
void thg_archive_array(archive *self, void *pointer_to_items, int32_t *capacity, int32_t old_count, int32_t count,
                       size_t size);

void thg_archive_list(archive *self, void *pointer_to_items, int32_t *count, int32_t *capacity, size_t size);
#define ARCHIVE_LIST(self, list) \
    thg_archive_list(self, &(list)->items, &(list)->count, &(list)->capacity, sizeof *(list)->items)

// Returns how many indices the archive's pool has used.
int32_t thg_archive_id_pool(archive *self, id_pool *pool);
void thg_archive_slot_map(archive *self, slot_map *roster, size_t item_size);

// Whether a pool that has been read has a whole list of free indices.
bool thg_id_pool_validate(const id_pool *pool);

// Whether every float in some bytes lies within a limit of zero, which no NaN does.
bool thg_floats_are_within(const void *floats, size_t size, float limit);
#define IS_WITHIN(value, limit) thg_floats_are_within(&(value), sizeof(value), limit)

static inline bool place_is_valid(world_pos at)
{
    return at.x >= -FIXED_LIMIT && at.x <= FIXED_LIMIT && at.z >= -FIXED_LIMIT && at.z <= FIXED_LIMIT &&
           IS_WITHIN(at.y, 4 * THRONG_MAX_COORDINATE);
}

#endif
