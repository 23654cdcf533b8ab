#include "nav/field.h"

#include "base/error.h"
#include "base/hash.h"
#include "nav/walls.h"

// Tiles reserved beyond one for each sheet, for the near wave and a round's needs.
enum { SPARE_TILES = 256 };
// A goal this many cells beside a ledge is on it, and not on the ground below.
#define LEDGE_REACH 2.0f

static bool wave_create(wave *wave, heap *heap, int32_t sheets)
{
    wave->state.goal_cell = wave->state.goal_mark = NO_CELL;
    wave->tiles = heap_allocate(heap, (size_t)sheets, sizeof(wave_tile *));
    wave->touched = heap_allocate(heap, (size_t)sheets, sizeof(int32_t));
    return wave->tiles && wave->touched && sheet_queue_create(&wave->pending, heap, sheets) &&
           sheet_queue_create(&wave->unpublished, heap, sheets);
}

static void wave_destroy(wave *wave, heap *heap)
{
    heap_free(heap, wave->tiles);
    heap_free(heap, wave->touched);
    sheet_queue_destroy(&wave->pending, heap);
    sheet_queue_destroy(&wave->unpublished, heap);
}

// With no store yet.
static field *allocate_field(const surface *surface, heap *heap, bool alone)
{
    struct heap own = {.hooks = heap->hooks};
    field *field = heap_allocate(alone ? &own : heap, 1, sizeof *field);
    if (!field) return NULL;
    static const route_rules none;
    field->surface = surface;
    field->rules = &none;
    field->own_heap = own;
    field->heap = heap = alone ? &field->own_heap : heap;
    int32_t sheets = surface->sheet_count;
    field->tiles = heap_allocate(heap, (size_t)sheets, sizeof(flow_tile *));
    if (field->tiles && wave_create(&field->far, heap, sheets) && wave_create(&field->near, heap, sheets) &&
        sheet_queue_create(&field->islands, heap, sheets))
        return field;
    field_destroy(field);
    return NULL;
}

static bool open_store(field *field, int32_t reserved)
{
    tile_store *store = field->store = heap_allocate(field->heap, 1, sizeof *store);
    if (!store) return false;
    store->references = 1;
    store->waves.tile_size = sizeof(wave_tile);
    store->flows.tile_size = sizeof(flow_tile);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) store->unreached.distance[at] = UNREACHED;
    return tile_pool_reserve(&store->waves, field->heap, reserved) &&
           tile_pool_reserve(&store->flows, field->heap, reserved);
}

throng_status field_create(const surface *surface, heap *heap, field_memory memory, throng_flow_quality quality,
                           float radius, field **created, throng_error *error)
{
    field *field = allocate_field(surface, heap, memory == FIELD_ALONE);
    int32_t sheets = surface->sheet_count;
    if (!field ||
        !open_store(field, memory != FIELD_RESERVED ? 0 : sheets + min_int(sheets + ROUND_SIZE, SPARE_TILES))) {
        field_destroy(field);
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a flow field of %d cells",
                    surface->census.walkable_cells);
    }
    radius = max_float(radius, surface->frame.clearance_radius);
    field->state = (field_state){quality, surface_clearance_for(surface, radius), radius, .goal_cell = NO_CELL,
                                 .goal_mark = NO_CELL};
    *created = field;
    return THRONG_OK;
}

void field_destroy(field *field)
{
    if (!field) return;
    heap own = field->own_heap;
    heap *heap = field->heap == &field->own_heap ? &own : field->heap;
    if (field->store && --field->store->references) {
        field_clear(field);
    } else if (field->store) {
        tile_pool_destroy(&field->store->waves, heap);
        tile_pool_destroy(&field->store->flows, heap);
        heap_free(heap, field->store);
    }
    wave_destroy(&field->far, heap);
    wave_destroy(&field->near, heap);
    sheet_queue_destroy(&field->islands, heap);
    heap_free(heap, field->tiles);
    heap_free(heap, field);
}

static void wave_copy(wave *to, const wave *from)
{
    to->state = from->state;
    to->hash = from->hash;
    for (int32_t i = 0; i < from->state.touched_count; i++) {
        int32_t sheet = to->touched[i] = from->touched[i];
        to->tiles[sheet] = tile_pool_share(from->tiles[sheet]);
    }
    sheet_queue_copy(&to->pending, &from->pending);
    sheet_queue_copy(&to->unpublished, &from->unpublished);
}

field *field_copy(const field *original, const surface *surface)
{
    field *copy = allocate_field(surface, original->heap, false);
    if (!copy) return NULL;
    copy->store = original->store;
    copy->store->references++;
    copy->state = original->state;
    copy->rules = original->rules;
    copy->hash = original->hash;
    for (int32_t i = 0; i < surface->sheet_count; i++) copy->tiles[i] = tile_pool_share(original->tiles[i]);
    wave_copy(&copy->far, &original->far);
    wave_copy(&copy->near, &original->near);
    sheet_queue_copy(&copy->islands, &original->islands);
    return copy;
}

field *field_carry_over(const field *original, const surface *surface, vec2 shift)
{
    field *carried = allocate_field(surface, original->heap, false);
    if (!carried) return NULL;
    carried->store = original->store;
    carried->store->references++;
    carried->rules = original->rules;
    carried->state = original->state;
    field_state *state = &carried->state;
    for (int32_t i = 0; i < state->part_count; i++) state->parts[i].at = place_moved(state->parts[i].at, shift);
    field_set_goal(carried, place_moved(state->goal, shift), state->parts, state->part_count);
    const struct throng_surface *last = original->surface;
    tile_shift renumbering = tile_shift_between(&surface->frame, &last->frame, shift);
    for (int32_t i = 0; i < surface->tile_count; i++) {
        const tile *tile = &surface->tiles[i];
        int32_t same = surface_tile(last, tile->x + renumbering.x, tile->z + renumbering.z);
        // Where floors have been dealt into sheets otherwise, the old routes would be for the wrong cells.
        if (same < 0 || (surface->layouts[i] != last->layouts[same] &&
                         (tile->sheet_count != 1 || last->tiles[same].sheet_count != 1)))
            continue;
        for (int32_t k = 0; k < tile->sheet_count; k++) {
            int32_t sheet = tile->first_sheet + k;
            carried->tiles[sheet] = tile_pool_share(original->tiles[last->tiles[same].first_sheet + k]);
            carried->hash += share_of_hash(carried->tiles[sheet], sheet);
        }
    }
    return carried;
}

static uint64_t wave_hash(uint64_t hash, const wave *wave)
{
    hash = hash_add(hash_bytes(hash, &wave->state, sizeof wave->state), wave->hash);
    return hash_add(hash_add(hash, wave->pending.hash), wave->unpublished.hash);
}

uint64_t field_hash(uint64_t hash, const field *field)
{
    hash = hash_add(hash_bytes(hash, &field->state, sizeof field->state), field->hash);
    return hash_add(wave_hash(wave_hash(hash, &field->far), &field->near), field->islands.hash);
}

cell_id field_cell_for(const field *field, place goal, float reach)
{
    const surface *surface = field->surface;
    int32_t clearance = field->state.clearance;
    spot where = surface_spot(surface, goal.x, goal.z);
    cell_id cell = surface_locate(surface, where, goal.y);
    if (cell == NO_CELL ||
        (!surface->frame.flat && fabsf(cell_height(surface, cell) - goal.y) > surface->frame.climb)) {
        cell_id beside = surface_nearest_cell(surface, where, goal.y, 1,
                                              LEDGE_REACH + surface->frame.climb * surface->cells_per_metre);
        if (beside != NO_CELL) cell = beside;
    }
    if (cell != NO_CELL) {
        goal.y = cell_height(surface, cell);
        cell = surface_climb(surface, cell, clearance);
    }
    return cell != NO_CELL ? cell : surface_nearest_cell(surface, where, goal.y, clearance, reach);
}

void field_set_goal(field *field, place goal, const outline *parts, int32_t part_count)
{
    field_state *state = &field->state;
    state->goal = goal;
    state->goal_mark = state->goal_cell = field_cell_for(field, goal, INFINITY);
    for (int32_t i = 0; i < max_int(part_count, state->part_count); i++)
        state->parts[i] = i < part_count ? parts[i] : (outline){0};
    state->part_count = part_count;
    for (int32_t i = 0; i < part_count; i++) {
        uint64_t mark = hash_add((uint32_t)state->goal_mark, (uint32_t)field_cell_for(field, parts[i].at, 0));
        vec2 corner = vec2_scale(parts[i].forward, vec2_length(parts[i].half) * field->surface->cells_per_metre);
        spot centre = surface_spot(field->surface, parts[i].at.x, parts[i].at.z);
        const int32_t shape[] = {centre.tile_x, centre.tile_z, centre.at, (int32_t)corner.x, (int32_t)corner.z};
        state->goal_mark =
            (int32_t)(hash_bytes(hash_bytes(mark, shape, sizeof shape), &parts[i].half, sizeof(vec2)) >> 33);
    }
}
