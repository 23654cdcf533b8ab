// Saving a flow field, half built or whole, as plain bytes that only the same rules read. Hashes are derived again.
#include "nav/flow/flow_field.h"

// No route is longer, in cells or in metres.
#define MAX_ROUTE_LENGTH (8 * UNREACHED)

// Compares bits, so that it also refuses a NaN and every negative number, -0 too.
static bool is_distance(float value) { return float_bits(value) <= float_bits(MAX_ROUTE_LENGTH); }

static bool goal_is_valid(const surface *surface, world_pos goal, cell_id cell)
{
    return place_is_valid(goal) &&
           (cell == NO_CELL || (cell >= 0 && cell_layer_index(cell) < surface->layer_count &&
                                layer_of_cell(surface, cell)->owner[cell_window_index(cell)] == OWNER_SELF));
}

bool thg_validate_wavefront_focus(const surface *surface, const wavefront_focus *focus)
{
    return !focus->is_set || (focus->farthest != NO_CELL && goal_is_valid(surface, (world_pos){0}, focus->farthest) &&
                              IS_WITHIN(focus->low, 1e7f) && IS_WITHIN(focus->high, 1e7f));
}

static bool parts_are_valid(const flow_field_state *state)
{
    bool is_valid = state->part_count >= 0 && state->part_count <= THRONG_MAX_GROUP_SIZE && state->agent_layer >= 0 &&
                    state->agent_layer < 32;
    for (int32_t i = 0; is_valid && i < state->part_count; i++) is_valid = outline_is_valid(&state->parts[i]);
    return is_valid;
}

// A queue's order is total, so it pops the same however its heap was built. `tiles`, unless null, must have each layer.
static void archive_queue(archive *self, layer_queue *queue, int32_t layer_count, wavefront_tile *const *tiles)
{
    int32_t count = thg_archive_count(self, queue->count, layer_count, sizeof(uint64_t));
    for (int32_t i = 0; i < count && !archive_failed(self); i++) {
        uint64_t entry = self->mode == ARCHIVE_READ ? 0 : queue->entries[i];
        ARCHIVE(self, entry);
        uint32_t layer = (uint32_t)entry;
        float distance = float_from_bits((uint32_t)(entry >> 32));
        if (archive_reads(self) &&
            archive_check(self, layer < (uint32_t)layer_count && is_distance(distance) && (!tiles || tiles[layer])))
            thg_layer_queue_push(queue, (int32_t)layer, distance);
    }
}

static void archive_wavefront_tile(archive *self, flow_field *field, wavefront *wave, int32_t number)
{
    int32_t layer = thg_archive_count(self, wave->touched[number], field->surface->layer_count - 1, 0);
    if (archive_reads(self) && archive_check(self, !wave->tiles[layer]) &&
        archive_check_allocation(self, thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, 1))) {
        wave->tiles[layer] =
            thg_tile_pool_make_writable(&field->store->wavefront_tiles, NULL, &field->store->unreached);
        wave->touched[wave->state.touched_count++] = layer;
    }
    if (archive_failed(self)) return;
    wavefront_tile *tile = wave->tiles[layer];
    ARCHIVE(self, tile->cut_off);
    ARCHIVE(self, tile->seeded);
    ARCHIVE(self, tile->distance);
    if (!archive_reads(self)) return;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) archive_check(self, is_distance(tile->distance[at]));
    thg_hash_wavefront_tile(tile);
    wave->hash += thg_tile_hash_term(tile, layer);
}

static void archive_wavefront(archive *self, flow_field *field, wavefront *wave)
{
    int32_t layer_count = field->surface->layer_count;
    wavefront_state state = wave->state;
    ARCHIVE(self, state);
    if (archive_reads(self) &&
        archive_check(self, state.phase >= WAVEFRONT_IDLE && state.phase <= WAVEFRONT_PAUSED &&
                                thg_validate_wavefront_focus(field->surface, &state.focus) &&
                                goal_is_valid(field->surface, state.goal, state.goal_cell) && state.max_distance >= 0 &&
                                state.next_layer_to_scan >= 0 && state.next_layer_to_scan <= layer_count &&
                                state.touched_count <= layer_count)) {
        wave->state = state;
        wave->state.touched_count = 0;
    }
    for (int32_t i = 0; i < state.touched_count && !archive_failed(self); i++)
        archive_wavefront_tile(self, field, wave, i);
    archive_queue(self, &wave->pending, layer_count, NULL);
    archive_queue(self, &wave->unpublished, layer_count, wave->tiles);
}

static void archive_flow_tile(archive *self, flow_field *field, int32_t layer)
{
    static const flow_tile blank;
    if (!thg_archive_count(self, field->tiles[layer] != NULL, 1, sizeof blank.cells)) return;
    if (archive_reads(self) &&
        archive_check_allocation(self, thg_tile_pool_reserve(&field->store->flow_tiles, field->heap, 1)))
        field->tiles[layer] = thg_tile_pool_make_writable(&field->store->flow_tiles, NULL, &blank);
    flow_tile *tile = field->tiles[layer];
    if (!tile || archive_failed(self)) return;
    ARCHIVE(self, tile->cells);
    if (!archive_reads(self)) return;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) archive_check(self, is_distance(tile->cells[at].distance));
    tile->header.hash = thg_hash_tile(0, tile->cells, sizeof tile->cells);
    field->hash += thg_tile_hash_term(tile, layer);
}

void thg_field_archive(archive *self, flow_field *field)
{
    const flow_field_state *state = &field->state;
    ARCHIVE(self, field->state);
    if (archive_reads(self))
        archive_check(self, state->quality >= THRONG_FLOW_GRID && state->quality <= THRONG_FLOW_EIKONAL &&
                                parts_are_valid(state) && state->radius >= 0 && state->radius <= 100 &&
                                state->clearance == thg_surface_clearance_for(field->surface, state->radius) &&
                                goal_is_valid(field->surface, state->goal, state->goal_cell) &&
                                IS_WITHIN(state->direct_distance, 1e6f) && IS_WITHIN(state->release_distance, 1e6f));
    archive_wavefront(self, field, &field->far);
    archive_wavefront(self, field, &field->near);
    archive_queue(self, &field->islands, field->surface->layer_count, NULL);
    for (int32_t layer = 0; layer < field->surface->layer_count && !archive_failed(self); layer++)
        archive_flow_tile(self, field, layer);
}
