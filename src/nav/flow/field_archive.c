// The saved form of a flow field, half built or whole. Hashes are derived again.
#include "nav/field.h"

// No route is longer, in cells or in metres.
#define LONGEST_ROUTE (8 * UNREACHED)

static bool is_distance(float value) { return float_bits(value) <= float_bits(LONGEST_ROUTE); }

static bool goal_is_sound(const surface *surface, place goal, cell_id cell)
{
    return place_is_sound(goal) && (cell == NO_CELL || (cell >= 0 && cell_sheet(cell) < surface->sheet_count &&
                                                        sheet_of(surface, cell)->owner[cell_place(cell)] == OWN));
}

bool aim_is_sound(const surface *surface, const wave_aim *aim)
{
    return !aim->is_set || (aim->farthest != NO_CELL && goal_is_sound(surface, (place){0}, aim->farthest) &&
                            IS_WITHIN(aim->low, 1e7f) && IS_WITHIN(aim->high, 1e7f));
}

static bool parts_are_sound(const field_state *state)
{
    bool sound =
        state->part_count >= 0 && state->part_count <= THRONG_MAX_GROUP_SIZE && state->layer >= 0 && state->layer < 32;
    for (int32_t i = 0; sound && i < state->part_count; i++) sound = outline_is_sound(&state->parts[i]);
    return sound;
}

// A queue's order is total, so it pops the same however its heap was built. `tiles`, unless null, must have each sheet.
static void archive_queue(archive *self, sheet_queue *queue, int32_t sheets, wave_tile *const *tiles)
{
    int32_t count = archive_count(self, queue->count, sheets, sizeof(uint64_t));
    for (int32_t i = 0; i < count && !archive_failed(self); i++) {
        uint64_t entry = self->mode == ARCHIVE_READ ? 0 : queue->entries[i];
        ARCHIVE(self, entry);
        uint32_t sheet = (uint32_t)entry;
        float distance = float_from_bits((uint32_t)(entry >> 32));
        if (archive_reads(self) &&
            archive_check(self, sheet < (uint32_t)sheets && is_distance(distance) && (!tiles || tiles[sheet])))
            sheet_queue_offer(queue, (int32_t)sheet, distance);
    }
}

static void archive_wave_tile(archive *self, field *field, wave *wave, int32_t number)
{
    int32_t sheet = archive_count(self, wave->touched[number], field->surface->sheet_count - 1, 0);
    if (archive_reads(self) && archive_check(self, !wave->tiles[sheet]) &&
        archive_grant(self, tile_pool_reserve(&field->store->waves, field->heap, 1))) {
        wave->tiles[sheet] = tile_pool_own(&field->store->waves, NULL, &field->store->unreached);
        wave->touched[wave->state.touched_count++] = sheet;
    }
    if (archive_failed(self)) return;
    wave_tile *tile = wave->tiles[sheet];
    ARCHIVE(self, tile->cut_off);
    ARCHIVE(self, tile->seeded);
    ARCHIVE(self, tile->distance);
    if (!archive_reads(self)) return;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) archive_check(self, is_distance(tile->distance[at]));
    hash_wave_tile(tile);
    wave->hash += share_of_hash(tile, sheet);
}

static void archive_wave(archive *self, field *field, wave *wave)
{
    int32_t sheets = field->surface->sheet_count;
    wave_state state = wave->state;
    ARCHIVE(self, state);
    if (archive_reads(self) &&
        archive_check(self, state.phase >= WAVE_IDLE && state.phase <= WAVE_PAUSED &&
                                aim_is_sound(field->surface, &state.aim) &&
                                goal_is_sound(field->surface, state.goal, state.goal_cell) && state.limit >= 0 &&
                                state.surveyed >= 0 && state.surveyed <= sheets && state.touched_count <= sheets)) {
        wave->state = state;
        wave->state.touched_count = 0;
    }
    for (int32_t i = 0; i < state.touched_count && !archive_failed(self); i++) archive_wave_tile(self, field, wave, i);
    archive_queue(self, &wave->pending, sheets, NULL);
    archive_queue(self, &wave->unpublished, sheets, wave->tiles);
}

static void archive_flow_tile(archive *self, field *field, int32_t sheet)
{
    static const flow_tile blank;
    if (!archive_count(self, field->tiles[sheet] != NULL, 1, sizeof blank.cells)) return;
    if (archive_reads(self) && archive_grant(self, tile_pool_reserve(&field->store->flows, field->heap, 1)))
        field->tiles[sheet] = tile_pool_own(&field->store->flows, NULL, &blank);
    flow_tile *tile = field->tiles[sheet];
    if (!tile || archive_failed(self)) return;
    ARCHIVE(self, tile->cells);
    if (!archive_reads(self)) return;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) archive_check(self, is_distance(tile->cells[at].distance));
    tile->pooled.hash = hash_tile(0, tile->cells, sizeof tile->cells);
    field->hash += share_of_hash(tile, sheet);
}

void field_archive(archive *self, field *field)
{
    const field_state *state = &field->state;
    ARCHIVE(self, field->state);
    if (archive_reads(self))
        archive_check(self, state->quality >= THRONG_FLOW_GRID && state->quality <= THRONG_FLOW_EIKONAL &&
                                parts_are_sound(state) && state->radius >= 0 && state->radius <= 100 &&
                                state->clearance == surface_clearance_for(field->surface, state->radius) &&
                                goal_is_sound(field->surface, state->goal, state->goal_cell) &&
                                IS_WITHIN(state->direct_distance, 1e6f) && IS_WITHIN(state->release_distance, 1e6f));
    archive_wave(self, field, &field->far);
    archive_wave(self, field, &field->near);
    archive_queue(self, &field->islands, field->surface->sheet_count, NULL);
    for (int32_t sheet = 0; sheet < field->surface->sheet_count && !archive_failed(self); sheet++)
        archive_flow_tile(self, field, sheet);
}
