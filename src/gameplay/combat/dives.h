// The cycle of a flyer that attacks at arm's length: it dives, strikes once, and climbs again.
#ifndef THRONG_GAMEPLAY_COMBAT_DIVES_H
#define THRONG_GAMEPLAY_COMBAT_DIVES_H

#include "gameplay/combat/status_effects.h"

// Starts and ends the dives of the flyers that plan in this step. It runs just before thg_crowd_plan_flights.
void thg_update_dives(const status_effects_list *effects, crowd *crowd, const crowd_step *step);

#endif
