// The attacks that agents make: swings, contact damage and shots, on prey, on hostile agents and on the props in their
// way.
#ifndef THRONG_GAMEPLAY_COMBAT_ATTACKS_H
#define THRONG_GAMEPLAY_COMBAT_ATTACKS_H

#include "gameplay/combat/projectiles.h"

// Bodies within this many metres count as touching, because a crowd keeps a small gap.
#define TOUCH_GAP 0.15f

// Deals contact damage, and begins swings and shots, against targets and breakable props. `slots` is scratch.
void thg_start_attacks(const damage_context *context, const scenery *scenery, key_list *slots);

// Does the same for one agent, against the hostile agent that it has picked.
void thg_attack_hostile(const damage_context *context, const scenery *scenery, int32_t slot);

// Does the same for one agent, against a victim of any kind that has been chosen for it.
void thg_attack_victim(const damage_context *context, const scenery *scenery, int32_t slot, throng_ref ref);

// Whether an agent has a ranged attack, and a victim is in sight and within a share of its range.
bool thg_can_shoot(const crowd *crowd, const scenery *scenery, int32_t slot, throng_ref victim, float range_share);

// The velocity of a victim that exists.
vec2 thg_victim_velocity(const crowd *crowd, throng_ref victim);

// Ends a swing's wind-up: hits the victim, if that is still in reach. Room for the hit must have been reserved.
void thg_land_melee_attack(const damage_context *context, const scenery *scenery, int32_t slot, throng_ref victim);

// Ends a ranged attack's wind-up: fires at where the victim is going to be.
void thg_fire_ranged_attack(const weapon_context *weapons, int32_t slot, throng_ref victim);

#endif
