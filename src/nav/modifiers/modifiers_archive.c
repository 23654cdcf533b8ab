// Copying a world's flow modifiers for a snapshot, saving them, and checking those that were read from a file.
#include "nav/modifiers/modifiers.h"
#include "nav/tables.h"

#define OWNER throng_modifier_def
static const record_field modifier_def_fields[] = {NESTED_FIELD("collider", collider, thg_id_record)};
static const record_type modifier_def_record = TABLE_RECORD_TYPE_WITH(thg_modifier_def_table, modifier_def_fields);
#undef OWNER

#define OWNER modifier_footprint
static const record_field footprint_fields[] = {
    NESTED_FIELD("centre", centre, thg_vec3_record),
    NESTED_FIELD("forward", forward, thg_vec2_record),
    NESTED_FIELD("half_extents", half_extents, thg_vec3_record),
    NUMBER_FIELD("radius", radius),
    NUMBER_FIELD("route", route),
    NUMBER_FIELD("cost", cost),
    NUMBER_FIELD("exempt_layers", exempt_layers),
};
static const record_type footprint_record = RECORD_TYPE(footprint_fields);
#undef OWNER

#define OWNER modifier
static const record_field modifier_fields[] = {
    NESTED_FIELD("def", def, modifier_def_record),
    NESTED_FIELD("blocker", blocker, thg_id_record),
    NESTED_FIELD("footprint", footprint, footprint_record),
    NUMBER_FIELD("owner", owner),
    UNUSED_FIELD(padding),
};
static const record_type modifier_record = RECORD_TYPE(modifier_fields);
#undef OWNER

bool thg_modifiers_copy(modifier_set *copy, heap *heap, const modifier_set *original)
{
    int32_t used = original->ids.used;
    if (!thg_heap_grow(heap, &copy->items, &copy->capacity, used, sizeof(modifier)) ||
        !thg_heap_grow(heap, &copy->applied, &copy->applied_capacity, used, sizeof(modifier_footprint)) ||
        !thg_id_pool_copy(&copy->ids, heap, &original->ids))
        return false;
    for (int32_t i = 0; i < used; i++) {
        copy->items[i] = original->items[i];
        copy->applied[i] = original->applied[i];
    }
    return thg_colliders_copy(&copy->blockers, heap, &original->blockers);
}

bool thg_validate_footprint(const modifier_footprint *footprint)
{
    return IS_WITHIN(footprint->centre, 4 * THRONG_MAX_COORDINATE) && IS_WITHIN(footprint->forward, 1.01f) &&
           IS_WITHIN(footprint->half_extents, 1000) && IS_WITHIN(footprint->radius, 1000) &&
           footprint->route >= THRONG_ROUTE_BLOCKED && footprint->route <= THRONG_ROUTE_FREE &&
           IS_WITHIN(footprint->cost, UINT8_MAX);
}

static bool modifier_is_valid(const modifier_set *set, uint32_t index, const collider_set *colliders)
{
    const modifier *item = &set->items[index];
    if (!thg_validate_footprint(&set->applied[index])) return false;
    if (!id_pool_in_use(&set->ids, index))
        return set->applied[index].route == THRONG_ROUTE_FREE && !item->def.collider.generation && !item->owner;
    const collider *blocker = thg_colliders_find(&set->blockers, item->blocker, NULL);
    return thg_params_are_valid(&thg_modifier_def_table, &item->def) && thg_validate_footprint(&item->footprint) &&
           (!item->def.collider.generation ||
            (!item->owner && thg_colliders_find(colliders, item->def.collider, NULL))) &&
           (blocker ? blocker->def.user_data == index : !item->blocker.generation);
}

void thg_modifiers_archive(archive *self, modifier_set *set, const collider_set *colliders)
{
    int32_t used = thg_archive_id_pool(self, &set->ids), blockers = 0;
    if (thg_archive_array(self, "items", &modifier_record, &set->items, &set->capacity, 0, used))
        thg_clear_free_items(&set->ids, set->items, sizeof(modifier));
    thg_archive_array(self, "applied", &footprint_record, &set->applied, &set->applied_capacity, 0, used);
    thg_archive_enter(self, "blockers");
    thg_colliders_archive(self, &set->blockers);
    thg_archive_leave(self);
    if (!archive_reads(self) || !archive_check(self, thg_id_pool_validate(&set->ids))) return;
    for (uint32_t index = 0; index < (uint32_t)used && archive_check(self, modifier_is_valid(set, index, colliders));
         index++) {
        const modifier *item = &set->items[index];
        if (!id_pool_in_use(&set->ids, index) || !item->blocker.generation) continue;
        set->blockers.colliders[item->blocker.index].ignored_layers = item->footprint.exempt_layers;
        blockers++;
    }
    archive_check(self, blockers == set->blockers.count);
}
