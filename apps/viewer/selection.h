// The agents that the user has selected.
#ifndef THRONG_VIEWER_SELECTION_H
#define THRONG_VIEWER_SELECTION_H

#include "camera.h"
#include "render/shapes.h"

enum { MAX_SELECTED = 64 };

// The latest choice comes first, and is the one inspected. An agent that dies stays selected, since the timeline can
// bring it back.
typedef struct selection {
    throng_agent_id agents[MAX_SELECTED];
    int32_t count;
} selection;

// Selects an agent alone, or adds it; when the selection is full, the oldest choice is dropped. The null id alone
// clears it.
void selection_set(selection *self, throng_agent_id agent, bool adding);

// Adds a ring round each selected agent, a marker above it if `markers` is set, and a line to the agent that it fights.
// Returns whether any of them is alive.
bool selection_draw(const selection *self, const throng_world *world, const viewport *viewport, float lag, bool markers,
                    shapes *into);

#endif
