// Reporting errors through a throng_error.
#ifndef THRONG_IO_SUPPORT_ERROR_H
#define THRONG_IO_SUPPORT_ERROR_H

#include "throng/types.h"

#include <stdbool.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Fills `error`, unless it is null. The arguments may point into its old message.
PRINTF_LIKE(3) void thg_io_set_error(throng_error *error, throng_status status, const char *format, ...);

// Each of these macros fills `error` and evaluates to the status. They are macros so that static analysis can see that
// the status is a failure.
#define FAIL(error, status, ...) (thg_io_set_error(error, status, __VA_ARGS__), (throng_status)(status))
#define BAD_FILE(error, ...) FAIL(error, THRONG_ERROR_FILE, __VA_ARGS__)
#define NO_MEMORY(error) FAIL(error, THRONG_ERROR_MEMORY, "out of memory")

// Returns from the calling function if a call fails.
#define TRY(call)                             \
    do {                                      \
        throng_status tried = (call);         \
        if (tried != THRONG_OK) return tried; \
    } while (0)

// Returns an argument error from the calling function if a pointer is null. The message quotes the expression.
#define REQUIRE(error, pointer)                                                                  \
    do {                                                                                         \
        if (!(pointer)) return FAIL(error, THRONG_ERROR_ARGUMENT, #pointer " must not be null"); \
    } while (0)

// Returns `status`, the result of a call on `world`. If the call failed, copies the world's error into `error`.
throng_status thg_io_copy_world_error(const throng_world *world, throng_status status, throng_error *error);

#endif
