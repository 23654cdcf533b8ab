// Creates, copies, hashes and frees flow fields, and sets their goals. wavefront.c builds them.
#include "nav/flow/flow_field.h"

#include "base/error.h"
#include "base/hash.h"
#include "nav/bake/bake.h"
#include "nav/flow/flow_kernels.h"
#include "nav/query/walls.h"
#include "nav/surface/variants.h"

// A goal this many cells beside a ledge is on it, and not on the ground below.
#define LEDGE_REACH 2.0f
// A longer move of a goal, in metres, raises the revision no further.
#define MAX_COUNTED_MOVE 1000.0f

tile_store *thg_tile_store_create(heap *heap)
{
    tile_store *store = thg_heap_allocate(heap, 1, sizeof *store);
    if (store) *store = (tile_store){{.tile_size = sizeof(wavefront_tile)}, {.tile_size = sizeof(flow_tile)}, 1};
    return store;
}

void thg_tile_store_release(tile_store *store, heap *heap)
{
    if (!store || --store->references) return;
    thg_tile_pool_destroy(&store->wavefront_tiles, heap);
    thg_tile_pool_destroy(&store->flow_tiles, heap);
    thg_heap_free(heap, store);
}

uint64_t thg_tile_hash_term(const void *tile, int32_t layer)
{
    return tile ? hash_add(((const pool_header *)tile)->hash, (uint32_t)layer) : 0;
}

// Allocates a field with no tiles. Returns null when out of memory.
static flow_field *allocate_field(const surface *surface, heap *heap, tile_store *store, int32_t tile_count)
{
    static const route_rules none;
    struct heap own = {.hooks = heap->hooks};
    flow_field *field = thg_heap_allocate(store ? heap : &own, 1, sizeof *field);
    if (!field) return NULL;
    *field = (flow_field){surface, store ? heap : &field->own_heap, own, store, .rules = &none};
    if (store) {
        store->references++;
    } else {
        field->kernels = thg_flow_kernels_for(THRONG_SIMD_AUTO);
        field->store = thg_tile_store_create(field->heap);
        field->wavefront = thg_heap_allocate(field->heap, 1, sizeof(wavefront));
    }
    if (field->store && thg_tile_map_reserve(&field->tiles, field->heap, tile_count, surface->layer_count) &&
        (store || (field->wavefront && thg_wavefront_create(field->wavefront, field->heap, surface->layer_count))))
        return field;
    thg_field_destroy(field);
    return NULL;
}

// Gives a standalone field a variant of its own, if its surface has not measured clearances as large as its radius.
static throng_status measure_for_radius(flow_field *field, float radius, throng_error *error)
{
    surface_fit fit = thg_surface_fit_for(field->surface, radius, 0);
    if (fit.tile_rings == field->surface->fit.tile_rings) return THRONG_OK;
    if (tile_rings_for(radius * field->surface->cells_per_metre) > MAX_TILE_RINGS)
        return FAIL(error, THRONG_ERROR_LIMIT,
                    "radius is %g m, which is more than %d cells; bake with a larger cell_size", (double)radius,
                    MAX_TILE_RINGS * TILE_SIDE - RIM_CELLS);
    TRY(thg_create_variant(field->surface, field->heap, fit, (bake_context){.scheduler = &(scheduler){.threads = 1}},
                           NULL, &field->own_variant, error));
    field->surface = field->own_variant;
    return THRONG_OK;
}

throng_status thg_field_create(const surface *surface, heap *heap, tile_store *store, throng_flow_quality quality,
                               float radius, flow_field **created, throng_error *error)
{
    flow_field *field = allocate_field(surface, heap, store, 0);
    if (!field)
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a flow field of %d cells",
                    surface->index.walkable_cells);
    radius = max_float(radius, surface->frame.clearance_radius);
    throng_status status = store || surface->base ? THRONG_OK : measure_for_radius(field, radius, error);
    if (status != THRONG_OK) {
        thg_field_destroy(field);
        return status;
    }
    field->state = (flow_field_state){0,
                                      quality,
                                      thg_surface_clearance_for(field->surface, radius),
                                      radius,
                                      .goal_slot = -1,
                                      .goal_cell = NO_CELL,
                                      .goal_signature = NO_CELL};
    *created = field;
    return THRONG_OK;
}

static void release_tiles(flow_field *field)
{
    for (int32_t i = 0; i < field->tiles.count; i++)
        thg_tile_pool_release(&field->store->flow_tiles, field->tiles.entries[i].tile);
    field->tiles.count = 0;
    field->hash = 0;
}

void thg_field_clear(flow_field *field)
{
    release_tiles(field);
    thg_tile_map_reindex(&field->tiles, field->surface->layer_count);
}

void thg_field_destroy(flow_field *field)
{
    if (!field) return;
    thg_read_cache_destroy(&field->read_cache);
    thg_surface_destroy(field->own_variant);
    heap own = field->own_heap;
    heap *heap = field->heap == &field->own_heap ? &own : field->heap;
    release_tiles(field);
    thg_tile_map_destroy(&field->tiles, heap);
    if (field->wavefront) thg_wavefront_destroy(field->wavefront, heap);
    thg_heap_free(heap, field->wavefront);
    thg_tile_store_release(field->store, heap);
    thg_heap_free(heap, field);
}

flow_field *thg_field_copy(const flow_field *original)
{
    flow_field *copy = allocate_field(original->surface, original->heap, original->store, original->tiles.count);
    if (!copy) return NULL;
    copy->rules = original->rules;
    copy->kernels = original->kernels;
    copy->state = original->state;
    copy->hash = original->hash;
    for (int32_t i = 0; i < original->tiles.count; i++)
        tile_map_set(&copy->tiles, original->tiles.entries[i].layer,
                     thg_tile_pool_retain(original->tiles.entries[i].tile));
    return copy;
}

void thg_field_renumber(flow_field *field, const layer_renumbering *renumbering)
{
    flow_field_state *state = &field->state;
    state->goal = world_pos_moved(state->goal, renumbering->shift);
    state->wanted_goal = world_pos_moved(state->wanted_goal, renumbering->shift);
    state->revised_goal = world_pos_moved(state->revised_goal, renumbering->shift);
    for (int32_t i = 0; i < state->part_count; i++)
        state->parts[i].centre = world_pos_moved(state->parts[i].centre, renumbering->shift);
    state->goal_cell = renumbered_cell(renumbering, state->goal_cell);
    if (!state->part_count) state->goal_signature = state->goal_cell;

    tile_map *map = &field->tiles;
    int32_t kept = 0;
    field->hash = 0;
    for (int32_t i = 0; i < map->count; i++) {
        tile_entry entry = {map->entries[i].tile, renumbering->new_layers[map->entries[i].layer]};
        if (entry.layer < 0) {
            thg_tile_pool_release(&field->store->flow_tiles, entry.tile);
            continue;
        }
        map->entries[kept++] = entry;
        field->hash += thg_tile_hash_term(entry.tile, entry.layer);
    }
    map->count = kept;
    thg_tile_map_reindex(map, renumbering->new_count);
}

uint64_t thg_field_hash(uint64_t hash, const flow_field *field)
{
    size_t size = offsetof(flow_field_state, parts) + (size_t)field->state.part_count * sizeof(outline);
    return hash_add(hash_bytes(hash, &field->state, size), field->hash);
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

// Moves a destination on which the field's bodies cannot stand to the nearest point of its cell where they can.
static void move_goal_to_standing_point(flow_field *field)
{
    flow_field_state *state = &field->state;
    float reach = 2 * field->surface->frame.cell_size;
    world_pos centre = cell_centre(field->surface, state->goal_cell);
    world_pos point = world_pos_moved(centre, vec2_clamp_length(world_pos_delta(centre, state->goal), reach / 2));
    if (!thg_surface_snap_to_walkable(field->surface, &point, state->radius, reach) ||
        !thg_surface_line_is_clear(field->surface, (line_query){centre, .to = point}))
        point = centre;
    float shortfall = vec2_length(world_pos_delta(point, state->goal)) - state->destination_radius;
    if (shortfall <= 0) return;
    state->goal = point;
    state->shortfall = shortfall;
}

// Adds a part's cell, heading and size to a goal's signature.
static int32_t signature_with_part(const flow_field *field, int32_t signature, const outline *part)
{
    vec2 corner = vec2_scale(part->forward, vec2_length(part->half_extents) * field->surface->cells_per_metre);
    grid_point centre = surface_grid_point(field->surface, part->centre.x, part->centre.z);
    const int32_t shape[] = {thg_field_goal_cell(field, part->centre, 0),
                             centre.tile_x,
                             centre.tile_z,
                             centre.at,
                             (int32_t)corner.x,
                             (int32_t)corner.z};
    return (
        int32_t)(hash_bytes(hash_bytes((uint32_t)signature, shape, sizeof shape), &part->half_extents, sizeof(vec2)) >>
                 33);
}

static float metres_between(world_pos from, world_pos to)
{
    return vec2_length(world_pos_delta(from, to)) + fabsf(to.y - from.y);
}

// The most that any point of a goal's parts moves when the field takes that goal.
static float parts_displacement(const flow_field_state *state, const goal_request *goal)
{
    float most = state->part_count == goal->part_count ? 0 : MAX_COUNTED_MOVE;
    for (int32_t i = 0; i < min_int(state->part_count, goal->part_count); i++) {
        const outline *last = &state->parts[i], *next = &goal->parts[i];
        float turn = vec2_length(vec2_sub(next->forward, last->forward)) * vec2_length(next->half_extents);
        most = max_float(most, metres_between(last->centre, next->centre) + turn +
                                   vec2_length(vec2_sub(next->half_extents, last->half_extents)));
    }
    return most;
}

float thg_field_set_goal(flow_field *field, const goal_request *goal)
{
    flow_field_state *state = &field->state;
    float moved = parts_displacement(state, goal);
    state->goal = state->wanted_goal = goal->at;
    state->destination_radius = goal->destination_radius;
    state->shortfall = 0;
    state->goal_cell = thg_field_goal_cell(field, goal->at, INFINITY);
    if (goal->destination_radius > 0 && !goal->part_count && state->goal_cell != NO_CELL)
        move_goal_to_standing_point(field);
    for (int32_t i = 0; i < max_int(goal->part_count, state->part_count); i++)
        state->parts[i] = i < goal->part_count ? goal->parts[i] : (outline){0};
    state->part_count = goal->part_count;

    int32_t signature = state->goal_cell;
    for (int32_t i = 0; i < goal->part_count; i++) signature = signature_with_part(field, signature, &goal->parts[i]);
    if (state->revision && signature == state->goal_signature) return -1;
    // Parts are compared with the last call and not the last revision, since which they may have crossed a cell.
    if (goal->part_count) moved = max_float(moved, field->surface->frame.cell_size);
    moved = state->revision
                ? min_float(max_float(moved, metres_between(state->revised_goal, state->goal)), MAX_COUNTED_MOVE)
                : 0;
    state->goal_has_moved |= moved > 0;
    state->revision += (uint64_t)(moved * REVISIONS_PER_METRE) + 1;
    state->revised_goal = state->goal;
    state->goal_signature = signature;
    return moved;
}
