// A session's playback: running, seeking and editing.
#include "session/override.h"
#include "session/session.h"

#include <stdarg.h>

void session_notify(session *self, throng_status status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    (void)vsnprintf(self->notice.message, sizeof self->notice.message, format, values);
    va_end(values);
    self->notice.status = status;
    self->notice_time = seconds_now();
}

static throng_replay_info replay_info(const session *self)
{
    throng_replay_info info = {.size = sizeof info};
    throng_replay_get_info(self->replay, &info, NULL);
    return info;
}

int64_t session_position(const session *self)
{
    return self->replay ? replay_info(self).position : (int64_t)throng_world_step_count(self->world);
}

int64_t session_length(const session *self)
{
    if (self->replay) return replay_info(self).steps;
    int64_t scene_steps = throng_scene_steps(self->live.scene);
    return self->live.history.furthest_step > scene_steps ? self->live.history.furthest_step : scene_steps;
}

// Notes that the world has changed, and returns whether the change succeeded. A failure pauses playback, so that it can
// be inspected.
static bool handle_result(session *self, throng_status status, const throng_error *error)
{
    self->revision++;
    if (status == THRONG_OK) return true;
    session_notify(self, status, "%s", error->message);
    self->paused = true;
    self->seek_step = -1;
    return false;
}

// Makes a world time its passes, so that the statistics have them whenever they are opened. That setting is in neither
// the hash nor snapshots, so the history need not record it.
static void enable_pass_timing(throng_world *world)
{
    throng_settings settings = world_settings(world);
    if (settings.time_passes) return;
    settings.time_passes = true;
    throng_world_set_settings(world, &settings);
}

// Runs and times one step. Returns false if it failed, or if the recording has ended.
static bool run_step(session *self, float fraction)
{
    if (self->replay && session_position(self) >= session_length(self)) {
        self->paused = true;
        return false;
    }
    throng_error error;
    enable_pass_timing(self->world);
    double started = seconds_now();
    throng_status status =
        self->replay ? throng_replay_step(self->replay, &error) : history_step(&self->live.history, fraction, &error);
    double milliseconds = 1000 * (seconds_now() - started);
    self->step_ms += (milliseconds - self->step_ms) * (self->step_ms > 0 ? 0.05 : 1);
    return handle_result(self, status, &error);
}

// Jumps to a key frame if that helps, and then steps toward `seek_step` until the deadline.
static void continue_seek(session *self, double deadline)
{
    throng_error error;
    if (session_position(self) + 1 == self->seek_step) {
        if (run_step(self, ANY_FRACTION) && self->on_step) self->on_step(self->context);
    } else if (self->replay && session_position(self) != self->seek_step) {
        handle_result(self, throng_replay_seek(self->replay, self->seek_step > 0 ? self->seek_step - 1 : 0, &error),
                      &error);
    } else if (!self->replay) {
        handle_result(self, history_jump_towards(&self->live.history, self->seek_step, &error), &error);
    }
    while (session_position(self) < self->seek_step && run_step(self, ANY_FRACTION))
        if (seconds_now() > deadline) break;
    if (session_position(self) >= self->seek_step) self->seek_step = -1;
}

void session_run(session *self, float seconds, double budget)
{
    double deadline = seconds_now() + budget;
    if (self->seek_step >= 0) {
        continue_seek(self, deadline);
        return;
    }
    if (self->paused) return;
    throng_settings settings = world_settings(self->world);
    // A recording ignores the time scale, since the recorded game may have paused itself with it.
    float steps_due =
        self->fraction + seconds * self->speed * (self->replay ? 1 : settings.time_scale) / settings.timestep;
    self->fraction = steps_due - floorf(steps_due);
    if (steps_due < 1 && !self->replay) history_advance_fraction(&self->live.history, self->fraction);
    for (int64_t steps_left = (int64_t)steps_due; steps_left > 0; steps_left--) {
        if (seconds_now() + self->step_ms / 1000 > deadline) steps_left = 1;
        if (!run_step(self, steps_left == 1 ? self->fraction : ANY_FRACTION)) return;
        if (self->on_step) self->on_step(self->context);
    }
}

void session_seek(session *self, int64_t position)
{
    int64_t last = self->replay ? session_length(self) : INT32_MAX;
    self->seek_step = position < 0 ? 0 : position > last ? last : position;
    self->paused = true;
}

void session_restart(session *self)
{
    throng_error error;
    self->seek_step = -1;
    // Entities that were added on the way become part of the start only when the scene is loaded again.
    if (json_object_size(self->live.added_names)) {
        string_list changes = session_copy_changes(self);
        handle_result(self, session_load_changes(self, &changes, &error), &error);
        free_strings(&changes);
        return;
    }
    handle_result(
        self, self->replay ? throng_replay_seek(self->replay, 0, &error) : history_restart(&self->live.history, &error),
        &error);
}

bool session_edit(session *self, edit change)
{
    throng_error error = {THRONG_ERROR_STATE, "a recording cannot be changed"};
    if (self->replay) edit_free(&change);
    if (self->replay || history_edit(&self->live.history, change, &error) != THRONG_OK) {
        session_notify(self, error.status, "%s", error.message);
        return false;
    }
    self->seek_step = -1;
    self->revision++;
    return true;
}

edit session_parameter_edit(const session *self, throng_ref object, const any_def *def, const char *path)
{
    edit change = {.kind = EDIT_PARAMETER, .object = object};
    change.size = throng_param_find(editable_table(object), path, &change.offset)->size;
    memcpy(change.value, (const char *)def + change.offset, change.size);
    scene_key key = session_locate(self, object);
    change.scene_override = parameter_override(self->world, object, key.path, def, path);
    return change;
}

bool session_set_parameter(session *self, throng_ref object, const any_def *def, const char *path)
{
    edit change = session_parameter_edit(self, object, def, path);
    const char *key = change.scene_override ? change.scene_override : "";
    char title[UNDO_TITLE_SIZE];
    (void)snprintf(title, sizeof title, "change %.*s", (int)strcspn(key, "="), key);
    return session_edit_and_record(self, change, title, true);
}
