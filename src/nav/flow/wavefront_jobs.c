// What a wave does to one sheet.
#include "base/hash.h"
#include "nav/flow/flow_field.h"

// Drops in distance below these, in cells, are not passed on. Two grid routes of different lengths differ by more.
#define GRID_TOLERANCE 0.002f
#define EIKONAL_TOLERANCE 0.02f
// A cell is tight when a body anywhere in it could be this near a wall, in cells.
#define TIGHT_GAP 0.75f
// Cells by which a link may be longer than walking on, and still be taken. It is less than the cheapest costs.
#define LINK_SLACK 0.5f

void thg_hash_wavefront_tile(wavefront_tile *tile)
{
    uint64_t hash = hash_bytes(tile->seeded, tile->cut_off, sizeof tile->cut_off);
    tile->header.hash = thg_hash_tile(hash, tile->distance, sizeof tile->distance);
}

// A sheet's arrays as a field's layer finds them.
static const tile_layer *ground_of(const flow_field *field, int32_t index, tile_layer *scratch)
{
    return thg_layer_with_masked_footprints(field->surface, index, field_masked_footprints(field),
                                            field->state.agent_layer, scratch);
}

static void load_window(const flow_field *field, const wavefront *wave, int32_t index, const tile_layer *ground,
                        eikonal_grid *stencil)
{
    const tile_layer *sheet = field->surface->layers[index];
    thg_eikonal_load(stencil, ground, field->state.clearance);
    thg_congestion_raise_costs(&field->rules->congestion, field->surface, index, stencil->cost.at);
    memcpy(stencil->distance.at, wave->tiles[index]->distance, sizeof stencil->distance.at);

    const wavefront_tile *tiles[WINDOW_CELLS];
    int32_t shifts[WINDOW_CELLS];
    for (int32_t i = 1; i < sheet->neighbour_count; i++) {
        tiles[i] = wave->tiles[thg_surface_neighbour_layer(field->surface, index, i)];
        shifts[i] = (layer_neighbours(sheet)[i].z * WINDOW_SIDE + layer_neighbours(sheet)[i].x) * TILE_SIDE;
    }
    for (int32_t i = 0; i < sheet->ghost_count; i++) {
        int32_t at = layer_ghosts(sheet)[i], owner = sheet->owner[at];
        if (tiles[owner]) stencil->distance.at[at] = tiles[owner]->distance[at - shifts[owner]];
    }
}

static void mark_cut_off(wavefront_tile *tile, const float *lowered)
{
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        if (tile->distance[at] > MAX_REACHED_DISTANCE && lowered[at] < MAX_REACHED_DISTANCE)
            tile->cut_off[at / WINDOW_SIDE] |= (uint16_t)(1 << at % WINDOW_SIDE);
}

// Takes the new distances, and returns the greatest. Non-negative floats order as their bits do, which vectorises.
static float keep_distances(wavefront_tile *restrict tile, const float *restrict lowered, float tolerance,
                            bool *changed)
{
    int32_t greatest = 0, drops = 0;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        drops += tile->distance[at] - lowered[at] > tolerance;
        tile->distance[at] = lowered[at];
        greatest = max_int(greatest, (int32_t)float_bits(lowered[at]) & -(int32_t)(lowered[at] < MAX_REACHED_DISTANCE));
    }
    *changed = drops > 0;
    return float_from_bits((uint32_t)greatest);
}

void thg_relax_layer(const flow_field *field, const wavefront *wave, layer_job *job)
{
    const tile_layer *sheet = field->surface->layers[job->layer];
    wavefront_tile *tile = wave->tiles[job->layer];
    bool any_angle = field->state.quality == THRONG_FLOW_EIKONAL;
    float tolerance = any_angle ? EIKONAL_TOLERANCE : GRID_TOLERANCE, before[WINDOW_CELLS];
    eikonal_grid stencil;
    struct tile_layer scratch;
    load_window(field, wave, job->layer, ground_of(field, job->layer, &scratch), &stencil);
    memcpy(before, stencil.distance.at, sizeof before);
    thg_eikonal_solve(&stencil, any_angle, tolerance);

    // Ghosts are relaxed too, which tells exactly which neighbours have something to gain.
    for (int32_t i = 0; i < sheet->neighbour_count; i++) job->neighbour_distances[i] = UNREACHED;
    for (int32_t i = 0; i < sheet->ghost_count; i++) {
        int32_t at = layer_ghosts(sheet)[i];
        float lowered = stencil.distance.at[at], *wake = &job->neighbour_distances[sheet->owner[at]];
        *wake = min_float(*wake, before[at] - lowered > tolerance ? lowered : UNREACHED);
        stencil.distance.at[at] = UNREACHED;
    }
    if (wave->state.phase == WAVEFRONT_FILLING_ISLANDS) mark_cut_off(tile, stencil.distance.at);
    job->distance = keep_distances(tile, stencil.distance.at, tolerance, &job->changed);
    job->changed |= tile->seeded != 0;
    tile->seeded = 0;
    thg_hash_wavefront_tile(tile);
}

static void point_at(flow_cell *flow, world_pos from, world_pos to, int state)
{
    vec2 direction = vec2_normalize(world_pos_delta(from, to));
    flow->state = (uint8_t)((flow->state | state) & ~FLOW_NEAR_WALL);
    flow->x = (int8_t)(direction.x * DIRECTION_STEPS);
    flow->z = (int8_t)(direction.z * DIRECTION_STEPS);
}

static world_pos wave_goal_from(const flow_field *field, const wavefront *wave, world_pos from)
{
    return field->state.part_count ? field_nearest_goal_point(field, from) : wave->state.goal;
}

static void mark_end(const flow_field *field, const wavefront *wave, cell_id cell, flow_cell *flow)
{
    world_pos centre = cell_centre(field->surface, cell);
    point_at(flow, centre, wave_goal_from(field, wave, centre), FLOW_END);
}

float thg_wavefront_distance_via_link(const flow_field *field, const wavefront *wave, const crossing *way)
{
    float least = UNREACHED;
    for (int32_t i = way->exit.begin; (way->mask >> field->state.agent_layer & 1) && i < way->exit.end; i++) {
        link_cell exit = field->rules->links->cells.items[i];
        const wavefront_tile *tile = wave->tiles[cell_layer_index(exit.cell)];
        if (tile &&
            !(tile->cut_off[cell_window_index(exit.cell) / WINDOW_SIDE] >> cell_window_index(exit.cell) % WINDOW_SIDE &
              1))
            least = min_float(least, tile->distance[cell_window_index(exit.cell)] + exit.offset + way->cost);
    }
    return least;
}

// Marks the cells from which a link is about as short as any other way.
static void mark_links(const flow_field *field, const wavefront *wave, int32_t sheet)
{
    const link_table *table = field->rules->links;
    traversal_range beginning = thg_link_traversals_in_layer(table, sheet, false);
    for (const uint64_t *key = beginning.begin; key != beginning.end; key++) {
        const crossing *way = &table->traversals.items[(uint32_t)*key];
        float across = thg_wavefront_distance_via_link(field, wave, way);
        for (int32_t i = way->entry.begin; across < MAX_REACHED_DISTANCE && i < way->entry.end; i++) {
            link_cell entry = table->cells.items[i];
            float own = wavefront_distance(wave, entry.cell);
            if (cell_layer_index(entry.cell) == sheet &&
                own < min_float(wave->state.max_distance, MAX_REACHED_DISTANCE) &&
                across + entry.offset < own + LINK_SLACK)
                point_at(&field->tiles[sheet]->cells[cell_window_index(entry.cell)],
                         cell_centre(field->surface, entry.cell), way->from, FLOW_LINK);
        }
    }
}

static int8_t in_direction_steps(float part) { return (int8_t)((int32_t)(part * DIRECTION_STEPS + 128.5f) - 128); }

void thg_publish_layer(const flow_field *field, const wavefront *wave, layer_job *job)
{
    tile_layer scratch;
    const tile_layer *sheet = ground_of(field, job->layer, &scratch);
    const wavefront_tile *from = wave->tiles[job->layer];
    flow_tile *tile = field->tiles[job->layer];
    eikonal_grid stencil;
    float x[WINDOW_CELLS], z[WINDOW_CELLS], cell_size = field->surface->frame.cell_size;
    load_window(field, wave, job->layer, sheet, &stencil);
    thg_eikonal_directions(&stencil, field->state.quality != THRONG_FLOW_GRID, x, z);

    bool is_near = wave == &field->near;
    uint8_t cycle = (uint8_t)field->state.cycle, stamp = (uint8_t)(cycle - !is_near);
    int32_t clearance = field->state.clearance, tight = clearance + (int32_t)(TIGHT_GAP * CLEARANCE_STEPS);
    float limit = min_float(wave->state.max_distance, MAX_REACHED_DISTANCE);
    for (int32_t row = 1; row <= TILE_SIDE; row++)
        for (int32_t column = 1; column <= TILE_SIDE; column++) {
            int32_t at = row * WINDOW_SIDE + column;
            flow_cell *cell = &tile->cells[at];
            if (from->distance[at] > limit) {
                if (sheet->owner[at] != OWNER_SELF || sheet->clearance[at] < clearance) *cell = (flow_cell){0};
                continue;
            }
            if (!is_near && cell->state && cell->cycle == cycle) continue;
            int32_t state = FLOW_KNOWN | (from->cut_off[row] >> column & 1) * FLOW_CUT_OFF |
                            (sheet->wall_distance[at] < tight) * FLOW_NEAR_WALL;
            *cell = (flow_cell){from->distance[at] * cell_size, in_direction_steps(x[at]), in_direction_steps(z[at]),
                                (uint8_t)state, stamp};
            if (UNLIKELY(from->distance[at] < 1)) mark_end(field, wave, make_cell_id(job->layer, at), cell);
        }
    mark_links(field, wave, job->layer);
    tile->header.hash = thg_hash_tile(0, tile->cells, sizeof tile->cells);
}

void thg_find_unreached_cell(const flow_field *field, const wavefront *wave, layer_job *job)
{
    const surface *surface = field->surface;
    tile_layer scratch;
    const tile_layer *sheet = ground_of(field, job->layer, &scratch);
    const wavefront_tile *tile = wave->tiles[job->layer];
    int32_t fitting = 0, clearance = field->state.clearance;
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        fitting += (sheet->owner[at] == OWNER_SELF) & (sheet->clearance[at] >= clearance);
    int32_t unreached = fitting;
    for (int32_t at = 0; tile && at < WINDOW_CELLS; at++) unreached -= tile->distance[at] < MAX_REACHED_DISTANCE;
    job->changed = fitting > 0;
    job->distance = UNREACHED;
    if (!unreached) return;

    grid_point corner = thg_cell_grid_point(surface, make_cell_id(job->layer, 0));
    world_pos end = wave_goal_from(field, wave, thg_grid_point_to_world(surface, corner, 0));
    vec2 goal = vec2_add(corner.point, grid_point_offset(corner, surface_grid_point(surface, end.x, end.z)));
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        if (sheet->owner[at] != OWNER_SELF || sheet->clearance[at] < clearance ||
            (tile && tile->distance[at] < MAX_REACHED_DISTANCE))
            continue;
        float squared = cell_distance_squared(surface, sheet, at, goal, end.y);
        if (squared >= job->distance) continue;
        job->distance = squared;
        job->at = at;
    }
}
