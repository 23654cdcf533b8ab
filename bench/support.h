// Failure, memory, time and chance. The benchmark is a program, so any failure ends it with a message.
#ifndef THRONG_BENCH_SUPPORT_H
#define THRONG_BENCH_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

#ifdef __cplusplus
extern "C" {
#endif

enum { EXIT_USAGE = 2 };

// Prints a message and exits with `status`.
__attribute__((noreturn, format(printf, 2, 3))) void quit(int status, const char *format, ...);

// Zeroed memory for `count` items, to be given to free.
__attribute__((returns_nonnull)) void *allocate(int count, size_t size);

// The wall clock, or the time for which this thread has run.
double read_seconds(bool cpu_time);

// A level file's name, or "generated" for null.
const char *level_name(const char *map);

// A repeatable draw from 0 up to 1.
float draw_share(uint64_t *state);

// The value that this share of `values` does not exceed, between neighbours where it falls between. Sorts them.
double quantile(double *values, int count, double share);

#ifdef __cplusplus
}
#endif

#endif
