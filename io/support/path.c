// Working with file paths, and naming them in messages.
#include "support/path.h"

#include "support/span.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *thg_io_path_for_message(const char *path)
{
    enum { MAX_LENGTH = 160 };
    size_t length = strlen(path);
    if (length <= MAX_LENGTH) return path;
    const char *tail = path + length - MAX_LENGTH, *slash = strchr(tail, '/');
    return slash ? slash + 1 : tail;
}

bool thg_io_path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && thg_io_span_equals_word(thg_io_span_from_string(dot), extension);
}

char *thg_io_path_relative_to_file(const char *base, const char *path)
{
    bool absolute = path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
    size_t folder_length = absolute ? 0 : strlen(base), length = strlen(path);
    while (folder_length && base[folder_length - 1] != '/' && base[folder_length - 1] != '\\') folder_length--;
    char *joined = malloc(folder_length + length + 1);
    if (!joined) return NULL;
    (void)snprintf(joined, folder_length + length + 1, "%.*s%s", (int)folder_length, base, path);
    // A scene written on Windows must open elsewhere, and Windows takes either slash.
    for (char *c = joined + folder_length; *c; c++)
        if (*c == '\\') *c = '/';
    return joined;
}

throng_status thg_io_path_prefix_error(const char *path, throng_status status, throng_error *error)
{
    if (status != THRONG_OK && error)
        thg_io_set_error(error, status, "%s: %s", thg_io_path_for_message(path), error->message);
    return status;
}
