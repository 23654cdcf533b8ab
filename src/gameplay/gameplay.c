#include "play/play.h"

void play_archive(archive *self, play *play)
{
    ARCHIVE_LIST(self, &play->conditions);
    ARCHIVE_LIST(self, &play->corpses);
    archive_roster(self, &play->projectiles, sizeof(projectile));
    archive_roster(self, &play->turrets, sizeof(turret));
    archive_roster(self, &play->triggers, sizeof(trigger));
    archive_roster(self, &play->props, sizeof(prop));
    archive_roster(self, &play->spawners, sizeof(throng_spawner_def));
    archive_roster(self, &play->directors, sizeof(director));
    archive_roster(self, &play->links, sizeof(level_link));
    ARCHIVE_LIST(self, &play->transits);
    ARCHIVE_LIST(self, &play->occupants);
    ARCHIVE_LIST(self, &play->victims);
    ARCHIVE_LIST(self, &play->views);
    ARCHIVE_LIST(self, &play->bearings);
    ARCHIVE(self, play->recycled);
    ARCHIVE(self, play->surface_is_bare);
}

uint64_t play_hash(uint64_t hash, const play *play)
{
    archive hasher = {ARCHIVE_HASH, .hash = hash};
    play_archive(&hasher, (struct play *)play);
    return colliders_hash(hasher.hash, &play->crates);
}

void play_destroy(play *play, heap *heap)
{
    roster *rosters[] = {&play->projectiles, &play->turrets,   &play->triggers, &play->props,
                         &play->spawners,    &play->directors, &play->links};
    void *lists[] = {play->conditions.items,     play->corpses.items,  play->occupants.items, play->views.items,
                     play->bearings.items,       play->loads.items,    play->hits.items,      play->keys.items,
                     play->next_occupants.items, play->transits.items, play->layer_map.items, play->victims.items,
                     play->next_victims.items};
    for (int i = 0; i < COUNT_OF(rosters); i++) roster_destroy(rosters[i], heap);
    for (int i = 0; i < COUNT_OF(lists); i++) heap_free(heap, lists[i]);
    colliders_destroy(&play->crates, heap);
}

void play_remove_agent(play *play, crowd *crowd, int32_t slot)
{
    const vitals *own = &crowd->agents.vitals[crowd->agents.now.bodies[slot].index];
    if (own->condition) play->conditions.items[own->condition - 1] = (condition){.flags = CONDITION_GONE};
    if (own->director) ITEM_AT(director, &play->directors, own->director - 1)->alive--;
    crowd_despawn(crowd, slot);
}

bool find_carrier(const crowd *crowd, throng_ref carrier, vec3 *feet)
{
    *feet = (vec3){0, 0, 0};
    if (carrier.kind == THRONG_KIND_TARGET) {
        const target *found = targets_find(&crowd->targets, (throng_target_id){carrier.index, carrier.generation});
        if (found) *feet = found->def.position;
        return found != NULL;
    }
    int32_t slot = agents_slot_of(&crowd->agents, throng_ref_agent(carrier));
    if (slot >= 0) *feet = place_to_vec3(body_place(&crowd->agents.now.bodies[slot]));
    return slot >= 0 || carrier.kind == THRONG_KIND_NONE;
}
