// Creates, copies, hashes and frees flow fields, and sets their goals. wavefront.c builds them.
#include "nav/flow/flow_field.h"

#include "base/error.h"
#include "base/hash.h"
#include "nav/query/walls.h"

// Tiles reserved beyond one for each layer, for the near wavefront and for one round.
enum { SPARE_TILES = 256 };
// A goal this many cells beside a ledge is on it, and not on the ground below.
#define LEDGE_REACH 2.0f

static bool wavefront_create(wavefront *front, heap *heap, int32_t layer_count)
{
    front->state.goal_cell = front->state.goal_signature = NO_CELL;
    front->tiles = thg_heap_allocate(heap, (size_t)layer_count, sizeof(wavefront_tile *));
    front->touched = thg_heap_allocate(heap, (size_t)layer_count, sizeof(int32_t));
    return front->tiles && front->touched && thg_layer_queue_create(&front->pending, heap, layer_count) &&
           thg_layer_queue_create(&front->unpublished, heap, layer_count);
}

static void wavefront_destroy(wavefront *front, heap *heap)
{
    thg_heap_free(heap, front->tiles);
    thg_heap_free(heap, front->touched);
    thg_layer_queue_destroy(&front->pending, heap);
    thg_layer_queue_destroy(&front->unpublished, heap);
}

// Allocates a field's arrays, but not its tile store. Returns null when out of memory.
static flow_field *allocate_field(const surface *surface, heap *heap, bool standalone)
{
    struct heap own = {.hooks = heap->hooks};
    flow_field *field = thg_heap_allocate(standalone ? &own : heap, 1, sizeof *field);
    if (!field) return NULL;
    static const route_rules none;
    field->surface = surface;
    field->rules = &none;
    field->own_heap = own;
    field->heap = heap = standalone ? &field->own_heap : heap;
    int32_t layer_count = surface->layer_count;
    field->tiles = thg_heap_allocate(heap, (size_t)layer_count, sizeof(flow_tile *));
    if (field->tiles && wavefront_create(&field->far, heap, layer_count) &&
        wavefront_create(&field->near, heap, layer_count) && thg_layer_queue_create(&field->islands, heap, layer_count))
        return field;
    thg_field_destroy(field);
    return NULL;
}

static bool create_tile_store(flow_field *field, int32_t reserved)
{
    tile_store *store = field->store = thg_heap_allocate(field->heap, 1, sizeof *store);
    if (!store) return false;
    store->references = 1;
    store->wavefront_tiles.tile_size = sizeof(wavefront_tile);
    store->flow_tiles.tile_size = sizeof(flow_tile);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) store->unreached.distance[at] = UNREACHED;
    return thg_tile_pool_reserve(&store->wavefront_tiles, field->heap, reserved) &&
           thg_tile_pool_reserve(&store->flow_tiles, field->heap, reserved);
}

throng_status thg_field_create(const surface *surface, heap *heap, field_allocation allocation,
                               throng_flow_quality quality, float radius, flow_field **created, throng_error *error)
{
    flow_field *field = allocate_field(surface, heap, allocation == FIELD_STANDALONE);
    int32_t layer_count = surface->layer_count;
    if (!field || !create_tile_store(field, allocation != FIELD_RESERVED
                                                ? 0
                                                : layer_count + min_int(layer_count + ROUND_SIZE, SPARE_TILES))) {
        thg_field_destroy(field);
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a flow field of %d cells",
                    surface->index.walkable_cells);
    }
    radius = max_float(radius, surface->frame.clearance_radius);
    field->state = (flow_field_state){quality, thg_surface_clearance_for(surface, radius), radius, .goal_cell = NO_CELL,
                                      .goal_signature = NO_CELL};
    *created = field;
    return THRONG_OK;
}

void thg_field_destroy(flow_field *field)
{
    if (!field) return;
    heap own = field->own_heap;
    heap *heap = field->heap == &field->own_heap ? &own : field->heap;
    if (field->store && --field->store->references) {
        thg_field_clear(field);
    } else if (field->store) {
        thg_tile_pool_destroy(&field->store->wavefront_tiles, heap);
        thg_tile_pool_destroy(&field->store->flow_tiles, heap);
        thg_heap_free(heap, field->store);
    }
    wavefront_destroy(&field->far, heap);
    wavefront_destroy(&field->near, heap);
    thg_layer_queue_destroy(&field->islands, heap);
    thg_heap_free(heap, field->tiles);
    thg_heap_free(heap, field);
}

static void wavefront_copy(wavefront *to, const wavefront *from)
{
    to->state = from->state;
    to->hash = from->hash;
    for (int32_t i = 0; i < from->state.touched_count; i++) {
        int32_t layer = to->touched[i] = from->touched[i];
        to->tiles[layer] = thg_tile_pool_retain(from->tiles[layer]);
    }
    thg_layer_queue_copy(&to->pending, &from->pending);
    thg_layer_queue_copy(&to->unpublished, &from->unpublished);
}

// Allocates a field that has another's goal, rules and tile store, but no tiles. Returns null when out of memory.
static flow_field *allocate_sharing_store(const flow_field *original, const surface *surface)
{
    flow_field *field = allocate_field(surface, original->heap, false);
    if (!field) return NULL;
    field->store = original->store;
    field->store->references++;
    field->state = original->state;
    field->rules = original->rules;
    return field;
}

flow_field *thg_field_copy(const flow_field *original, const surface *surface)
{
    flow_field *copy = allocate_sharing_store(original, surface);
    if (!copy) return NULL;
    copy->hash = original->hash;
    for (int32_t i = 0; i < surface->layer_count; i++) copy->tiles[i] = thg_tile_pool_retain(original->tiles[i]);
    wavefront_copy(&copy->far, &original->far);
    wavefront_copy(&copy->near, &original->near);
    thg_layer_queue_copy(&copy->islands, &original->islands);
    return copy;
}

flow_field *thg_field_carry_over(const flow_field *original, const surface *surface, vec2 shift)
{
    flow_field *carried = allocate_sharing_store(original, surface);
    if (!carried) return NULL;
    flow_field_state *state = &carried->state;
    for (int32_t i = 0; i < state->part_count; i++)
        state->parts[i].centre = world_pos_moved(state->parts[i].centre, shift);
    thg_field_set_goal(carried, world_pos_moved(state->goal, shift), state->parts, state->part_count);
    const struct throng_surface *previous = original->surface;
    tile_offset offset = tile_offset_between(&surface->frame, &previous->frame, shift);
    for (int32_t i = 0; i < surface->tile_count; i++) {
        const tile *tile = &surface->tiles[i];
        int32_t old_tile = surface_find_tile(previous, tile->x + offset.x, tile->z + offset.z);
        // Where floors have been assigned to layers differently, the old routes would be for the wrong cells.
        if (old_tile < 0 || (surface->layouts[i] != previous->layouts[old_tile] &&
                             (tile->layer_count != 1 || previous->tiles[old_tile].layer_count != 1)))
            continue;
        for (int32_t k = 0; k < tile->layer_count; k++) {
            int32_t layer = tile->first_layer + k;
            carried->tiles[layer] = thg_tile_pool_retain(original->tiles[previous->tiles[old_tile].first_layer + k]);
            carried->hash += thg_tile_hash_term(carried->tiles[layer], layer);
        }
    }
    return carried;
}

static uint64_t wavefront_hash(uint64_t hash, const wavefront *front)
{
    hash = hash_add(hash_bytes(hash, &front->state, sizeof front->state), front->hash);
    return hash_add(hash_add(hash, front->pending.hash), front->unpublished.hash);
}

uint64_t thg_field_hash(uint64_t hash, const flow_field *field)
{
    hash = hash_add(hash_bytes(hash, &field->state, sizeof field->state), field->hash);
    return hash_add(wavefront_hash(wavefront_hash(hash, &field->far), &field->near), field->islands.hash);
}

cell_id thg_field_goal_cell(const flow_field *field, world_pos goal, float reach)
{
    const surface *surface = field->surface;
    int32_t clearance = field->state.clearance;
    grid_point where = surface_grid_point(surface, goal.x, goal.z);
    cell_id cell = surface_locate(surface, where, goal.y);
    if (cell == NO_CELL ||
        (!surface->frame.is_tile_grid && fabsf(cell_height(surface, cell) - goal.y) > surface->frame.step_height)) {
        cell_id beside = thg_surface_nearest_cell(surface, where, goal.y, 1,
                                                  LEDGE_REACH + surface->frame.step_height * surface->cells_per_metre);
        if (beside != NO_CELL) cell = beside;
    }
    if (cell != NO_CELL) {
        goal.y = cell_height(surface, cell);
        cell = thg_surface_seek_clearance(surface, cell, clearance);
    }
    return cell != NO_CELL ? cell : thg_surface_nearest_cell(surface, where, goal.y, clearance, reach);
}

void thg_field_set_goal(flow_field *field, world_pos goal, const outline *parts, int32_t part_count)
{
    flow_field_state *state = &field->state;
    state->goal = goal;
    state->goal_signature = state->goal_cell = thg_field_goal_cell(field, goal, INFINITY);
    for (int32_t i = 0; i < max_int(part_count, state->part_count); i++)
        state->parts[i] = i < part_count ? parts[i] : (outline){0};
    state->part_count = part_count;
    for (int32_t i = 0; i < part_count; i++) {
        uint64_t signature =
            hash_add((uint32_t)state->goal_signature, (uint32_t)thg_field_goal_cell(field, parts[i].centre, 0));
        vec2 corner =
            vec2_scale(parts[i].forward, vec2_length(parts[i].half_extents) * field->surface->cells_per_metre);
        grid_point centre = surface_grid_point(field->surface, parts[i].centre.x, parts[i].centre.z);
        const int32_t shape[] = {centre.tile_x, centre.tile_z, centre.at, (int32_t)corner.x, (int32_t)corner.z};
        state->goal_signature =
            (int32_t)(hash_bytes(hash_bytes(signature, shape, sizeof shape), &parts[i].half_extents, sizeof(vec2)) >>
                      33);
    }
}
