// Copying and saving a world's flow modifiers.
#include "nav/modifiers/modifiers.h"
#include "nav/tables.h"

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

bool thg_validate_footprint(const modifier_footprint *shape)
{
    return IS_WITHIN(shape->centre, 4 * THRONG_MAX_COORDINATE) && IS_WITHIN(shape->forward, 1.01f) &&
           IS_WITHIN(shape->half_extents, 1000) && IS_WITHIN(shape->radius, 1000) &&
           shape->route >= THRONG_ROUTE_BLOCKED && shape->route <= THRONG_ROUTE_FREE &&
           IS_WITHIN(shape->cost, UINT8_MAX);
}

static bool modifier_is_sound(const modifier_set *set, uint32_t index, const collider_set *colliders)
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
    thg_archive_array(self, &set->items, &set->capacity, 0, used, sizeof(modifier));
    thg_archive_array(self, &set->applied, &set->applied_capacity, 0, used, sizeof(modifier_footprint));
    thg_colliders_archive(self, &set->blockers);
    if (!archive_reads(self) || !archive_check(self, thg_id_pool_validate(&set->ids))) return;
    for (uint32_t index = 0; index < (uint32_t)used && archive_check(self, modifier_is_sound(set, index, colliders));
         index++) {
        const modifier *item = &set->items[index];
        if (!id_pool_in_use(&set->ids, index) || !item->blocker.generation) continue;
        set->blockers.colliders[item->blocker.index].ignored_layers = item->footprint.exempt_layers;
        blockers++;
    }
    archive_check(self, blockers == set->blockers.count);
}
