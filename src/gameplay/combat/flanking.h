// Finding room to fight, for a melee agent that is stuck behind its friends.
#ifndef THRONG_GAMEPLAY_COMBAT_FLANKING_H
#define THRONG_GAMEPLAY_COMBAT_FLANKING_H

#include "crowd/crowd.h"

// How far an agent looks for room, in its radii.
#define FLANKING_RADII 31.0f

// Free ground beside a hostile.
typedef struct room_to_fight {
    int32_t hostile; // Its slot; -1 when there is no room.
    vec2 side;       // A unit vector from the hostile to the ground.
} room_to_fight;

// Finds the nearest free ground beside a hostile that an agent could walk to without crossing any hostile. Ground that
// another is on its way to is not free. `reach` is the widest gap across which the agent attacks, in metres. Walls are
// not considered.
room_to_fight thg_find_room_to_fight(const crowd *crowd, int32_t slot, float reach);

#endif
