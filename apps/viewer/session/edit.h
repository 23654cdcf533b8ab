// Everything that a user can do to a live scene, as data that the timeline can apply again.
#ifndef THRONG_VIEWER_SESSION_EDIT_H
#define THRONG_VIEWER_SESSION_EDIT_H

#include "session/editable.h"
#include "session/play_mode.h"

// The radius of what the blast tool sets off, in metres.
#define BLAST_RADIUS 5.0f

typedef enum edit_kind {
    EDIT_PARAMETER,      // Sets a parameter of `object` to `value`.
    EDIT_ISOLATE,        // Sets the behaviour isolation to `number`.
    EDIT_DRAG_TARGET,    // Moves the target `object` to `to`, and holds it there.
    EDIT_RELEASE_TARGET, // Hands the target `object` back to the scene's script.
    EDIT_ADD_ENTITY, // Creates `entity`, a prop, a turret or a link by the kind of `object`, and sets `object` to it.
    EDIT_REMOVE_ENTITY, // Destroys the prop, turret or link `object`.
    EDIT_ORDER,         // Gives `order`.
    EDIT_BLAST,         // Sets off a blast at `to`.
    EDIT_PLAY,          // Starts play mode, or stops it if `number` is 0.
    EDIT_CONTROLS,      // Sets the player's controls to `controls`.
} edit_kind;

typedef struct new_entity {
    const char *list; // The scene's list that it is saved in.
    char name[THRONG_NAME_SIZE];
    any_def def;
} new_entity;

typedef struct agent_order {
    throng_order_def def;
    throng_agent_id *agents;
    int32_t count;
} agent_order;

// An edit owns what its pointers point to. Each is null unless it is needed.
typedef struct edit {
    edit_kind kind;
    int32_t number;
    int64_t step; // How many steps had run when the edit was made.
    throng_ref object;
    vec3 to;
    struct controls controls;
    uint32_t offset, size; // Where the parameter lies in its def, in bytes.
    char value[sizeof(vec3)];
    new_entity *entity;
    agent_order *order;
    char *scene_override; // The override that saves the edit.
} edit;

// The state of a live scene that is outside its stage. Key frames hold a copy.
typedef struct live_state {
    struct play_mode play_mode;
    throng_bake_def bake;
} live_state;

// Applies an edit. After a failure nothing has changed.
throng_status edit_apply(edit *self, throng_stage *stage, live_state *state, throng_error *error);
void edit_free(edit *self);

#endif
