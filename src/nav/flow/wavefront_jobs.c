// The work that a wavefront does on one layer, on any thread: relaxing it, publishing it, and searching it for
// unreached cells.
#include "base/hash.h"
#include "nav/flow/flow_field.h"

// Drops in distance below these, in cells, are not passed on. Two grid routes of different lengths differ by more.
#define GRID_TOLERANCE 0.002f
#define EIKONAL_TOLERANCE 0.02f
// A cell gets FLOW_NEAR_WALL when a body in it could be within this many cells of a wall.
#define NEAR_WALL_GAP 0.75f
// The cells by which a link may be longer than walking on, and still be taken. This is less than the cheapest link
// costs.
#define LINK_SLACK 0.5f

void thg_hash_wavefront_tile(wavefront_tile *tile)
{
    uint64_t hash = hash_bytes(tile->seeded, tile->cut_off, sizeof tile->cut_off);
    tile->header.hash = thg_hash_tile(hash, tile->distance, sizeof tile->distance);
}

// A layer's arrays, with the masked footprints that the field's agent layer heeds.
static const tile_layer *effective_layer(const flow_field *field, int32_t index, tile_layer *scratch)
{
    return thg_layer_with_masked_footprints(field->surface, index, field_masked_footprints(field),
                                            field->state.agent_layer, scratch);
}

// Loads the solver's grid with a layer's costs, barriers and distances. Ghosts get the distances of the cells that they
// copy.
static void load_window(const flow_field *field, const wavefront *front, int32_t index, const tile_layer *ground,
                        eikonal_grid *grid)
{
    const tile_layer *layer = field->surface->layers[index];
    thg_eikonal_load(grid, ground, field->state.clearance);
    thg_congestion_raise_costs(&field->rules->congestion, field->surface, index, grid->cost.at);
    memcpy(grid->distance.at, front->tiles[index]->distance, sizeof grid->distance.at);

    const wavefront_tile *tiles[WINDOW_CELLS];
    int32_t shifts[WINDOW_CELLS];
    for (int32_t i = 1; i < layer->neighbour_count; i++) {
        tiles[i] = front->tiles[thg_surface_neighbour_layer(field->surface, index, i)];
        shifts[i] = (layer_neighbours(layer)[i].z * WINDOW_SIDE + layer_neighbours(layer)[i].x) * TILE_SIDE;
    }
    for (int32_t i = 0; i < layer->ghost_count; i++) {
        int32_t at = layer_ghosts(layer)[i], owner = layer->owner[at];
        if (tiles[owner]) grid->distance.at[at] = tiles[owner]->distance[at - shifts[owner]];
    }
}

// Marks as cut off the cells that have just been reached for the first time.
static void mark_cut_off(wavefront_tile *tile, const float *lowered)
{
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        if (tile->distance[at] > MAX_REACHED_DISTANCE && lowered[at] < MAX_REACHED_DISTANCE)
            tile->cut_off[at / WINDOW_SIDE] |= (uint16_t)(1 << at % WINDOW_SIDE);
}

// Stores the new distances, and returns the greatest. Non-negative floats order as their bits do, which lets the loop
// vectorise.
static float store_distances(wavefront_tile *restrict tile, const float *restrict lowered, float tolerance,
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

void thg_relax_layer(const flow_field *field, const wavefront *front, layer_job *job)
{
    const tile_layer *layer = field->surface->layers[job->layer];
    wavefront_tile *tile = front->tiles[job->layer];
    bool any_angle = field->state.quality == THRONG_FLOW_EIKONAL;
    float tolerance = any_angle ? EIKONAL_TOLERANCE : GRID_TOLERANCE, before[WINDOW_CELLS];
    eikonal_grid grid;
    struct tile_layer scratch;
    load_window(field, front, job->layer, effective_layer(field, job->layer, &scratch), &grid);
    memcpy(before, grid.distance.at, sizeof before);
    thg_eikonal_solve(&grid, any_angle, tolerance);

    // Ghosts are relaxed too, which tells exactly which neighbours have something to gain.
    for (int32_t i = 0; i < layer->neighbour_count; i++) job->neighbour_distances[i] = UNREACHED;
    for (int32_t i = 0; i < layer->ghost_count; i++) {
        int32_t at = layer_ghosts(layer)[i];
        float lowered = grid.distance.at[at], *gain = &job->neighbour_distances[layer->owner[at]];
        *gain = min_float(*gain, before[at] - lowered > tolerance ? lowered : UNREACHED);
        grid.distance.at[at] = UNREACHED;
    }
    if (front->state.phase == WAVEFRONT_FILLING_ISLANDS) mark_cut_off(tile, grid.distance.at);
    job->distance = store_distances(tile, grid.distance.at, tolerance, &job->changed);
    job->changed |= tile->seeded != 0;
    tile->seeded = 0;
    thg_hash_wavefront_tile(tile);
}

// Turns a cell's direction toward a point, and adds a FLOW_ bit to its state.
static void point_at(flow_cell *flow, world_pos from, world_pos to, int state)
{
    vec2 direction = vec2_normalize(world_pos_delta(from, to));
    flow->state = (uint8_t)((flow->state | state) & ~FLOW_NEAR_WALL);
    flow->x = (int8_t)(direction.x * DIRECTION_STEPS);
    flow->z = (int8_t)(direction.z * DIRECTION_STEPS);
}

// The point that a wavefront leads to from a position.
static world_pos wavefront_goal_point(const flow_field *field, const wavefront *front, world_pos from)
{
    return field->state.part_count ? field_nearest_goal_point(field, from) : front->state.goal;
}

static void mark_route_end(const flow_field *field, const wavefront *front, cell_id cell, flow_cell *flow)
{
    world_pos centre = cell_centre(field->surface, cell);
    point_at(flow, centre, wavefront_goal_point(field, front, centre), FLOW_END);
}

float thg_wavefront_distance_via_link(const flow_field *field, const wavefront *front, const directed_link *link)
{
    float least = UNREACHED;
    for (int32_t i = link->exit.begin; (link->mask >> field->state.agent_layer & 1) && i < link->exit.end; i++) {
        link_cell exit = field->rules->links->cells.items[i];
        const wavefront_tile *tile = front->tiles[cell_layer_index(exit.cell)];
        if (tile &&
            !(tile->cut_off[cell_window_index(exit.cell) / WINDOW_SIDE] >> cell_window_index(exit.cell) % WINDOW_SIDE &
              1))
            least = min_float(least, tile->distance[cell_window_index(exit.cell)] + exit.offset + link->cost);
    }
    return least;
}

// Marks the cells from which a link is about as short as any other route.
static void mark_links(const flow_field *field, const wavefront *front, int32_t layer)
{
    const link_table *table = field->rules->links;
    link_key_range beginning = thg_link_table_keys_in_layer(table, layer, false);
    for (const uint64_t *key = beginning.begin; key != beginning.end; key++) {
        const directed_link *link = &table->directed_links.items[(uint32_t)*key];
        float via_link = thg_wavefront_distance_via_link(field, front, link);
        for (int32_t i = link->entry.begin; via_link < MAX_REACHED_DISTANCE && i < link->entry.end; i++) {
            link_cell entry = table->cells.items[i];
            float own = wavefront_distance(front, entry.cell);
            if (cell_layer_index(entry.cell) == layer &&
                own < min_float(front->state.max_distance, MAX_REACHED_DISTANCE) &&
                via_link + entry.offset < own + LINK_SLACK)
                point_at(&field->tiles[layer]->cells[cell_window_index(entry.cell)],
                         cell_centre(field->surface, entry.cell), link->from, FLOW_LINK);
        }
    }
}

static int8_t to_direction_steps(float part) { return (int8_t)((int32_t)(part * DIRECTION_STEPS + 128.5f) - 128); }

void thg_publish_layer(const flow_field *field, const wavefront *front, layer_job *job)
{
    tile_layer scratch;
    const tile_layer *layer = effective_layer(field, job->layer, &scratch);
    const wavefront_tile *from = front->tiles[job->layer];
    flow_tile *tile = field->tiles[job->layer];
    eikonal_grid grid;
    float x[WINDOW_CELLS], z[WINDOW_CELLS], cell_size = field->surface->frame.cell_size;
    load_window(field, front, job->layer, layer, &grid);
    thg_eikonal_directions(&grid, field->state.quality != THRONG_FLOW_GRID, x, z);

    bool is_near = front == &field->near;
    uint8_t cycle = (uint8_t)field->state.cycle, written_cycle = (uint8_t)(cycle - !is_near);
    int32_t clearance = field->state.clearance,
            near_wall_distance = clearance + (int32_t)(NEAR_WALL_GAP * CLEARANCE_STEPS);
    float limit = min_float(front->state.max_distance, MAX_REACHED_DISTANCE);
    for (int32_t row = 1; row <= TILE_SIDE; row++)
        for (int32_t column = 1; column <= TILE_SIDE; column++) {
            int32_t at = row * WINDOW_SIDE + column;
            flow_cell *cell = &tile->cells[at];
            if (from->distance[at] > limit) {
                if (layer->owner[at] != OWNER_SELF || layer->clearance[at] < clearance) *cell = (flow_cell){0};
                continue;
            }
            if (!is_near && cell->state && cell->cycle == cycle) continue;
            int32_t state = FLOW_KNOWN | (from->cut_off[row] >> column & 1) * FLOW_CUT_OFF |
                            (layer->wall_distance[at] < near_wall_distance) * FLOW_NEAR_WALL;
            *cell = (flow_cell){from->distance[at] * cell_size, to_direction_steps(x[at]), to_direction_steps(z[at]),
                                (uint8_t)state, written_cycle};
            if (UNLIKELY(from->distance[at] < 1)) mark_route_end(field, front, make_cell_id(job->layer, at), cell);
        }
    mark_links(field, front, job->layer);
    tile->header.hash = thg_hash_tile(0, tile->cells, sizeof tile->cells);
}

void thg_find_unreached_cell(const flow_field *field, const wavefront *front, layer_job *job)
{
    const surface *surface = field->surface;
    tile_layer scratch;
    const tile_layer *layer = effective_layer(field, job->layer, &scratch);
    const wavefront_tile *tile = front->tiles[job->layer];
    int32_t fitting = 0, clearance = field->state.clearance;
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        fitting += (layer->owner[at] == OWNER_SELF) & (layer->clearance[at] >= clearance);
    int32_t unreached = fitting;
    for (int32_t at = 0; tile && at < WINDOW_CELLS; at++) unreached -= tile->distance[at] < MAX_REACHED_DISTANCE;
    job->changed = fitting > 0;
    job->distance = UNREACHED;
    if (!unreached) return;

    grid_point corner = thg_cell_grid_point(surface, make_cell_id(job->layer, 0));
    world_pos end = wavefront_goal_point(field, front, thg_grid_point_to_world(surface, corner, 0));
    vec2 goal = vec2_add(corner.point, grid_point_offset(corner, surface_grid_point(surface, end.x, end.z)));
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        if (layer->owner[at] != OWNER_SELF || layer->clearance[at] < clearance ||
            (tile && tile->distance[at] < MAX_REACHED_DISTANCE))
            continue;
        float squared = cell_distance_squared(surface, layer, at, goal, end.y);
        if (squared >= job->distance) continue;
        job->distance = squared;
        job->at = at;
    }
}
