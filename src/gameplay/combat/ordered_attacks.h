// The victims of attack and follow orders.
#ifndef THRONG_GAMEPLAY_COMBAT_ORDERED_ATTACKS_H
#define THRONG_GAMEPLAY_COMBAT_ORDERED_ATTACKS_H

#include "gameplay/combat/attacks.h"

// Checks that an attack or a follow has a victim, which exists and can be attacked or followed.
throng_status thg_check_victim(const crowd *crowd, const slot_map *props, const throng_order_def *def,
                               throng_error *error);

// Moves an order's goal to where its victim is now, or notes that the victim is gone.
void thg_locate_victim(crowd *crowd, const slot_map *props, order *order);
// Does that for every order that has a victim.
void thg_locate_victims(crowd *crowd, const slot_map *props);

// Steers the agents that have attack orders, and has them attack. An agent victim that is within reach becomes their
// hostile, so this must run before thg_update_fights.
void thg_update_ordered_attacks(const damage_context *context, const scenery *scenery);

#endif
