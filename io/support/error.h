// Reporting errors, and allocating with one.
#ifndef THRONG_IO_SUPPORT_FAIL_H
#define THRONG_IO_SUPPORT_FAIL_H

#include "support/link_names.h"
#include "throng/types.h"

#include <stdbool.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Fills `error`, unless it is null. The arguments may point into its old message.
PRINTF_LIKE(3) void io_describe(throng_error *error, throng_status status, const char *format, ...);

// These yield their status in plain sight of static analysis.
#define FAIL(error, status, ...) (io_describe(error, status, __VA_ARGS__), (throng_status)(status))
#define BAD_FILE(error, ...) FAIL(error, THRONG_ERROR_FILE, __VA_ARGS__)
#define NO_MEMORY(error) FAIL(error, THRONG_ERROR_MEMORY, "out of memory")

#define TRY(call)                             \
    do {                                      \
        throng_status tried = (call);         \
        if (tried != THRONG_OK) return tried; \
    } while (0)

#define REQUIRE(error, pointer)                                                                  \
    do {                                                                                         \
        if (!(pointer)) return FAIL(error, THRONG_ERROR_ARGUMENT, #pointer " must not be null"); \
    } while (0)

// Passes on the status of a call that reports to its world.
throng_status io_world_status(const throng_world *world, throng_status status, throng_error *error);

// Checks the size at the start of a caller's def, which may be older and shorter, and copies it over `defaults`.
throng_status io_import_def(const void *def, size_t least_size, void *defaults, size_t size, throng_error *error);

// Copies a full-sized def into a caller's, as far as the size at its start allows.
throng_status io_export_def(const void *value, size_t size, void *def, throng_error *error);

// Zeroed room for `count` items, to be freed. Null only when memory is out.
void *io_allocate(size_t count, size_t item_size);

// Returns `items` with room for `needed`, growing `capacity` geometrically; or null, with `items` untouched.
void *io_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

#endif
