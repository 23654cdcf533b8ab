// Trigger volumes, which report the agents that enter and leave them, and may damage those inside.
#ifndef THRONG_GAMEPLAY_TRIGGERS_TRIGGERS_H
#define THRONG_GAMEPLAY_TRIGGERS_TRIGGERS_H

#include "gameplay/combat/damage.h"
#include "gameplay/query/query.h"
#include "throng/trigger.h"

typedef struct trigger {
    throng_trigger_def def;
    float orbit_angle; // How far it has circled its carrier, in radians.
    uint32_t padding;
} trigger;

extern const throng_param_table thg_trigger_def_table;
extern const entity_kind thg_trigger_kind;

// An agent that is inside a trigger.
typedef struct trigger_occupant {
    uint64_t user_data; // The agent's, kept for the event that says that it has left.
    throng_trigger_id trigger;
    throng_agent_id agent;
    float cooldown; // Seconds until the trigger next hits the agent.
    uint32_t unused;
} trigger_occupant;

// Sorted by the trigger's index, and then by the agent's.
typedef LIST_OF(trigger_occupant) trigger_occupant_list;

typedef struct trigger_occupants {
    trigger_occupant_list current;
    trigger_occupant_list next; // Scratch, in which a step builds the next list.
} trigger_occupants;

// Gives the position of a trigger's centre. False when its carrier no longer exists.
bool thg_find_trigger_centre(const crowd *crowd, const trigger *trigger, vec3 *centre);

// Whether a damage would do nothing to an agent.
static inline bool is_harmless(const throng_damage *damage)
{
    return damage->amount + damage->knockback + damage->launch + damage->stun_time + damage->slow + damage->burn == 0;
}

// Moves the triggers, reports who has entered and left each, and hits the occupants. A trigger whose carrier no longer
// exists is removed. `hits` and `keys` are scratch.
void thg_update_triggers(slot_map *triggers, trigger_occupants *occupants, const damage_context *damage,
                         const scenery *scenery, hit_list *hits, key_list *keys);

extern const record_type thg_trigger_occupant_record;

bool thg_validate_trigger_occupants(const trigger_occupants *occupants, const slot_map *triggers);

#endif
