// Schedules a wavefront's work: seeds it, chooses the layers to relax and to publish in each round, and fills the
// islands. flow_field.h describes the method, and wavefront_jobs.c does the work on each layer.
#include "base/hash.h"
#include "nav/flow/flow_field.h"

// A round takes layers up to this many cells beyond the nearest pending one. More gives threads more to share, and more
// layers that must be relaxed again.
#define ROUND_DEPTH 10.0f
// A focused wavefront counts a cell of straight line as this many cells of route. More touches fewer layers, but gives
// longer routes.
#define HEURISTIC_WEIGHT 1.5f
// The cells by which a link must shorten a route for the gain to be passed on.
#define LINK_TOLERANCE 0.05f
// Fewer jobs than this are not worth waking threads for.
enum { MIN_PARALLEL_JOBS = 4 };
// Searching this many layers for unreached cells counts as one layer of the budget.
enum { SEARCHES_PER_BUDGET_UNIT = 16 };

typedef void layer_task(const flow_field *field, const wavefront *front, layer_job *job);

typedef struct job_round {
    const flow_field *field;
    const wavefront *front;
    layer_task *task;
    int32_t count;
    layer_job jobs[ROUND_SIZE];
} job_round;

static void run_job(int32_t index, void *context)
{
    job_round *round = context;
    round->task(round->field, round->front, &round->jobs[index]);
}

static void run_round(job_round *round, layer_task *task, const scheduler *scheduler)
{
    round->task = task;
    if (scheduler && scheduler->threads > 1 && round->count >= MIN_PARALLEL_JOBS)
        thg_scheduler_run(scheduler, run_job, round->count, round);
    else
        for (int32_t i = 0; i < round->count; i++) run_job(i, round);
}

uint64_t thg_tile_hash_term(const void *tile, int32_t layer)
{
    return tile ? hash_add(((const pool_header *)tile)->hash, (uint32_t)layer) : 0;
}

// Makes a layer's tile writable, and takes it out of the hash. The caller adds it back once it is written.
static wavefront_tile *begin_tile_write(flow_field *field, wavefront *front, int32_t layer)
{
    wavefront_tile **tile = &front->tiles[layer];
    front->hash -= thg_tile_hash_term(*tile, layer);
    if (!*tile) front->touched[front->state.touched_count++] = layer;
    return *tile = thg_tile_pool_make_writable(&field->store->wavefront_tiles, *tile, &field->store->unreached);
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
    thg_layer_queue_push(&front->pending, layer,
                         distance + focus_heuristic(field->surface, &front->state.focus, layer));
}

// Lowers a cell's distance, and makes its layer pending. Returns false when out of memory.
static bool seed_cell(flow_field *field, wavefront *front, cell_id cell, float distance)
{
    if (!thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, 1)) return false;
    int32_t layer = cell_layer_index(cell), at = cell_window_index(cell);
    wavefront_tile *tile = begin_tile_write(field, front, layer);
    tile->distance[at] = min_float(tile->distance[at], distance);
    tile->seeded = 1;
    if (front->state.phase == WAVEFRONT_FILLING_ISLANDS)
        tile->cut_off[at / WINDOW_SIDE] |= (uint16_t)(1 << at % WINDOW_SIDE);
    thg_hash_wavefront_tile(tile);
    front->hash += thg_tile_hash_term(tile, layer);
    queue_layer(field, front, layer, distance);
    return true;
}

void thg_wavefront_stop(flow_field *field, wavefront *front)
{
    for (int32_t i = 0; i < front->state.touched_count; i++) {
        thg_tile_pool_release(&field->store->wavefront_tiles, front->tiles[front->touched[i]]);
        front->tiles[front->touched[i]] = NULL;
    }
    front->state.touched_count = front->state.next_layer_to_scan = 0;
    front->state.phase = WAVEFRONT_IDLE;
    front->state.focus = (wavefront_focus){0};
    front->hash = 0;
    thg_layer_queue_clear(&front->pending);
    thg_layer_queue_clear(&front->unpublished);
    if (front == &field->far) thg_layer_queue_clear(&field->islands);
}

// Seeds the cells along a box's sides, as far out as a body that touches the box stands.
static bool seed_box(flow_field *field, wavefront *front, const outline *box)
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
            if (cell != NO_CELL && !seed_cell(field, front, cell, 0)) return false;
        }
    return true;
}

static bool seed_point(flow_field *field, wavefront *front, world_pos point, cell_id cell)
{
    if (cell == NO_CELL) return true;
    // The seed's distance stays below 1, which is how the end of a route is recognised.
    float off_centre = vec2_length(world_pos_delta(cell_centre(field->surface, cell), point));
    off_centre = min_float(off_centre * field->surface->cells_per_metre, HALF_DIAGONAL);
    return seed_cell(field, front, cell, field->state.quality == THRONG_FLOW_EIKONAL ? off_centre : 0);
}

bool thg_wavefront_start(flow_field *field, wavefront *front, float max_distance)
{
    const flow_field_state *state = &field->state;
    if (!thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, 1)) return false;
    thg_wavefront_stop(field, front);
    front->state = (wavefront_state){WAVEFRONT_SPREADING, state->goal, state->goal_cell, state->goal_signature,
                                     .max_distance = max_distance};
    if (front == &field->far) field->state.cycle++;
    if (!state->part_count) return seed_point(field, front, state->goal, state->goal_cell);
    bool seeded = true;
    for (const outline *part = state->parts; seeded && part < state->parts + state->part_count; part++)
        seeded = part->half_extents.x > 0 || part->half_extents.z > 0
                     ? seed_box(field, front, part)
                     : seed_point(field, front, part->centre, thg_field_goal_cell(field, part->centre, INFINITY));
    if (seeded) return true;
    thg_wavefront_stop(field, front);
    front->state.goal_signature = NO_CELL;
    return false;
}

typedef struct focus_change {
    const surface *surface;
    wavefront_focus last, next;
} focus_change;

static float heuristic_change(int32_t layer, const void *context)
{
    const focus_change *change = context;
    return focus_heuristic(change->surface, &change->next, layer) -
           focus_heuristic(change->surface, &change->last, layer);
}

void thg_wavefront_set_focus(flow_field *field, wavefront *front, wavefront_focus focus)
{
    thg_layer_queue_adjust(&front->pending, heuristic_change,
                           &(focus_change){field->surface, front->state.focus, focus});
    front->state.focus = focus;
    front->state.phase = WAVEFRONT_SPREADING;
}

// Carries a layer's new distances back across the links that end in it. Returns false when out of memory.
static bool propagate_across_links(flow_field *field, wavefront *front, int32_t layer)
{
    const link_table *table = field->rules->links;
    link_key_range ending = thg_link_table_keys_in_layer(table, layer, true);
    for (const uint64_t *key = ending.begin; key != ending.end; key++) {
        const directed_link *link = &table->directed_links.items[(uint32_t)*key];
        float via_link = thg_wavefront_distance_via_link(field, front, link);
        for (int32_t i = link->entry.begin; via_link < MAX_REACHED_DISTANCE && i < link->entry.end; i++) {
            link_cell entry = table->cells.items[i];
            if (layer_of_cell(field->surface, entry.cell)->clearance[cell_window_index(entry.cell)] >=
                    field->state.clearance &&
                via_link + entry.offset < wavefront_distance(front, entry.cell) - LINK_TOLERANCE &&
                !seed_cell(field, front, entry.cell, via_link + entry.offset))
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

// Takes the nearest pending layers whose tiles do not touch one another.
static void choose_round(wavefront *front, job_round *round, int32_t max_jobs)
{
    struct {
        int32_t layer;
        float distance;
    } deferred[2 * ROUND_SIZE];
    int32_t deferred_count = 0;
    float depth = min_float(layer_queue_min_distance(&front->pending) + ROUND_DEPTH, front->state.max_distance);
    for (round->count = 0; round->count < max_jobs && deferred_count < COUNT_OF(deferred);) {
        float distance = layer_queue_min_distance(&front->pending);
        if (distance > depth) break;
        int32_t layer = thg_layer_queue_pop(&front->pending);
        if (touches_round(round->field->surface, round, layer)) {
            deferred[deferred_count].layer = layer;
            deferred[deferred_count++].distance = distance;
        } else {
            round->jobs[round->count++].layer = layer;
        }
    }
    for (int32_t i = 0; i < deferred_count; i++)
        thg_layer_queue_push(&front->pending, deferred[i].layer, deferred[i].distance);
}

// Relaxes one round of layers, and queues the work that results. Returns false when out of memory.
static bool relax_round(flow_field *field, wavefront *front, job_round *round, int32_t max_jobs,
                        const scheduler *scheduler)
{
    if (!thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, max_jobs)) return false;
    choose_round(front, round, max_jobs);
    for (int32_t i = 0; i < round->count; i++) begin_tile_write(field, front, round->jobs[i].layer);
    run_round(round, thg_relax_layer, scheduler);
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

static bool has_reached_focus(const wavefront *front)
{
    return front->state.focus.is_set &&
           wavefront_distance(front, front->state.focus.farthest) + TILE_SIDE <
               layer_queue_min_distance(&front->pending) &&
           front->pending.count;
}

// Whether the nearest unpublished layer is behind the front. A focused wavefront has no even front, so it publishes
// everything once it has reached its focus.
static bool can_publish(const wavefront *front)
{
    if (front->state.focus.is_set && front->pending.count) return front->unpublished.count && has_reached_focus(front);
    return front->unpublished.count && min_float(layer_queue_min_distance(&front->unpublished),
                                                 front->state.max_distance) < layer_queue_min_distance(&front->pending);
}

static bool publish_round(flow_field *field, wavefront *front, job_round *round, int32_t max_jobs,
                          const scheduler *scheduler)
{
    static const flow_tile blank;
    if (!thg_tile_pool_reserve(&field->store->flow_tiles, field->heap, max_jobs)) return false;
    for (round->count = 0; round->count < max_jobs && can_publish(front);) {
        int32_t layer = round->jobs[round->count++].layer = thg_layer_queue_pop(&front->unpublished);
        field->hash -= thg_tile_hash_term(field->tiles[layer], layer);
        field->tiles[layer] = thg_tile_pool_make_writable(&field->store->flow_tiles, field->tiles[layer], &blank);
    }
    run_round(round, thg_publish_layer, scheduler);
    for (const layer_job *job = round->jobs; job < round->jobs + round->count; job++)
        field->hash += thg_tile_hash_term(field->tiles[job->layer], job->layer);
    return true;
}

// Searches the next few layers for unreached cells, and frees the routes of those in which no body fits.
static void search_for_islands(flow_field *field, wavefront *front, layer_job *job)
{
    int32_t end = min_int(front->state.next_layer_to_scan + SEARCHES_PER_BUDGET_UNIT, field->surface->layer_count);
    for (job->layer = front->state.next_layer_to_scan; job->layer < end; job->layer++) {
        thg_find_unreached_cell(field, front, job);
        if (job->distance < MAX_REACHED_DISTANCE) thg_layer_queue_push(&field->islands, job->layer, job->distance);
        if (job->changed) continue;
        field->hash -= thg_tile_hash_term(field->tiles[job->layer], job->layer);
        thg_tile_pool_release(&field->store->flow_tiles, field->tiles[job->layer]);
        field->tiles[job->layer] = NULL;
    }
    front->state.next_layer_to_scan = end;
    if (end == field->surface->layer_count) front->state.phase = WAVEFRONT_FILLING_ISLANDS;
}

// Seeds the unreached cell that is nearest the goal, which is then the nearest of its whole island.
static bool seed_next_island(flow_field *field, wavefront *front, layer_job *job)
{
    if (!thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, 1)) return false;
    for (int32_t tries = 0; tries < SEARCHES_PER_BUDGET_UNIT && field->islands.count; tries++) {
        float listed = layer_queue_min_distance(&field->islands);
        job->layer = thg_layer_queue_pop(&field->islands);
        thg_find_unreached_cell(field, front, job);
        if (job->distance > MAX_REACHED_DISTANCE) continue;
        thg_layer_queue_push(&field->islands, job->layer, job->distance);
        if (job->distance <= listed) return seed_cell(field, front, make_cell_id(job->layer, job->at), 0);
    }
    return true;
}

bool thg_wavefront_advance(flow_field *field, wavefront *front, int32_t *budget, const scheduler *scheduler)
{
    job_round round;
    round.field = field;
    round.front = front;
    for (; *budget > 0 && front->state.phase != WAVEFRONT_IDLE && front->state.phase != WAVEFRONT_PAUSED;
         *budget -= round.count) {
        int32_t max_jobs = min_int(*budget, ROUND_SIZE);
        round.count = 1;
        if (can_publish(front)) {
            if (!publish_round(field, front, &round, max_jobs, scheduler)) return false;
        } else if (has_reached_focus(front)) {
            front->state.phase = WAVEFRONT_PAUSED;
        } else if (front->pending.count && layer_queue_min_distance(&front->pending) <= front->state.max_distance) {
            if (!relax_round(field, front, &round, max_jobs, scheduler)) return false;
        } else if (front->state.max_distance == INFINITY && front->state.phase != WAVEFRONT_FILLING_ISLANDS) {
            front->state.focus = (wavefront_focus){0};
            front->state.phase = WAVEFRONT_FINDING_ISLANDS;
            search_for_islands(field, front, round.jobs);
        } else if (front->state.phase == WAVEFRONT_FILLING_ISLANDS && field->islands.count) {
            if (!seed_next_island(field, front, round.jobs)) return false;
        } else {
            thg_wavefront_stop(field, front);
        }
    }
    return true;
}

void thg_field_clear(flow_field *field)
{
    thg_wavefront_stop(field, &field->far);
    thg_wavefront_stop(field, &field->near);
    for (int32_t i = 0; i < field->surface->layer_count; i++) {
        thg_tile_pool_release(&field->store->flow_tiles, field->tiles[i]);
        field->tiles[i] = NULL;
    }
    field->hash = 0;
}
