// Carriers. A carrier is the agent or the target that an entity rides on. The entity's position is then an offset from
// the carrier's feet, and the entity is removed when the carrier is.
#ifndef THRONG_GAMEPLAY_CARRIER_H
#define THRONG_GAMEPLAY_CARRIER_H

#include "crowd/crowd.h"

// Gives the position of a carrier's feet, or the origin for a null carrier. False when the carrier no longer exists.
bool thg_find_carrier(const crowd *crowd, throng_ref carrier, vec3 *feet);

// Reports a carrier in a def that is not a live agent, a target or null.
throng_status thg_check_carrier(const crowd *crowd, throng_ref carrier, throng_error *error);

#endif
