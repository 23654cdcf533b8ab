// Keeps a live scene's key frames and edits, and replays them to reach any step.
#include "session/history.h"

// The interval is in steps. BYTES_PER_AGENT estimates the size of a snapshot, and the budget is in bytes.
enum { KEY_FRAME_INTERVAL = 60, MAX_KEY_FRAMES = 96, MIN_KEY_FRAMES = 3, BYTES_PER_AGENT = 240 };
#define KEY_FRAME_BUDGET (768.0 * 1024 * 1024)

static int64_t current_step(const history *self) { return (int64_t)throng_world_step_count(self->world); }

// Removes the key frame whose loss leaves the smallest gap for its age, so that the recent past stays quick to reach.
// The first and the last are kept.
static void evict_key_frame(history *self)
{
    key_frame *key_frames = self->key_frames.items;
    size_t chosen = 1;
    double lowest_cost = INFINITY;
    for (size_t i = 1; i + 1 < self->key_frames.count; i++) {
        double cost = (double)(key_frames[i + 1].step - key_frames[i - 1].step) /
                      (double)(self->furthest_step - key_frames[i].step + KEY_FRAME_INTERVAL);
        if (cost < lowest_cost) lowest_cost = cost, chosen = i;
    }
    throng_stage_moment_destroy(key_frames[chosen].moment);
    memmove(key_frames + chosen, key_frames + chosen + 1, (--self->key_frames.count - chosen) * sizeof *key_frames);
}

static throng_status add_key_frame(history *self, throng_error *error)
{
    key_frame frame = {NULL, self->state, current_step(self), self->applied_edits};
    if (self->key_frames.count >= self->max_key_frames) evict_key_frame(self);
    TRY(throng_stage_snapshot(self->stage, &frame.moment, error));
    size_t index = self->key_frames.count;
    LIST_ADD(self->key_frames, frame);
    for (; index && self->key_frames.items[index - 1].step > frame.step; index--)
        self->key_frames.items[index] = self->key_frames.items[index - 1];
    self->key_frames.items[index] = frame;
    return THRONG_OK;
}

static bool has_key_frame(const history *self, int64_t step)
{
    for (size_t i = 0; i < self->key_frames.count; i++)
        if (self->key_frames.items[i].step == step) return true;
    return false;
}

throng_status history_open(history *self, throng_stage *stage, const throng_scene *scene, throng_error *error)
{
    *self = (history){.stage = stage, .world = throng_stage_world(stage), .state.bake = throng_default_bake_def()};
    throng_stats stats = {.size = sizeof stats};
    TRY(throng_scene_get_bake_def(scene, &self->state.bake, error));
    TRY(throng_world_get_stats(self->world, &stats, error));
    self->max_key_frames =
        (size_t)fmin(fmax(KEY_FRAME_BUDGET / BYTES_PER_AGENT / stats.capacity, MIN_KEY_FRAMES), MAX_KEY_FRAMES);
    return add_key_frame(self, error);
}

static void discard_future(history *self)
{
    while (self->edits.count > self->applied_edits) edit_free(&self->edits.items[--self->edits.count]);
    self->furthest_step = current_step(self);
    for (const key_frame *last = self->key_frames.items + self->key_frames.count - 1; last->step > self->furthest_step;
         last--, self->key_frames.count--)
        throng_stage_moment_destroy(last->moment);
}

void history_close(history *self)
{
    for (size_t i = 0; i < self->edits.count; i++) edit_free(&self->edits.items[i]);
    for (size_t i = 0; i < self->key_frames.count; i++) throng_stage_moment_destroy(self->key_frames.items[i].moment);
    free(self->edits.items);
    free(self->key_frames.items);
    throng_stage_destroy(self->stage);
    *self = (history){0};
}

// Applies the edits that are due at the current step. Failures are ignored: after a restart, an edit's object may not
// exist yet.
static void redo_edits(history *self)
{
    throng_error ignored;
    for (; self->applied_edits < self->edits.count && self->edits.items[self->applied_edits].step <= current_step(self);
         self->applied_edits++)
        edit_apply(&self->edits.items[self->applied_edits], self->stage, &self->state, &ignored);
}

// Runs `steps` steps, 0 or 1, and leaves the step fraction at `fraction`. Only throng_world_advance moves the fraction,
// and keeping it clear of 0 and 1 stops it from rounding to another step.
static throng_status advance_to(history *self, float steps, float fraction, const throng_settings *settings)
{
    float gap = steps + clamped(fraction, 0.01f, 0.99f) - throng_world_step_fraction(self->world);
    return gap > 0 ? throng_world_advance(self->world, gap * settings->timestep / settings->time_scale) : THRONG_OK;
}

void history_advance_fraction(history *self, float fraction)
{
    throng_settings settings = world_settings(self->world);
    if (settings.time_scale > 0) advance_to(self, 0, fraction, &settings);
}

throng_status history_step(history *self, float fraction, throng_error *error)
{
    TRY(throng_stage_cue(self->stage, error));
    throng_settings settings = world_settings(self->world);
    play_mode_before_step(&self->state.play_mode, self->world, settings.timestep);
    TRY(world_status(self->world,
                     fraction >= 0 && settings.time_scale > 0 ? advance_to(self, 1, fraction, &settings)
                                                              : throng_world_step(self->world),
                     error));
    TRY(throng_stage_review(self->stage, error));
    play_mode_after_step(&self->state.play_mode, self->world, settings.timestep);
    int64_t step = current_step(self);
    if (step > self->furthest_step) self->furthest_step = step;
    // If there is no memory for a key frame, rewinding only takes longer.
    if (step % KEY_FRAME_INTERVAL == 0 && !has_key_frame(self, step)) add_key_frame(self, error);
    redo_edits(self);
    return THRONG_OK;
}

throng_status history_edit(history *self, edit change, throng_error *error)
{
    throng_status status = edit_apply(&change, self->stage, &self->state, error);
    if (status != THRONG_OK) {
        edit_free(&change);
        return status;
    }
    discard_future(self);
    change.step = current_step(self);
    LIST_ADD(self->edits, change);
    self->applied_edits++;
    return THRONG_OK;
}

const edit *history_find_addition(const history *self, throng_ref entity)
{
    for (size_t i = 0; i < self->applied_edits; i++)
        if (self->edits.items[i].kind == EDIT_ADD_ENTITY && refs_equal(self->edits.items[i].object, entity))
            return &self->edits.items[i];
    return NULL;
}

static throng_status restore_key_frame(history *self, const key_frame *frame, throng_error *error)
{
    TRY(throng_stage_restore(self->stage, frame->moment, error));
    self->state = frame->state;
    self->applied_edits = frame->applied_edits;
    return THRONG_OK;
}

// The key frame must lie before the step, since the inspector has nothing to show until a step has run.
throng_status history_jump_towards(history *self, int64_t step, throng_error *error)
{
    const key_frame *frame = self->key_frames.items + self->key_frames.count - 1;
    while (frame > self->key_frames.items && frame->step >= step) frame--;
    if (step >= current_step(self) && frame->step <= current_step(self)) return THRONG_OK;
    TRY(restore_key_frame(self, frame, error));
    redo_edits(self);
    return THRONG_OK;
}

throng_status history_restart(history *self, throng_error *error)
{
    size_t past_count = self->applied_edits, kept = 0;
    TRY(restore_key_frame(self, self->key_frames.items, error));
    edit *edits = self->edits.items;
    for (size_t i = 0; i < self->edits.count; i++) {
        edits[i].step = 0;
        if (i < past_count && edits[i].kind == EDIT_PARAMETER)
            edits[kept++] = edits[i];
        else
            edit_free(&edits[i]);
    }
    self->applied_edits = self->edits.count = kept;
    discard_future(self);
    self->applied_edits = 0;
    redo_edits(self);
    return THRONG_OK;
}
