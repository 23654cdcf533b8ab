// A game's instance buffer, as it is being filled.
#ifndef THRONG_RENDER_INSTANCE_BUFFER_H
#define THRONG_RENDER_INSTANCE_BUFFER_H

#include "base/params/units.h"
#include "render/posing.h"

// The values that a game sets on an agent for its renderer.
typedef struct instance_attributes {
    float scale;
    int32_t clip, variant;
} instance_attributes;

typedef struct instance_buffer {
    const throng_instance_def *def;
    game_units units;
    char *bytes;
    int32_t capacity;
    int32_t *group_counts;   // receives how many of each archetype were written; may be null
    instance_bounds *bounds; // for each archetype, grown by each instance if the def measures bounds
    // Where each archetype's next instance goes. Without groups, all archetypes use element 0.
    int32_t next_index[THRONG_MAX_ARCHETYPES];
} instance_buffer;

extern const throng_param_table thg_instance_def_table;

// Appends instances to the buffer. Those that do not fit are only counted. `attributes` is null when every agent has
// the defaults.
void thg_instance_buffer_write(instance_buffer *self, const posed_agent *poses, const instance_attributes *attributes,
                               int32_t count);

#endif
