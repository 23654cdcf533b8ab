// Saved worlds. docs/snapshots.md gives the format.
#ifndef THRONG_PERSIST_SAVE_H
#define THRONG_PERSIST_SAVE_H

#include "base/serialize/byte_stream.h"
#include "throng/snapshot.h"

// Returns the size of a world's save. Unless `bytes` is null, it also writes the save, and `size` must be that size.
size_t thg_world_save(const throng_world *world, void *bytes, size_t size);

// Writes the sections of a save. A save leaves out empty lists; with them, the sections describe every saved record.
void thg_world_write_sections(const throng_world *world, byte_stream *stream, bool with_empty_lists);

// Replaces all that is in a world by a save of any format. A failure sets the world's error and changes nothing else.
throng_status thg_world_load(throng_world *world, const void *bytes, size_t size);

// Checks a save's header and checksum, and gives the version of the rules that it was made under.
throng_status thg_save_rules_version(const void *bytes, size_t size, uint32_t *rules_version, throng_error *error);

#endif
