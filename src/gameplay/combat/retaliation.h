// What an agent does about being hurt: it remembers its attacker, and calls its neighbours. docs/stances.md gives the
// rules.
#ifndef THRONG_GAMEPLAY_COMBAT_RETALIATION_H
#define THRONG_GAMEPLAY_COMBAT_RETALIATION_H

#include "gameplay/combat/damage.h"
#include "gameplay/entity_kind.h"
#include "gameplay/query/proximity.h"

// Has an agent that has survived a hit take note of who dealt it. `effects` is the agent's entry.
void thg_note_attacker(crowd *crowd, int32_t slot, status_effects *effects, const instigator *instigator);

// Counts down an agent's memory of its attacker by a step, and meanwhile keeps it aware of one that is its prey.
void thg_advance_retaliation(crowd *crowd, int32_t slot, status_effects *effects, float timestep);

// Sends an agent that has no straight way to a hostile attacker along a route to where that stands, unless it has
// something else to do.
void thg_route_to_attacker(const damage_context *context, const crowd_step *step, int32_t slot);

// Has the neighbours of each agent that has called for help take note of its attacker. `slots` is scratch.
void thg_answer_calls_for_help(const damage_context *context, key_list *slots);

// The attacker that an agent remembers; null for none.
static inline throng_ref remembered_attacker(const status_effects *effects)
{
    return effects->retaliation_time > 0 ? effects->attacker : (throng_ref){0};
}

// Whether an agent may break off for a hostile attacker. An order without `engage` keeps it from every hostile anyway.
bool thg_may_go_for_attacker(const crowd *crowd, int32_t slot);

#endif
