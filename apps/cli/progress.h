// A line on standard error that shows how far long work has got. It appears only on a terminal, after half a second.
#ifndef THRONG_CLI_PROGRESS_H
#define THRONG_CLI_PROGRESS_H

#include "support.h"

typedef struct progress {
    const char *label; // What is counted, such as "step".
    int64_t total;
    double start_time, last_print_time;
    bool enabled, visible;
} progress;

progress progress_start(const char *label, int64_t total);
void progress_update(progress *self, int64_t done);

// Erases the line.
void progress_end(progress *self);

#endif
