// The state of all gameplay features together, as the world owns it. A feature's functions take only the members that
// they work on. The items of the state have no padding and no pointers, because they are hashed as bytes.
#ifndef THRONG_GAMEPLAY_GAMEPLAY_H
#define THRONG_GAMEPLAY_GAMEPLAY_H

#include "gameplay/combat/fights.h"
#include "gameplay/combat/turrets.h"
#include "gameplay/links/links.h"
#include "gameplay/links/traversal.h"
#include "gameplay/spawning/directors.h"
#include "gameplay/spawning/recycler.h"
#include "gameplay/spawning/spawners.h"
#include "gameplay/triggers/triggers.h"

typedef struct gameplay {
    // The entities. Each slot map has a row in the table in entities.c.
    slot_map projectiles, turrets, triggers, props, spawners, directors, links;

    status_effects_list status_effects;
    corpse_list corpses;
    link_traversal_list traversals;
    trigger_occupants occupants;
    pierced_victims victims;
    view_list views;
    player_heading_list player_headings;
    throng_recycler_counts recycler_counts;
    throng_bool surface_is_bare; // Whether the navigation surface was loaded without its colliders.
    collider_set prop_colliders; // The boxes of the props that are not breakable.

    // The members below are not part of the state: nothing hashes or saves them.
    prop_load_list prop_loads;
    int32_t steps_averaged; // How many steps of this frame are in the means of `prop_loads`.
    hit_list scratch_hits;
    key_list scratch_keys;
    agent_tree scratch_tree;
    key_list scratch_slots;
    bool out_of_memory; // Whether an allocation has failed in this step.
} gameplay;

// Hashes, writes or reads all the state except `prop_colliders`, which is stored with the level.
void thg_gameplay_archive(archive *self, gameplay *gameplay);

// Checks state that was loaded from a file, in itself and against the crowd and the modifiers.
bool thg_gameplay_validate(const gameplay *gameplay, const crowd *crowd, const modifier_set *modifiers);

uint64_t thg_gameplay_hash(uint64_t hash, const gameplay *gameplay);

// Shifts every position in the state, except those of `prop_colliders`, which are shifted with the level.
void thg_gameplay_shift_origin(gameplay *gameplay, origin_shift *shift);

void thg_gameplay_destroy(gameplay *gameplay, heap *heap);

#endif
