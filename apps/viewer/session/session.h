// What the viewer shows, a live scene or a recording, and its clock. Nothing here knows of the window.
#ifndef THRONG_VIEWER_SESSION_SESSION_H
#define THRONG_VIEWER_SESSION_SESSION_H

#include "../../cli/world_file.h"
#include "session/history.h"

typedef LIST(char *) string_list;

// Tells one version of a file from another.
typedef struct file_stamp {
    int64_t seconds, nanoseconds, size, inode;
} file_stamp;

// A scene as it was loaded.
typedef struct loaded_scene {
    throng_scene *scene;
    struct history history;
    LIST(throng_character *) characters; // For each archetype; null for the built-in one.
    LIST(uint32_t) colours;              // Likewise; 0 for one of the viewer's.
} loaded_scene;

typedef struct session {
    const cli_options *given;
    char *path;
    throng_world *world;
    loaded_scene live;     // Zero for a recording.
    world_file recording;  // Zero for a live scene.
    throng_replay *replay; // The recording's player, or null for a live scene.
    uint32_t loads;        // Counts the worlds that it has had.
    uint32_t revision;     // Counts the changes to them.

    bool paused;
    float speed;
    float fraction; // Of the next step, that has passed.
    int64_t goal;   // The step that it is on its way to, or -1.
    double step_ms; // A rolling mean.

    file_stamp stamp;
    string_list carried; // Overrides that were not saved when the scene was last loaded.
    throng_error broken; // Why the file on disk does not load.
    throng_error notice; // The latest thing to tell the user; a status of THRONG_OK is good news.
    double notice_time;

    // Hears of each step that runs by the clock.
    void (*on_step)(void *context);
    void *context;
} session;

// Opens the operand. Close the session whatever the result.
throng_status session_open(session *self, const cli_options *given, throng_error *error);
void session_close(session *self);

// Loads the scene again if its file has changed. True if that gave a new world.
bool session_watch(session *self);

// Loads the scene again now, with the changes that have not been saved or without them.
bool session_reload(session *self, bool keep_changes);

// Lists the overrides that have not been saved, one for each key. They are the session's.
void session_changes(const session *self, string_list *changes);

// Leaves the key of one of those out of what is saved.
void session_forget_change(session *self, const char *change);

// Where the changes would go: the scene's file, or a new one for a built-in scene or a level. To be freed.
char *session_save_path(const session *self);
void session_save(session *self);

PRINTF_LIKE(3) void session_notify(session *self, throng_status status, const char *format, ...);

// A recording counts the steps that were run, and a live scene those of its world.
int64_t session_position(const session *self);
int64_t session_length(const session *self);

// Lets seconds pass, or goes on toward the goal, for about `budget` seconds of the processor's time at most.
void session_run(session *self, float seconds, double budget);

// Has the world time its passes. That is no part of its hash or its snapshots, so it needs no place in the history.
void session_time_passes(session *self);

// Pauses, and sets the goal.
void session_seek(session *self, int64_t position);
void session_restart(session *self);

// Each is false, with a notice, if it was refused. The second takes the value at a dotted path of `def`.
bool session_edit(session *self, edit change);
bool session_set_parameter(session *self, throng_ref subject, const any_def *def, const char *path);

static inline const game *session_game(const session *self) { return &self->live.history.state.game; }

#endif
