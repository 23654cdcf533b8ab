// Opening a recording by its path, as a replay that reads the file piece by piece.
#include "support/input.h"
#include "support/memory.h"
#include "throng/io/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

_Static_assert(sizeof(off_t) == sizeof(uint64_t), "a recording needs 64-bit file offsets");

// The context of a replay's read hook.
typedef struct replay_input {
    FILE *stream;    // Null for a pipe, which cannot seek, and so is read whole into `piped`.
    uint64_t offset; // Where the stream stands. Most reads follow the last one, and need no seek.
    buffer piped;
} replay_input;

static throng_bool read_input(uint64_t offset, void *bytes, size_t size, void *context)
{
    replay_input *input = context;
    if (!input->stream) {
        memcpy(bytes, input->piped.data + offset, size);
        return true;
    }
    bool is_read = (offset == input->offset || fseeko(input->stream, (off_t)offset, SEEK_SET) == 0) &&
                   fread(bytes, 1, size, input->stream) == size;
    input->offset = is_read ? offset + size : UINT64_MAX;
    return is_read;
}

static void close_input(void *context)
{
    replay_input *input = context;
    if (input->stream) (void)fclose(input->stream);
    free(input->piped.data);
    free(input);
}

static throng_status open_input(replay_input *input, const char *path, uint64_t *size, throng_error *error)
{
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode)) {
        TRY(thg_io_input_read(path, &input->piped, error));
        *size = input->piped.length;
        return THRONG_OK;
    }
    input->stream = fopen(path, "rb");
    if (!input->stream) return BAD_FILE(error, "%s: cannot read: %s", thg_io_path_for_message(path), strerror(errno));
    *size = (uint64_t)info.st_size;
    return THRONG_OK;
}

throng_status throng_file_open_replay(const char *path, const throng_world_def *def, throng_replay **replay,
                                      throng_error *error)
{
    REQUIRE(error, replay);
    *replay = NULL;
    REQUIRE(error, path);
    replay_input *input = thg_io_allocate_zeroed(1, sizeof *input);
    if (!input) return NO_MEMORY(error);
    throng_read_hook hook = {.read = read_input, .close = close_input, .context = input};
    throng_status status = open_input(input, path, &hook.length, error);
    if (status == THRONG_OK)
        status = thg_io_path_prefix_error(path, throng_replay_open(def, &hook, replay, error), error);
    if (status != THRONG_OK) close_input(input);
    return status;
}
