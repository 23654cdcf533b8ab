// What the viewer has open, a live scene or a recording, and its playback. Nothing here depends on the window.
#ifndef THRONG_VIEWER_SESSION_SESSION_H
#define THRONG_VIEWER_SESSION_SESSION_H

#include "../../cli/world_file.h"
#include "render/appearance.h"
#include "session/history.h"
#include "session/objects.h"

typedef LIST(char *) string_list;

// Frees a list and its strings, and leaves it empty.
void free_strings(string_list *list);

enum { UNDO_TITLE_SIZE = 128 };

// What undoing or redoing one action comes back to.
typedef struct undo_step {
    string_list changes; // All of the unsaved changes.
    double time;         // When the action was last done.
    char title[UNDO_TITLE_SIZE];
} undo_step;

typedef LIST(undo_step) undo_stack;

// What tells one version of a file from another: its modification time, size and inode.
typedef struct file_version {
    int64_t seconds, nanoseconds, size, inode;
} file_version;

// A live scene, with everything that is replaced when its file is loaded again.
typedef struct loaded_scene {
    throng_scene *scene;
    struct history history;
    struct appearance appearance;
    json_t *lists;             // The scene's lists that objects go in, by their paths, as they were loaded.
    json_t *added_names;       // Its keys are the names of the entities that have been added since.
    object_list fixed_objects; // The groups, and then the colliders.
} loaded_scene;

// What to open, and how. The overrides must outlive the session.
typedef struct session_options {
    const char *path;
    string_array overrides;
    world_options world;
    int32_t horde;  // The count for plan_horde. With NOT_GIVEN, only a level file gets a horde.
    bool will_play; // Whether play mode is to start, which a recording refuses.
} session_options;

typedef struct session {
    session_options options;
    char *path;    // The file that is open. Saving a built-in scene or a level changes it.
    bool is_level; // Whether that is a level file.
    throng_world *world;
    loaded_scene live;     // Zero for a recording.
    world_file recording;  // Zero for a live scene.
    throng_replay *replay; // The recording's player, or null for a live scene.
    uint32_t world_serial; // Rises each time that a world is loaded.
    uint32_t revision;     // Rises each time that the world changes.

    bool paused;
    float speed;       // The playback speed; 1 is real time.
    float fraction;    // How much of the time to the next step has passed, from 0 to 1.
    int64_t seek_step; // The step that a seek is heading for, or -1.
    double step_ms;    // A rolling mean of the time that a step takes.

    file_version loaded_version;
    // The overrides that opening added: the horde's, and a level file's --set. They are saved, but cannot be undone.
    string_list opening_changes;
    string_list carried_changes; // Overrides that were not saved when the scene was last loaded.
    undo_stack undo, redo;
    throng_error load_error; // Why the file on disk does not load.
    throng_error notice;     // The latest message for the user; with THRONG_OK it is not an error.
    double notice_time;

    // Called after each step of playback, and after a seek of a single step. May be null.
    void (*on_step)(void *context);
    void *context;
} session;

// Opens a scene, a level or a recording. For a level that has a scene saved beside it, it opens that scene. Close the
// session whatever the result.
throng_status session_open(session *self, const session_options *options, throng_error *error);
void session_close(session *self);

// Loads the scene again if its file has changed. Returns whether there is a new world.
bool session_reload_if_changed(session *self);

// Loads the scene again, with or without the unsaved changes. On failure it sets `load_error`, keeps the old world and
// returns false.
bool session_reload(session *self, bool keep_changes);

// Loads it again without the unsaved changes, as a step of undo.
bool session_discard_changes(session *self);

// Loads the scene again with other unsaved changes, and starts it from step 0. On success it takes the list and leaves
// it empty; on failure nothing has changed.
throng_status session_load_changes(session *self, string_list *changes, throng_error *error);

// Lists the overrides that have not been saved, in order. The session owns the strings of the first, and not the
// copy's.
void session_list_changes(const session *self, string_list *changes);
string_list session_copy_changes(const session *self);
bool session_has_changes(const session *self);

// The index in such a list from which on no change depends on another, so that any of them can be forgotten.
size_t first_independent_change(const string_list *changes);

// Leaves an independent change out of what is saved, or all changes if `change` is null.
void session_forget_change(session *self, const char *change);

// Adds overrides to the unsaved changes by loading the scene again, as one step of undo. It takes the list. `title`
// names the action, as in "place wall 1". Returns false, with a notice, if the scene refuses them.
bool session_change_scene(session *self, string_list *added, const char *title);

// As session_edit, and then as session_push_undo if the edit has an override.
bool session_edit_and_record(session *self, edit change, const char *title, bool may_merge);

// Makes a step of undo, and takes `before`. With `may_merge`, it joins a step of the same title that was just made.
void session_push_undo(session *self, string_list before, const char *title, bool may_merge);
void session_clear_undo(session *self);

// Each loads the scene again from step 0, and returns whether it did.
bool session_undo(session *self);
bool session_redo(session *self);

// The file that changes are saved to: the scene's own, or a new one for a built-in scene or a level. Free the result.
char *session_save_path(const session *self);

// Writes the changes, and forgets the steps of undo. Returns false, with a notice, if they could not be written.
bool session_save(session *self);

// Sets the notice that the user is shown.
PRINTF_LIKE(3) void session_notify(session *self, throng_status status, const char *format, ...);

// The current step, and the length of the timeline. A recording counts the steps that it has played, and a live scene
// those of its world.
int64_t session_position(const session *self);
int64_t session_length(const session *self);

// Plays `seconds` of real time, or goes on with a seek. It stops once about `budget` seconds have been spent.
void session_run(session *self, float seconds, double budget);

// Pauses, and starts a seek, which session_run carries out.
void session_seek(session *self, int64_t position);

// Goes back to step 0, with the changes to the scene.
void session_restart(session *self);

// Takes ownership of an edit, applies it and adds it to the history. Returns false, with a notice, if it was refused.
bool session_edit(session *self, edit change);

// The edit that gives an object the value which `def` has at a dotted path. The second applies it, with a step of undo.
edit session_parameter_edit(const session *self, throng_ref object, const any_def *def, const char *path);
bool session_set_parameter(session *self, throng_ref object, const any_def *def, const char *path);

static inline const play_mode *session_play_mode(const session *self) { return &self->live.history.state.play_mode; }

#endif
