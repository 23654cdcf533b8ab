// The work that a wavefront does on one layer, on any thread: relaxing it, clearing it, publishing it, and searching it
// for unreached cells.
#include "nav/flow/flow_kernels.h"

// Drops in distance below these, in cells, are not passed on. Two grid routes of different lengths differ by more.
#define GRID_TOLERANCE 0.002f
#define EIKONAL_TOLERANCE 0.02f
// A repair passes on only larger drops, so that a small opening is not followed to the end of the map.
#define REPAIR_TOLERANCE 0.3f
// A cell gets FLOW_STRAIGHT when its direction is within about 3.5 degrees of the goal's, and its route is at most this
// many times as long as the straight line, plus a cell.
#define STRAIGHT_COSINE 0.998f
#define STRAIGHT_STRETCH 1.02f
// A cell gets FLOW_NEAR_WALL when a body in it could be within this many cells of a wall.
#define NEAR_WALL_GAP 0.75f
// The cells this near to a tight gap get FLOW_TIGHT too.
enum { TIGHT_REACH = 2 };
// The cells by which a link may be longer than walking on, and still be taken. This is less than the cheapest link
// costs.
#define LINK_SLACK 0.5f

// Where the ghosts of a window come from, by neighbour. Where a repair has not been, that is the published routes.
typedef struct ghost_sources {
    const wavefront_tile *tiles[MAX_LAYER_NEIGHBOURS];
    const flow_tile *published[MAX_LAYER_NEIGHBOURS];
    int32_t shifts[MAX_LAYER_NEIGHBOURS]; // from an index of the neighbour's window to one of this window
} ghost_sources;

// Finds the sources of a layer's ghosts, and asks the cache for the cells that they copy.
static void find_ghost_sources(const flow_field *field, const wavefront *front, int32_t index, ghost_sources *sources)
{
    const surface *surface = field->surface;
    const tile_layer *layer = surface->layers[index];
    const tile *own_tile = &surface->tiles[surface->tile_of_layer[index]];
    for (int32_t i = 1; i < layer->neighbour_count; i++) {
        layer_ref ref = layer_neighbours(layer)[i];
        int32_t neighbour = surface_resolve_layer(surface, own_tile, ref);
        sources->tiles[i] = front->tiles[neighbour];
        sources->published[i] = front->state.is_repair ? tile_map_find(&field->tiles, neighbour) : NULL;
        sources->shifts[i] = (ref.z * WINDOW_SIDE + ref.x) * TILE_SIDE;
    }
    for (int32_t i = 0; i < layer->ghost_count; i++) {
        int32_t at = layer_ghosts(layer)[i], owner = layer->owner[at];
        if (!sources->tiles[owner]) continue;
        PREFETCH(&sources->tiles[owner]->distance[at - sources->shifts[owner]]);
        PREFETCH(&sources->tiles[owner]->length[at - sources->shifts[owner]]);
    }
}

// Gives a window's ghosts the routes of the cells that they copy.
static void load_ghosts(const tile_layer *layer, const ghost_sources *sources, eikonal_grid *grid)
{
    for (int32_t i = 0; i < layer->ghost_count; i++) {
        int32_t at = layer_ghosts(layer)[i], owner = layer->owner[at], there = at - sources->shifts[owner];
        const wavefront_tile *tile = sources->tiles[owner];
        const flow_tile *published = sources->published[owner];
        if (tile) {
            grid->distance.at[at] = tile->distance[there];
            grid->length.at[at] = unpack_length(tile->length[there]);
        } else if (published) {
            grid->distance.at[at] = published_distance(published, column_of_window_index(there));
            grid->length.at[at] = route_length(published->routes[column_of_window_index(there)]);
        }
    }
}

// Loads the solver's grid with a layer's costs, barriers, distances and lengths.
static void load_window(const flow_field *field, const wavefront *front, int32_t index, const tile_layer *ground,
                        eikonal_grid *grid)
{
    const wavefront_tile *tile = front->tiles[index];
    ghost_sources sources;
    find_ghost_sources(field, front, index, &sources);
    field->kernels->solver->load(grid, ground, field->state.clearance);
    thg_congestion_raise_costs(&field->rules->congestion, field->surface, index, grid->cost.at);
    thg_obstacles_raise_costs(field_obstacles(field), field->surface, index, grid->cost.at);
    memcpy(grid->distance.at, tile->distance, sizeof grid->distance.at);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) grid->length.at[at] = unpack_length(tile->length[at]);
    load_ghosts(field->surface->layers[index], &sources, grid);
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

// Solves a window without lowering its ghosts, so that no route passes through a ghost that its own layer has not
// reached. A focused wavefront needs this, since it may stop without ever relaxing that layer.
static void solve_own_cells(const flow_field *field, const tile_layer *layer, eikonal_grid *grid, float tolerance)
{
    padded_window costs = grid->cost;
    for (int32_t i = 0; i < layer->ghost_count; i++) grid->cost.at[layer_ghosts(layer)[i]] = 2 * UNREACHED;
    field->kernels->solver->solve(grid, field->state.quality == THRONG_FLOW_EIKONAL, tolerance);
    grid->cost = costs;
}

// Stores the distances and lengths of a solved window, without its ghosts.
static void store_window(const wavefront *front, const tile_layer *layer, const eikonal_grid *grid, float tolerance,
                         layer_job *job)
{
    wavefront_tile *tile = front->tiles[job->layer];
    float lowered[WINDOW_CELLS];
    memcpy(lowered, grid->distance.at, sizeof lowered);
    for (int32_t i = 0; i < layer->ghost_count; i++) lowered[layer_ghosts(layer)[i]] = UNREACHED;
    if (front->state.phase == WAVEFRONT_FILLING_ISLANDS) mark_cut_off(tile, lowered);
    job->distance = store_distances(tile, lowered, tolerance, &job->changed);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) tile->length[at] = pack_length(grid->length.at[at]);
    job->changed |= tile->seeded != 0;
    tile->seeded = 0;
    thg_hash_wavefront_tile(tile);
}

static void relax_layer(const flow_field *field, const wavefront *front, layer_job *job)
{
    const tile_layer *layer = field->surface->layers[job->layer];
    bool any_angle = field->state.quality == THRONG_FLOW_EIKONAL, is_focused = front->state.extent.focus.is_set;
    float tolerance = any_angle ? EIKONAL_TOLERANCE : GRID_TOLERANCE, before[WINDOW_CELLS];
    float least_gain = front->state.is_repair ? REPAIR_TOLERANCE : tolerance;
    eikonal_grid grid;
    struct tile_layer scratch;
    load_window(field, front, job->layer, field_layer(field, job->layer, &scratch), &grid);
    memcpy(before, grid.distance.at, sizeof before);
    if (is_focused) {
        solve_own_cells(field, layer, &grid, tolerance);
        store_window(front, layer, &grid, tolerance, job);
    }
    field->kernels->solver->solve(&grid, any_angle, tolerance);
    if (!is_focused) store_window(front, layer, &grid, tolerance, job);

    // Ghosts are relaxed too, which tells exactly which neighbours have something to gain.
    for (int32_t i = 0; i < layer->neighbour_count; i++) job->neighbour_distances[i] = UNREACHED;
    for (int32_t i = 0; i < layer->ghost_count; i++) {
        int32_t at = layer_ghosts(layer)[i];
        float lowered = grid.distance.at[at], *gain = &job->neighbour_distances[layer->owner[at]];
        *gain = min_float(*gain, before[at] - lowered > least_gain ? lowered : UNREACHED);
    }
}

// Notes that a cell of this distance has been cleared, for each neighbour that has a cell beside it.
static void notify_neighbours(const tile_layer *layer, int32_t at, float distance, layer_job *job)
{
    for (int32_t direction = 0; direction < DIRECTIONS; direction++) {
        int32_t owner = layer->owner[at + direction_offset(direction)];
        if (owner != EMPTY_ENTRY)
            job->neighbour_distances[owner] = min_float(job->neighbour_distances[owner], distance);
    }
}

// Makes each own cell unreached whose distance its neighbours no longer justify, as its ground now costs more.
static void clear_underestimates(const flow_field *field, eikonal_grid *grid, const float is_own[WINDOW_CELLS])
{
    float x[WINDOW_CELLS], z[WINDOW_CELLS], best[WINDOW_CELLS];
    field->kernels->solver->find_directions(grid, field->state.quality == THRONG_FLOW_EIKONAL, x, z, best);
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        if (grid->distance.at[at] * is_own[at] >= 1 && grid->distance.at[at] < best[at] - 2 * EIKONAL_TOLERANCE)
            grid->distance.at[at] = UNREACHED;
}

static void clear_layer(const flow_field *field, const wavefront *front, layer_job *job)
{
    const tile_layer *layer = field->surface->layers[job->layer];
    wavefront_tile *tile = front->tiles[job->layer];
    float is_own[WINDOW_CELLS];
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        is_own[at] = layer->owner[at] == OWNER_SELF;
        if (layer->owner[at] != OWNER_SELF) tile->distance[at] = UNREACHED;
    }
    eikonal_grid grid;
    struct tile_layer scratch;
    load_window(field, front, job->layer, field_layer(field, job->layer, &scratch), &grid);
    bool is_edited = job->distance == 0;
    job->distance = UNREACHED;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) job->distance = min_float(job->distance, grid.distance.at[at]);
    if (is_edited) clear_underestimates(field, &grid, is_own);
    field->kernels->solver->clear_dead_ends(&grid, is_own);

    for (int32_t i = 0; i < layer->neighbour_count; i++) job->neighbour_distances[i] = UNREACHED;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        if (grid.distance.at[at] <= tile->distance[at]) continue;
        notify_neighbours(layer, at, tile->distance[at], job);
        tile->distance[at] = UNREACHED;
    }
    tile->seeded = 1;
    thg_hash_wavefront_tile(tile);
}

// Turns a route toward a point, and adds a FLOW_ bit to it.
static packed_route pointed_at(packed_route route, world_pos from, world_pos to, uint32_t bit)
{
    uint32_t kept = (uint32_t)UINT16_MAX << LENGTH_SHIFT | (FLOW_BITS & ~(FLOW_NEAR_WALL | FLOW_STRAIGHT));
    return (route & kept) | bit | pack_direction(world_pos_delta(from, to));
}

// The point that a wavefront leads to from a position.
static world_pos wavefront_goal_point(const flow_field *field, const wavefront *front, world_pos from)
{
    return field->state.part_count ? field_nearest_goal_point(field, from) : front->state.goal;
}

// Marks the cells of a window from which a link is about as short as any other route.
static void mark_links(const flow_field *field, const wavefront *front, int32_t layer,
                       packed_route routes[WINDOW_CELLS])
{
    const link_table *table = field->rules->links;
    link_key_range beginning = thg_link_table_keys_in_layer(table, layer, false);
    for (const uint64_t *key = beginning.begin; key != beginning.end; key++) {
        const directed_link *link = &table->directed_links.items[(uint32_t)*key];
        float via_link = thg_wavefront_route_via_link(field, front, link).distance;
        for (int32_t i = link->entry.begin; via_link < MAX_REACHED_DISTANCE && i < link->entry.end; i++) {
            link_cell entry = table->cells.items[i];
            packed_route *route = &routes[cell_window_index(entry.cell)];
            if (cell_layer_index(entry.cell) == layer &&
                via_link + entry.offset < wavefront_distance(front, entry.cell) + LINK_SLACK)
                *route =
                    pointed_at(*route, cell_centre(field->surface, entry.cell), link->from, FLOW_LINK | FLOW_KNOWN);
        }
    }
}

// Marks the cells of tight gaps, and those round them. A cell is in such a gap when neither it nor any neighbour leaves
// a body a whole cell of room.
static void mark_tight_gaps(const tile_layer *layer, int32_t clearance, packed_route routes[WINDOW_CELLS])
{
    enum { FIRST = WINDOW_SIDE + 1, END = WINDOW_CELLS - WINDOW_SIDE - 1 };
    int32_t widest_across[WINDOW_CELLS] = {0}, is_tight[WINDOW_CELLS], count = 0;
    for (int32_t at = 1; at < WINDOW_CELLS - 1; at++)
        widest_across[at] =
            max_int(max_int(layer->wall_distance[at - 1], layer->wall_distance[at + 1]), layer->wall_distance[at]);
    for (int32_t at = FIRST; at < END; at++) {
        int32_t widest =
            max_int(max_int(widest_across[at - WINDOW_SIDE], widest_across[at + WINDOW_SIDE]), widest_across[at]);
        is_tight[at] = (widest < clearance + (int32_t)CLEARANCE_STEPS) & (layer->clearance[at] >= clearance) &
                       (layer->owner[at] == OWNER_SELF);
        count += is_tight[at];
    }
    for (int32_t at = FIRST; count && at < END; at++) {
        if (!is_tight[at]) continue;
        int32_t x = window_x(at), z = window_z(at);
        for (int32_t row = max_int(z - TIGHT_REACH, 0); row <= min_int(z + TIGHT_REACH, TILE_SIDE - 1); row++)
            for (int32_t column = max_int(x - TIGHT_REACH, 0); column <= min_int(x + TIGHT_REACH, TILE_SIDE - 1);
                 column++)
                routes[window_index(column, row)] |= FLOW_TIGHT;
    }
}

// Packs the route of each cell of a window. A cell with no way downhill lacks FLOW_KNOWN.
static void pack_routes(const flow_field *field, const wavefront *front, int32_t index, const tile_layer *layer,
                        packed_route *restrict routes)
{
    const wavefront_tile *tile = front->tiles[index];
    eikonal_grid grid;
    float x[WINDOW_CELLS], z[WINDOW_CELLS], best[WINDOW_CELLS];
    load_window(field, front, index, layer, &grid);
    field->kernels->solver->find_directions(&grid, field->state.quality != THRONG_FLOW_GRID, x, z, best);

    const surface *surface = field->surface;
    grid_point corner = thg_cell_grid_point(surface, make_cell_id(index, 0));
    vec2 goal = grid_point_offset(corner, surface_grid_point(surface, front->state.goal.x, front->state.goal.z));
    uint32_t straight_bit = field->state.quality == THRONG_FLOW_EIKONAL && !field->state.part_count ? FLOW_STRAIGHT : 0;
    int32_t near_wall_distance = field->state.clearance + (int32_t)(NEAR_WALL_GAP * CLEARANCE_STEPS);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        vec2 direction = {x[at], z[at]};
        vec2 to_goal = {goal.x - (float)(at & (WINDOW_SIDE - 1)),
                        goal.z - (float)(int32_t)((uint32_t)at / WINDOW_SIDE)};
        float straight = vec2_length(to_goal);
        uint32_t is_near_wall = layer->wall_distance[at] < near_wall_distance;
        uint32_t is_straight = (uint32_t)(vec2_dot(direction, to_goal) > STRAIGHT_COSINE * straight) &
                               (uint32_t)(grid.length.at[at] < STRAIGHT_STRETCH * straight + 1) & ~is_near_wall;
        routes[at] = ((uint32_t)tile->length[at] << LENGTH_SHIFT & ~(uint32_t)FLOW_TIGHT) | pack_direction(direction) |
                     (uint32_t)(vec2_dot(direction, direction) > 0) * FLOW_KNOWN | is_near_wall * FLOW_NEAR_WALL |
                     is_straight * straight_bit;
    }
    if (!surface->frame.is_tile_grid) mark_tight_gaps(layer, field->state.clearance, routes);
}

// Makes a tile at least as new as a revision, and returns the age of a cell of that revision.
static uint16_t age_for_revision(flow_tile *tile, uint64_t revision)
{
    uint64_t gap = revision > tile->revision ? revision - tile->revision : tile->revision - revision;
    int32_t age = gap < UINT16_MAX ? (int32_t)gap : UINT16_MAX;
    if (revision <= tile->revision) return (uint16_t)age;
    tile->revision = revision;
    for (int32_t column = 0; column < TILE_COLUMNS; column++)
        tile->ages[column] = (uint16_t)min_int(tile->ages[column] + age, UINT16_MAX);
    return 0;
}

// Marks the ends of routes, and the cells of islands.
static void mark_ends_and_islands(const flow_field *field, const wavefront *front, int32_t layer,
                                  packed_route routes[WINDOW_CELLS])
{
    const wavefront_tile *tile = front->tiles[layer];
    int32_t end_count = 0, cut_off = 0;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) end_count += tile->distance[at] < 1;
    for (int32_t row = 0; row < WINDOW_SIDE; row++) cut_off |= tile->cut_off[row];
    for (int32_t at = 0; end_count && at < WINDOW_CELLS; at++) {
        if (tile->distance[at] >= 1) continue;
        world_pos centre = cell_centre(field->surface, make_cell_id(layer, at));
        routes[at] = pointed_at(routes[at], centre, wavefront_goal_point(field, front, centre), FLOW_END | FLOW_KNOWN);
    }
    for (int32_t at = 0; cut_off && at < WINDOW_CELLS; at++)
        if (is_cut_off(tile, at)) routes[at] = (routes[at] | FLOW_CUT_OFF) & ~(uint32_t)FLOW_STRAIGHT;
}

// Copies the tile's own columns out of a window of 32-bit values.
static void crop_window(void *restrict columns, const void *restrict window)
{
    for (int32_t row = 0; row < TILE_SIDE; row++)
        memcpy((uint32_t *)columns + (ptrdiff_t)row * TILE_SIDE, (const uint32_t *)window + window_index(0, row),
               TILE_SIDE * sizeof(uint32_t));
}

// Writes the routes that are known and within a limit over those that are no newer, and erases those of closed cells.
// Returns how many open cells are beyond the limit, but for those whose last route has any of `excused_bits`.
static int32_t merge_routes(flow_tile *restrict tile, const packed_route *restrict routes,
                            const float *restrict distances, const uint32_t *restrict open_masks, float limit,
                            uint32_t age, uint32_t excused_bits)
{
    uint32_t unreached = 0;
    for (int32_t column = 0; column < TILE_COLUMNS; column++) {
        packed_route last = tile->routes[column];
        uint32_t last_age = tile->ages[column], is_reached = distances[column] <= limit;
        uint32_t writes = is_reached & routes[column] & ((uint32_t)(last == 0) | (uint32_t)(last_age >= age)),
                 mask = 0u - writes;
        unreached += open_masks[column] & ~is_reached & ((last & excused_bits) == 0);
        tile->routes[column] = ((routes[column] & mask) | (last & ~mask)) & open_masks[column];
        tile->distances[column] = select_float(writes, distances[column], tile->distances[column]);
        tile->ages[column] = (uint16_t)((age & mask) | (last_age & ~mask));
    }
    return (int32_t)unreached;
}
_Static_assert(FLOW_KNOWN == 1, "merge_routes tests a route's lowest bit");

static void publish_layer(const flow_field *field, const wavefront *front, layer_job *job)
{
    tile_layer scratch;
    const tile_layer *layer = field_layer(field, job->layer, &scratch);
    flow_tile *tile = tile_map_find(&field->tiles, job->layer);
    for (size_t offset = 0; offset < sizeof *tile; offset += CACHE_LINE) PREFETCH((const char *)tile + offset);
    packed_route routes[WINDOW_CELLS], own_routes[TILE_COLUMNS];
    uint32_t open_masks[WINDOW_CELLS], own_open_masks[TILE_COLUMNS];
    float own_distances[TILE_COLUMNS];
    pack_routes(field, front, job->layer, layer, routes);
    mark_links(field, front, job->layer, routes);
    mark_ends_and_islands(field, front, job->layer, routes);
    int32_t clearance = field->state.clearance;
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        open_masks[at] =
            0u - ((uint32_t)(layer->owner[at] == OWNER_SELF) & (uint32_t)(layer->clearance[at] >= clearance));
    crop_window(own_routes, routes);
    crop_window(own_open_masks, open_masks);
    crop_window(own_distances, front->tiles[job->layer]->distance);

    float limit = front->state.extent.focus.is_set ? INFINITY : front->state.extent.limit;
    int32_t unreached =
        merge_routes(tile, own_routes, own_distances, own_open_masks, min_float(limit, MAX_REACHED_DISTANCE),
                     age_for_revision(tile, front->state.revision), front->state.is_repair ? FLOW_CUT_OFF : 0);
    job->changed = unreached > 0;
    hash_flow_tile(tile);
}

static void find_unreached_cell(const flow_field *field, const wavefront *front, layer_job *job)
{
    job->changed = true;
    job->distance = UNREACHED;
    if (front->stages[job->layer] != LAYER_OPEN) return;
    const surface *surface = field->surface;
    tile_layer scratch;
    const tile_layer *layer = field_layer(field, job->layer, &scratch);
    const wavefront_tile *tile = front->tiles[job->layer];
    int32_t fitting = 0, clearance = field->state.clearance;
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        fitting += (layer->owner[at] == OWNER_SELF) & (layer->clearance[at] >= clearance);
    int32_t unreached = fitting;
    for (int32_t at = 0; tile && at < WINDOW_CELLS; at++) unreached -= tile->distance[at] < MAX_REACHED_DISTANCE;
    job->changed = fitting > 0;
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

const layer_tasks FLOW_KERNEL(KERNELS_NAME, tasks) = {relax_layer, clear_layer, publish_layer, find_unreached_cell};
