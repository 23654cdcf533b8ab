#include "nav/flow/flow_field.h"

#include "base/error.h"
#include "base/hash.h"
#include "nav/query/walls.h"

// Tiles reserved beyond one for each sheet, for the near wave and a round's needs.
enum { SPARE_TILES = 256 };
// A goal this many cells beside a ledge is on it, and not on the ground below.
#define LEDGE_REACH 2.0f

static bool wave_create(wavefront *wave, heap *heap, int32_t sheets)
{
    wave->state.goal_cell = wave->state.goal_signature = NO_CELL;
    wave->tiles = thg_heap_allocate(heap, (size_t)sheets, sizeof(wavefront_tile *));
    wave->touched = thg_heap_allocate(heap, (size_t)sheets, sizeof(int32_t));
    return wave->tiles && wave->touched && thg_layer_queue_create(&wave->pending, heap, sheets) &&
           thg_layer_queue_create(&wave->unpublished, heap, sheets);
}

static void wave_destroy(wavefront *wave, heap *heap)
{
    thg_heap_free(heap, wave->tiles);
    thg_heap_free(heap, wave->touched);
    thg_layer_queue_destroy(&wave->pending, heap);
    thg_layer_queue_destroy(&wave->unpublished, heap);
}

// With no store yet.
static flow_field *allocate_field(const surface *surface, heap *heap, bool alone)
{
    struct heap own = {.hooks = heap->hooks};
    flow_field *field = thg_heap_allocate(alone ? &own : heap, 1, sizeof *field);
    if (!field) return NULL;
    static const route_rules none;
    field->surface = surface;
    field->rules = &none;
    field->own_heap = own;
    field->heap = heap = alone ? &field->own_heap : heap;
    int32_t sheets = surface->layer_count;
    field->tiles = thg_heap_allocate(heap, (size_t)sheets, sizeof(flow_tile *));
    if (field->tiles && wave_create(&field->far, heap, sheets) && wave_create(&field->near, heap, sheets) &&
        thg_layer_queue_create(&field->islands, heap, sheets))
        return field;
    thg_field_destroy(field);
    return NULL;
}

static bool open_store(flow_field *field, int32_t reserved)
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

throng_status thg_field_create(const surface *surface, heap *heap, field_allocation memory, throng_flow_quality quality,
                               float radius, flow_field **created, throng_error *error)
{
    flow_field *field = allocate_field(surface, heap, memory == FIELD_STANDALONE);
    int32_t sheets = surface->layer_count;
    if (!field ||
        !open_store(field, memory != FIELD_RESERVED ? 0 : sheets + min_int(sheets + ROUND_SIZE, SPARE_TILES))) {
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
    wave_destroy(&field->far, heap);
    wave_destroy(&field->near, heap);
    thg_layer_queue_destroy(&field->islands, heap);
    thg_heap_free(heap, field->tiles);
    thg_heap_free(heap, field);
}

static void wave_copy(wavefront *to, const wavefront *from)
{
    to->state = from->state;
    to->hash = from->hash;
    for (int32_t i = 0; i < from->state.touched_count; i++) {
        int32_t sheet = to->touched[i] = from->touched[i];
        to->tiles[sheet] = thg_tile_pool_retain(from->tiles[sheet]);
    }
    thg_layer_queue_copy(&to->pending, &from->pending);
    thg_layer_queue_copy(&to->unpublished, &from->unpublished);
}

flow_field *thg_field_copy(const flow_field *original, const surface *surface)
{
    flow_field *copy = allocate_field(surface, original->heap, false);
    if (!copy) return NULL;
    copy->store = original->store;
    copy->store->references++;
    copy->state = original->state;
    copy->rules = original->rules;
    copy->hash = original->hash;
    for (int32_t i = 0; i < surface->layer_count; i++) copy->tiles[i] = thg_tile_pool_retain(original->tiles[i]);
    wave_copy(&copy->far, &original->far);
    wave_copy(&copy->near, &original->near);
    thg_layer_queue_copy(&copy->islands, &original->islands);
    return copy;
}

flow_field *thg_field_carry_over(const flow_field *original, const surface *surface, vec2 shift)
{
    flow_field *carried = allocate_field(surface, original->heap, false);
    if (!carried) return NULL;
    carried->store = original->store;
    carried->store->references++;
    carried->rules = original->rules;
    carried->state = original->state;
    flow_field_state *state = &carried->state;
    for (int32_t i = 0; i < state->part_count; i++)
        state->parts[i].centre = world_pos_moved(state->parts[i].centre, shift);
    thg_field_set_goal(carried, world_pos_moved(state->goal, shift), state->parts, state->part_count);
    const struct throng_surface *last = original->surface;
    tile_offset renumbering = tile_offset_between(&surface->frame, &last->frame, shift);
    for (int32_t i = 0; i < surface->tile_count; i++) {
        const tile *tile = &surface->tiles[i];
        int32_t same = surface_find_tile(last, tile->x + renumbering.x, tile->z + renumbering.z);
        // Where floors have been dealt into sheets otherwise, the old routes would be for the wrong cells.
        if (same < 0 || (surface->layouts[i] != last->layouts[same] &&
                         (tile->layer_count != 1 || last->tiles[same].layer_count != 1)))
            continue;
        for (int32_t k = 0; k < tile->layer_count; k++) {
            int32_t sheet = tile->first_layer + k;
            carried->tiles[sheet] = thg_tile_pool_retain(original->tiles[last->tiles[same].first_layer + k]);
            carried->hash += thg_tile_hash_term(carried->tiles[sheet], sheet);
        }
    }
    return carried;
}

static uint64_t wave_hash(uint64_t hash, const wavefront *wave)
{
    hash = hash_add(hash_bytes(hash, &wave->state, sizeof wave->state), wave->hash);
    return hash_add(hash_add(hash, wave->pending.hash), wave->unpublished.hash);
}

uint64_t thg_field_hash(uint64_t hash, const flow_field *field)
{
    hash = hash_add(hash_bytes(hash, &field->state, sizeof field->state), field->hash);
    return hash_add(wave_hash(wave_hash(hash, &field->far), &field->near), field->islands.hash);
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
        uint64_t mark =
            hash_add((uint32_t)state->goal_signature, (uint32_t)thg_field_goal_cell(field, parts[i].centre, 0));
        vec2 corner =
            vec2_scale(parts[i].forward, vec2_length(parts[i].half_extents) * field->surface->cells_per_metre);
        grid_point centre = surface_grid_point(field->surface, parts[i].centre.x, parts[i].centre.z);
        const int32_t shape[] = {centre.tile_x, centre.tile_z, centre.at, (int32_t)corner.x, (int32_t)corner.z};
        state->goal_signature =
            (int32_t)(hash_bytes(hash_bytes(mark, shape, sizeof shape), &parts[i].half_extents, sizeof(vec2)) >> 33);
    }
}
