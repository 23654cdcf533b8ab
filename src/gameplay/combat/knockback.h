// Knockback: an agent that is hit slides, and passes its momentum on to the agents that it runs into.
#ifndef THRONG_GAMEPLAY_COMBAT_KNOCKBACK_H
#define THRONG_GAMEPLAY_COMBAT_KNOCKBACK_H

#include "gameplay/combat/status_effects.h"
#include "gameplay/query/query.h"

// Adds to an agent's velocity, and stops it steering until that has faded. The list must have room for one more.
void thg_apply_knockback(status_effects_list *list, crowd *crowd, int32_t slot, vec2 velocity_change);

// Slows a knocked-back agent by one step's decay, and ends the knockback once the agent is slow enough.
void thg_decay_knockback(crowd *crowd, const throng_settings *settings, int32_t slot, status_effects *effects);

// Has each knocked-back agent knock back those that it is about to meet. This pass runs before the crowd moves.
// `hits` is scratch.
void thg_propagate_knockback(status_effects_list *list, crowd *crowd, const scenery *scenery, hit_list *hits,
                             step_allocator allocator);

#endif
