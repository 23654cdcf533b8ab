// Saves and recordings in memory. It needs only the core library.
#ifndef THRONG_TESTS_SUPPORT_BYTES_H
#define THRONG_TESTS_SUPPORT_BYTES_H

#include "throng/throng.h"

// Free `data`.
typedef struct bytes {
    uint8_t *data;
    size_t size, room;
} bytes;

bytes save_of(const throng_world *world);

// Empty if it cannot be read.
bytes bytes_of_file(const char *path);

// The default def, with a hash after every step, that appends to `tape`.
throng_recording_def recording_to(bytes *tape);

#endif
