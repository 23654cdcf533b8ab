// Saving a flow field and a wavefront, as plain bytes that only the same rules read. Hashes are derived again.
#include "nav/flow/wavefront.h"

// No route is longer, in cells or in metres.
#define MAX_ROUTE_LENGTH (8 * UNREACHED)

// Compares bits, so that it also refuses a NaN and every negative number, -0 too.
static bool is_distance(float value) { return float_bits(value) <= float_bits(MAX_ROUTE_LENGTH); }

static bool goal_is_valid(const surface *surface, world_pos goal, cell_id cell)
{
    return place_is_valid(goal) && (cell == NO_CELL || cell_is_valid(surface, cell));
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

static void archive_wavefront_tile(archive *self, const flow_field *field, wavefront *front, int32_t number)
{
    int32_t layer = thg_archive_count(self, front->touched[number], field->surface->layer_count - 1, 0);
    int32_t stage = thg_archive_count(self, front->stages[layer], LAYER_RETIRED, 0);
    if (archive_reads(self) && archive_check(self, !front->tiles[layer] && front->stages[layer] == LAYER_OPEN) &&
        archive_check_allocation(self, thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, 1))) {
        if (stage != LAYER_RETIRED) {
            front->tiles[layer] = thg_tile_pool_make_writable(&field->store->wavefront_tiles, NULL);
            *front->tiles[layer] = (wavefront_tile){.header = front->tiles[layer]->header};
        }
        wavefront_set_stage(front, layer, (uint8_t)stage);
        front->touched[front->state.touched_count++] = layer;
    }
    wavefront_tile *tile = archive_failed(self) ? NULL : front->tiles[layer];
    if (!tile) return;
    ARCHIVE(self, tile->cut_off);
    ARCHIVE(self, tile->seeded);
    ARCHIVE(self, tile->distance);
    ARCHIVE(self, tile->length);
    if (!archive_reads(self)) return;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) archive_check(self, is_distance(tile->distance[at]));
    thg_hash_wavefront_tile(tile);
    front->hash += thg_tile_hash_term(tile, layer);
}

static bool wavefront_is_valid(const surface *surface, const wavefront_state *state)
{
    const wavefront_extent *extent = &state->extent;
    bool is_valid = state->phase > WAVEFRONT_IDLE && state->phase <= WAVEFRONT_FILLING_ISLANDS &&
                    place_is_valid(state->goal) && extent->limit >= 0 && is_distance(extent->growth) &&
                    is_distance(extent->margin) && is_distance(state->farthest_probe) &&
                    focus_is_valid(&extent->focus) && state->next_layer_to_scan >= 0 &&
                    state->next_layer_to_scan <= surface->layer_count && state->touched_count <= surface->layer_count &&
                    state->probe_count >= 0 && state->probe_count <= MAX_PROBES;
    for (int32_t i = 0; is_valid && i < state->probe_count; i++) is_valid = cell_is_valid(surface, state->probes[i]);
    return is_valid;
}

void thg_wavefront_archive(archive *self, const flow_field *field, wavefront *front)
{
    int32_t layer_count = field->surface->layer_count;
    wavefront_state state = front->state;
    ARCHIVE(self, state);
    if (archive_reads(self) && archive_check(self, wavefront_is_valid(field->surface, &state))) {
        front->state = state;
        front->state.touched_count = 0;
    }
    for (int32_t i = 0; i < state.touched_count && !archive_failed(self); i++)
        archive_wavefront_tile(self, field, front, i);
    archive_queue(self, &front->pending, layer_count, NULL);
    archive_queue(self, &front->unpublished, layer_count, front->tiles);
    archive_queue(self, &front->deferred, layer_count, NULL);
    for (int32_t i = 0; archive_reads(self) && i < front->state.touched_count; i++) {
        int32_t layer = front->touched[i];
        archive_check(self, front->stages[layer] != LAYER_RETIRED ||
                                (state.phase != WAVEFRONT_CLEARING && !front->pending.positions[layer]));
    }
}

static void archive_flow_tile(archive *self, flow_field *field, int32_t number)
{
    tile_entry entry = self->mode == ARCHIVE_READ ? (tile_entry){0} : field->tiles.entries[number];
    entry.layer = thg_archive_count(self, entry.layer, field->surface->layer_count - 1, 0);
    bool has_tile = thg_archive_count(self, entry.tile != NULL, 1, sizeof entry.tile->routes);
    if (archive_reads(self) && archive_check(self, !*tile_map_slot(&field->tiles, entry.layer)) &&
        archive_check_allocation(self, thg_tile_pool_reserve(&field->store->flow_tiles, field->heap, 1))) {
        if (has_tile) entry.tile = thg_tile_pool_make_writable(&field->store->flow_tiles, NULL);
        tile_map_set(&field->tiles, entry.layer, entry.tile);
    }
    flow_tile *tile = entry.tile;
    if (!tile || archive_failed(self)) return;
    thg_archive_bytes(self, &tile->revision, sizeof *tile - offsetof(flow_tile, revision));
    if (!archive_reads(self)) return;
    for (int32_t column = 0; column < TILE_COLUMNS; column++) archive_check(self, is_distance(tile->distances[column]));
    hash_flow_tile(tile);
    field->hash += thg_tile_hash_term(tile, entry.layer);
}

void thg_field_archive(archive *self, flow_field *field)
{
    flow_field_state state = field->state;
    ARCHIVE(self, state);
    if (archive_reads(self) &&
        archive_check(self, state.quality == field->state.quality && state.goal_slot == field->state.goal_slot &&
                                parts_are_valid(&state) && state.radius >= 0 && state.radius <= 100 &&
                                state.clearance == thg_surface_clearance_for(field->surface, state.radius) &&
                                goal_is_valid(field->surface, state.goal, state.goal_cell) &&
                                place_is_valid(state.wanted_goal) && place_is_valid(state.revised_goal) &&
                                is_distance(state.shortfall) && IS_WITHIN(state.direct_distance, 1e6f) &&
                                IS_WITHIN(state.release_distance, 1e6f)))
        field->state = state;
    int32_t layer_count = field->surface->layer_count;
    int32_t count = thg_archive_count(self, field->tiles.count, layer_count, 2 * sizeof(int32_t));
    if (archive_reads(self))
        archive_check_allocation(self, thg_tile_map_reserve(&field->tiles, field->heap, count, layer_count));
    for (int32_t i = 0; i < count && !archive_failed(self); i++) archive_flow_tile(self, field, i);
}
