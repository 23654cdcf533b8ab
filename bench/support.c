#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void quit(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("throng-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(status);
}

void *allocate(int count, size_t size)
{
    void *block = calloc(count > 0 ? (size_t)count : 1, size);
    if (!block) quit(EXIT_FAILURE, "out of memory");
    return block;
}

double read_seconds(bool cpu_time)
{
    struct timespec now;
    clock_gettime(cpu_time ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

const char *level_name(const char *map)
{
    if (!map) return "generated";
    const char *slash = strrchr(map, '/');
    return slash ? slash + 1 : map;
}

// The generator of Knuth's MMIX, of which the top bits are the good ones.
float draw_share(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (float)(*state >> 40) * 0x1p-24f;
}

static int compare_values(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double quantile(double *values, int count, double share)
{
    qsort(values, (size_t)count, sizeof *values, compare_values);
    double rank = share * (count - 1);
    int below = (int)rank;
    if (below + 1 >= count) return values[below];
    return values[below] + (rank - below) * (values[below + 1] - values[below]);
}
