// A session's time: running, seeking and editing.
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
    int64_t planned = throng_scene_steps(self->live.scene);
    return self->live.history.end > planned ? self->live.history.end : planned;
}

// A failure stops the clock, so that it can be looked into.
static bool went_well(session *self, throng_status status, const throng_error *error)
{
    self->revision++;
    if (status == THRONG_OK) return true;
    session_notify(self, status, "%s", error->message);
    self->paused = true;
    self->goal = -1;
    return false;
}

static bool step(session *self, float fraction)
{
    if (self->replay && session_position(self) >= session_length(self)) {
        self->paused = true;
        return false;
    }
    throng_error error;
    double started = seconds_now();
    throng_status status =
        self->replay ? throng_replay_step(self->replay, &error) : history_step(&self->live.history, fraction, &error);
    double milliseconds = 1000 * (seconds_now() - started);
    self->step_ms += (milliseconds - self->step_ms) * (self->step_ms > 0 ? 0.05 : 1);
    return went_well(self, status, &error);
}

static void approach_goal(session *self, double deadline)
{
    throng_error error;
    if (session_position(self) + 1 == self->goal) {
        if (step(self, ANY_FRACTION) && self->on_step) self->on_step(self->context);
    } else if (self->replay && session_position(self) != self->goal) {
        went_well(self, throng_replay_seek(self->replay, self->goal > 0 ? self->goal - 1 : 0, &error), &error);
    } else if (!self->replay) {
        went_well(self, history_approach(&self->live.history, self->goal, &error), &error);
    }
    while (session_position(self) < self->goal && step(self, ANY_FRACTION))
        if (seconds_now() > deadline) break;
    if (session_position(self) >= self->goal) self->goal = -1;
}

void session_run(session *self, float seconds, double budget)
{
    double deadline = seconds_now() + budget;
    if (self->goal >= 0) {
        approach_goal(self, deadline);
        return;
    }
    if (self->paused) return;
    throng_settings settings = settings_of(self->world);
    // A game may have been paused by its time scale while it was recorded.
    float owed = self->fraction + seconds * self->speed * (self->replay ? 1 : settings.time_scale) / settings.timestep;
    self->fraction = owed - floorf(owed);
    if (owed < 1 && !self->replay) history_wait(&self->live.history, self->fraction);
    for (int64_t left = (int64_t)owed; left > 0; left--) {
        if (seconds_now() + self->step_ms / 1000 > deadline) left = 1;
        if (!step(self, left == 1 ? self->fraction : ANY_FRACTION)) return;
        if (self->on_step) self->on_step(self->context);
    }
}

void session_time_passes(session *self)
{
    throng_settings settings = settings_of(self->world);
    if (settings.time_passes) return;
    settings.time_passes = true;
    throng_world_set_settings(self->world, &settings);
}

void session_seek(session *self, int64_t position)
{
    int64_t last = self->replay ? session_length(self) : INT32_MAX;
    self->goal = position < 0 ? 0 : position > last ? last : position;
    self->paused = true;
}

void session_restart(session *self)
{
    throng_error error;
    self->goal = -1;
    went_well(self,
              self->replay ? throng_replay_seek(self->replay, 0, &error) : history_restart(&self->live.history, &error),
              &error);
}

bool session_edit(session *self, edit change)
{
    throng_error error = {THRONG_ERROR_STATE, "a recording cannot be changed"};
    if (self->replay || history_edit(&self->live.history, change, &error) != THRONG_OK) {
        session_notify(self, error.status, "%s", error.message);
        return false;
    }
    self->goal = -1;
    self->revision++;
    return true;
}

bool session_set_parameter(session *self, throng_ref subject, const any_def *def, const char *path)
{
    edit change = {.kind = EDIT_PARAMETER, .subject = subject};
    change.size = throng_param_find(subject_table(subject), path, &change.offset)->size;
    memcpy(change.value, (const char *)def + change.offset, change.size);
    if (!session_edit(self, change)) return false;
    history *past = &self->live.history;
    past->edits.items[past->applied - 1].assignment = subject_assignment(past->stage, subject, def, path);
    return true;
}
