// A session's files: opening, watching and saving.
#include "session/session.h"

#include <sys/stat.h>

static file_stamp stamp_of(const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode)) return (file_stamp){0};
    return (file_stamp){about.st_mtim.tv_sec, about.st_mtim.tv_nsec, about.st_size, (int64_t)about.st_ino};
}

static bool has_changed(const session *self)
{
    file_stamp now = stamp_of(self->path);
    return memcmp(&now, &self->stamp, sizeof now) != 0;
}

static void unload(loaded_scene *live)
{
    for (size_t i = 0; i < live->characters.count; i++) throng_character_destroy(live->characters.items[i]);
    free(live->characters.items);
    free(live->colours.items);
    history_close(&live->history);
    throng_scene_destroy(live->scene);
    *live = (loaded_scene){0};
}

// Unload it whatever the result.
static throng_status load(const session *self, const string_list *changes, loaded_scene *live, throng_error *error)
{
    LIST(const char *) overrides = {0};
    for (int32_t i = 0; i < self->given->overrides.count; i++) LIST_ADD(overrides, self->given->overrides.items[i]);
    for (size_t i = 0; i < changes->count; i++) LIST_ADD(overrides, changes->items[i]);
    throng_status status =
        throng_scene_load(self->path, overrides.items, (int32_t)overrides.count, &live->scene, error);
    free(overrides.items);
    TRY(status);
    TRY(create_stage(live->scene, &self->given->world, &live->history.stage, error));
    TRY(history_open(&live->history, live->history.stage, live->scene, error));
    for (int32_t i = 0; i < throng_archetype_count(live->history.world); i++) {
        throng_character *character;
        TRY(throng_scene_load_character(live->scene, i, &character, error));
        LIST_ADD(live->characters, character); // NOLINT(bugprone-sizeof-expression): a list of pointers
        LIST_ADD(live->colours, throng_scene_archetype_colour(live->scene, i));
    }
    return THRONG_OK;
}

static throng_status open_recording(session *self, throng_error *error)
{
    const cli_options *given = self->given;
    if (given->overrides.count || given->world.isolation != THRONG_ISOLATE_NOTHING || given->view.play)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "%.160s: a recording cannot be changed by --set, --isolate or --play",
                    self->path);
    TRY(world_file_open(&self->recording, self->path, &given->world, false, error));
    self->replay = self->recording.replay;
    self->world = self->recording.world;
    return THRONG_OK;
}

throng_status session_open(session *self, const cli_options *given, throng_error *error)
{
    *self = (session){.given = given, .path = must_have(strdup(given->operand)), .loads = 1, .speed = 1, .goal = -1};
    self->stamp = stamp_of(self->path);
    if (file_is_recording(self->path)) return open_recording(self, error);
    TRY(load(self, &self->carried, &self->live, error));
    self->world = self->live.history.world;
    return THRONG_OK;
}

static void free_strings(string_list *list)
{
    for (size_t i = 0; i < list->count; i++) free(list->items[i]);
    free(list->items);
    *list = (string_list){0};
}

void session_close(session *self)
{
    unload(&self->live);
    world_file_close(&self->recording);
    free_strings(&self->carried);
    free(self->path);
}

static bool have_one_key(const char *a, const char *b) { return a && b && strncmp(a, b, strcspn(a, "=") + 1) == 0; }

static void add_change(string_list *changes, char *change)
{
    size_t place = 0;
    while (place < changes->count && !have_one_key(changes->items[place], change)) place++;
    if (place < changes->count)
        changes->items[place] = change;
    else if (change)
        LIST_ADD(*changes, change);
}

void session_changes(const session *self, string_list *changes)
{
    const history *past = &self->live.history;
    changes->count = 0;
    for (size_t i = 0; i < self->carried.count; i++) add_change(changes, self->carried.items[i]);
    for (size_t i = 0; i < past->applied; i++)
        if (past->edits.items[i].assignment) add_change(changes, past->edits.items[i].assignment);
}

static void forget_if(char **own, const char *change)
{
    if (change && !have_one_key(*own, change)) return;
    free(*own);
    *own = NULL;
}

// With no change named, it forgets them all.
void session_forget_change(session *self, const char *change)
{
    char *copy = change ? must_have(strdup(change)) : NULL;
    history *past = &self->live.history;
    for (size_t i = 0; i < self->carried.count; i++) forget_if(&self->carried.items[i], copy);
    for (size_t i = 0; i < past->applied; i++) forget_if(&past->edits.items[i].assignment, copy);
    free(copy);
}

bool session_reload(session *self, bool keep_changes)
{
    string_list changes = {0};
    if (keep_changes) session_changes(self, &changes);
    for (size_t i = 0; i < changes.count; i++) changes.items[i] = must_have(strdup(changes.items[i]));
    self->stamp = stamp_of(self->path);
    loaded_scene fresh = {0};
    throng_error error;
    if (load(self, &changes, &fresh, &error) != THRONG_OK) {
        self->broken = error;
        unload(&fresh);
        free_strings(&changes);
        return false;
    }
    int64_t position = self->goal >= 0 ? self->goal : session_position(self);
    unload(&self->live);
    free_strings(&self->carried);
    self->carried = changes;
    self->live = fresh;
    self->world = fresh.history.world;
    self->broken.status = THRONG_OK;
    self->goal = self->paused ? position : -1;
    self->loads++;
    self->revision++;
    session_notify(self, THRONG_OK, "Loaded %.400s again%s.", self->path,
                   changes.count ? ", with the changes that are not saved" : "");
    return true;
}

bool session_watch(session *self) { return !self->replay && has_changed(self) && session_reload(self, true); }

char *session_save_path(const session *self)
{
    size_t prefix = strlen(THRONG_BUILTIN_PREFIX), size = strlen(self->path) + sizeof ".json";
    bool builtin = strncmp(self->path, THRONG_BUILTIN_PREFIX, prefix) == 0;
    char *path = must_have(malloc(size));
    (void)snprintf(path, size, "%s%s", self->path + (builtin ? prefix : 0),
                   builtin || throng_path_is_level(self->path) ? ".json" : "");
    return path;
}

void session_save(session *self)
{
    string_list changes = {0};
    session_changes(self, &changes);
    char *path = session_save_path(self);
    struct stat about;
    throng_error error = {THRONG_OK, ""};
    // An edit on disk that has not been seen yet must still be loaded afterwards.
    bool is_new = strcmp(path, self->path) != 0, was_current = !has_changed(self);
    if (!changes.count)
        session_notify(self, THRONG_OK, "There are no changes to save.");
    else if (is_new && stat(path, &about) == 0)
        session_notify(self, THRONG_ERROR_FILE, "Not saved: %.400s exists already.", path);
    else if (throng_scene_save_changes(self->path, path, (const char *const *)changes.items, (int32_t)changes.count,
                                       &error))
        session_notify(self, error.status, "Not saved: %.490s", error.message);
    else {
        session_notify(self, THRONG_OK, "Saved %zu change%s to %.400s.", changes.count, changes.count == 1 ? "" : "s",
                       path);
        session_forget_change(self, NULL);
        free(self->path);
        self->path = must_have(strdup(path));
        if (is_new || (was_current && !self->broken.status)) self->stamp = stamp_of(path);
    }
    free(path);
    free(changes.items);
}
