// Saving the archetypes, and checking those that were read from a file.
#include "crowd/crowd_archive.h"

#define OWNER throng_archetype_def
static const record_type archetype_def_record = TABLE_RECORD_TYPE(thg_archetype_def_table);
#undef OWNER

#define OWNER archetype
static const record_field archetype_fields[] = {
    NESTED_FIELD("def", def, archetype_def_record), NUMBER_FIELD("population", population),
    NUMBER_FIELD("variant.base", variant.base),     NUMBER_FIELD("variant.size_step", variant.size_step),
    NUMBER_FIELD("variant.drive", variant.drive),   NUMBER_FIELD("is_destroyed", is_destroyed),
};
static const record_type archetype_record = RECORD_TYPE(archetype_fields);
#undef OWNER

void thg_archetypes_archive(archive *self, archetypes *archetypes)
{
    thg_archive_enter(self, "archetypes");
    int32_t count = thg_archive_length(self, "items", archetypes->count, THRONG_MAX_ARCHETYPES);
    thg_archive_array(self, "items", &archetype_record, &archetypes->items, &archetypes->capacity, archetypes->count,
                      count);
    if (archive_allocates(self))
        archive_check_allocation(self, thg_heap_grow(self->heap, &archetypes->shapes, &archetypes->shape_capacity,
                                                     count, sizeof(body_shape)));
    int32_t declared_count = thg_archive_bounded(self, "declared_count", archetypes->declared_count, count);
    thg_archive_leave(self);
    if (!archive_reads(self)) return;
    archetypes->count = count;
    archetypes->declared_count = declared_count;
}

// A variant's def is not checked, since it is derived again.
static bool archetype_is_valid(const archetypes *archetypes, int32_t index)
{
    const archetype *item = &archetypes->items[index];
    archetype_variant variant = item->variant;
    if (index < archetypes->declared_count)
        return variant.base == index && !variant.size_step && !variant.drive &&
               (!item->is_destroyed || (item->is_destroyed == 1 && !thg_archetypes_population(archetypes, index))) &&
               thg_params_are_valid(&thg_archetype_def_table, &item->def);
    return variant.base >= 0 && variant.base < archetypes->declared_count && variant.size_step >= -MAX_SIZE_STEP &&
           variant.size_step <= MAX_SIZE_STEP && variant.drive >= 0 && variant.drive <= DRIVE_UNLOADED &&
           (!item->population ||
            thg_archetypes_find_variant(archetypes, (archetype_variant){variant.base, variant.size_step, 0}) >= 0);
}

bool thg_archetypes_validate(const archetypes *archetypes, const int32_t *populations)
{
    for (int32_t i = 0; i < archetypes->count; i++)
        if (populations[i] != archetypes->items[i].population) return false;
    for (int32_t i = 0; i < archetypes->count; i++)
        if (!archetype_is_valid(archetypes, i)) return false;
    return true;
}
