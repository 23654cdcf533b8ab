// The order of a wave's work.
#include "base/hash.h"
#include "nav/field.h"

// A round takes sheets up to this many cells behind the wave's front. More gives threads more to share, and more sheets
// that must be done again.
#define ROUND_DEPTH 10.0f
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

static bool sow(field *field, wave *wave, cell_id cell, float distance)
{
    if (!tile_pool_reserve(&field->store->waves, field->heap, 1)) return false;
    int32_t sheet = cell_sheet(cell), at = cell_place(cell);
    wave_tile *tile = open_tile(field, wave, sheet);
    tile->distance[at] = distance;
    tile->seeded = 1;
    if (wave->state.phase == WAVE_FILLING) tile->cut_off[at / WINDOW_SIDE] |= (uint16_t)(1 << at % WINDOW_SIDE);
    hash_wave_tile(tile);
    wave->hash += share_of_hash(tile, sheet);
    sheet_queue_offer(&wave->pending, sheet, distance);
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
    wave->hash = 0;
    sheet_queue_clear(&wave->pending);
    sheet_queue_clear(&wave->unpublished);
    if (wave == &field->far) sheet_queue_clear(&field->islands);
}

bool wave_start(field *field, wave *wave, float limit)
{
    const field_state *state = &field->state;
    if (!tile_pool_reserve(&field->store->waves, field->heap, 1)) return false;
    wave_stop(field, wave);
    wave->state = (wave_state){WAVE_SPREADING, state->goal, state->goal_cell, .limit = limit};
    if (wave == &field->far) field->state.cycle++;
    if (state->goal_cell == NO_CELL) return true;
    // Below 1, which is how the end of a route is known.
    float off_centre = vec2_length(place_offset(cell_centre(field->surface, state->goal_cell), state->goal));
    off_centre = min_float(off_centre * field->surface->cells_per_metre, HALF_DIAGONAL);
    return sow(field, wave, state->goal_cell, state->quality == THRONG_FLOW_EIKONAL ? off_centre : 0);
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
                sheet_queue_offer(&wave->pending, surface_neighbour(field->surface, job->sheet, i), job->wakes[i]);
    }
    return true;
}

// Whether the nearest unpublished sheet is behind the front.
static bool can_publish(const wave *wave)
{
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
    for (; *budget > 0 && wave->state.phase != WAVE_IDLE; *budget -= round.count) {
        int32_t most = min_int(*budget, ROUND_SIZE);
        round.count = 1;
        if (can_publish(wave)) {
            if (!publish_round(field, wave, &round, most, scheduler)) return false;
        } else if (wave->pending.count && sheet_queue_least(&wave->pending) <= wave->state.limit) {
            if (!relax_round(field, wave, &round, most, scheduler)) return false;
        } else if (wave->state.limit == INFINITY && wave->state.phase != WAVE_FILLING) {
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
