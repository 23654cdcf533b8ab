// Reading and writing files that hold a saved world or a recording.
#include "support/world_file.h"

#include "support/byte_order.h"
#include "support/defs.h"
#include "support/memory.h"
#include "support/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The offset at which a saved world gives its length, in 8 bytes. See docs/snapshots.md.
enum { LENGTH_OFFSET = 12 };

throng_status throng_file_read(const char *path, void **bytes, size_t *size, throng_error *error)
{
    REQUIRE(error, bytes);
    *bytes = NULL;
    REQUIRE(error, size);
    REQUIRE(error, path);
    buffer contents;
    TRY(thg_io_input_read(path, &contents, error));
    *bytes = contents.data;
    *size = contents.length;
    return THRONG_OK;
}

void throng_file_free(void *bytes) { free(bytes); }

throng_status thg_io_world_file_save(const char *path, const throng_world *world, span tail, throng_error *error)
{
    REQUIRE(error, path);
    size_t size;
    TRY(throng_world_save(world, NULL, 0, &size, error));
    if (size + tail.length > THRONG_MAX_FILE_BYTES)
        return FAIL(error, THRONG_ERROR_LIMIT, "%s: the world takes %zu bytes; the limit of a file is 1 GiB",
                    thg_io_path_for_message(path), size);
    void *bytes = malloc(size);
    if (!bytes) return NO_MEMORY(error);
    throng_status status = throng_world_save(world, bytes, size, &size, error);
    if (status == THRONG_OK) status = thg_io_output_write_file(path, (span[]){{bytes, size}, tail}, 2, error);
    free(bytes);
    return status;
}

span thg_io_world_file_tail(buffer contents)
{
    if (contents.length < LENGTH_OFFSET + sizeof(uint64_t) || memcmp(contents.data, "THRONGWD", 8) != 0)
        return thg_io_span_from_string("");
    uint64_t length = load_le64(contents.data + LENGTH_OFFSET);
    return length < contents.length ? (span){contents.data + length, contents.length - (size_t)length}
                                    : thg_io_span_from_string("");
}

throng_status throng_file_save_world(const char *path, const throng_world *world, throng_error *error)
{
    return thg_io_world_file_save(path, world, thg_io_span_from_string(""), error);
}

throng_status throng_file_load_world(const char *path, throng_world *world, throng_error *error)
{
    REQUIRE(error, world);
    void *bytes;
    size_t size;
    TRY(throng_file_read(path, &bytes, &size, error));
    throng_status status = thg_io_copy_world_error(world, throng_world_load(world, bytes, size), error);
    free(bytes);
    return thg_io_path_prefix_error(path, status, error);
}

struct throng_recording_file {
    throng_world *world;
    FILE *stream;    // Opened by the first write, so that a refused start leaves the old file.
    int first_errno; // The errno of the first write that failed, or 0.
    char path[];
};

// The write hook of a recording. It flushes each piece, so that a crash loses nothing.
static throng_bool write_recording(const void *bytes, size_t size, void *context)
{
    throng_recording_file *file = context;
    if (!file->stream) file->stream = fopen(file->path, "wb");
    if (!file->stream || fwrite(bytes, 1, size, file->stream) != size || fflush(file->stream) != 0)
        file->first_errno = errno ? errno : EIO;
    return !file->first_errno;
}

// Closes and frees a recording file. Reports a failed write, or else `status`, the result of the last call on the
// world.
static throng_status close_recording(throng_recording_file *file, throng_status status, throng_error *error)
{
    if (file->stream && fclose(file->stream) != 0 && !file->first_errno) file->first_errno = errno;
    status = file->first_errno
                 ? BAD_FILE(error, "%s: cannot be written: %s", thg_io_path_for_message(file->path),
                            strerror(file->first_errno))
                 : thg_io_path_prefix_error(file->path, thg_io_copy_world_error(file->world, status, error), error);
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
    throng_recording_def full_def = throng_default_recording_def();
    if (def) TRY(thg_io_import_def(def, sizeof full_def, &full_def, sizeof full_def, error));
    throng_recording_file *file = thg_io_allocate_zeroed(1, sizeof *file + strlen(path) + 1);
    if (!file) return NO_MEMORY(error);
    file->world = world;
    memcpy(file->path, path, strlen(path) + 1);
    full_def.output = (throng_write_hook){write_recording, file};
    throng_status status = throng_world_start_recording(world, &full_def);
    if (status != THRONG_OK) return close_recording(file, status, error);
    *started = file;
    return THRONG_OK;
}

throng_status throng_file_stop_recording(throng_recording_file *file, throng_error *error)
{
    return file ? close_recording(file, throng_world_stop_recording(file->world), error) : THRONG_OK;
}
