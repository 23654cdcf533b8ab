// The order of a wave's work.
#include "base/hash.h"
#include "nav/field.h"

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

typedef void sheet_task(const field *field, const wave *wave, sheet_job *job);

typedef struct round_of_jobs {
    const field *field;
    const wave *wave;
    sheet_task *task;
    int32_t count;
    sheet_job jobs[ROUND_SIZE];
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
        scheduler_run(scheduler, run_job, round->count, round);
    else
        for (int32_t i = 0; i < round->count; i++) run_job(i, round);
}

uint64_t share_of_hash(const void *tile, int32_t sheet)
{
    return tile ? hash_add(((const pooled *)tile)->hash, (uint32_t)sheet) : 0;
}

// Makes a tile the wave's to write, and takes it out of the hash until it is written.
static wave_tile *open_tile(field *field, wave *wave, int32_t sheet)
{
    wave_tile **tile = &wave->tiles[sheet];
    wave->hash -= share_of_hash(*tile, sheet);
    if (!*tile) wave->touched[wave->state.touched_count++] = sheet;
    return *tile = tile_pool_own(&field->store->waves, *tile, &field->store->unreached);
}

// What an aimed wave adds to a sheet's distance, to choose the next: weighted A*, after Pohl (1970).
static float lead_of(const surface *surface, const wave_aim *aim, int32_t sheet)
{
    if (!aim->is_set) return 0;
    const tile *own = &surface->tiles[surface->tile_of_sheet[sheet]];
    vec2 corner = {(float)(own->x * TILE_SIDE), (float)(own->z * TILE_SIDE)};
    return AIM_WEIGHT *
           vec2_length((vec2){max_float(max_float(aim->low.x - corner.x - TILE_SIDE, corner.x - aim->high.x), 0),
                              max_float(max_float(aim->low.z - corner.z - TILE_SIDE, corner.z - aim->high.z), 0)});
}

static void wake_sheet(const field *field, wave *wave, int32_t sheet, float distance)
{
    sheet_queue_offer(&wave->pending, sheet, distance + lead_of(field->surface, &wave->state.aim, sheet));
}

static bool sow(field *field, wave *wave, cell_id cell, float distance)
{
    if (!tile_pool_reserve(&field->store->waves, field->heap, 1)) return false;
    int32_t sheet = cell_sheet(cell), at = cell_place(cell);
    wave_tile *tile = open_tile(field, wave, sheet);
    tile->distance[at] = min_float(tile->distance[at], distance);
    tile->seeded = 1;
    if (wave->state.phase == WAVE_FILLING) tile->cut_off[at / WINDOW_SIDE] |= (uint16_t)(1 << at % WINDOW_SIDE);
    hash_wave_tile(tile);
    wave->hash += share_of_hash(tile, sheet);
    wake_sheet(field, wave, sheet, distance);
    return true;
}

void wave_stop(field *field, wave *wave)
{
    for (int32_t i = 0; i < wave->state.touched_count; i++) {
        tile_pool_release(&field->store->waves, wave->tiles[wave->touched[i]]);
        wave->tiles[wave->touched[i]] = NULL;
    }
    wave->state.touched_count = wave->state.surveyed = 0;
    wave->state.phase = WAVE_IDLE;
    wave->state.aim = (wave_aim){0};
    wave->hash = 0;
    sheet_queue_clear(&wave->pending);
    sheet_queue_clear(&wave->unpublished);
    if (wave == &field->far) sheet_queue_clear(&field->islands);
}

// Sows the cells along a box's sides, and as far out as a body that touches it stands.
static bool sow_box(field *field, wave *wave, const outline *box)
{
    const surface *surface = field->surface;
    float stride = surface->frame.cell_size, reach = (box->radius + field->state.radius) * surface->cells_per_metre + 1;
    vec2 right = {box->forward.z, -box->forward.x};
    int32_t columns = (int32_t)(box->half.x / stride) + 1, rows = (int32_t)(box->half.z / stride) + 1;
    for (int32_t z = -rows; z <= rows; z++)
        for (int32_t x = -columns; x <= columns; x += z == -rows || z == rows ? 1 : 2 * columns) {
            vec2 offset = vec2_add(vec2_scale(right, box->half.x * (float)x / (float)columns),
                                   vec2_scale(box->forward, box->half.z * (float)z / (float)rows));
            cell_id cell = field_cell_for(field, place_moved(box->at, offset), reach);
            if (cell != NO_CELL && !sow(field, wave, cell, 0)) return false;
        }
    return true;
}

static bool sow_point(field *field, wave *wave, place point, cell_id cell)
{
    if (cell == NO_CELL) return true;
    // Below 1, which is how the end of a route is known.
    float off_centre = vec2_length(place_offset(cell_centre(field->surface, cell), point));
    off_centre = min_float(off_centre * field->surface->cells_per_metre, HALF_DIAGONAL);
    return sow(field, wave, cell, field->state.quality == THRONG_FLOW_EIKONAL ? off_centre : 0);
}

bool wave_start(field *field, wave *wave, float limit)
{
    const field_state *state = &field->state;
    if (!tile_pool_reserve(&field->store->waves, field->heap, 1)) return false;
    wave_stop(field, wave);
    wave->state = (wave_state){WAVE_SPREADING, state->goal, state->goal_cell, state->goal_mark, .limit = limit};
    if (wave == &field->far) field->state.cycle++;
    if (!state->part_count) return sow_point(field, wave, state->goal, state->goal_cell);
    bool sown = true;
    for (const outline *part = state->parts; sown && part < state->parts + state->part_count; part++)
        sown = part->half.x > 0 || part->half.z > 0
                   ? sow_box(field, wave, part)
                   : sow_point(field, wave, part->at, field_cell_for(field, part->at, INFINITY));
    if (sown) return true;
    wave_stop(field, wave);
    wave->state.goal_mark = NO_CELL;
    return false;
}

typedef struct aim_change {
    const surface *surface;
    wave_aim last, next;
} aim_change;

static float change_of_lead(int32_t sheet, const void *context)
{
    const aim_change *change = context;
    return lead_of(change->surface, &change->next, sheet) - lead_of(change->surface, &change->last, sheet);
}

void wave_aim_at(field *field, wave *wave, wave_aim aim)
{
    sheet_queue_adjust(&wave->pending, change_of_lead, &(aim_change){field->surface, wave->state.aim, aim});
    wave->state.aim = aim;
    wave->state.phase = WAVE_SPREADING;
}

// Carries a sheet's new distances back across the links that end in it.
static bool cross_links(field *field, wave *wave, int32_t sheet)
{
    const crossings *table = field->rules->links;
    way_range ending = crossings_in(table, sheet, true);
    for (const uint64_t *key = ending.begin; key != ending.end; key++) {
        const crossing *way = &table->ways.items[(uint32_t)*key];
        float across = distance_across(field, wave, way);
        for (int32_t i = way->entry.begin; across < REACHED && i < way->entry.end; i++) {
            pad entry = table->pads.items[i];
            if (sheet_of(field->surface, entry.cell)->clearance[cell_place(entry.cell)] >= field->state.clearance &&
                across + entry.offset < wave_distance(wave, entry.cell) - LINK_TOLERANCE &&
                !sow(field, wave, entry.cell, across + entry.offset))
                return false;
        }
    }
    return true;
}

static bool touches_round(const surface *surface, const round_of_jobs *round, int32_t sheet)
{
    const tile *own = &surface->tiles[surface->tile_of_sheet[sheet]];
    for (int32_t i = 0; i < round->count; i++) {
        const tile *other = &surface->tiles[surface->tile_of_sheet[round->jobs[i].sheet]];
        if ((uint32_t)(other->x - own->x + 1) <= 2 && (uint32_t)(other->z - own->z + 1) <= 2) return true;
    }
    return false;
}

// Takes the nearest pending sheets that do not touch one another.
static void choose_round(wave *wave, round_of_jobs *round, int32_t most)
{
    struct {
        int32_t sheet;
        float distance;
    } passed[2 * ROUND_SIZE];
    int32_t passed_count = 0;
    float depth = min_float(sheet_queue_least(&wave->pending) + ROUND_DEPTH, wave->state.limit);
    for (round->count = 0; round->count < most && passed_count < COUNT_OF(passed);) {
        float distance = sheet_queue_least(&wave->pending);
        if (distance > depth) break;
        int32_t sheet = sheet_queue_pop(&wave->pending);
        if (touches_round(round->field->surface, round, sheet)) {
            passed[passed_count].sheet = sheet;
            passed[passed_count++].distance = distance;
        } else {
            round->jobs[round->count++].sheet = sheet;
        }
    }
    for (int32_t i = 0; i < passed_count; i++) sheet_queue_offer(&wave->pending, passed[i].sheet, passed[i].distance);
}

static bool relax_round(field *field, wave *wave, round_of_jobs *round, int32_t most, const scheduler *scheduler)
{
    if (!tile_pool_reserve(&field->store->waves, field->heap, most)) return false;
    choose_round(wave, round, most);
    for (int32_t i = 0; i < round->count; i++) open_tile(field, wave, round->jobs[i].sheet);
    run_round(round, relax_sheet, scheduler);
    for (const sheet_job *job = round->jobs; job < round->jobs + round->count; job++) {
        wave->hash += share_of_hash(wave->tiles[job->sheet], job->sheet);
        if (!job->changed) continue;
        sheet_queue_remove(&wave->unpublished, job->sheet);
        sheet_queue_offer(&wave->unpublished, job->sheet, job->distance);
        for (int32_t i = 1; i < field->surface->sheets[job->sheet]->neighbour_count; i++)
            if (job->wakes[i] < REACHED)
                wake_sheet(field, wave, surface_neighbour(field->surface, job->sheet, i), job->wakes[i]);
    }
    for (int32_t i = 0; wave->state.phase == WAVE_SPREADING && i < round->count; i++)
        if (round->jobs[i].changed && !cross_links(field, wave, round->jobs[i].sheet)) return false;
    return true;
}

static bool has_reached_aim(const wave *wave)
{
    return wave->state.aim.is_set &&
           wave_distance(wave, wave->state.aim.farthest) + TILE_SIDE < sheet_queue_least(&wave->pending) &&
           wave->pending.count;
}

// Whether the nearest unpublished sheet is behind the front. An aimed wave has none, and publishes all at its end.
static bool can_publish(const wave *wave)
{
    if (wave->state.aim.is_set && wave->pending.count) return wave->unpublished.count && has_reached_aim(wave);
    return wave->unpublished.count &&
           min_float(sheet_queue_least(&wave->unpublished), wave->state.limit) < sheet_queue_least(&wave->pending);
}

static bool publish_round(field *field, wave *wave, round_of_jobs *round, int32_t most, const scheduler *scheduler)
{
    static const flow_tile blank;
    if (!tile_pool_reserve(&field->store->flows, field->heap, most)) return false;
    for (round->count = 0; round->count < most && can_publish(wave);) {
        int32_t sheet = round->jobs[round->count++].sheet = sheet_queue_pop(&wave->unpublished);
        field->hash -= share_of_hash(field->tiles[sheet], sheet);
        field->tiles[sheet] = tile_pool_own(&field->store->flows, field->tiles[sheet], &blank);
    }
    run_round(round, publish_sheet, scheduler);
    for (const sheet_job *job = round->jobs; job < round->jobs + round->count; job++)
        field->hash += share_of_hash(field->tiles[job->sheet], job->sheet);
    return true;
}

static void survey_some(field *field, wave *wave, sheet_job *job)
{
    int32_t end = min_int(wave->state.surveyed + SURVEYS_PER_SHEET, field->surface->sheet_count);
    for (job->sheet = wave->state.surveyed; job->sheet < end; job->sheet++) {
        survey_sheet(field, wave, job);
        if (job->distance < REACHED) sheet_queue_offer(&field->islands, job->sheet, job->distance);
        if (job->changed) continue;
        field->hash -= share_of_hash(field->tiles[job->sheet], job->sheet);
        tile_pool_release(&field->store->flows, field->tiles[job->sheet]);
        field->tiles[job->sheet] = NULL;
    }
    wave->state.surveyed = end;
    if (end == field->surface->sheet_count) wave->state.phase = WAVE_FILLING;
}

// Sows the unreached cell that is nearest the goal, which is then the nearest of its whole island.
static bool sow_next_island(field *field, wave *wave, sheet_job *job)
{
    if (!tile_pool_reserve(&field->store->waves, field->heap, 1)) return false;
    for (int32_t tries = 0; tries < SURVEYS_PER_SHEET && field->islands.count; tries++) {
        float listed = sheet_queue_least(&field->islands);
        job->sheet = sheet_queue_pop(&field->islands);
        survey_sheet(field, wave, job);
        if (job->distance > REACHED) continue;
        sheet_queue_offer(&field->islands, job->sheet, job->distance);
        if (job->distance <= listed) return sow(field, wave, cell_in(job->sheet, job->at), 0);
    }
    return true;
}

bool wave_advance(field *field, wave *wave, int32_t *budget, const scheduler *scheduler)
{
    round_of_jobs round;
    round.field = field;
    round.wave = wave;
    for (; *budget > 0 && wave->state.phase != WAVE_IDLE && wave->state.phase != WAVE_PAUSED; *budget -= round.count) {
        int32_t most = min_int(*budget, ROUND_SIZE);
        round.count = 1;
        if (can_publish(wave)) {
            if (!publish_round(field, wave, &round, most, scheduler)) return false;
        } else if (has_reached_aim(wave)) {
            wave->state.phase = WAVE_PAUSED;
        } else if (wave->pending.count && sheet_queue_least(&wave->pending) <= wave->state.limit) {
            if (!relax_round(field, wave, &round, most, scheduler)) return false;
        } else if (wave->state.limit == INFINITY && wave->state.phase != WAVE_FILLING) {
            wave->state.aim = (wave_aim){0};
            wave->state.phase = WAVE_SURVEYING;
            survey_some(field, wave, round.jobs);
        } else if (wave->state.phase == WAVE_FILLING && field->islands.count) {
            if (!sow_next_island(field, wave, round.jobs)) return false;
        } else {
            wave_stop(field, wave);
        }
    }
    return true;
}

void field_clear(field *field)
{
    wave_stop(field, &field->far);
    wave_stop(field, &field->near);
    for (int32_t i = 0; i < field->surface->sheet_count; i++) {
        tile_pool_release(&field->store->flows, field->tiles[i]);
        field->tiles[i] = NULL;
    }
    field->hash = 0;
}
