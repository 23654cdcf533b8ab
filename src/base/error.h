// Reporting why a call failed.
#ifndef THRONG_BASE_ERROR_H
#define THRONG_BASE_ERROR_H

#include "base/compiler.h"
#include "throng/types.h"

// Fills `error`, unless it is null.
PRINTF_LIKE(3) void thg_error_write(throng_error *error, throng_status status, const char *format, ...);

// Fills `error` and yields `status`. A macro, so that analysers see which status comes back.
#define FAIL(error, status, ...) (thg_error_write(error, status, __VA_ARGS__), (throng_status)(status))

// Returns from the calling function unless `call` gives THRONG_OK.
#define TRY(call)                                           \
    do {                                                    \
        throng_status tried_status = (call);                \
        if (tried_status != THRONG_OK) return tried_status; \
    } while (0)

// Returns from the calling function when a pointer argument is null.
#define REQUIRE(error, pointer)                                                                     \
    do {                                                                                            \
        if (!(pointer)) return FAIL(error, THRONG_ERROR_ARGUMENT, "%s must not be null", #pointer); \
    } while (0)

#endif
