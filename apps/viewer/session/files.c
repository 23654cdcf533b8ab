// A session's files: opening, watching and saving.
#include "session/session.h"

#include "../../cli/stage.h"

#include <sys/stat.h>

// Returns zeroes unless the path names a regular file.
static file_version file_version_of(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode)) return (file_version){0};
    return (file_version){info.st_mtim.tv_sec, info.st_mtim.tv_nsec, info.st_size, (int64_t)info.st_ino};
}

static bool file_has_changed(const session *self)
{
    file_version now = file_version_of(self->path);
    return memcmp(&now, &self->loaded_version, sizeof now) != 0;
}

static void unload_live_scene(loaded_scene *live)
{
    for (size_t i = 0; i < live->appearance.characters.count; i++)
        throng_character_destroy(live->appearance.characters.items[i]);
    free(live->appearance.characters.items);
    free(live->appearance.colours.items);
    history_close(&live->history);
    throng_scene_destroy(live->scene);
    *live = (loaded_scene){0};
}

// Loads a scene with the command line's overrides and then `changes`. Unload it whatever the result.
static throng_status load_live_scene(const char *path, const session_options *options, const string_list *changes,
                                     loaded_scene *live, throng_error *error)
{
    LIST(const char *) overrides = {0};
    for (int32_t i = 0; i < options->overrides.count; i++) LIST_ADD(overrides, options->overrides.items[i]);
    for (size_t i = 0; i < changes->count; i++) LIST_ADD(overrides, changes->items[i]);
    throng_status status = throng_scene_load(path, overrides.items, (int32_t)overrides.count, &live->scene, error);
    free(overrides.items);
    TRY(status);
    TRY(create_stage(live->scene, &options->world, &live->history.stage, error));
    TRY(history_open(&live->history, live->history.stage, live->scene, error));
    for (int32_t i = 0; i < throng_archetype_count(live->history.world); i++) {
        throng_character *character;
        TRY(throng_scene_load_character(live->scene, i, &character, error));
        LIST_ADD(live->appearance.characters, character); // NOLINT(bugprone-sizeof-expression): a list of pointers
        LIST_ADD(live->appearance.colours, throng_scene_archetype_colour(live->scene, i));
    }
    return THRONG_OK;
}

static throng_status open_recording(session *self, throng_error *error)
{
    const session_options *options = &self->options;
    if (options->overrides.count || options->world.isolation != THRONG_ISOLATE_NOTHING || options->will_play)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "%.160s: a recording cannot be changed by --set, --isolate or --play",
                    self->path);
    TRY(world_file_open(&self->recording, self->path, &options->world, false, error));
    self->replay = self->recording.replay;
    self->world = self->recording.world;
    return THRONG_OK;
}

throng_status session_open(session *self, const session_options *options, throng_error *error)
{
    *self = (session){.options = *options,
                      .path = check_alloc(strdup(options->path)),
                      .world_serial = 1,
                      .speed = 1,
                      .seek_step = -1};
    self->loaded_version = file_version_of(self->path);
    if (file_is_recording(self->path)) return open_recording(self, error);
    TRY(load_live_scene(self->path, &self->options, &self->carried_changes, &self->live, error));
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
    unload_live_scene(&self->live);
    world_file_close(&self->recording);
    free_strings(&self->carried_changes);
    free(self->path);
}

bool session_reload(session *self, bool keep_changes)
{
    string_list changes = {0};
    if (keep_changes) session_list_changes(self, &changes);
    for (size_t i = 0; i < changes.count; i++) changes.items[i] = check_alloc(strdup(changes.items[i]));
    self->loaded_version = file_version_of(self->path);
    loaded_scene reloaded = {0};
    throng_error error;
    if (load_live_scene(self->path, &self->options, &changes, &reloaded, &error) != THRONG_OK) {
        self->load_error = error;
        unload_live_scene(&reloaded);
        free_strings(&changes);
        return false;
    }
    int64_t position = self->seek_step >= 0 ? self->seek_step : session_position(self);
    unload_live_scene(&self->live);
    free_strings(&self->carried_changes);
    self->carried_changes = changes;
    self->live = reloaded;
    self->world = reloaded.history.world;
    self->load_error.status = THRONG_OK;
    self->seek_step = self->paused ? position : -1;
    self->world_serial++;
    self->revision++;
    session_notify(self, THRONG_OK, "Loaded %.400s again%s.", self->path,
                   changes.count ? ", with the changes that are not saved" : "");
    return true;
}

bool session_reload_if_changed(session *self)
{
    return !self->replay && file_has_changed(self) && session_reload(self, true);
}

char *session_save_path(const session *self)
{
    size_t prefix = strlen(THRONG_BUILTIN_PREFIX), size = strlen(self->path) + sizeof ".json";
    bool builtin = strncmp(self->path, THRONG_BUILTIN_PREFIX, prefix) == 0;
    char *path = check_alloc(malloc(size));
    (void)snprintf(path, size, "%s%s", self->path + (builtin ? prefix : 0),
                   builtin || throng_path_is_level(self->path) ? ".json" : "");
    return path;
}

void session_save(session *self)
{
    string_list changes = {0};
    session_list_changes(self, &changes);
    char *path = session_save_path(self);
    struct stat info;
    throng_error error = {THRONG_OK, ""};
    // If the file was edited on disk since the last check, it must still count as changed after the save.
    bool is_new = strcmp(path, self->path) != 0, was_current = !file_has_changed(self);
    if (!changes.count)
        session_notify(self, THRONG_OK, "There are no changes to save.");
    else if (is_new && stat(path, &info) == 0)
        session_notify(self, THRONG_ERROR_FILE, "Not saved: %.400s exists already.", path);
    else if (throng_scene_save_changes(self->path, path, (const char *const *)changes.items, (int32_t)changes.count,
                                       &error))
        session_notify(self, error.status, "Not saved: %.490s", error.message);
    else {
        session_notify(self, THRONG_OK, "Saved %zu change%s to %.400s.", changes.count, changes.count == 1 ? "" : "s",
                       path);
        session_forget_change(self, NULL);
        free(self->path);
        self->path = check_alloc(strdup(path));
        if (is_new || (was_current && !self->load_error.status)) self->loaded_version = file_version_of(path);
    }
    free(path);
    free(changes.items);
}
