// Formats errors and reads clocks.
#include "support.h"

#include <stdarg.h>
#include <string.h>
#include <time.h>

void set_error(throng_error *error, throng_status status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    (void)vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    error->status = status;
}

throng_status world_status(const throng_world *world, throng_status status, throng_error *error)
{
    if (status == THRONG_OK || status == THRONG_PARTIAL) return THRONG_OK;
    *error = *throng_world_error(world);
    return status;
}

throng_status prefix_error_with_path(const char *path, throng_status status, throng_error *error)
{
    if (status == THRONG_OK) return THRONG_OK;
    const throng_error cause = *error;
    return FAIL(error, status, "%.160s: %.340s", path, cause.message);
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double thread_cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void underscores_to_spaces(char *text)
{
    while ((text = strchr(text, '_')) != NULL) *text = ' ';
}
