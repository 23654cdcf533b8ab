// Turrets. Each fires its weapon at the nearest agent in sight.
#ifndef THRONG_GAMEPLAY_COMBAT_TURRETS_H
#define THRONG_GAMEPLAY_COMBAT_TURRETS_H

#include "gameplay/combat/projectiles.h"
#include "gameplay/query/agent_tree.h"

typedef struct turret {
    throng_turret_def def;
    float cooldown;         // Seconds until it next looks for an agent.
    throng_agent_id victim; // The agent that it last fired at.
    float resume_distance;  // Metres out at which its last search stopped; 0 if it finished.
} turret;

extern const throng_param_table thg_turret_def_table;
extern const entity_kind thg_turret_kind;

// Fires the turrets that are ready, and removes those whose carrier no longer exists. `tree` is scratch.
void thg_update_turrets(slot_map *turrets, const weapon_context *weapons, agent_tree *tree);

#endif
