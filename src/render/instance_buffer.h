// A game's instance buffer, as it is being filled.
#ifndef THRONG_RENDER_INSTANCE_BUFFER_H
#define THRONG_RENDER_INSTANCE_BUFFER_H

#include "base/params/units.h"
#include "render/posing.h"

// What the game has set of an agent's looks.
typedef struct instance_attributes {
    float scale;
    int32_t clip, variant;
} instance_attributes;

typedef struct instance_buffer {
    const throng_instance_def *def;
    game_units units;
    char *bytes;
    int32_t capacity;
    int32_t *group_counts; // of each archetype; may be null
    // Where each archetype's next instance goes. Without groups, all take the first.
    int32_t next_index[THRONG_MAX_ARCHETYPES];
} instance_buffer;

// `costumes` is null if none has any. Those that do not fit are only counted.
void thg_instance_buffer_write(instance_buffer *self, const posed_agent *poses, const instance_attributes *costumes,
                               int32_t count);

#endif
