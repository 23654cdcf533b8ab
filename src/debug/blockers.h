// Names what stands in an agent's way, for the inspector's "why" sentence.
#ifndef THRONG_DEBUG_BLOCKERS_H
#define THRONG_DEBUG_BLOCKERS_H

#include "debug/inspector.h"

// The name of a blocker, as a sentence uses it, such as "prop 3".
typedef struct blocker_name {
    char text[THRONG_NAME_SIZE + 32];
} blocker_name;

// Names the nearest prop, blocking modifier, target or collider that is within `reach` metres of an agent's side, and
// that its route does not go round. With `ahead_only`, its heading must lead into that. False when there is none.
bool thg_name_obstacle(const inspected_agent *agent, float reach, bool ahead_only, blocker_name *name);

// Names the nearest agent just ahead that will not make way: a hostile, or one that holds its position, fights or is
// immovable. False when there is none.
bool thg_name_unyielding_agent(const inspected_agent *agent, blocker_name *name);

#endif
