#include "session/history.h"

enum { KEY_INTERVAL = 60, MOST_KEYS = 96, FEWEST_KEYS = 3, BYTES_FOR_AGENT = 240 };
#define KEY_BUDGET (768.0 * 1024 * 1024)

static int64_t step_of(const history *self) { return (int64_t)throng_world_step_count(self->world); }

// The one whose loss leaves the smallest gap for its age, so that the recent past stays quick to reach.
static void drop_a_key(history *self)
{
    key_frame *keys = self->keys.items;
    size_t chosen = 1;
    double least = INFINITY;
    for (size_t i = 1; i + 1 < self->keys.count; i++) {
        double cost = (double)(keys[i + 1].step - keys[i - 1].step) / (double)(self->end - keys[i].step + KEY_INTERVAL);
        if (cost < least) least = cost, chosen = i;
    }
    throng_stage_moment_destroy(keys[chosen].moment);
    memmove(keys + chosen, keys + chosen + 1, (--self->keys.count - chosen) * sizeof *keys);
}

static throng_status add_key(history *self, throng_error *error)
{
    key_frame key = {NULL, self->state, step_of(self), self->applied};
    if (self->keys.count >= self->most_keys) drop_a_key(self);
    TRY(throng_stage_snapshot(self->stage, &key.moment, error));
    size_t place = self->keys.count;
    LIST_ADD(self->keys, key);
    for (; place && self->keys.items[place - 1].step > key.step; place--)
        self->keys.items[place] = self->keys.items[place - 1];
    self->keys.items[place] = key;
    return THRONG_OK;
}

static bool has_key(const history *self, int64_t step)
{
    for (size_t i = 0; i < self->keys.count; i++)
        if (self->keys.items[i].step == step) return true;
    return false;
}

throng_status history_open(history *self, throng_stage *stage, const throng_scene *scene, throng_error *error)
{
    *self = (history){.stage = stage, .world = throng_stage_world(stage), .state.bake = throng_default_bake_def()};
    throng_stats stats = {.size = sizeof stats};
    TRY(throng_scene_get_bake_def(scene, &self->state.bake, error));
    TRY(throng_world_get_stats(self->world, &stats, error));
    self->most_keys = (size_t)fmin(fmax(KEY_BUDGET / BYTES_FOR_AGENT / stats.capacity, FEWEST_KEYS), MOST_KEYS);
    return add_key(self, error);
}

static void forget_future(history *self)
{
    while (self->edits.count > self->applied) free(self->edits.items[--self->edits.count].assignment);
    self->end = step_of(self);
    for (const key_frame *last = self->keys.items + self->keys.count - 1; last->step > self->end;
         last--, self->keys.count--)
        throng_stage_moment_destroy(last->moment);
}

void history_close(history *self)
{
    for (size_t i = 0; i < self->edits.count; i++) free(self->edits.items[i].assignment);
    for (size_t i = 0; i < self->keys.count; i++) throng_stage_moment_destroy(self->keys.items[i].moment);
    free(self->edits.items);
    free(self->keys.items);
    throng_stage_destroy(self->stage);
    *self = (history){0};
}

// After a restart, the subject of an edit may not be there yet.
static void redo_edits(history *self)
{
    throng_error ignored;
    for (; self->applied < self->edits.count && self->edits.items[self->applied].step <= step_of(self); self->applied++)
        edit_apply(&self->edits.items[self->applied], self->stage, &self->state, &ignored);
}

// Only throng_world_advance moves the fraction. Staying clear of 0 and 1 keeps it from rounding to another step.
static throng_status advance_to(history *self, float steps, float fraction, const throng_settings *settings)
{
    float gap = steps + clamped(fraction, 0.01f, 0.99f) - throng_world_step_fraction(self->world);
    return gap > 0 ? throng_world_advance(self->world, gap * settings->timestep / settings->time_scale) : THRONG_OK;
}

void history_wait(history *self, float fraction)
{
    throng_settings settings = settings_of(self->world);
    if (settings.time_scale > 0) advance_to(self, 0, fraction, &settings);
}

throng_status history_step(history *self, float fraction, throng_error *error)
{
    TRY(throng_stage_cue(self->stage, error));
    throng_settings settings = settings_of(self->world);
    game_before_step(&self->state.game, self->world, settings.timestep);
    TRY(world_status(self->world,
                     fraction >= 0 && settings.time_scale > 0 ? advance_to(self, 1, fraction, &settings)
                                                              : throng_world_step(self->world),
                     error));
    TRY(throng_stage_review(self->stage, error));
    game_after_step(&self->state.game, self->world, settings.timestep);
    int64_t step = step_of(self);
    if (step > self->end) self->end = step;
    // Without the memory for a key frame, going back only takes longer.
    if (step % KEY_INTERVAL == 0 && !has_key(self, step)) add_key(self, error);
    redo_edits(self);
    return THRONG_OK;
}

throng_status history_edit(history *self, edit change, throng_error *error)
{
    throng_status status = edit_apply(&change, self->stage, &self->state, error);
    if (status != THRONG_OK) {
        free(change.assignment);
        return status;
    }
    forget_future(self);
    change.step = step_of(self);
    LIST_ADD(self->edits, change);
    self->applied++;
    return THRONG_OK;
}

static throng_status restore(history *self, const key_frame *key, throng_error *error)
{
    TRY(throng_stage_restore(self->stage, key->moment, error));
    self->state = key->state;
    self->applied = key->applied;
    return THRONG_OK;
}

// It stops short of the step, since the inspector has nothing to show until one has run.
throng_status history_approach(history *self, int64_t step, throng_error *error)
{
    const key_frame *key = self->keys.items + self->keys.count - 1;
    while (key > self->keys.items && key->step >= step) key--;
    if (step >= step_of(self) && key->step <= step_of(self)) return THRONG_OK;
    TRY(restore(self, key, error));
    redo_edits(self);
    return THRONG_OK;
}

throng_status history_restart(history *self, throng_error *error)
{
    size_t past = self->applied, kept = 0;
    TRY(restore(self, self->keys.items, error));
    edit *edits = self->edits.items;
    for (size_t i = 0; i < past; i++) {
        if (edits[i].kind != EDIT_PARAMETER) continue;
        edit moved = edits[i];
        edits[i].assignment = NULL;
        moved.step = 0;
        edits[kept++] = moved;
    }
    self->applied = kept;
    forget_future(self);
    self->applied = 0;
    redo_edits(self);
    return THRONG_OK;
}
