// The memory, the hash, the saving and the origin shift of the piles' columns.
#include "crowd/movement/piles.h"

#include "base/hash.h"
#include "base/serialize/common_records.h"

// No column of a file may have more metres of spacing, or stand farther from its wall.
#define MAX_SAVED_LENGTH 1e4f

#define OWNER pile_column
static const record_field column_fields[] = {
    NESTED_FIELD("foot", foot, thg_world_pos_record),
    NUMBER_FIELD("spacing", spacing),
    NUMBER_FIELD("roof_y", roof_y),
    NUMBER_FIELD("unfed_time", unfed_time),
    NUMBER_FIELD("stalled_time", stalled_time),
    NESTED_FIELD("wall.way", wall.way, thg_vec2_record),
    NUMBER_FIELD("wall.distance", wall.distance),
    NUMBER_FIELD("wall.top_y", wall.top_y),
    NUMBER_FIELD("wall.layer_bit", wall.layer_bit),
    NUMBER_FIELD("wall.is_baked", wall.is_baked),
};
static const record_type column_record = RECORD_TYPE(column_fields);
#undef OWNER

void thg_piles_destroy(piles *piles, heap *heap)
{
    void *blocks[] = {piles->columns.items, piles->surveys.items, piles->groups.items,
                      piles->cells.items,   piles->members.items, piles->work.items};
    for (int i = 0; i < COUNT_OF(blocks); i++) thg_heap_free(heap, blocks[i]);
}

uint64_t thg_piles_hash(uint64_t hash, const piles *piles)
{
    return piles->columns.count
               ? hash_bytes(hash, piles->columns.items, (size_t)piles->columns.count * sizeof(pile_column))
               : hash;
}

void thg_piles_archive(archive *self, piles *piles)
{
    ARCHIVE_LIST(self, "pile_columns", &column_record, &piles->columns);
}

bool thg_piles_validate(const piles *piles)
{
    for (int32_t i = 0; i < piles->columns.count; i++) {
        const pile_column *column = &piles->columns.items[i];
        if (!place_is_valid(column->foot) || !(column->spacing >= 0.01f && column->spacing <= MAX_SAVED_LENGTH) ||
            !IS_WITHIN(column->roof_y, 4 * THRONG_MAX_COORDINATE) || !IS_WITHIN(column->unfed_time, 1e6f) ||
            !IS_WITHIN(column->stalled_time, 1e6f) || !IS_WITHIN(column->wall.way, 1.01f) ||
            !IS_WITHIN(column->wall.distance, MAX_SAVED_LENGTH) ||
            !IS_WITHIN(column->wall.top_y, 4 * THRONG_MAX_COORDINATE))
            return false;
    }
    return piles->columns.count <= THRONG_MAX_AGENTS;
}

void thg_piles_shift_origin(piles *piles, origin_shift *shift)
{
    for (int32_t i = 0; i < piles->columns.count; i++) SHIFT_FIXED(shift, piles->columns.items[i].foot);
}
