#include "gameplay/gameplay.h"

void thg_gameplay_archive(archive *self, gameplay *play)
{
    ARCHIVE_LIST(self, &play->status_effects);
    ARCHIVE_LIST(self, &play->corpses);
    thg_archive_slot_map(self, &play->projectiles, sizeof(projectile));
    thg_archive_slot_map(self, &play->turrets, sizeof(turret));
    thg_archive_slot_map(self, &play->triggers, sizeof(trigger));
    thg_archive_slot_map(self, &play->props, sizeof(prop));
    thg_archive_slot_map(self, &play->spawners, sizeof(throng_spawner_def));
    thg_archive_slot_map(self, &play->directors, sizeof(director));
    thg_archive_slot_map(self, &play->links, sizeof(nav_link));
    ARCHIVE_LIST(self, &play->traversals);
    ARCHIVE_LIST(self, &play->occupants);
    ARCHIVE_LIST(self, &play->victims);
    ARCHIVE_LIST(self, &play->views);
    ARCHIVE_LIST(self, &play->player_headings);
    ARCHIVE(self, play->recycler_counts);
    ARCHIVE(self, play->surface_is_bare);
}

uint64_t thg_gameplay_hash(uint64_t hash, const gameplay *play)
{
    archive hasher = {ARCHIVE_HASH, .hash = hash};
    thg_gameplay_archive(&hasher, (struct gameplay *)play);
    return thg_colliders_hash(hasher.hash, &play->prop_colliders);
}

void thg_gameplay_destroy(gameplay *play, heap *heap)
{
    slot_map *rosters[] = {&play->projectiles, &play->turrets,   &play->triggers, &play->props,
                           &play->spawners,    &play->directors, &play->links};
    void *lists[] = {play->status_effects.items,  play->corpses.items,    play->occupants.items, play->views.items,
                     play->player_headings.items, play->prop_loads.items, play->hits.items,      play->keys.items,
                     play->next_occupants.items,  play->traversals.items, play->layer_map.items, play->victims.items,
                     play->next_victims.items};
    for (int i = 0; i < COUNT_OF(rosters); i++) thg_slot_map_destroy(rosters[i], heap);
    for (int i = 0; i < COUNT_OF(lists); i++) thg_heap_free(heap, lists[i]);
    thg_colliders_destroy(&play->prop_colliders, heap);
}

void thg_remove_agent(gameplay *play, crowd *crowd, int32_t slot)
{
    const agent_gameplay_state *own = &crowd->agents.gameplay_states[crowd->agents.now.bodies[slot].index];
    if (own->status_effects)
        play->status_effects.items[own->status_effects - 1] = (status_effects){.flags = EFFECT_AGENT_REMOVED};
    if (own->director) ITEM_AT(director, &play->directors, own->director - 1)->alive--;
    thg_crowd_despawn(crowd, slot);
}

bool thg_find_carrier(const crowd *crowd, throng_ref carrier, vec3 *feet)
{
    *feet = (vec3){0, 0, 0};
    if (carrier.kind == THRONG_KIND_TARGET) {
        const target *found = targets_find(&crowd->targets, (throng_target_id){carrier.index, carrier.generation});
        if (found) *feet = found->def.position;
        return found != NULL;
    }
    int32_t slot = agents_slot_of(&crowd->agents, throng_ref_agent(carrier));
    if (slot >= 0) *feet = world_pos_to_vec3(body_place(&crowd->agents.now.bodies[slot]));
    return slot >= 0 || carrier.kind == THRONG_KIND_NONE;
}
