// An archive is one walk over some state, which hashes it, copies it to or from a snapshot, or writes or reads it as
// the sections of a file. Only a file uses the names and the descriptions; hashes and snapshots take plain bytes in the
// walk's order. What is walked must hold no padding and no pointers, so that it is the same on every platform.
#ifndef THRONG_BASE_SERIALIZE_ARCHIVE_H
#define THRONG_BASE_SERIALIZE_ARCHIVE_H

#include "base/maths.h"
#include "base/serialize/common_records.h"
#include "base/serialize/sections.h"
#include "base/slot_map.h"

typedef enum archive_mode {
    ARCHIVE_HASH,
    ARCHIVE_WRITE,   // with no sink, it only counts bytes
    ARCHIVE_RESERVE, // makes room for reading a snapshot, and changes nothing else, so that the read cannot fail
    ARCHIVE_READ,
} archive_mode;

// What an archive of a file has beyond one of plain bytes.
typedef struct archive_file {
    section_index sections;     // of a file that is being read
    bool is_from_other_rules;   // so what can be derived must be skipped, and rebuilt
    bool writes_empty_lists;    // which a reader does not need, though they show every description
    char name[MAX_STORED_NAME]; // the dotted name of the section that the walk came to last
    size_t scope_length;        // how much of that name the next section shares
} archive_file;

typedef struct archive {
    archive_mode mode;
    byte_stream bytes;
    heap *heap;
    uint64_t hash;
    archive_file *file;          // null for a hash or a snapshot
    bool out_of_memory, damaged; // after either, the rest of the walk does nothing
} archive;

static inline bool archive_failed(const archive *self) { return self->out_of_memory || self->damaged; }
static inline bool archive_reads(const archive *self) { return self->mode == ARCHIVE_READ && !archive_failed(self); }

// Whether the walk must make room for what the archive holds.
static inline bool archive_allocates(const archive *self)
{
    return (self->mode == ARCHIVE_RESERVE || self->mode == ARCHIVE_READ) && !archive_failed(self);
}

// Notes the result of checking what was read. Returns whether the walk can go on.
static inline bool archive_check(archive *self, bool is_valid)
{
    self->damaged |= !self->out_of_memory && !is_valid;
    return !archive_failed(self);
}

// Notes the result of a request for memory. Returns whether the walk can go on.
static inline bool archive_check_allocation(archive *self, bool succeeded)
{
    self->out_of_memory |= !self->damaged && !succeeded;
    return !archive_failed(self);
}

// Notes the status of a call that can fail in either way. Returns whether the walk can go on.
static inline bool archive_check_status(archive *self, throng_status status)
{
    return archive_check_allocation(self, status != THRONG_ERROR_MEMORY) && archive_check(self, status == THRONG_OK);
}

// Plain bytes, in an archive with no file.

void thg_archive_bytes(archive *self, void *data, size_t size);
#define ARCHIVE(self, value) thg_archive_bytes(self, &(value), sizeof(value))

// Returns the count that the archive holds, which must be at most `limit`, and fit in what is left at `item_size` bytes
// each.
int32_t thg_archive_count(archive *self, int32_t count, int32_t limit, size_t item_size);

// Described records, in any archive. A name is a stored one, which never changes.

// Between these two calls, each section's name starts with "scope.". A scope has no dot of its own.
void thg_archive_enter(archive *self, const char *scope);
void thg_archive_leave(archive *self);

// Returns the full name of a section, in an archive with a file. It is valid until the next call on the archive.
const char *thg_archive_section_name(archive *self, const char *name);

// One struct, or one number.
void thg_archive_record(archive *self, const char *name, const record_type *type, void *record);
#define ARCHIVE_NUMBER(self, name, value) thg_archive_record(self, name, NUMBER_RECORD(value), &(value))

// A number from 0 to `limit`. Returns the one that the archive holds, which ARCHIVE_RESERVE can thus use too.
int32_t thg_archive_bounded(archive *self, const char *name, int32_t value, int32_t limit);

// Returns the length that a list has in the archive, which must be at most `limit`. One of the next two must follow.
int32_t thg_archive_length(archive *self, const char *name, int32_t count, int32_t limit);

// An array that has room for `count` items, and had `old_count`; a read zeroes those that it loses. Returns whether the
// items were converted from another layout.
bool thg_archive_items(archive *self, const char *name, const record_type *type, void *items, int32_t old_count,
                       int32_t count);

// Like thg_archive_items, for an array that grows as needed.
bool thg_archive_array(archive *self, const char *name, const record_type *type, void *pointer_to_items,
                       int32_t *capacity, int32_t old_count, int32_t count);

// A LIST_OF, with its length.
void thg_archive_list(archive *self, const char *name, const record_type *type, void *pointer_to_items, int32_t *count,
                      int32_t *capacity);
#define ARCHIVE_LIST(self, name, type, list) \
    thg_archive_list(self, name, type, &(list)->items, &(list)->count, &(list)->capacity)

// The ids of the present scope. Returns how many indices the archive's pool has used.
int32_t thg_archive_id_pool(archive *self, id_pool *pool);

// A slot map, in a scope of its own.
void thg_archive_slot_map(archive *self, const char *scope, const record_type *type, slot_map *map);

// Zeroes the items of a pool's free indices, which a conversion has given defaults.
void thg_clear_free_items(const id_pool *pool, void *items, size_t item_size);

// Checks for what has been read from a file.

// Whether a pool's list of free indices holds each of them once.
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
