// Allocates, resets, copies and hashes wavefronts.
#include "base/hash.h"
#include "nav/flow/wavefront.h"

bool thg_wavefront_create(wavefront *front, heap *heap, int32_t layer_count)
{
    *front = (wavefront){.tiles = thg_heap_allocate(heap, (size_t)layer_count, sizeof(wavefront_tile *)),
                         .stages = thg_heap_allocate(heap, (size_t)layer_count, 1),
                         .touched = thg_heap_allocate(heap, (size_t)layer_count, sizeof(int32_t))};
    return front->tiles && front->stages && front->touched &&
           thg_layer_queue_create(&front->pending, heap, layer_count) &&
           thg_layer_queue_create(&front->unpublished, heap, layer_count) &&
           thg_layer_queue_create(&front->deferred, heap, layer_count);
}

void thg_wavefront_destroy(wavefront *front, heap *heap)
{
    thg_heap_free(heap, front->tiles);
    thg_heap_free(heap, front->stages);
    thg_heap_free(heap, front->touched);
    thg_layer_queue_destroy(&front->pending, heap);
    thg_layer_queue_destroy(&front->unpublished, heap);
    thg_layer_queue_destroy(&front->deferred, heap);
    *front = (wavefront){0};
}

void thg_wavefront_reset(wavefront *front, tile_store *store)
{
    for (int32_t i = 0; i < front->state.touched_count; i++) {
        thg_tile_pool_release(&store->wavefront_tiles, front->tiles[front->touched[i]]);
        front->tiles[front->touched[i]] = NULL;
        front->stages[front->touched[i]] = LAYER_OPEN;
    }
    front->state = (wavefront_state){0};
    front->hash = 0;
    thg_layer_queue_clear(&front->pending);
    thg_layer_queue_clear(&front->unpublished);
    thg_layer_queue_clear(&front->deferred);
}

static int32_t copied_layer(const layer_renumbering *renumbering, int32_t layer)
{
    return renumbering ? renumbering->new_layers[layer] : layer;
}

static void copy_queue(layer_queue *to, const layer_queue *from, const layer_renumbering *renumbering)
{
    for (int32_t i = 0; i < from->count; i++) {
        int32_t layer = copied_layer(renumbering, (int32_t)(uint32_t)from->entries[i]);
        if (layer >= 0) thg_layer_queue_push(to, layer, float_from_bits((uint32_t)(from->entries[i] >> 32)));
    }
}

// Moves a wavefront's goal, focus and probes to the next surface.
static void renumber_state(wavefront_state *state, const layer_renumbering *renumbering)
{
    state->goal = world_pos_moved(state->goal, renumbering->shift);
    state->extent.focus.low = vec2_add(state->extent.focus.low, renumbering->corner_shift);
    state->extent.focus.high = vec2_add(state->extent.focus.high, renumbering->corner_shift);
    state->next_layer_to_scan = min_int(state->next_layer_to_scan, renumbering->new_count);
    int32_t kept = 0;
    for (int32_t i = 0; i < state->probe_count; i++) {
        cell_id probe = renumbered_cell(renumbering, state->probes[i]);
        if (probe != NO_CELL) state->probes[kept++] = probe;
    }
    state->probe_count = kept;
}

void thg_wavefront_copy(wavefront *to, const wavefront *from, const layer_renumbering *renumbering)
{
    to->state = from->state;
    to->state.touched_count = 0;
    if (renumbering) renumber_state(&to->state, renumbering);
    for (int32_t i = 0; i < from->state.touched_count; i++) {
        int32_t layer = copied_layer(renumbering, from->touched[i]);
        if (layer < 0) continue;
        to->touched[to->state.touched_count++] = layer;
        to->tiles[layer] = thg_tile_pool_retain(from->tiles[from->touched[i]]);
        to->hash += thg_tile_hash_term(to->tiles[layer], layer);
        wavefront_set_stage(to, layer, from->stages[from->touched[i]]);
    }
    copy_queue(&to->pending, &from->pending, renumbering);
    copy_queue(&to->unpublished, &from->unpublished, renumbering);
    copy_queue(&to->deferred, &from->deferred, renumbering);
}

void thg_hash_wavefront_tile(wavefront_tile *tile)
{
    uint64_t hash = hash_bytes(tile->seeded, tile->cut_off, sizeof tile->cut_off);
    tile->header.hash = thg_hash_tile(hash, tile->distance, sizeof *tile - offsetof(wavefront_tile, distance));
}

uint64_t thg_wavefront_hash(uint64_t hash, const wavefront *front)
{
    hash = hash_add(hash_bytes(hash, &front->state, sizeof front->state), front->hash);
    return hash_add(hash_add(hash_add(hash, front->pending.hash), front->unpublished.hash), front->deferred.hash);
}
