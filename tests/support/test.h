// cmocka, the headers that it needs, and a few more assertions.
#ifndef THRONG_TESTS_SUPPORT_TEST_H
#define THRONG_TESTS_SUPPORT_TEST_H

#include "base/compiler.h"
#include "support/define.h"
#include "throng/throng.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
// It must follow them.
#include <cmocka.h>

// Fails the test with a message. cmocka does not declare that its failures never return, which analysers need to know.
#define assert_that(condition, ...) \
    do {                            \
        if (!(condition)) {         \
            fail_msg(__VA_ARGS__);  \
            abort();                \
        }                           \
    } while (0)

#define assert_ok(call) assert_int_equal(call, THRONG_OK)

#define assert_near(value, expected, tolerance)                                                                      \
    assert_that(fabs((double)(value) - (double)(expected)) <= (tolerance), "%s is %.9g, not %.9g within %g", #value, \
                (double)(value), (double)(expected), (double)(tolerance))

#define assert_mentions(text, part) assert_that(strstr(text, part), "\"%s\" does not mention \"%s\"", text, part)

// Asserts that a call gives a status, and fills an error with it and with a message that mentions `part`.
#define assert_error(call, expected, error, part)    \
    do {                                             \
        assert_int_equal(call, expected);            \
        assert_int_equal((error)->status, expected); \
        assert_mentions((error)->message, part);     \
    } while (0)

// The same for a call that would change a world, which must be left as it was.
#define assert_refused(world, call, expected, part)                    \
    do {                                                               \
        uint64_t hash_before = throng_world_hash(world);               \
        assert_error(call, expected, throng_world_error(world), part); \
        assert_int_equal(throng_world_hash(world), hash_before);       \
    } while (0)

#endif
