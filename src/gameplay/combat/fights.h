// Fights between agents. A few times a second each agent picks the nearest hostile that it can engage, and goes
// straight for it, so a fight needs no flow field and no goal slot.
#ifndef THRONG_GAMEPLAY_COMBAT_FIGHTS_H
#define THRONG_GAMEPLAY_COMBAT_FIGHTS_H

#include "gameplay/combat/damage.h"

typedef LIST_OF(uint32_t) layer_mask_list;

// The largest aggro radius among the archetypes that have hostiles, or -1 when none has. If any has, the agents' extras
// must be allocated before a step.
float thg_max_aggro_radius(const crowd *crowd);

// Has agents pick hostiles, follow them, and attack those in reach. `layers` and `fighters` are scratch.
void thg_update_fights(const damage_context *context, const scenery *scenery, layer_mask_list *layers,
                       key_list *fighters);

#endif
