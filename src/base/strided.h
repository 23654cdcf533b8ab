// A caller's array with a byte stride. Its elements need not be aligned.
#ifndef THRONG_BASE_STRIDED_H
#define THRONG_BASE_STRIDED_H

#include <stdint.h>
#include <string.h>

typedef struct strided_array {
    const void *data;
    size_t stride;
} strided_array;

static inline void strided_get(strided_array array, int32_t index, void *element, size_t size)
{
    memcpy(element, (const char *)array.data + (size_t)index * array.stride, size);
}

static inline void strided_put(void *data, size_t stride, int32_t index, const void *element, size_t size)
{
    memcpy((char *)data + (size_t)index * stride, element, size);
}

#endif
