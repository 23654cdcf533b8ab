// Opens a save or a recording, from a file or a pipe.
#include "world_file.h"

#include <string.h>
#include <sys/stat.h>

// The bytes that every recording starts with.
#define RECORDING_MAGIC "THRONGRC"
enum { MAGIC_SIZE = sizeof RECORDING_MAGIC - 1 };

static bool has_recording_magic(const void *bytes, size_t size)
{
    return size >= MAGIC_SIZE && memcmp(bytes, RECORDING_MAGIC, MAGIC_SIZE) == 0;
}

bool file_is_recording(const char *path)
{
    // Reading from a pipe would use up its first bytes.
    struct stat info;
    FILE *file = stat(path, &info) == 0 && S_ISREG(info.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) return false;
    char start[MAGIC_SIZE];
    size_t size = fread(start, 1, sizeof start, file);
    (void)fclose(file);
    return has_recording_magic(start, size);
}

static throng_status load_save(world_file *file, const throng_world_def *def, size_t size, throng_error *error)
{
    TRY(throng_world_create(def, &file->world, error));
    TRY(world_status(file->world, throng_world_load(file->world, file->bytes, size), error));
    return throng_save_rules_version(file->bytes, size, &file->info.rules_version, error);
}

// Opens a save, or a recording in a pipe, which cannot be told from a save until it has been read.
static throng_status read_whole_file(world_file *file, const throng_world_def *def, throng_error *error)
{
    size_t size;
    TRY(throng_file_read(file->path, &file->bytes, &size, error));
    throng_status status = has_recording_magic(file->bytes, size)
                               ? throng_replay_create(def, file->bytes, size, &file->replay, error)
                               : load_save(file, def, size, error);
    return prefix_error_with_path(file->path, status, error);
}

throng_status world_file_open(world_file *file, const char *path, const world_options *options, bool allow_save,
                              throng_error *error)
{
    *file = (world_file){.path = path, .info.size = sizeof file->info};
    throng_world_def def = throng_default_world_def();
    def.capacity = 1;
    def.threads = given_or(options->threads, THRONG_THREADS_AUTO);
    def.simd = given_or(options->simd, def.simd);
    TRY(allow_save && !file_is_recording(path) ? read_whole_file(file, &def, error)
                                               : throng_file_open_replay(path, &def, &file->replay, error));
    if (!file->replay) return THRONG_OK;
    file->world = throng_replay_world(file->replay);
    return throng_replay_get_info(file->replay, &file->info, error);
}

void world_file_close(world_file *file)
{
    if (!file->replay) throng_world_destroy(file->world);
    throng_replay_destroy(file->replay);
    throng_file_free(file->bytes);
}

bool world_file_can_step(const world_file *file) { return file->info.position < file->info.steps; }

throng_status world_file_step(world_file *file, throng_error *error)
{
    TRY(prefix_error_with_path(file->path, throng_replay_step(file->replay, error), error));
    return throng_replay_get_info(file->replay, &file->info, error);
}
