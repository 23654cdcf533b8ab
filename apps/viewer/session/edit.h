// Everything that a user can do to a live scene, as data that the timeline can do again.
#ifndef THRONG_VIEWER_SESSION_EDIT_H
#define THRONG_VIEWER_SESSION_EDIT_H

#include "session/play_mode.h"
#include "session/editable.h"

// Of the blast tool, in metres.
#define BLAST_RADIUS 5.0f
#define WALL_HEIGHT 2.0f

typedef enum edit_kind {
    EDIT_PARAMETER,   // `subject` gets `value`.
    EDIT_ISOLATE,     // To `number`.
    EDIT_DRAG,        // The target `subject` is held at `to`.
    EDIT_DROP,        // It is let go.
    EDIT_ADD_WALL,    // From `from` to `to`.
    EDIT_REMOVE_WALL, // The prop `subject`.
    EDIT_BLAST,       // At `to`.
    EDIT_PLAY,        // On or off, by `number`.
    EDIT_CONTROLS,    // To `controls`.
} edit_kind;

typedef struct edit {
    edit_kind kind;
    int32_t number;
    int64_t step; // How many had run when it was made.
    throng_ref subject;
    vec3 from, to;
    struct controls controls;
    uint32_t offset, size; // Of a parameter in its def.
    char value[sizeof(vec3)];
    char *assignment; // The override that would save it, or null. The edit owns it.
} edit;

// What a live scene holds beside its stage.
typedef struct extras {
    struct game game;
    throng_bake_def bake;
} extras;

// After a failure nothing has changed.
throng_status edit_apply(const edit *self, throng_stage *stage, extras *state, throng_error *error);

// Whether a prop is a wall that was dropped, and not one of the scene's.
bool is_dropped_wall(const throng_stage *stage, throng_ref thing);

#endif
