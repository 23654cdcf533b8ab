// Everything that a user can do to a live scene, as data that the timeline can apply again.
#ifndef THRONG_VIEWER_SESSION_EDIT_H
#define THRONG_VIEWER_SESSION_EDIT_H

#include "session/editable.h"
#include "session/play_mode.h"

// The sizes of what the blast tool and the wall tool make, in metres.
#define BLAST_RADIUS 5.0f
#define WALL_HEIGHT 2.0f

typedef enum edit_kind {
    EDIT_PARAMETER,      // Sets a parameter of `object` to `value`.
    EDIT_ISOLATE,        // Sets the behaviour isolation to `number`.
    EDIT_DRAG_TARGET,    // Moves the target `object` to `to`, and holds it there.
    EDIT_RELEASE_TARGET, // Hands the target `object` back to the scene's script.
    EDIT_ADD_WALL,       // Adds a wall from `from` to `to`.
    EDIT_REMOVE_WALL,    // Destroys the prop `object`.
    EDIT_BLAST,          // Sets off a blast at `to`.
    EDIT_PLAY,           // Starts play mode, or stops it if `number` is 0.
    EDIT_CONTROLS,       // Sets the player's controls to `controls`.
} edit_kind;

typedef struct edit {
    edit_kind kind;
    int32_t number;
    int64_t step; // How many steps had run when the edit was made.
    throng_ref object;
    vec3 from, to;
    struct controls controls;
    uint32_t offset, size; // Where the parameter lies in its def, in bytes.
    char value[sizeof(vec3)];
    char *scene_override; // The override that saves the edit, or null. The edit owns it.
} edit;

// The state of a live scene that is outside its stage. Key frames hold a copy.
typedef struct live_state {
    struct play_mode play_mode;
    throng_bake_def bake;
} live_state;

// Applies an edit. After a failure nothing has changed.
throng_status edit_apply(const edit *self, throng_stage *stage, live_state *state, throng_error *error);

// Whether an entity is a wall that the user added, and not one of the scene's props.
bool is_user_wall(const throng_stage *stage, throng_ref entity);

#endif
