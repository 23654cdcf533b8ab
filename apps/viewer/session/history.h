// A live scene with its past: key frames, and every edit. Any step is reached by simulating on from a key frame.
#ifndef THRONG_VIEWER_SESSION_HISTORY_H
#define THRONG_VIEWER_SESSION_HISTORY_H

#include "session/edit.h"

typedef struct key_frame {
    throng_stage_moment *moment;
    extras state;
    int64_t step;
    size_t applied;
} key_frame;

typedef struct history {
    throng_stage *stage; // Its own.
    throng_world *world;
    extras state;
    LIST(edit) edits;
    size_t applied; // How many of those lie in the past.
    LIST(key_frame) keys;
    size_t most_keys;
    int64_t end; // The furthest step that has been reached.
} history;

// Takes over a stage at its start. Close the history whatever the result.
throng_status history_open(history *self, throng_stage *stage, const throng_scene *scene, throng_error *error);
void history_close(history *self);

// As a fraction: it does not matter.
#define ANY_FRACTION (-1.0f)

// Runs a step, and leaves throng_world_step_fraction at `fraction`.
throng_status history_step(history *self, float fraction, throng_error *error);

// Raises the fraction, without a step.
void history_wait(history *self, float fraction);

// Makes an edit now, and takes over its assignment. What came after this moment is forgotten.
throng_status history_edit(history *self, edit change, throng_error *error);

// Goes to the latest key frame before a step, unless simulating on from here is the shorter way to it.
throng_status history_approach(history *self, int64_t step, throng_error *error);

// Goes back to the start, with only the changes to parameters kept.
throng_status history_restart(history *self, throng_error *error);

#endif
