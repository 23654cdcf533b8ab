#include "options.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

void describe(throng_error *error, throng_status status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    (void)vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    error->status = status;
}

throng_status load_scene(const arguments *given, throng_scene **scene, throng_error *error)
{
    return throng_scene_load(given->operand, given->overrides.items, given->overrides.count, scene, error);
}

static void write_log(throng_log_level level, const char *message, void *context)
{
    (void)context;
    fprintf(stderr, "throng: %s: %s\n", level == THRONG_LOG_FAULT ? "fault" : "note", message);
}

throng_status create_stage(const arguments *given, const throng_scene *scene, throng_stage **stage, throng_error *error)
{
    throng_world_def def = throng_default_world_def();
    TRY(throng_scene_get_world_def(scene, &def, error));
    def.threads = given_or(given->threads, throng_scene_gives(scene, "threads") ? def.threads : THRONG_THREADS_AUTO);
    def.simd = given_or(given->simd, def.simd);
    def.log.write = write_log;
    TRY(throng_stage_create(scene, &def, stage, error));
    if (given->load) TRY(throng_stage_load(*stage, given->load, error));
    throng_world *world = throng_stage_world(*stage);
    if (given->isolation == THRONG_ISOLATE_NOTHING || throng_world_isolate(world, given->isolation) == THRONG_OK)
        return THRONG_OK;
    *error = *throng_world_error(world);
    return error->status;
}

static bool same_file(const char *first, const char *second)
{
    struct stat a, b;
    if (!first || !second) return false;
    if (stat(first, &a) != 0 || stat(second, &b) != 0) return strcmp(first, second) == 0;
    return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

throng_status check_outputs(const arguments *given, throng_error *error)
{
    const char *outputs[] = {given->trace,  given->picture, given->save,
                             given->record, given->events,  given->view.report};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (!outputs[i]) continue;
        // A save may replace the one that it goes on from.
        if (same_file(outputs[i], given->operand) || (outputs[i] != given->save && same_file(outputs[i], given->load)))
            return FAIL(error, THRONG_ERROR_FILE, "%s: this is the input; write to another file", outputs[i]);
        for (size_t j = 0; j < i; j++)
            if (same_file(outputs[i], outputs[j]))
                return FAIL(error, THRONG_ERROR_FILE, "%s: two outputs cannot share one file", outputs[i]);
        TRY(throng_file_check_writable(outputs[i], error));
    }
    return THRONG_OK;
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

void print_text(const char *text)
{
    for (; *text; text++) putchar(iscntrl((unsigned char)*text) ? '?' : *text);
}

hash_text hash_of(const throng_world *world)
{
    hash_text hash;
    (void)snprintf(hash.digits, sizeof hash.digits, "%016llx", (unsigned long long)throng_world_hash(world));
    return hash;
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

progress progress_start(const char *noun, int64_t total)
{
    double now = seconds_now();
    return (progress){noun, total, now, now, isatty(STDERR_FILENO) != 0, false};
}

void progress_update(progress *self, int64_t done)
{
    if (!self->wanted || done <= 0) return;
    double now = seconds_now();
    if (now - self->shown < (self->visible ? 0.1 : 0.5)) return;
    self->shown = now;
    self->visible = true;
    fprintf(stderr, "\r%s %lld of %lld, %.0f s to go\033[K", self->noun, (long long)done, (long long)self->total,
            (now - self->started) * (double)(self->total - done) / (double)done);
}

void progress_end(progress *self)
{
    if (self->visible) fputs("\r\033[K", stderr);
    self->visible = false;
}
