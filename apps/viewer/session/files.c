// A session's files: opening, watching and saving.
#include "session/session.h"

#include "../../cli/horde.h"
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
    json_decref(live->lists);
    json_decref(live->added_names);
    free(live->fixed_objects.items);
    history_close(&live->history);
    throng_scene_destroy(live->scene);
    *live = (loaded_scene){0};
}

typedef LIST(const char *) override_list;

static void append_strings(override_list *overrides, const string_list *strings)
{
    for (size_t i = 0; i < strings->count; i++) LIST_ADD(*overrides, strings->items[i]);
}

static void read_objects(loaded_scene *live)
{
    static const char *const paths[] = {"agents", "targets", "spawners", "directors",
                                        "props",  "turrets", "links",    "level.colliders"};
    live->lists = check_alloc(json_object());
    live->added_names = check_alloc(json_object());
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        json_object_set_new(live->lists, paths[i], read_scene_value(live->scene, paths[i]));
    list_fixed_objects(live->lists, live->history.stage, &live->fixed_objects);
}

// Loads the session's scene with the command line's overrides, those of opening, and then `changes`. Unload it whatever
// the result.
static throng_status load_live_scene(const session *self, const string_list *changes, loaded_scene *live,
                                     throng_error *error)
{
    const session_options *options = &self->options;
    override_list overrides = {0};
    for (int32_t i = 0; i < options->overrides.count; i++) LIST_ADD(overrides, options->overrides.items[i]);
    append_strings(&overrides, &self->opening_changes);
    append_strings(&overrides, changes);
    throng_status status =
        throng_scene_load(self->path, overrides.items, (int32_t)overrides.count, &live->scene, error);
    free(overrides.items);
    TRY(status);
    TRY(create_stage(live->scene, &options->world, &live->history.stage, error));
    TRY(history_open(&live->history, live->history.stage, live->scene, error));
    read_objects(live);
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
    if (options->overrides.count || options->world.isolation != THRONG_ISOLATE_NOTHING || options->will_play ||
        options->horde > 0)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "%.160s: a recording cannot be changed by --set, --horde, --isolate or --play", self->path);
    TRY(world_file_open(&self->recording, self->path, &options->world, false, error));
    self->replay = self->recording.replay;
    self->world = self->recording.world;
    return THRONG_OK;
}

// The path of a new scene for a built-in scene or a level, with a number in it from 2 on. Free the result.
static char *new_scene_path(const char *source, int number)
{
    size_t prefix = strlen(THRONG_BUILTIN_PREFIX), size = strlen(source) + sizeof "-2147483647.json";
    if (strncmp(source, THRONG_BUILTIN_PREFIX, prefix) == 0) source += prefix;
    char *path = check_alloc(malloc(size));
    if (number < 2)
        (void)snprintf(path, size, "%s.json", source);
    else
        (void)snprintf(path, size, "%s-%d.json", source, number);
    return path;
}

// Goes on to the scene that was saved beside a level file, if there is one. Returns whether there is.
static bool switch_to_saved_scene(session *self)
{
    char *path = new_scene_path(self->path, 1);
    bool exists = file_version_of(path).inode && !throng_path_is_level(path);
    free(exists ? self->path : path);
    if (exists) self->path = path;
    return exists;
}

// Opens a scene or a level, with the horde that it is due.
static throng_status open_live_scene(session *self, throng_error *error)
{
    session_options *options = &self->options;
    bool is_level = throng_path_is_level(self->path), has_scene = is_level && switch_to_saved_scene(self);
    self->is_level = is_level && !has_scene;
    self->loaded_version = file_version_of(self->path);
    horde_overrides horde = {.count = 0};
    if (is_level || options->horde != NOT_GIVEN)
        TRY(plan_horde(self->path, options->overrides, &options->world, options->horde, &horde, error));
    // A level's --set may say how to read the file, so its new scene needs them.
    for (int32_t i = 0; self->is_level && i < options->overrides.count; i++)
        LIST_ADD(self->opening_changes, check_alloc(strdup(options->overrides.items[i])));
    if (self->is_level) options->overrides.count = 0;
    for (int32_t i = 0; i < horde.count; i++) LIST_ADD(self->opening_changes, check_alloc(strdup(horde.items[i])));
    TRY(load_live_scene(self, &self->carried_changes, &self->live, error));
    self->world = self->live.history.world;
    if (has_scene)
        session_notify(self, THRONG_OK, "Opened %.400s, the scene that is saved beside this level.", self->path);
    else if (is_level && horde.count)
        session_notify(self, THRONG_OK,
                       "A player and a horde were added. Press G to play, or pick a tool to place more.");
    return THRONG_OK;
}

throng_status session_open(session *self, const session_options *options, throng_error *error)
{
    *self = (session){.options = *options,
                      .path = check_alloc(strdup(options->path)),
                      .world_serial = 1,
                      .speed = 1,
                      .seek_step = -1};
    self->options.path = NULL;
    return file_is_recording(self->path) ? open_recording(self, error) : open_live_scene(self, error);
}

void session_close(session *self)
{
    unload_live_scene(&self->live);
    world_file_close(&self->recording);
    free_strings(&self->opening_changes);
    free_strings(&self->carried_changes);
    session_clear_undo(self);
    free(self->path);
}

throng_status session_load_changes(session *self, string_list *changes, throng_error *error)
{
    if (self->replay) return FAIL(error, THRONG_ERROR_STATE, "a recording cannot be changed");
    file_version version = file_version_of(self->path);
    loaded_scene reloaded = {0};
    throng_status status = load_live_scene(self, changes, &reloaded, error);
    unload_live_scene(status == THRONG_OK ? &self->live : &reloaded);
    TRY(status);
    free_strings(&self->carried_changes);
    self->carried_changes = *changes;
    *changes = (string_list){0};
    self->live = reloaded;
    self->world = reloaded.history.world;
    self->loaded_version = version;
    self->load_error.status = THRONG_OK;
    self->seek_step = -1;
    self->world_serial++;
    self->revision++;
    return THRONG_OK;
}

bool session_reload(session *self, bool keep_changes)
{
    string_list changes = keep_changes ? session_copy_changes(self) : (string_list){0};
    int64_t position = self->seek_step >= 0 ? self->seek_step : session_position(self);
    self->loaded_version = file_version_of(self->path);
    throng_error error;
    if (session_load_changes(self, &changes, &error) != THRONG_OK) {
        self->load_error = error;
        free_strings(&changes);
        return false;
    }
    if (self->paused) self->seek_step = position;
    session_notify(self, THRONG_OK, "Loaded %.400s again%s.", self->path,
                   self->carried_changes.count ? ", with the changes that are not saved" : "");
    return true;
}

bool session_discard_changes(session *self)
{
    string_list before = session_copy_changes(self);
    bool is_loaded = session_reload(self, false);
    if (is_loaded)
        session_push_undo(self, before, "discard the changes", false);
    else
        free_strings(&before);
    return is_loaded;
}

bool session_reload_if_changed(session *self)
{
    return !self->replay && file_has_changed(self) && session_reload(self, true);
}

char *session_save_path(const session *self)
{
    if (strncmp(self->path, THRONG_BUILTIN_PREFIX, strlen(THRONG_BUILTIN_PREFIX)) != 0 && !self->is_level)
        return check_alloc(strdup(self->path));
    struct stat info;
    for (int number = 1;; number++) {
        char *path = new_scene_path(self->path, number);
        if (lstat(path, &info) != 0) return path;
        free(path);
    }
}

bool session_save(session *self)
{
    string_list changes = {0};
    session_list_changes(self, &changes);
    override_list overrides = {0};
    append_strings(&overrides, &self->opening_changes);
    append_strings(&overrides, &changes);
    char *path = session_save_path(self);
    throng_error error = {THRONG_OK, ""};
    // If the file was edited on disk since the last check, it must still count as changed after the save.
    bool is_new = strcmp(path, self->path) != 0, was_current = !file_has_changed(self);
    if (!overrides.count && !is_new) {
        session_notify(self, THRONG_OK, "There are no changes to save.");
    } else if (throng_scene_save_changes(self->path, path, overrides.items, (int32_t)overrides.count, &error)) {
        session_notify(self, error.status, "Not saved: %.490s", error.message);
    } else {
        if (is_new)
            session_notify(self, THRONG_OK, "Saved a new scene, %.400s.", path);
        else
            session_notify(self, THRONG_OK, "Saved %zu change%s to %.400s.", overrides.count,
                           overrides.count == 1 ? "" : "s", path);
        session_forget_change(self, NULL);
        free_strings(&self->opening_changes);
        session_clear_undo(self);
        free(self->path);
        self->path = check_alloc(strdup(path));
        self->is_level = false;
        if (is_new || (was_current && !self->load_error.status)) self->loaded_version = file_version_of(path);
    }
    free(path);
    free(changes.items);
    free(overrides.items);
    return error.status == THRONG_OK;
}
