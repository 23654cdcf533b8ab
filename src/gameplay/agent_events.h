// Acts on the flags that the crowd's move sets on agents. The move runs on many threads, so it cannot raise events
// itself.
#ifndef THRONG_GAMEPLAY_AGENT_EVENTS_H
#define THRONG_GAMEPLAY_AGENT_EVENTS_H

#include "gameplay/links/traversal.h"

// Raises the arrival, fall and crush events that agents have flagged, starts the link traversals that they have asked
// for, and clears the flags.
void thg_handle_agent_events(const population_context *population, const modifier_set *modifiers,
                             link_traversal_list *traversals, slot_map *links);

#endif
