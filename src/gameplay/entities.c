// Lists the kinds of entity, and creates, checks, saves, shifts and draws entities by their kind's row.
#include "gameplay/entities.h"

#include "base/error.h"
#include "gameplay/gameplay.h"

typedef struct entity_table_row {
    const entity_kind *kind;
    size_t slot_map_offset; // Where the kind's slot map lies in the gameplay state.
} entity_table_row;

// The state hash covers the kinds in this order, so a new one goes at the end.
static const entity_table_row entity_table[] = {
    {&thg_projectile_kind, offsetof(gameplay, projectiles)},
    {&thg_turret_kind, offsetof(gameplay, turrets)},
    {&thg_trigger_kind, offsetof(gameplay, triggers)},
    {&thg_prop_kind, offsetof(gameplay, props)},
    {&thg_spawner_kind, offsetof(gameplay, spawners)},
    {&thg_director_kind, offsetof(gameplay, directors)},
    {&thg_link_kind, offsetof(gameplay, links)},
};

static const entity_table_row *const table_end = entity_table + COUNT_OF(entity_table);

static const entity_table_row *find_row(throng_kind kind)
{
    for (const entity_table_row *row = entity_table; row < table_end; row++) {
        if (row->kind->id == kind) return row;
    }
    return NULL;
}

static const slot_map *read_slot_map(const gameplay *gameplay, const entity_table_row *row)
{
    return (const void *)((const char *)gameplay + row->slot_map_offset);
}

static slot_map *edit_slot_map(gameplay *gameplay, const entity_table_row *row)
{
    return (void *)((char *)gameplay + row->slot_map_offset);
}

static void *item_at(const slot_map *entities, const entity_kind *kind, uint32_t index)
{
    return (char *)entities->items + index * kind->record->size;
}

const entity_kind *thg_entity_kind_at(int32_t index)
{
    return index < COUNT_OF(entity_table) ? entity_table[index].kind : NULL;
}

const entity_kind *thg_find_entity_kind(throng_kind kind)
{
    const entity_table_row *row = find_row(kind);
    return row ? row->kind : NULL;
}

const char *thg_kind_name(throng_kind kind)
{
    static const char *const other_names[] = {
        [THRONG_KIND_NONE] = "none",         [THRONG_KIND_AGENT] = "agent",       [THRONG_KIND_TARGET] = "target",
        [THRONG_KIND_COLLIDER] = "collider", [THRONG_KIND_MODIFIER] = "modifier", [THRONG_KIND_ORDER] = "order"};
    const entity_kind *found = thg_find_entity_kind(kind);
    if (found) return found->name;
    return kind >= 0 && kind < COUNT_OF(other_names) ? other_names[kind] : NULL;
}

const slot_map *thg_entities_of_kind(const gameplay *gameplay, throng_kind kind)
{
    return read_slot_map(gameplay, find_row(kind));
}

throng_status thg_check_entity(const gameplay *gameplay, throng_ref entity, throng_error *error)
{
    if (id_pool_is_live(&thg_entities_of_kind(gameplay, entity.kind)->ids, entity.index, entity.generation))
        return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STALE_ID, "%s %u:%u is null, or has been removed", thg_kind_name(entity.kind),
                entity.index, entity.generation);
}

const void *thg_entity_item(const gameplay *gameplay, throng_ref entity)
{
    const entity_table_row *row = find_row(entity.kind);
    return item_at(read_slot_map(gameplay, row), row->kind, entity.index);
}

// Checks a def against the world, and gives it to the item at an index.
static throng_status store_def(gameplay *gameplay, const entity_host *host, const entity_table_row *row, uint32_t index,
                               const void *def, throng_error *error)
{
    const entity_kind *kind = row->kind;
    void *item = item_at(edit_slot_map(gameplay, row), kind, index);
    if (kind->check_def) TRY(kind->check_def(item, def, gameplay, host->crowd, error));
    if (kind->set_def) return kind->set_def(gameplay, host, index, def, error);
    memcpy(item, def, kind->def_table->size);
    return THRONG_OK;
}

throng_status thg_create_entity(gameplay *gameplay, const entity_host *host, throng_kind kind, const void *def,
                                throng_ref *created, throng_error *error)
{
    const entity_table_row *row = find_row(kind);
    slot_map *entities = edit_slot_map(gameplay, row);
    if (!thg_slot_map_reserve(entities, host->modifier_context.heap, row->kind->record->size))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a %s", row->kind->name);
    // The id is taken last, so that a refused def uses none up.
    uint32_t next_index = entities->ids.free_count ? entities->ids.first_free : (uint32_t)entities->ids.used;
    TRY(store_def(gameplay, host, row, next_index, def, error));
    *created = entity_ref(entities, kind, thg_id_pool_acquire(&entities->ids));
    return THRONG_OK;
}

throng_status thg_set_entity(gameplay *gameplay, const entity_host *host, throng_ref entity, const void *def,
                             throng_error *error)
{
    TRY(thg_check_entity(gameplay, entity, error));
    return store_def(gameplay, host, find_row(entity.kind), entity.index, def, error);
}

throng_status thg_destroy_entity(gameplay *gameplay, const entity_host *host, throng_ref entity, throng_error *error)
{
    const entity_table_row *row = find_row(entity.kind);
    TRY(thg_check_entity(gameplay, entity, error));
    if (row->kind->on_destroy) row->kind->on_destroy(gameplay, host, entity.index);
    thg_slot_map_remove(edit_slot_map(gameplay, row), entity.index, row->kind->record->size);
    return THRONG_OK;
}

void thg_entities_archive(archive *self, gameplay *gameplay)
{
    for (const entity_table_row *row = entity_table; row < table_end; row++)
        thg_archive_slot_map(self, row->kind->stored_name, row->kind->record, edit_slot_map(gameplay, row));
}

// Checks a loaded slot map's ids, and that the items at its free indices are all zero.
static bool validate_slot_map(const slot_map *entities, size_t item_size)
{
    const char *bytes = entities->items;
    for (size_t at = 0; at < (size_t)entities->ids.used * item_size; at++)
        if (bytes[at] && !id_pool_in_use(&entities->ids, (uint32_t)(at / item_size))) return false;
    return thg_id_pool_validate(&entities->ids);
}

bool thg_entities_validate(const gameplay *gameplay, const crowd *crowd)
{
    for (const entity_table_row *row = entity_table; row < table_end; row++) {
        const entity_kind *kind = row->kind;
        const slot_map *entities = read_slot_map(gameplay, row);
        if (!validate_slot_map(entities, kind->record->size)) return false;
        FOR_EACH_INDEX(index, entities) {
            const void *item = item_at(entities, kind, index);
            if (kind->def_table && !thg_params_are_valid(kind->def_table, item)) return false;
            if (kind->validate && !kind->validate(item, crowd)) return false;
        }
    }
    return true;
}

void thg_entities_shift_origin(gameplay *gameplay, origin_shift *shift)
{
    for (const entity_table_row *row = entity_table; row < table_end; row++) {
        slot_map *entities = edit_slot_map(gameplay, row);
        if (!row->kind->shift_origin) continue;
        FOR_EACH_INDEX(index, entities) row->kind->shift_origin(item_at(entities, row->kind, index), shift);
    }
}

void thg_entities_draw(const gameplay *gameplay, const crowd *crowd, const debug_draw *draw)
{
    // The table is drawn from its end, so that the small things at its start lie on top.
    for (int32_t i = COUNT_OF(entity_table) - 1; i >= 0; i--) {
        const entity_kind *kind = entity_table[i].kind;
        const slot_map *entities = read_slot_map(gameplay, &entity_table[i]);
        if (!kind->draw) continue;
        FOR_EACH_INDEX(index, entities) kind->draw(item_at(entities, kind, index), crowd, draw);
    }
}

void thg_entities_free(gameplay *gameplay, heap *heap)
{
    for (const entity_table_row *row = entity_table; row < table_end; row++)
        thg_slot_map_destroy(edit_slot_map(gameplay, row), heap);
}
