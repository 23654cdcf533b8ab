// Hashes, saves, checks, shifts and frees the gameplay state, by calling on each feature.
#include "gameplay/gameplay.h"

#include "gameplay/entities.h"

void thg_gameplay_archive(archive *self, gameplay *gameplay)
{
    ARCHIVE_LIST(self, "status_effects", &thg_status_effects_record, &gameplay->status_effects);
    ARCHIVE_LIST(self, "corpses", &thg_corpse_record, &gameplay->corpses);
    thg_entities_archive(self, gameplay);
    ARCHIVE_LIST(self, "link_traversals", &thg_link_traversal_record, &gameplay->traversals);
    ARCHIVE_LIST(self, "trigger_occupants", &thg_trigger_occupant_record, &gameplay->occupants.current);
    ARCHIVE_LIST(self, "projectile_victims", NUMBER_RECORD(*gameplay->victims.current.items),
                 &gameplay->victims.current);
    ARCHIVE_LIST(self, "views", &thg_view_record, &gameplay->views);
    ARCHIVE_LIST(self, "player_headings", &thg_player_heading_record, &gameplay->player_headings);
    thg_archive_record(self, "recycler_counts", &thg_recycler_counts_record, &gameplay->recycler_counts);
    ARCHIVE_NUMBER(self, "surface_is_bare", gameplay->surface_is_bare);
}

bool thg_gameplay_validate(const gameplay *gameplay, const crowd *crowd, const modifier_set *modifiers)
{
    // The entities come first, because the other checks follow their ids.
    return thg_entities_validate(gameplay, crowd) &&
           thg_validate_status_effects(&gameplay->status_effects, &crowd->agents) &&
           thg_validate_corpses(&gameplay->corpses, &crowd->archetypes) &&
           thg_validate_link_traversals(&gameplay->traversals) &&
           thg_validate_trigger_occupants(&gameplay->occupants, &gameplay->triggers) &&
           thg_validate_pierced_victims(&gameplay->victims, &gameplay->projectiles) &&
           thg_validate_prop_parts(&gameplay->props, &gameplay->prop_colliders, modifiers) &&
           thg_validate_directed_agents(&gameplay->directors, &crowd->agents) && thg_validate_views(&gameplay->views) &&
           thg_validate_player_headings(&gameplay->player_headings);
}

uint64_t thg_gameplay_hash(uint64_t hash, const gameplay *gameplay)
{
    // The archive's functions can write too, so they are given a shallow copy.
    struct gameplay copy = *gameplay;
    archive hasher = {ARCHIVE_HASH, .hash = hash};
    thg_gameplay_archive(&hasher, &copy);
    return thg_colliders_hash(hasher.hash, &gameplay->prop_colliders);
}

void thg_gameplay_shift_origin(gameplay *gameplay, origin_shift *shift)
{
    thg_entities_shift_origin(gameplay, shift);
    thg_shift_corpses(&gameplay->corpses, shift);
    thg_shift_link_traversals(&gameplay->traversals, shift);
    thg_shift_views(&gameplay->views, shift);
}

void thg_gameplay_destroy(gameplay *gameplay, heap *heap)
{
    void *lists[] = {gameplay->status_effects.items,    gameplay->corpses.items,        gameplay->traversals.items,
                     gameplay->occupants.current.items, gameplay->occupants.next.items, gameplay->victims.current.items,
                     gameplay->victims.next.items,      gameplay->views.items,          gameplay->player_headings.items,
                     gameplay->prop_loads.items,        gameplay->scratch_hits.items,   gameplay->scratch_keys.items,
                     gameplay->scratch_slots.items};
    thg_entities_free(gameplay, heap);
    for (int i = 0; i < COUNT_OF(lists); i++) thg_heap_free(heap, lists[i]);
    thg_agent_tree_destroy(&gameplay->scratch_tree, heap);
    thg_colliders_destroy(&gameplay->prop_colliders, heap);
}
