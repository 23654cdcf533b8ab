// Shows the progress of long work on a terminal.
#include "progress.h"

#include <unistd.h>

progress progress_start(const char *label, int64_t total)
{
    double now = seconds_now();
    return (progress){label, total, now, now, isatty(STDERR_FILENO) != 0, false};
}

void progress_update(progress *self, int64_t done)
{
    if (!self->enabled || done <= 0) return;
    double now = seconds_now();
    if (now - self->last_print_time < (self->visible ? 0.1 : 0.5)) return;
    self->last_print_time = now;
    self->visible = true;
    fprintf(stderr, "\r%s %lld of %lld, %.0f s to go\033[K", self->label, (long long)done, (long long)self->total,
            (now - self->start_time) * (double)(self->total - done) / (double)done);
}

void progress_end(progress *self)
{
    if (self->visible) fputs("\r\033[K", stderr);
    self->visible = false;
}
