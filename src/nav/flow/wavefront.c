// Schedules a wavefront's work: seeds it, chooses the layers to relax and to publish in each round, and fills the
// islands. wavefront.h describes the method, and layer_kernel.c does the work on each layer.
#include "nav/flow/flow_kernels.h"

// A round takes layers up to this many cells beyond the nearest pending one. More gives threads more to share, and more
// layers that must be relaxed again.
#define ROUND_DEPTH 10.0f
// A focused wavefront counts a cell of straight line as this many cells of route. More touches fewer layers, but gives
// longer routes.
#define HEURISTIC_WEIGHT 1.5f
// The cells by which a link must shorten a route for the gain to be passed on.
#define LINK_TOLERANCE 0.05f
// A complete layer is retired once the front is this many cells beyond it, by when its neighbours are mostly complete.
#define RETIREMENT_DELAY (3.0f * TILE_SIDE)
// Fewer jobs than this are not worth waking threads for.
enum { MIN_PARALLEL_JOBS = 4 };
// Searching this many layers for unreached cells counts as one layer of the budget.
enum { SEARCHES_PER_BUDGET_UNIT = 16 };
// A field that spreads over new ground takes memory that the system must first map. So its first routes in a layer
// count as this many more layers of the budget. A corridor is small, and mostly takes the memory of earlier ones.
enum { NEW_TILE_COST = 2 };

typedef struct job_round {
    const flow_field *field;
    const wavefront *front;
    layer_task *task;
    int32_t count;
    int32_t extra_cost; // in layers of the budget, beyond one for each job
    layer_job jobs[ROUND_SIZE];
} job_round;

// Asks the cache for the arrays of a layer that the solver reads.
static void prefetch_layer(const tile_layer *layer)
{
    for (size_t offset = 0; offset < sizeof layer->cost; offset += CACHE_LINE)
        PREFETCH((const char *)layer->cost + offset);
    for (size_t offset = 0; offset < sizeof layer->clearance_x; offset += CACHE_LINE) {
        PREFETCH((const char *)layer->clearance_x + offset);
        PREFETCH((const char *)layer->clearance_z + offset);
    }
    for (size_t offset = 0; offset < sizeof layer->owner; offset += CACHE_LINE) PREFETCH(layer->owner + offset);
    PREFETCH(layer);
    PREFETCH(layer + 1);
    PREFETCH((const char *)(layer + 1) + CACHE_LINE);
}

// Asks the cache for what a job reads of its own layer.
static void prefetch_job(const job_round *round, int32_t index)
{
    int32_t layer = round->jobs[index].layer;
    prefetch_layer(round->field->surface->layers[layer]);
    for (size_t offset = 0; offset < sizeof(wavefront_tile); offset += CACHE_LINE)
        PREFETCH((const char *)round->front->tiles[layer] + offset);
}

static void run_job(int32_t index, void *context)
{
    job_round *round = context;
    if (index + 1 < round->count) prefetch_job(round, index + 1);
    round->task(round->field, round->front, &round->jobs[index]);
}

static void run_round(job_round *round, layer_task *task, const scheduler *scheduler)
{
    round->task = task;
    if (round->count) prefetch_job(round, 0);
    if (scheduler && scheduler->threads > 1 && round->count >= MIN_PARALLEL_JOBS)
        thg_scheduler_run(scheduler, run_job, round->count, round);
    else
        for (int32_t i = 0; i < round->count; i++) run_job(i, round);
}

// Fills a new tile: with the field's published routes in a repair, and otherwise as unreached.
static void fill_tile(const flow_field *field, const wavefront *front, int32_t layer, wavefront_tile *tile)
{
    memset(tile->cut_off, 0, sizeof tile->cut_off);
    memset(tile->length, 0, sizeof tile->length);
    tile->seeded = 0;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) tile->distance[at] = UNREACHED;
    const flow_tile *published = front->state.is_repair ? tile_map_find(&field->tiles, layer) : NULL;
    for (int32_t column = 0; published && column < TILE_COLUMNS; column++) {
        int32_t at = window_index(column % TILE_SIDE, column / TILE_SIDE);
        tile->distance[at] = published_distance(published, column);
        tile->length[at] = (uint16_t)(published->routes[column] >> LENGTH_SHIFT);
    }
}

// Makes a layer's tile writable, and takes it out of the hash. The caller adds it back once it is written.
static wavefront_tile *begin_tile_write(const flow_field *field, wavefront *front, int32_t layer)
{
    wavefront_tile *last = front->tiles[layer];
    front->hash -= thg_tile_hash_term(last, layer);
    wavefront_tile *tile = front->tiles[layer] = thg_tile_pool_make_writable(&field->store->wavefront_tiles, last);
    if (last) return tile;
    front->touched[front->state.touched_count++] = layer;
    fill_tile(field, front, layer, tile);
    return tile;
}

// What a focused wavefront adds to a layer's distance when it chooses the next: weighted A*, after Pohl (1970).
static float focus_heuristic(const surface *surface, const wavefront_focus *focus, int32_t layer)
{
    if (!focus->is_set) return 0;
    const tile *own = &surface->tiles[surface->tile_of_layer[layer]];
    vec2 corner = {(float)(own->x * TILE_SIDE), (float)(own->z * TILE_SIDE)};
    return HEURISTIC_WEIGHT *
           vec2_length((vec2){max_float(max_float(focus->low.x - corner.x - TILE_SIDE, corner.x - focus->high.x), 0),
                              max_float(max_float(focus->low.z - corner.z - TILE_SIDE, corner.z - focus->high.z), 0)});
}

static void queue_layer(const flow_field *field, wavefront *front, int32_t layer, float distance)
{
    if (front->stages[layer] == LAYER_RETIRED) return;
    thg_layer_queue_push(&front->pending, layer,
                         distance + focus_heuristic(field->surface, &front->state.extent.focus, layer));
}

// Lowers a cell's distance, and makes its layer pending. Returns false when out of memory.
static bool seed_cell(const flow_field *field, wavefront *front, cell_id cell, route_measure route)
{
    if (front->stages[cell_layer_index(cell)] == LAYER_RETIRED) return true;
    if (!thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, 1)) return false;
    int32_t layer = cell_layer_index(cell), at = cell_window_index(cell);
    wavefront_tile *tile = begin_tile_write(field, front, layer);
    if (route.distance < tile->distance[at]) tile->length[at] = pack_length(route.length);
    tile->distance[at] = min_float(tile->distance[at], route.distance);
    tile->seeded = 1;
    if (front->state.phase == WAVEFRONT_FILLING_ISLANDS)
        tile->cut_off[at / WINDOW_SIDE] |= (uint16_t)(1 << at % WINDOW_SIDE);
    thg_hash_wavefront_tile(tile);
    front->hash += thg_tile_hash_term(tile, layer);
    queue_layer(field, front, layer, route.distance);
    return true;
}

// Seeds the cells along a box's sides, as far out as a body that touches the box stands.
static bool seed_box(const flow_field *field, wavefront *front, const outline *box)
{
    const surface *surface = field->surface;
    float stride = surface->frame.cell_size, reach = (box->radius + field->state.radius) * surface->cells_per_metre + 1;
    vec2 right = {box->forward.z, -box->forward.x};
    int32_t columns = (int32_t)(box->half_extents.x / stride) + 1, rows = (int32_t)(box->half_extents.z / stride) + 1;
    for (int32_t z = -rows; z <= rows; z++)
        for (int32_t x = -columns; x <= columns; x += z == -rows || z == rows ? 1 : 2 * columns) {
            vec2 offset = vec2_add(vec2_scale(right, box->half_extents.x * (float)x / (float)columns),
                                   vec2_scale(box->forward, box->half_extents.z * (float)z / (float)rows));
            cell_id cell = thg_field_goal_cell(field, world_pos_moved(box->centre, offset), reach);
            if (cell != NO_CELL && !seed_cell(field, front, cell, (route_measure){0})) return false;
        }
    return true;
}

static bool seed_point(const flow_field *field, wavefront *front, world_pos point, cell_id cell)
{
    if (cell == NO_CELL) return true;
    // The seed's distance stays below 1, which is how the end of a route is recognised.
    float off_centre = vec2_length(world_pos_delta(cell_centre(field->surface, cell), point));
    off_centre = min_float(off_centre * field->surface->cells_per_metre, HALF_DIAGONAL);
    if (field->state.quality != THRONG_FLOW_EIKONAL) off_centre = 0;
    return seed_cell(field, front, cell, (route_measure){off_centre, off_centre});
}

bool thg_wavefront_start(const flow_field *field, wavefront *front, wavefront_extent extent)
{
    const flow_field_state *state = &field->state;
    front->state =
        (wavefront_state){state->revision, WAVEFRONT_SPREADING, .goal = state->revised_goal, .extent = extent};
    // Links read distances far behind the front.
    front->state.retires_layers = extent.limit == INFINITY && !extent.focus.is_set && !field->rules->links;
    bool seeded = state->part_count || seed_point(field, front, state->revised_goal, state->goal_cell);
    for (const outline *part = state->parts; seeded && part < state->parts + state->part_count; part++)
        seeded = part->half_extents.x > 0 || part->half_extents.z > 0
                     ? seed_box(field, front, part)
                     : seed_point(field, front, part->centre, thg_field_goal_cell(field, part->centre, INFINITY));
    if (!seeded) thg_wavefront_reset(front, field->store);
    return seeded;
}

void thg_wavefront_start_repair(const flow_field *field, wavefront *front, const int32_t *layers, int32_t count)
{
    front->state = (wavefront_state){field->state.revision, WAVEFRONT_CLEARING, true, .goal = field->state.revised_goal,
                                     .extent.limit = INFINITY};
    for (int32_t i = 0; i < count; i++) thg_layer_queue_push(&front->deferred, layers[i], 0);
}

bool thg_wavefront_add_probe(wavefront *front, cell_id cell)
{
    wavefront_state *state = &front->state;
    state->is_seeking = true;
    for (int32_t i = 0; i < state->probe_count; i++)
        if (state->probes[i] == cell) return true;
    if (state->probe_count == MAX_PROBES) return false;
    state->probes[state->probe_count++] = cell;
    return true;
}

void thg_wavefront_revisit(const flow_field *field, wavefront *front, int32_t layer)
{
    if (front->state.phase != WAVEFRONT_SPREADING || front->state.is_repair || front->tiles[layer]) return;
    for (int32_t i = 0; i < field->surface->layers[layer]->neighbour_count; i++)
        if (front->tiles[thg_surface_neighbour_layer(field->surface, layer, i)]) queue_layer(field, front, layer, 0);
}

route_measure thg_wavefront_route_via_link(const flow_field *field, const wavefront *front, const directed_link *link)
{
    route_measure best = {UNREACHED, 0};
    for (int32_t i = link->exit.begin; (link->mask >> field->state.agent_layer & 1) && i < link->exit.end; i++) {
        link_cell exit = field->rules->links->cells.items[i];
        float distance = wavefront_distance(front, exit.cell) + exit.offset + link->cost;
        if (front->tiles[cell_layer_index(exit.cell)] && distance < min_float(best.distance, MAX_REACHED_DISTANCE) &&
            !is_cut_off(front->tiles[cell_layer_index(exit.cell)], cell_window_index(exit.cell)))
            best = (route_measure){distance, wavefront_length(front, exit.cell) + exit.offset + link->length};
    }
    return best;
}

// Carries a layer's new distances back across the links that end in it. Returns false when out of memory.
static bool propagate_across_links(flow_field *field, wavefront *front, int32_t layer)
{
    const link_table *table = field->rules->links;
    link_key_range ending = thg_link_table_keys_in_layer(table, layer, true);
    for (const uint64_t *key = ending.begin; key != ending.end; key++) {
        const directed_link *link = &table->directed_links.items[(uint32_t)*key];
        route_measure via_link = thg_wavefront_route_via_link(field, front, link);
        for (int32_t i = link->entry.begin; via_link.distance < MAX_REACHED_DISTANCE && i < link->entry.end; i++) {
            link_cell entry = table->cells.items[i];
            if (layer_of_cell(field->surface, entry.cell)->clearance[cell_window_index(entry.cell)] >=
                    field->state.clearance &&
                via_link.distance + entry.offset < wavefront_distance(front, entry.cell) - LINK_TOLERANCE &&
                !seed_cell(field, front, entry.cell,
                           (route_measure){via_link.distance + entry.offset, via_link.length + entry.offset}))
                return false;
        }
    }
    return true;
}

// Whether a layer's tile is the same as, or adjacent to, the tile of any job in a round.
static bool touches_round(const surface *surface, const job_round *round, int32_t layer)
{
    const tile *own = &surface->tiles[surface->tile_of_layer[layer]];
    for (int32_t i = 0; i < round->count; i++) {
        const tile *other = &surface->tiles[surface->tile_of_layer[round->jobs[i].layer]];
        if ((uint32_t)(other->x - own->x + 1) <= 2 && (uint32_t)(other->z - own->z + 1) <= 2) return true;
    }
    return false;
}

// Takes a queue's nearest layers whose tiles do not touch one another, and makes their tiles writable. Returns false
// when out of memory.
static bool choose_round(const flow_field *field, wavefront *front, layer_queue *queue, job_round *round,
                         int32_t max_jobs)
{
    if (!thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, max_jobs)) return false;
    struct {
        int32_t layer;
        float distance;
    } skipped[2 * ROUND_SIZE];
    int32_t skipped_count = 0;
    float depth = min_float(layer_queue_min_distance(queue) + ROUND_DEPTH, front->state.extent.limit);
    for (round->count = 0; round->count < max_jobs && skipped_count < COUNT_OF(skipped);) {
        float distance = layer_queue_min_distance(queue);
        if (distance > depth) break;
        int32_t layer = thg_layer_queue_pop(queue);
        if (touches_round(round->field->surface, round, layer)) {
            skipped[skipped_count].layer = layer;
            skipped[skipped_count++].distance = distance;
        } else {
            round->jobs[round->count].distance = distance;
            round->jobs[round->count++].layer = layer;
        }
    }
    for (int32_t i = 0; i < skipped_count; i++) thg_layer_queue_push(queue, skipped[i].layer, skipped[i].distance);
    for (int32_t i = 0; i < round->count; i++) begin_tile_write(field, front, round->jobs[i].layer);
    return true;
}

// Clears the dead ends in one round of a repair's layers, and queues those layers to be filled again. Returns false
// when out of memory.
static bool clear_round(const flow_field *field, wavefront *front, job_round *round, int32_t max_jobs,
                        const scheduler *scheduler)
{
    if (!choose_round(field, front, &front->deferred, round, max_jobs)) return false;
    run_round(round, field->kernels->tasks->clear, scheduler);
    for (const layer_job *job = round->jobs; job < round->jobs + round->count; job++) {
        front->hash += thg_tile_hash_term(front->tiles[job->layer], job->layer);
        queue_layer(field, front, job->layer, job->distance);
        for (int32_t i = 1; i < field->surface->layers[job->layer]->neighbour_count; i++)
            if (job->neighbour_distances[i] < MAX_REACHED_DISTANCE)
                thg_layer_queue_push(&front->deferred, thg_surface_neighbour_layer(field->surface, job->layer, i),
                                     job->neighbour_distances[i]);
    }
    if (!front->deferred.count) front->state.phase = WAVEFRONT_SPREADING;
    return true;
}

// Relaxes one round of layers, and queues the work that results. Returns false when out of memory.
static bool relax_round(flow_field *field, wavefront *front, job_round *round, int32_t max_jobs,
                        const scheduler *scheduler)
{
    if (!choose_round(field, front, &front->pending, round, max_jobs)) return false;
    run_round(round, field->kernels->tasks->relax, scheduler);
    for (const layer_job *job = round->jobs; job < round->jobs + round->count; job++) {
        front->hash += thg_tile_hash_term(front->tiles[job->layer], job->layer);
        if (!job->changed) continue;
        thg_layer_queue_remove(&front->unpublished, job->layer);
        thg_layer_queue_push(&front->unpublished, job->layer, job->distance);
        for (int32_t i = 1; i < field->surface->layers[job->layer]->neighbour_count; i++)
            if (job->neighbour_distances[i] < MAX_REACHED_DISTANCE)
                queue_layer(field, front, thg_surface_neighbour_layer(field->surface, job->layer, i),
                            job->neighbour_distances[i]);
    }
    for (int32_t i = 0; front->state.phase == WAVEFRONT_SPREADING && i < round->count; i++)
        if (round->jobs[i].changed && !propagate_across_links(field, front, round->jobs[i].layer)) return false;
    return true;
}

// Takes the weight out of the heuristic for the layers that a focused wavefront has passed by. Those that may hold a
// shorter route are then relaxed before it stops, or bodies would walk along the edges of its corridor.
static void widen_corridor(const surface *surface, wavefront *front)
{
    layer_queue *pending = &front->pending;
    // Lowering an entry moves only the entries before it.
    for (int32_t i = 0; i < pending->count; i++) {
        int32_t layer = (int32_t)(uint32_t)pending->entries[i];
        float excess = focus_heuristic(surface, &front->state.extent.focus, layer) * (1 - 1 / HEURISTIC_WEIGHT);
        thg_layer_queue_push(pending, layer, max_float(layer_queue_distance(pending, i) - excess, 0));
    }
}

// Drops the probes that the front has passed. After the last, it sets how much further the wavefront goes.
static void drop_reached_probes(const surface *surface, wavefront *front)
{
    wavefront_state *state = &front->state;
    // A focused wavefront has no even front, so it counts a probe as passed once it has touched it.
    float passed = state->extent.focus.is_set ? INFINITY : layer_queue_min_distance(&front->pending);
    for (int32_t i = state->probe_count - 1; i >= 0; i--) {
        float distance = wavefront_distance(front, state->probes[i]);
        if (distance > min_float(min_float(passed, state->extent.limit), MAX_REACHED_DISTANCE)) continue;
        state->farthest_probe = max_float(state->farthest_probe, distance);
        state->probes[i] = state->probes[--state->probe_count];
    }
    // Islands have distances of their own, and each is filled whole.
    if (state->probe_count || state->phase != WAVEFRONT_SPREADING) return;
    state->is_seeking = false;
    state->extent.limit =
        min_float(state->extent.limit, state->farthest_probe * state->extent.growth + state->extent.margin);
    if (state->extent.focus.is_set) widen_corridor(surface, front);
}

static bool can_relax(const wavefront *front)
{
    return front->pending.count && layer_queue_min_distance(&front->pending) <= front->state.extent.limit;
}

// Whether the nearest unpublished layer is behind the front. A focused wavefront publishes only once it has stopped. So
// does a repair, since half of one would lead bodies to and fro.
static bool can_publish(const wavefront *front)
{
    if (!front->unpublished.count || !can_relax(front)) return front->unpublished.count;
    return !front->state.extent.focus.is_set && !front->state.is_repair &&
           layer_queue_min_distance(&front->unpublished) < layer_queue_min_distance(&front->pending);
}

// Retires the complete layers that the front has left behind, unless a neighbour may still need their distances.
static void retire_layers(const flow_field *field, wavefront *front)
{
    while (layer_queue_min_distance(&front->deferred) < layer_queue_min_distance(&front->pending)) {
        int32_t layer = thg_layer_queue_pop(&front->deferred);
        bool is_needed = false;
        for (int32_t i = 0; !is_needed && i < field->surface->layers[layer]->neighbour_count; i++) {
            int32_t neighbour = thg_surface_neighbour_layer(field->surface, layer, i);
            is_needed = front->tiles[neighbour] &&
                        (front->stages[neighbour] == LAYER_OPEN || front->pending.positions[neighbour] ||
                         front->unpublished.positions[neighbour]);
        }
        if (is_needed || !front->tiles[layer]) continue;
        front->hash -= thg_tile_hash_term(front->tiles[layer], layer);
        thg_tile_pool_release(&field->store->wavefront_tiles, front->tiles[layer]);
        front->tiles[layer] = NULL;
        wavefront_set_stage(front, layer, LAYER_RETIRED);
    }
}

static bool publish_round(flow_field *field, wavefront *front, job_round *round, int32_t max_jobs,
                          const scheduler *scheduler)
{
    if (!thg_tile_pool_reserve(&field->store->flow_tiles, field->heap, max_jobs) ||
        !thg_tile_map_reserve(&field->tiles, field->heap, max_jobs, field->surface->layer_count))
        return false;
    for (round->count = 0; round->count + round->extra_cost < max_jobs && can_publish(front);) {
        int32_t layer = round->jobs[round->count++].layer = thg_layer_queue_pop(&front->unpublished);
        flow_tile *last = tile_map_find(&field->tiles, layer);
        field->hash -= thg_tile_hash_term(last, layer);
        flow_tile *tile = thg_tile_pool_make_writable(&field->store->flow_tiles, last);
        if (!last) *tile = (flow_tile){.header = tile->header};
        if (!last && !front->state.extent.focus.is_set) round->extra_cost += NEW_TILE_COST;
        tile_map_set(&field->tiles, layer, tile);
    }
    run_round(round, field->kernels->tasks->publish, scheduler);
    bool retires = front->state.retires_layers && front->state.phase == WAVEFRONT_SPREADING && can_relax(front);
    for (const layer_job *job = round->jobs; job < round->jobs + round->count; job++) {
        field->hash += thg_tile_hash_term(tile_map_find(&field->tiles, job->layer), job->layer);
        front->state.has_lost_cells |= front->state.is_repair && job->changed;
        if (!retires || job->changed) continue;
        wavefront_set_stage(front, job->layer, LAYER_COMPLETE);
        thg_layer_queue_push(&front->deferred, job->layer,
                             layer_queue_min_distance(&front->pending) + RETIREMENT_DELAY);
    }
    if (retires) retire_layers(field, front);
    return true;
}

// Searches the next few layers for unreached cells, and frees the routes of those in which no body fits.
static void search_for_islands(flow_field *field, wavefront *front, layer_job *job)
{
    int32_t end = min_int(front->state.next_layer_to_scan + SEARCHES_PER_BUDGET_UNIT, field->surface->layer_count);
    for (job->layer = front->state.next_layer_to_scan; job->layer < end; job->layer++) {
        field->kernels->tasks->find_unreached_cell(field, front, job);
        if (job->distance < MAX_REACHED_DISTANCE) thg_layer_queue_push(&front->deferred, job->layer, job->distance);
        flow_tile *tile = tile_map_find(&field->tiles, job->layer);
        if (job->changed || !tile) continue;
        field->hash -= thg_tile_hash_term(tile, job->layer);
        thg_tile_pool_release(&field->store->flow_tiles, tile);
        tile_map_set(&field->tiles, job->layer, NULL);
    }
    front->state.next_layer_to_scan = end;
    if (end == field->surface->layer_count) front->state.phase = WAVEFRONT_FILLING_ISLANDS;
}

// Seeds the unreached cell that is nearest the goal, which is then the nearest of its whole island.
static bool seed_next_island(const flow_field *field, wavefront *front, layer_job *job)
{
    if (!thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, 1)) return false;
    for (int32_t tries = 0; tries < SEARCHES_PER_BUDGET_UNIT && front->deferred.count; tries++) {
        float listed = layer_queue_min_distance(&front->deferred);
        job->layer = thg_layer_queue_pop(&front->deferred);
        field->kernels->tasks->find_unreached_cell(field, front, job);
        if (job->distance > MAX_REACHED_DISTANCE) continue;
        thg_layer_queue_push(&front->deferred, job->layer, job->distance);
        if (job->distance <= listed)
            return seed_cell(field, front, make_cell_id(job->layer, job->at), (route_measure){0});
    }
    return true;
}

// Does the next piece of work on the islands, once a wavefront has run out of ground, or else makes it idle. Returns
// false when out of memory.
static bool work_on_islands(flow_field *field, wavefront *front, layer_job *job)
{
    wavefront_state *state = &front->state;
    if (state->is_repair || state->extent.limit < INFINITY || (state->is_seeking && !state->probe_count)) {
        state->phase = WAVEFRONT_IDLE;
    } else if (state->phase != WAVEFRONT_FILLING_ISLANDS) {
        if (state->phase == WAVEFRONT_SPREADING) thg_layer_queue_clear(&front->deferred);
        state->extent.focus = (wavefront_focus){0};
        state->phase = WAVEFRONT_FINDING_ISLANDS;
        search_for_islands(field, front, job);
    } else if (front->deferred.count) {
        return seed_next_island(field, front, job);
    } else {
        state->is_whole = true;
        state->phase = WAVEFRONT_IDLE;
    }
    return true;
}

bool thg_wavefront_advance(flow_field *field, wavefront *front, int32_t *budget, const scheduler *scheduler)
{
    job_round round;
    round.field = field;
    round.front = front;
    for (; *budget > 0 && front->state.phase != WAVEFRONT_IDLE; *budget -= max_int(round.count + round.extra_cost, 1)) {
        int32_t max_jobs = min_int(*budget, ROUND_SIZE);
        round.count = round.extra_cost = 0;
        if (front->state.is_seeking) drop_reached_probes(field->surface, front);
        bool worked = front->state.phase == WAVEFRONT_CLEARING ? clear_round(field, front, &round, max_jobs, scheduler)
                      : can_publish(front) ? publish_round(field, front, &round, max_jobs, scheduler)
                      : can_relax(front)   ? relax_round(field, front, &round, max_jobs, scheduler)
                                           : work_on_islands(field, front, round.jobs);
        if (!worked) return false;
    }
    return true;
}
