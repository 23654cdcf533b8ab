// How a scene wants its archetypes drawn.
#ifndef THRONG_VIEWER_RENDER_APPEARANCE_H
#define THRONG_VIEWER_RENDER_APPEARANCE_H

#include "list.h"

// Each list has an item for each archetype. Both are empty for a recording.
typedef struct appearance {
    LIST(throng_character *) characters; // Null for the built-in character.
    LIST(uint32_t) colours;              // 0 for a colour from the viewer's palette.
} appearance;

#endif
