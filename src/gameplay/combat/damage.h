// Applies hits to agents, targets and props. Every source of damage ends here.
#ifndef THRONG_GAMEPLAY_COMBAT_DAMAGE_H
#define THRONG_GAMEPLAY_COMBAT_DAMAGE_H

#include "gameplay/combat/corpses.h"
#include "gameplay/combat/status_effects.h"
#include "gameplay/events.h"
#include "gameplay/props/props.h"
#include "throng/combat.h"

extern const throng_param_table thg_combat_settings_table, thg_blow_def_table;

// What a hit can change.
typedef struct damage_context {
    crowd *crowd;
    const throng_settings *settings;
    status_effects_list *status_effects;
    corpse_list *corpses;
    slot_map *directors; // Each counts its living agents.
    prop_context props;
    event_writer events;
    step_allocator allocator;
} damage_context;

// One application of a throng_damage to one victim.
typedef struct damage_hit {
    const throng_damage *damage;
    instigator instigator;
    float scale;    // Multiplies the damage's amount and its impulses.
    vec3 point;     // Where the hit lands.
    vec3 direction; // Of the knockback: a unit vector, or zero.
    int32_t hitbox; // The tag of the hitbox that was hit, or 0.
    bool from_game; // Whether the hit applies even with `combat.report_only`.
} damage_hit;

// Makes room for the effects, corpses and events that so many hits can cause. False when out of memory.
bool thg_reserve_for_hits(const damage_context *context, int32_t count);

// Applies a hit, for which room has been reserved. An agent or a prop that no longer exists is skipped. A hit that
// kills an agent moves another agent into its slot.
void thg_apply_hit(const damage_context *context, throng_ref victim, const damage_hit *hit);

#endif
