#include "support/world_file.h"

#include "support/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Where a saved world states its length. See docs/snapshots.md.
enum { LENGTH_OFFSET = 12 };

throng_status throng_file_read(const char *path, void **bytes, size_t *size, throng_error *error)
{
    REQUIRE(error, bytes);
    *bytes = NULL;
    REQUIRE(error, size);
    REQUIRE(error, path);
    buffer contents;
    TRY(input_read(path, &contents, error));
    *bytes = contents.data;
    *size = contents.length;
    return THRONG_OK;
}

void throng_file_free(void *bytes) { free(bytes); }

throng_status world_file_save(const char *path, const throng_world *world, span tail, throng_error *error)
{
    REQUIRE(error, path);
    size_t size;
    TRY(throng_world_save(world, NULL, 0, &size, error));
    if (size + tail.length > THRONG_MAX_FILE_BYTES)
        return FAIL(error, THRONG_ERROR_LIMIT, "%s: the world takes %zu bytes; the limit of a file is 1 GiB",
                    path_for_message(path), size);
    void *bytes = malloc(size);
    if (!bytes) return NO_MEMORY(error);
    output file;
    throng_status status = throng_world_save(world, bytes, size, &size, error);
    if (status == THRONG_OK) status = output_open(&file, path, error);
    if (status == THRONG_OK) {
        output_write(&file, bytes, size);
        output_write(&file, tail.data, tail.length);
        status = output_commit(&file, error);
    }
    free(bytes);
    return status;
}

span world_file_tail(buffer contents)
{
    uint64_t length = 0;
    if (contents.length < LENGTH_OFFSET + sizeof length || memcmp(contents.data, "THRONGWD", 8) != 0)
        return span_of("");
    memcpy(&length, contents.data + LENGTH_OFFSET, sizeof length);
    return length < contents.length ? (span){contents.data + length, contents.length - (size_t)length} : span_of("");
}

throng_status throng_file_save_world(const char *path, const throng_world *world, throng_error *error)
{
    return world_file_save(path, world, span_of(""), error);
}

throng_status throng_file_load_world(const char *path, throng_world *world, throng_error *error)
{
    REQUIRE(error, world);
    void *bytes;
    size_t size;
    TRY(throng_file_read(path, &bytes, &size, error));
    throng_status status = io_world_status(world, throng_world_load(world, bytes, size), error);
    free(bytes);
    return path_blame(path, status, error);
}

struct throng_recording_file {
    throng_world *world;
    FILE *stream; // Opened by the first write, so that a refused start leaves the old file.
    int failure;  // An errno.
    char path[];
};

static throng_bool write_recording(const void *bytes, size_t size, void *context)
{
    throng_recording_file *file = context;
    if (!file->stream) file->stream = fopen(file->path, "wb");
    if (!file->stream || fwrite(bytes, 1, size, file->stream) != size || fflush(file->stream) != 0)
        file->failure = errno ? errno : EIO;
    return !file->failure;
}

static throng_status close_recording(throng_recording_file *file, throng_status status, throng_error *error)
{
    if (file->stream && fclose(file->stream) != 0 && !file->failure) file->failure = errno;
    status = file->failure
                 ? BAD_FILE(error, "%s: cannot be written: %s", path_for_message(file->path), strerror(file->failure))
                 : path_blame(file->path, io_world_status(file->world, status, error), error);
    free(file);
    return status;
}

throng_status throng_file_start_recording(const char *path, throng_world *world, const throng_recording_def *def,
                                          throng_recording_file **started, throng_error *error)
{
    REQUIRE(error, started);
    *started = NULL;
    REQUIRE(error, path);
    REQUIRE(error, world);
    throng_recording_def full = throng_default_recording_def();
    if (def) TRY(io_import_def(def, sizeof full, &full, sizeof full, error));
    throng_recording_file *file = io_allocate(1, sizeof *file + strlen(path) + 1);
    if (!file) return NO_MEMORY(error);
    file->world = world;
    memcpy(file->path, path, strlen(path) + 1);
    full.output = (throng_write_hook){write_recording, file};
    throng_status status = throng_world_start_recording(world, &full);
    if (status != THRONG_OK) return close_recording(file, status, error);
    *started = file;
    return THRONG_OK;
}

throng_status throng_file_stop_recording(throng_recording_file *file, throng_error *error)
{
    return file ? close_recording(file, throng_world_stop_recording(file->world), error) : THRONG_OK;
}
