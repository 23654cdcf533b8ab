// Fights between agents. A few times a second each agent picks the nearest hostile that it can engage, and goes
// straight for it, so a fight needs no flow field and no goal slot.
#ifndef THRONG_GAMEPLAY_COMBAT_FIGHTS_H
#define THRONG_GAMEPLAY_COMBAT_FIGHTS_H

#include "gameplay/combat/damage.h"
#include "gameplay/query/agent_tree.h"

// The largest aggro radius among the archetypes that have hostiles, or -1 when none has. If any has, the agents' extras
// must be allocated before a step.
float thg_max_aggro_radius(const crowd *crowd);

// Has agents pick hostiles, follow them, and attack those in reach. `tree`, `seekers` and `attackers` are scratch.
void thg_update_fights(const damage_context *context, const scenery *scenery, agent_tree *tree, key_list *seekers,
                       key_list *attackers);

#endif
