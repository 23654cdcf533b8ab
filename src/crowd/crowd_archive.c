// Saving a crowd, checking one that was read from a file, and making it ready for use.
#include "crowd/crowd_archive.h"

#include "crowd/orders/orders.h"

// The salts are stored by name, so that the purposes can be numbered in any order.
typedef struct saved_salts {
    uint32_t by_purpose[RANDOM_PURPOSE_COUNT];
} saved_salts;

#define OWNER saved_salts
static const record_field salts_fields[] = {
    NUMBER_FIELD("max_speed", by_purpose[TRAIT_MAX_SPEED]),
    NUMBER_FIELD("acceleration", by_purpose[TRAIT_ACCELERATION]),
    NUMBER_FIELD("braking", by_purpose[TRAIT_BRAKING]),
    NUMBER_FIELD("response", by_purpose[TRAIT_RESPONSE]),
    NUMBER_FIELD("turn_speed", by_purpose[TRAIT_TURN_SPEED]),
    NUMBER_FIELD("turn_acceleration", by_purpose[TRAIT_TURN_ACCELERATION]),
    NUMBER_FIELD("orbit_side", by_purpose[TRAIT_ORBIT_SIDE]),
    NUMBER_FIELD("idle_phase", by_purpose[TRAIT_IDLE_PHASE]),
    NUMBER_FIELD("separation", by_purpose[RANDOM_SEPARATION]),
    NUMBER_FIELD("idle_x", by_purpose[RANDOM_IDLE_X]),
    NUMBER_FIELD("idle_z", by_purpose[RANDOM_IDLE_Z]),
    NUMBER_FIELD("wake_probe", by_purpose[RANDOM_WAKE_PROBE]),
    NUMBER_FIELD("fan_out", by_purpose[RANDOM_FAN_OUT]),
    NUMBER_FIELD("gameplay", by_purpose[RANDOM_GAMEPLAY]),
};
static const record_type salts_record = RECORD_TYPE(salts_fields);
#undef OWNER

void thg_crowd_archive(archive *self, crowd *crowd)
{
    thg_archive_record(self, "salts", &salts_record, crowd->salts);
    ARCHIVE_NUMBER(self, "muted_behaviours", crowd->muted_behaviours);
    int32_t points =
        thg_archive_length(self, "points_of_interest", crowd->point_of_interest_count, THRONG_MAX_POINTS_OF_INTEREST);
    thg_archive_items(self, "points_of_interest", &thg_world_pos_record, crowd->points_of_interest, 0, points);
    if (archive_reads(self)) crowd->point_of_interest_count = points;
    thg_archetypes_archive(self, &crowd->archetypes);
    thg_targets_archive(self, &crowd->targets);
    thg_orders_archive(self, crowd);
    thg_agents_archive(self, crowd);
    thg_piles_archive(self, &crowd->piles);
    ARCHIVE_LIST(self, "leashes", &thg_leash_record, &crowd->leashes);
}

bool thg_crowd_validate(const crowd *crowd)
{
    if (!thg_targets_validate(&crowd->targets) || !thg_agents_validate(crowd) || !thg_orders_validate(crowd) ||
        !thg_leashes_validate(&crowd->leashes))
        return false;
    if (!thg_piles_validate(&crowd->piles)) return false;
    for (int32_t i = 0; i < crowd->point_of_interest_count; i++)
        if (!place_is_valid(crowd->points_of_interest[i])) return false;
    int32_t populations[THRONG_MAX_ARCHETYPES] = {0};
    for (int32_t slot = 0; slot < crowd->agents.count; slot++)
        populations[body_archetype(&crowd->agents.now.bodies[slot])]++;
    return thg_archetypes_validate(&crowd->archetypes, populations);
}

void thg_crowd_rebuild_derived(crowd *crowd)
{
    archetypes *archetypes = &crowd->archetypes;
    archetypes->max_bounding_radius = 0;
    for (int32_t i = 0; i < archetypes->count; i++) archetypes->shapes[i].size_class = 0;
    for (int32_t i = 0; i < archetypes->declared_count; i++) {
        throng_archetype_def def = archetypes->items[i].def;
        thg_archetypes_set(archetypes, i, &def);
    }
    if (crowd->clearances) memset(crowd->clearances, 0, (size_t)crowd->clearance_capacity * sizeof(clearance_cache));
    crowd->targets.body_count = 0;
    crowd->may_have_events = true;
    thg_crowd_invalidate_grid(crowd);
}
