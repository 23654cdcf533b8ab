// Copying and saving a world's flow modifiers.
#include "nav/modifiers.h"
#include "nav/tables.h"

bool modifiers_copy(modifier_set *copy, heap *heap, const modifier_set *original)
{
    int32_t used = original->ids.used;
    if (!heap_grow(heap, &copy->items, &copy->capacity, used, sizeof(modifier)) ||
        !heap_grow(heap, &copy->stamps, &copy->stamp_capacity, used, sizeof(stamp)) ||
        !id_pool_copy(&copy->ids, heap, &original->ids))
        return false;
    for (int32_t i = 0; i < used; i++) {
        copy->items[i] = original->items[i];
        copy->stamps[i] = original->stamps[i];
    }
    return colliders_copy(&copy->blockers, heap, &original->blockers);
}

bool stamp_is_sound(const stamp *shape)
{
    return IS_WITHIN(shape->centre, 4 * THRONG_MAX_COORDINATE) && IS_WITHIN(shape->forward, 1.01f) &&
           IS_WITHIN(shape->half, 1000) && IS_WITHIN(shape->radius, 1000) && shape->route >= THRONG_ROUTE_BLOCKED &&
           shape->route <= THRONG_ROUTE_FREE && IS_WITHIN(shape->cost, UINT8_MAX);
}

static bool modifier_is_sound(const modifier_set *set, uint32_t index, const collider_set *colliders)
{
    const modifier *item = &set->items[index];
    if (!stamp_is_sound(&set->stamps[index])) return false;
    if (!id_pool_in_use(&set->ids, index))
        return set->stamps[index].route == THRONG_ROUTE_FREE && !item->def.collider.generation && !item->owner;
    const collider *blocker = colliders_find(&set->blockers, item->blocker, NULL);
    return params_are_sound(&modifier_def_table, &item->def) && stamp_is_sound(&item->now) &&
           (!item->def.collider.generation || (!item->owner && colliders_find(colliders, item->def.collider, NULL))) &&
           (blocker ? blocker->def.user_data == index : !item->blocker.generation);
}

void modifiers_archive(archive *self, modifier_set *set, const collider_set *colliders)
{
    int32_t used = archive_ids(self, &set->ids), blockers = 0;
    archive_array(self, &set->items, &set->capacity, 0, used, sizeof(modifier));
    archive_array(self, &set->stamps, &set->stamp_capacity, 0, used, sizeof(stamp));
    colliders_archive(self, &set->blockers);
    if (!archive_reads(self) || !archive_check(self, id_pool_is_sound(&set->ids))) return;
    for (uint32_t index = 0; index < (uint32_t)used && archive_check(self, modifier_is_sound(set, index, colliders));
         index++) {
        const modifier *item = &set->items[index];
        if (!id_pool_in_use(&set->ids, index) || !item->blocker.generation) continue;
        set->blockers.colliders[item->blocker.index].spared = item->now.spared;
        blockers++;
    }
    archive_check(self, blockers == set->blockers.count);
}
