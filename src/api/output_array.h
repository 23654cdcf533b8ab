// Checks of the arrays that a caller gives for results.
#ifndef THRONG_API_OUTPUT_ARRAY_H
#define THRONG_API_OUTPUT_ARRAY_H

#include "base/error.h"

// Checks an array of outputs, whose first element must give the size of each.
static inline throng_status check_output_array(const void *first, int32_t capacity, size_t size, const int32_t *count,
                                               throng_error *error)
{
    REQUIRE(error, count);
    if (capacity < 0) return FAIL(error, THRONG_ERROR_ARGUMENT, "capacity is %d; it must be 0 or more", capacity);
    uint32_t given = first && capacity ? *(const uint32_t *)first : (uint32_t)size;
    if (given == size) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "size is %u, not %zu: set it in the first element before the call", given,
                size);
}

// Returns THRONG_PARTIAL when the array was too short for all the results.
static inline throng_status output_array_status(const void *outputs, int32_t count, int32_t capacity,
                                                throng_error *error)
{
    return !outputs || count <= capacity ? THRONG_OK : FAIL(error, THRONG_PARTIAL, "%d of %d fitted", capacity, count);
}

#endif
