// Checks the paths of output files, and prints JSON, hashes and text from files.
#include "output.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Whether two paths, which may be null, name one regular file. Paths that do not exist yet are compared as text.
static bool same_file(const char *first, const char *second)
{
    struct stat a, b;
    if (!first || !second) return false;
    if (stat(first, &a) != 0 || stat(second, &b) != 0) return strcmp(first, second) == 0;
    return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

throng_status check_outputs(const output_paths *paths, const char *input_path, const char *load_path,
                            throng_error *error)
{
    const char *outputs[] = {paths->trace, paths->picture, paths->save, paths->recording, paths->events, paths->report};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (!outputs[i]) continue;
        // A save may replace the save that was loaded.
        if (same_file(outputs[i], input_path) || (outputs[i] != paths->save && same_file(outputs[i], load_path)))
            return FAIL(error, THRONG_ERROR_FILE, "%s: this is the input; write to another file", outputs[i]);
        for (size_t j = 0; j < i; j++)
            if (same_file(outputs[i], outputs[j]))
                return FAIL(error, THRONG_ERROR_FILE, "%s: two outputs cannot share one file", outputs[i]);
        TRY(throng_file_check_writable(outputs[i], error));
    }
    return THRONG_OK;
}

char *numbered_path(const char *path, int64_t step)
{
    const char *extension = strrchr(path, '.');
    size_t size = strlen(path) + sizeof "-9223372036854775807";
    char *numbered = malloc(size);
    if (numbered)
        (void)snprintf(numbered, size, "%.*s-%06lld%s", (int)(extension - path), path, (long long)step, extension);
    return numbered;
}

throng_status save_canvas(throng_canvas *canvas, const char *path, throng_error *error)
{
    throng_status status = throng_canvas_save(canvas, path, error);
    throng_canvas_destroy(canvas);
    return status;
}

throng_status print_json(json_t *value, throng_error *error)
{
    if (!value) return NO_MEMORY(error);
    (void)json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
    putchar('\n');
    json_decref(value);
    return THRONG_OK;
}

void print_untrusted(const char *text)
{
    for (; *text; text++) putchar(iscntrl((unsigned char)*text) ? '?' : *text);
}

hash_text format_world_hash(const throng_world *world)
{
    hash_text hash;
    (void)snprintf(hash.digits, sizeof hash.digits, "%016llx", (unsigned long long)throng_world_hash(world));
    return hash;
}
