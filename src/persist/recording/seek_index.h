// The seek index of a recording: where its key frames and loads lie. It has a fixed size whatever the recording's. Once
// full it keeps every second point, then every fourth and so on, and a search reads the chunks' headers in between.
#ifndef THRONG_PERSIST_RECORDING_SEEK_INDEX_H
#define THRONG_PERSIST_RECORDING_SEEK_INDEX_H

#include "persist/recording/chunks.h"

// A save from which a replay can start.
typedef struct seek_point {
    chunk save;
    int64_t position; // The steps that come before it.
} seek_point;

enum { SEEK_INDEX_CAPACITY = 256 };

// All zero is an empty index.
typedef struct seek_index {
    seek_point points[SEEK_INDEX_CAPACITY];
    int32_t count;
    int32_t thinnings; // The index keeps one point in 2 to this power.
    uint64_t offered;  // Points that it has been given.
} seek_index;

static inline bool is_seek_point(chunk_kind kind) { return kind == CHUNK_LOAD || kind == CHUNK_KEY_FRAME; }

// Gives the index the recording's next seek point.
void thg_seek_index_add(seek_index *index, seek_point point);

// Finds the last point from which `position` can be reached, among the chunks before the offset `end`. The index must
// not be empty.
throng_status thg_seek_index_find(const seek_index *index, const chunk_reader *reader, uint64_t end, int64_t position,
                                  seek_point *found, throng_error *error);

#endif
