// Error handling, clocks and other small helpers, for the commands of the throng program and for its viewer.
#ifndef THRONG_CLI_SUPPORT_H
#define THRONG_CLI_SUPPORT_H

#include "throng/io.h"
#include "throng/throng.h"

#include <stdbool.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

// Returns from the calling function if a call fails.
#define TRY(call)                                       \
    do {                                                \
        throng_status try_status = (call);              \
        if (try_status != THRONG_OK) return try_status; \
    } while (0)

PRINTF_LIKE(3) void set_error(throng_error *error, throng_status status, const char *format, ...);

// Fills an error and evaluates to its status. It is a macro so that static analysis can see that status.
#define FAIL(error, status, ...) (set_error(error, status, __VA_ARGS__), (throng_status)(status))
#define NO_MEMORY(error) FAIL(error, THRONG_ERROR_MEMORY, "out of memory")

// Passes on the status of a call that leaves its error in a world, and copies that error. THRONG_PARTIAL counts as
// success.
throng_status world_status(const throng_world *world, throng_status status, throng_error *error);

// Passes on a status. If it is a failure, the error's message gets the path of the file in front of it.
throng_status prefix_error_with_path(const char *path, throng_status status, throng_error *error);

// The time by the monotonic clock.
double seconds_now(void);

// The processor time that the calling thread has used.
double thread_cpu_seconds(void);

// Turns a key such as "max_speed" into words, in place.
void underscores_to_spaces(char *text);

#endif
