// What the viewer has open, a live scene or a recording, and its playback. Nothing here depends on the window.
#ifndef THRONG_VIEWER_SESSION_SESSION_H
#define THRONG_VIEWER_SESSION_SESSION_H

#include "../../cli/world_file.h"
#include "render/appearance.h"
#include "session/history.h"

typedef LIST(char *) string_list;

// What tells one version of a file from another: its modification time, size and inode.
typedef struct file_version {
    int64_t seconds, nanoseconds, size, inode;
} file_version;

// A live scene, with everything that is replaced when its file is loaded again.
typedef struct loaded_scene {
    throng_scene *scene;
    struct history history;
    struct appearance appearance;
} loaded_scene;

// What to open, and how. The strings must outlive the session.
typedef struct session_options {
    const char *path;
    string_array overrides;
    world_options world;
    bool will_play; // Whether play mode is to start, which a recording refuses.
} session_options;

typedef struct session {
    session_options options;
    char *path; // The file that is open. Saving a built-in scene or a level changes it.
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
    string_list carried_changes; // Overrides that were not saved when the scene was last loaded.
    throng_error load_error;     // Why the file on disk does not load.
    throng_error notice;         // The latest message for the user; with THRONG_OK it is not an error.
    double notice_time;

    // Called after each step of playback, and after a seek of a single step. May be null.
    void (*on_step)(void *context);
    void *context;
} session;

// Opens a scene, a level or a recording. Close the session whatever the result.
throng_status session_open(session *self, const session_options *options, throng_error *error);
void session_close(session *self);

// Loads the scene again if its file has changed. Returns whether there is a new world.
bool session_reload_if_changed(session *self);

// Loads the scene again, with or without the unsaved changes. On failure it sets `load_error`, keeps the old world and
// returns false.
bool session_reload(session *self, bool keep_changes);

// Lists the overrides that have not been saved, one for each key. The session owns the strings.
void session_list_changes(const session *self, string_list *changes);

// Leaves a change's key out of what is saved, or all keys if `change` is null.
void session_forget_change(session *self, const char *change);

// The file that changes are saved to: the scene's own, or a new one for a built-in scene or a level. Free the result.
char *session_save_path(const session *self);
void session_save(session *self);

// Sets the notice that the user is shown.
PRINTF_LIKE(3) void session_notify(session *self, throng_status status, const char *format, ...);

// The current step, and the length of the timeline. A recording counts the steps that it has played, and a live scene
// those of its world.
int64_t session_position(const session *self);
int64_t session_length(const session *self);

// Plays `seconds` of real time, or goes on with a seek. It stops once about `budget` seconds have been spent.
void session_run(session *self, float seconds, double budget);

// Makes the world time its passes. That setting is in neither the hash nor snapshots, so the history need not record
// it.
void session_enable_pass_timing(session *self);

// Pauses, and starts a seek, which session_run carries out.
void session_seek(session *self, int64_t position);
void session_restart(session *self);

// Applies an edit and adds it to the history. Returns false, with a notice, if it was refused.
bool session_edit(session *self, edit change);

// Makes an edit that gives an object the value which `def` has at a dotted path. Returns as session_edit does.
bool session_set_parameter(session *self, throng_ref object, const any_def *def, const char *path);

static inline const play_mode *session_play_mode(const session *self) { return &self->live.history.state.play_mode; }

#endif
