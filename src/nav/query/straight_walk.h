// Whether a body that follows a field can leave its route and walk straight to some other point.
#ifndef THRONG_NAV_QUERY_STRAIGHT_WALK_H
#define THRONG_NAV_QUERY_STRAIGHT_WALK_H

#include "nav/navigation.h"

// Whether the line is free of walls, modifiers and obstacles, and of ground that costs more than that at its start or
// at the field's goal. The walk stays on the storey that it starts on, and `to->y` receives the height at which it
// ends.
bool thg_field_can_walk_straight(const flow_field *field, world_pos from, world_pos *to, float radius);

#endif
