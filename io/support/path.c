#include "support/path.h"

#include "support/span.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *path_for_message(const char *path)
{
    enum { LONGEST = 160 };
    size_t length = strlen(path);
    if (length <= LONGEST) return path;
    const char *tail = path + length - LONGEST, *slash = strchr(tail, '/');
    return slash ? slash + 1 : tail;
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && span_is(span_of(dot), extension);
}

char *path_beside(const char *base, const char *path)
{
    bool absolute = path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
    size_t folder = absolute ? 0 : strlen(base), length = strlen(path);
    while (folder && base[folder - 1] != '/' && base[folder - 1] != '\\') folder--;
    char *joined = malloc(folder + length + 1);
    if (!joined) return NULL;
    (void)snprintf(joined, folder + length + 1, "%.*s%s", (int)folder, base, path);
    // A scene written on Windows must open elsewhere, and Windows takes either slash.
    for (char *c = joined + folder; *c; c++)
        if (*c == '\\') *c = '/';
    return joined;
}

throng_status path_blame(const char *path, throng_status status, throng_error *error)
{
    if (status != THRONG_OK && error) io_describe(error, status, "%s: %s", path_for_message(path), error->message);
    return status;
}
