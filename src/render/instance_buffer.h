// A game's instance buffer, as it is being filled.
#ifndef THRONG_WORLD_INSTANCE_BUFFER_H
#define THRONG_WORLD_INSTANCE_BUFFER_H

#include "base/units.h"
#include "play/posing.h"

// What the game has set of an agent's looks.
typedef struct costume {
    float scale;
    int32_t clip, variant;
} costume;

typedef struct instance_buffer {
    const throng_instance_def *def;
    units units;
    char *bytes;
    int32_t capacity;
    int32_t *written; // of each archetype; may be null
    // Where each archetype's next instance goes. Without groups, all take the first.
    int32_t next[THRONG_MAX_ARCHETYPES];
} instance_buffer;

// `costumes` is null if none has any. Those that do not fit are only counted.
void instance_buffer_write(instance_buffer *self, const posed *poses, const costume *costumes, int32_t count);

#endif
