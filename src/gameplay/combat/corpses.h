// Corpses. A corpse is thrown by the hit that killed its agent, and is drawn for a while. It blocks nobody.
#ifndef THRONG_GAMEPLAY_COMBAT_CORPSES_H
#define THRONG_GAMEPLAY_COMBAT_CORPSES_H

#include "base/origin_shift.h"
#include "gameplay/query/scenery.h"

typedef struct corpse {
    throng_agent_id id; // The id that the agent had.
    uint32_t archetype; // The index, from 0, of a declared archetype.
    world_pos position;
    vec3 velocity;
    float yaw, age;
    float scale;
    int32_t variant;
} corpse;

typedef LIST_OF(corpse) corpse_list;

// Adds a corpse for an agent that is about to be removed, if its archetype leaves one. The list must have room.
void thg_add_corpse(corpse_list *corpses, const crowd *crowd, int32_t slot, vec3 velocity);

// Moves the corpses by a step, and removes those whose time is up.
void thg_update_corpses(corpse_list *corpses, const archetypes *archetypes, const scenery *scenery);

extern const record_type thg_corpse_record;

bool thg_validate_corpses(const corpse_list *corpses, const archetypes *archetypes);
void thg_shift_corpses(corpse_list *corpses, origin_shift *shift);

#endif
