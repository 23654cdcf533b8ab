#include "support/fail.h"

#include "throng/world.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void io_describe(throng_error *error, throng_status status, const char *format, ...)
{
    if (!error) return;
    throng_error described = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(described.message, sizeof described.message, format, arguments);
    va_end(arguments);
    // What is quoted from a file must not steer the terminal that shows the message.
    for (char *c = described.message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f') *c = '?';
    *error = described;
}

throng_status io_world_status(const throng_world *world, throng_status status, throng_error *error)
{
    if (status != THRONG_OK && error) *error = *throng_world_error(world);
    return status;
}

static throng_status check_size(uint32_t given, size_t least_size, size_t size, throng_error *error)
{
    if (given >= least_size && given <= size) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "size is %u, not %zu: start from the def's default function", given,
                size);
}

throng_status io_import_def(const void *def, size_t least_size, void *defaults, size_t size, throng_error *error)
{
    REQUIRE(error, def);
    uint32_t given;
    memcpy(&given, def, sizeof given);
    TRY(check_size(given, least_size, size, error));
    memcpy(defaults, def, given);
    return THRONG_OK;
}

throng_status io_export_def(const void *value, size_t size, void *def, throng_error *error)
{
    REQUIRE(error, def);
    uint32_t given;
    memcpy(&given, def, sizeof given);
    TRY(check_size(given, sizeof given, size, error));
    memcpy((char *)def + sizeof given, (const char *)value + sizeof given, given - sizeof given);
    return THRONG_OK;
}

void *io_allocate(size_t count, size_t item_size) { return calloc(count ? count : 1, item_size); }

void *io_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity) return items;
    size_t larger = *capacity * 2 > needed ? *capacity * 2 : needed + 16;
    void *grown = larger <= SIZE_MAX / item_size ? realloc(items, larger * item_size) : NULL;
    if (grown) *capacity = larger;
    return grown;
}
