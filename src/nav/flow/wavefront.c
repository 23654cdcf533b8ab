// The order of a wave's work.
#include "base/hash.h"
#include "nav/flow/flow_field.h"

// A round takes sheets up to this many cells behind the wave's front. More gives threads more to share, and more sheets
// that must be done again.
#define ROUND_DEPTH 10.0f
// An aimed wave takes a cell of straight line to be worth this many of route. More touches fewer sheets, for longer
// routes.
#define AIM_WEIGHT 1.5f
// Cells by which a link must shorten a route.
#define LINK_TOLERANCE 0.05f
// Fewer jobs than this are not worth waking threads for.
enum { LEAST_SHARED_ROUND = 4 };
// A survey of this many sheets counts as one of the budget.
enum { SURVEYS_PER_SHEET = 16 };

typedef void sheet_task(const flow_field *field, const wavefront *wave, layer_job *job);

typedef struct round_of_jobs {
    const flow_field *field;
    const wavefront *wave;
    sheet_task *task;
    int32_t count;
    layer_job jobs[ROUND_SIZE];
} round_of_jobs;

static void run_job(int32_t index, void *context)
{
    round_of_jobs *round = context;
    round->task(round->field, round->wave, &round->jobs[index]);
}

static void run_round(round_of_jobs *round, sheet_task *task, const scheduler *scheduler)
{
    round->task = task;
    if (scheduler && scheduler->threads > 1 && round->count >= LEAST_SHARED_ROUND)
        thg_scheduler_run(scheduler, run_job, round->count, round);
    else
        for (int32_t i = 0; i < round->count; i++) run_job(i, round);
}

uint64_t thg_tile_hash_term(const void *tile, int32_t sheet)
{
    return tile ? hash_add(((const pool_header *)tile)->hash, (uint32_t)sheet) : 0;
}

// Makes a tile the wave's to write, and takes it out of the hash until it is written.
static wavefront_tile *open_tile(flow_field *field, wavefront *wave, int32_t sheet)
{
    wavefront_tile **tile = &wave->tiles[sheet];
    wave->hash -= thg_tile_hash_term(*tile, sheet);
    if (!*tile) wave->touched[wave->state.touched_count++] = sheet;
    return *tile = thg_tile_pool_make_writable(&field->store->wavefront_tiles, *tile, &field->store->unreached);
}

// What an aimed wave adds to a sheet's distance, to choose the next: weighted A*, after Pohl (1970).
static float lead_of(const surface *surface, const wavefront_focus *aim, int32_t sheet)
{
    if (!aim->is_set) return 0;
    const tile *own = &surface->tiles[surface->tile_of_layer[sheet]];
    vec2 corner = {(float)(own->x * TILE_SIDE), (float)(own->z * TILE_SIDE)};
    return AIM_WEIGHT *
           vec2_length((vec2){max_float(max_float(aim->low.x - corner.x - TILE_SIDE, corner.x - aim->high.x), 0),
                              max_float(max_float(aim->low.z - corner.z - TILE_SIDE, corner.z - aim->high.z), 0)});
}

static void wake_sheet(const flow_field *field, wavefront *wave, int32_t sheet, float distance)
{
    thg_layer_queue_push(&wave->pending, sheet, distance + lead_of(field->surface, &wave->state.focus, sheet));
}

static bool sow(flow_field *field, wavefront *wave, cell_id cell, float distance)
{
    if (!thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, 1)) return false;
    int32_t sheet = cell_layer_index(cell), at = cell_window_index(cell);
    wavefront_tile *tile = open_tile(field, wave, sheet);
    tile->distance[at] = min_float(tile->distance[at], distance);
    tile->seeded = 1;
    if (wave->state.phase == WAVEFRONT_FILLING_ISLANDS)
        tile->cut_off[at / WINDOW_SIDE] |= (uint16_t)(1 << at % WINDOW_SIDE);
    thg_hash_wavefront_tile(tile);
    wave->hash += thg_tile_hash_term(tile, sheet);
    wake_sheet(field, wave, sheet, distance);
    return true;
}

void thg_wavefront_stop(flow_field *field, wavefront *wave)
{
    for (int32_t i = 0; i < wave->state.touched_count; i++) {
        thg_tile_pool_release(&field->store->wavefront_tiles, wave->tiles[wave->touched[i]]);
        wave->tiles[wave->touched[i]] = NULL;
    }
    wave->state.touched_count = wave->state.next_layer_to_scan = 0;
    wave->state.phase = WAVEFRONT_IDLE;
    wave->state.focus = (wavefront_focus){0};
    wave->hash = 0;
    thg_layer_queue_clear(&wave->pending);
    thg_layer_queue_clear(&wave->unpublished);
    if (wave == &field->far) thg_layer_queue_clear(&field->islands);
}

// Sows the cells along a box's sides, and as far out as a body that touches it stands.
static bool sow_box(flow_field *field, wavefront *wave, const outline *box)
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
            if (cell != NO_CELL && !sow(field, wave, cell, 0)) return false;
        }
    return true;
}

static bool sow_point(flow_field *field, wavefront *wave, world_pos point, cell_id cell)
{
    if (cell == NO_CELL) return true;
    // Below 1, which is how the end of a route is known.
    float off_centre = vec2_length(world_pos_delta(cell_centre(field->surface, cell), point));
    off_centre = min_float(off_centre * field->surface->cells_per_metre, HALF_DIAGONAL);
    return sow(field, wave, cell, field->state.quality == THRONG_FLOW_EIKONAL ? off_centre : 0);
}

bool thg_wavefront_start(flow_field *field, wavefront *wave, float limit)
{
    const flow_field_state *state = &field->state;
    if (!thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, 1)) return false;
    thg_wavefront_stop(field, wave);
    wave->state = (wavefront_state){WAVEFRONT_SPREADING, state->goal, state->goal_cell, state->goal_signature,
                                    .max_distance = limit};
    if (wave == &field->far) field->state.cycle++;
    if (!state->part_count) return sow_point(field, wave, state->goal, state->goal_cell);
    bool sown = true;
    for (const outline *part = state->parts; sown && part < state->parts + state->part_count; part++)
        sown = part->half_extents.x > 0 || part->half_extents.z > 0
                   ? sow_box(field, wave, part)
                   : sow_point(field, wave, part->centre, thg_field_goal_cell(field, part->centre, INFINITY));
    if (sown) return true;
    thg_wavefront_stop(field, wave);
    wave->state.goal_signature = NO_CELL;
    return false;
}

typedef struct aim_change {
    const surface *surface;
    wavefront_focus last, next;
} aim_change;

static float change_of_lead(int32_t sheet, const void *context)
{
    const aim_change *change = context;
    return lead_of(change->surface, &change->next, sheet) - lead_of(change->surface, &change->last, sheet);
}

void thg_wavefront_set_focus(flow_field *field, wavefront *wave, wavefront_focus aim)
{
    thg_layer_queue_adjust(&wave->pending, change_of_lead, &(aim_change){field->surface, wave->state.focus, aim});
    wave->state.focus = aim;
    wave->state.phase = WAVEFRONT_SPREADING;
}

// Carries a sheet's new distances back across the links that end in it.
static bool cross_links(flow_field *field, wavefront *wave, int32_t sheet)
{
    const link_table *table = field->rules->links;
    traversal_range ending = thg_link_traversals_in_layer(table, sheet, true);
    for (const uint64_t *key = ending.begin; key != ending.end; key++) {
        const crossing *way = &table->traversals.items[(uint32_t)*key];
        float across = thg_wavefront_distance_via_link(field, wave, way);
        for (int32_t i = way->entry.begin; across < MAX_REACHED_DISTANCE && i < way->entry.end; i++) {
            link_cell entry = table->cells.items[i];
            if (layer_of_cell(field->surface, entry.cell)->clearance[cell_window_index(entry.cell)] >=
                    field->state.clearance &&
                across + entry.offset < wavefront_distance(wave, entry.cell) - LINK_TOLERANCE &&
                !sow(field, wave, entry.cell, across + entry.offset))
                return false;
        }
    }
    return true;
}

static bool touches_round(const surface *surface, const round_of_jobs *round, int32_t sheet)
{
    const tile *own = &surface->tiles[surface->tile_of_layer[sheet]];
    for (int32_t i = 0; i < round->count; i++) {
        const tile *other = &surface->tiles[surface->tile_of_layer[round->jobs[i].layer]];
        if ((uint32_t)(other->x - own->x + 1) <= 2 && (uint32_t)(other->z - own->z + 1) <= 2) return true;
    }
    return false;
}

// Takes the nearest pending sheets that do not touch one another.
static void choose_round(wavefront *wave, round_of_jobs *round, int32_t most)
{
    struct {
        int32_t sheet;
        float distance;
    } passed[2 * ROUND_SIZE];
    int32_t passed_count = 0;
    float depth = min_float(layer_queue_min_distance(&wave->pending) + ROUND_DEPTH, wave->state.max_distance);
    for (round->count = 0; round->count < most && passed_count < COUNT_OF(passed);) {
        float distance = layer_queue_min_distance(&wave->pending);
        if (distance > depth) break;
        int32_t sheet = thg_layer_queue_pop(&wave->pending);
        if (touches_round(round->field->surface, round, sheet)) {
            passed[passed_count].sheet = sheet;
            passed[passed_count++].distance = distance;
        } else {
            round->jobs[round->count++].layer = sheet;
        }
    }
    for (int32_t i = 0; i < passed_count; i++)
        thg_layer_queue_push(&wave->pending, passed[i].sheet, passed[i].distance);
}

static bool relax_round(flow_field *field, wavefront *wave, round_of_jobs *round, int32_t most,
                        const scheduler *scheduler)
{
    if (!thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, most)) return false;
    choose_round(wave, round, most);
    for (int32_t i = 0; i < round->count; i++) open_tile(field, wave, round->jobs[i].layer);
    run_round(round, thg_relax_layer, scheduler);
    for (const layer_job *job = round->jobs; job < round->jobs + round->count; job++) {
        wave->hash += thg_tile_hash_term(wave->tiles[job->layer], job->layer);
        if (!job->changed) continue;
        thg_layer_queue_remove(&wave->unpublished, job->layer);
        thg_layer_queue_push(&wave->unpublished, job->layer, job->distance);
        for (int32_t i = 1; i < field->surface->layers[job->layer]->neighbour_count; i++)
            if (job->neighbour_distances[i] < MAX_REACHED_DISTANCE)
                wake_sheet(field, wave, thg_surface_neighbour_layer(field->surface, job->layer, i),
                           job->neighbour_distances[i]);
    }
    for (int32_t i = 0; wave->state.phase == WAVEFRONT_SPREADING && i < round->count; i++)
        if (round->jobs[i].changed && !cross_links(field, wave, round->jobs[i].layer)) return false;
    return true;
}

static bool has_reached_aim(const wavefront *wave)
{
    return wave->state.focus.is_set &&
           wavefront_distance(wave, wave->state.focus.farthest) + TILE_SIDE <
               layer_queue_min_distance(&wave->pending) &&
           wave->pending.count;
}

// Whether the nearest unpublished sheet is behind the front. An aimed wave has none, and publishes all at its end.
static bool can_publish(const wavefront *wave)
{
    if (wave->state.focus.is_set && wave->pending.count) return wave->unpublished.count && has_reached_aim(wave);
    return wave->unpublished.count && min_float(layer_queue_min_distance(&wave->unpublished),
                                                wave->state.max_distance) < layer_queue_min_distance(&wave->pending);
}

static bool publish_round(flow_field *field, wavefront *wave, round_of_jobs *round, int32_t most,
                          const scheduler *scheduler)
{
    static const flow_tile blank;
    if (!thg_tile_pool_reserve(&field->store->flow_tiles, field->heap, most)) return false;
    for (round->count = 0; round->count < most && can_publish(wave);) {
        int32_t sheet = round->jobs[round->count++].layer = thg_layer_queue_pop(&wave->unpublished);
        field->hash -= thg_tile_hash_term(field->tiles[sheet], sheet);
        field->tiles[sheet] = thg_tile_pool_make_writable(&field->store->flow_tiles, field->tiles[sheet], &blank);
    }
    run_round(round, thg_publish_layer, scheduler);
    for (const layer_job *job = round->jobs; job < round->jobs + round->count; job++)
        field->hash += thg_tile_hash_term(field->tiles[job->layer], job->layer);
    return true;
}

static void survey_some(flow_field *field, wavefront *wave, layer_job *job)
{
    int32_t end = min_int(wave->state.next_layer_to_scan + SURVEYS_PER_SHEET, field->surface->layer_count);
    for (job->layer = wave->state.next_layer_to_scan; job->layer < end; job->layer++) {
        thg_find_unreached_cell(field, wave, job);
        if (job->distance < MAX_REACHED_DISTANCE) thg_layer_queue_push(&field->islands, job->layer, job->distance);
        if (job->changed) continue;
        field->hash -= thg_tile_hash_term(field->tiles[job->layer], job->layer);
        thg_tile_pool_release(&field->store->flow_tiles, field->tiles[job->layer]);
        field->tiles[job->layer] = NULL;
    }
    wave->state.next_layer_to_scan = end;
    if (end == field->surface->layer_count) wave->state.phase = WAVEFRONT_FILLING_ISLANDS;
}

// Sows the unreached cell that is nearest the goal, which is then the nearest of its whole island.
static bool sow_next_island(flow_field *field, wavefront *wave, layer_job *job)
{
    if (!thg_tile_pool_reserve(&field->store->wavefront_tiles, field->heap, 1)) return false;
    for (int32_t tries = 0; tries < SURVEYS_PER_SHEET && field->islands.count; tries++) {
        float listed = layer_queue_min_distance(&field->islands);
        job->layer = thg_layer_queue_pop(&field->islands);
        thg_find_unreached_cell(field, wave, job);
        if (job->distance > MAX_REACHED_DISTANCE) continue;
        thg_layer_queue_push(&field->islands, job->layer, job->distance);
        if (job->distance <= listed) return sow(field, wave, make_cell_id(job->layer, job->at), 0);
    }
    return true;
}

bool thg_wavefront_advance(flow_field *field, wavefront *wave, int32_t *budget, const scheduler *scheduler)
{
    round_of_jobs round;
    round.field = field;
    round.wave = wave;
    for (; *budget > 0 && wave->state.phase != WAVEFRONT_IDLE && wave->state.phase != WAVEFRONT_PAUSED;
         *budget -= round.count) {
        int32_t most = min_int(*budget, ROUND_SIZE);
        round.count = 1;
        if (can_publish(wave)) {
            if (!publish_round(field, wave, &round, most, scheduler)) return false;
        } else if (has_reached_aim(wave)) {
            wave->state.phase = WAVEFRONT_PAUSED;
        } else if (wave->pending.count && layer_queue_min_distance(&wave->pending) <= wave->state.max_distance) {
            if (!relax_round(field, wave, &round, most, scheduler)) return false;
        } else if (wave->state.max_distance == INFINITY && wave->state.phase != WAVEFRONT_FILLING_ISLANDS) {
            wave->state.focus = (wavefront_focus){0};
            wave->state.phase = WAVEFRONT_FINDING_ISLANDS;
            survey_some(field, wave, round.jobs);
        } else if (wave->state.phase == WAVEFRONT_FILLING_ISLANDS && field->islands.count) {
            if (!sow_next_island(field, wave, round.jobs)) return false;
        } else {
            thg_wavefront_stop(field, wave);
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
