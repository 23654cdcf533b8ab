// The agents that the user has selected.
#ifndef THRONG_VIEWER_SELECTION_H
#define THRONG_VIEWER_SELECTION_H

#include "camera.h"
#include "render/shapes.h"

// The most selected agents that show their overlays, and the most agents that a "why" sentence names.
enum { MAX_DETAILED = 64, MAX_NAMED = 3 };

// The agent that was clicked last comes first, and is the one inspected. An agent that dies stays selected, since the
// timeline can bring it back. A zeroed selection is empty.
typedef struct selection {
    LIST(throng_agent_id) agents;
    size_t detailed;                  // How many of the first agents were clicked, and so show their overlays.
    throng_agent_id named[MAX_NAMED]; // The agents that the inspected one's sentence names.
    size_t named_count;
} selection;

void selection_clear(selection *self);

// The agent to inspect, or the null id.
throng_agent_id selection_first(const selection *self);

// Selects an agent alone, or adds it. The null id alone clears the selection.
void selection_set(selection *self, throng_agent_id agent, bool adding);

// Each replaces the selection: with every agent, or with those that are drawn between two corners in the window.
void selection_set_all(selection *self, const throng_world *world);
void selection_set_box(selection *self, const throng_world *world, const viewport *viewport, throng_pixel from,
                       throng_pixel to);

// Finds the agents that a sentence of the inspector names, as in "agent 15".
void selection_find_named(selection *self, const throng_world *world, const char *sentence);

// Adds a ring round each selected agent and each named one. Those that show overlays also get a line to the agent that
// they fight, and with `markers` a marker above them. Returns whether any selected agent is alive.
bool selection_draw(const selection *self, const throng_world *world, const viewport *viewport, float lag, bool markers,
                    shapes *into);

#endif
