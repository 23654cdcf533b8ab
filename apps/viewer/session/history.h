// A live scene's history: its key frames, and every edit. Any step is reached by simulating on from a key frame.
#ifndef THRONG_VIEWER_SESSION_HISTORY_H
#define THRONG_VIEWER_SESSION_HISTORY_H

#include "session/edit.h"

typedef struct key_frame {
    throng_stage_moment *moment;
    live_state state;
    int64_t step;
    size_t applied_edits; // How many edits had been applied when the key frame was taken.
} key_frame;

typedef struct history {
    throng_stage *stage; // The history owns the stage.
    throng_world *world;
    live_state state;
    LIST(edit) edits;           // In order of step.
    size_t applied_edits;       // How many of the edits lie in the past. The rest are redone on the way.
    LIST(key_frame) key_frames; // In order of step. The first is the start.
    size_t max_key_frames;
    int64_t furthest_step; // The furthest step that has been reached.
} history;

// Takes ownership of a stage that has not run yet. Close the history whatever the result.
throng_status history_open(history *self, throng_stage *stage, const throng_scene *scene, throng_error *error);
void history_close(history *self);

// A `fraction` for history_step when no frame will be drawn after the step.
#define ANY_FRACTION (-1.0f)

// Runs a step, and leaves throng_world_step_fraction at `fraction`.
throng_status history_step(history *self, float fraction, throng_error *error);

// Raises throng_world_step_fraction to `fraction`, without running a step.
void history_advance_fraction(history *self, float fraction);

// Applies an edit at the current step, and takes ownership of it. All later edits and key frames are
// discarded.
throng_status history_edit(history *self, edit change, throng_error *error);

// The edit that has added an entity, or null if none has.
const edit *history_find_addition(const history *self, throng_ref entity);

// Restores the latest key frame before a step, unless simulating on from the current step is quicker.
throng_status history_jump_towards(history *self, int64_t step, throng_error *error);

// Goes back to the start. Edits of parameters move to step 0, and all other edits are discarded.
throng_status history_restart(history *self, throng_error *error);

#endif
