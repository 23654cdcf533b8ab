// cmocka, and the few assertions that it lacks.
#ifndef THRONG_TESTS_RIG_CHECK_H
#define THRONG_TESTS_RIG_CHECK_H

#include "base/compiler.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static inline void check_between(double value, double low, double high, const char *text, const char *file, int line)
{
    if (value >= low && value <= high) return;
    print_error("%s is %g; it must be from %g to %g\n", text, value, low, high);
    _fail(file, line);
}

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_at_least(value, low) check_between(value, low, INFINITY, #value, __FILE__, __LINE__)
#define assert_at_most(value, high) check_between(value, -INFINITY, high, #value, __FILE__, __LINE__)
#define assert_about(value, expected, tolerance) \
    check_between(value, (expected) - (tolerance), (expected) + (tolerance), #value, __FILE__, __LINE__)

// Zeroed memory, to be freed with free.
static inline void *allocate(int count, size_t size)
{
    void *block = calloc((size_t)count + 1, size);
    if (!block) abort();
    return block;
}

#endif
