// Copying public defs to and from callers.
#include "support/defs.h"

#include <string.h>

void thg_io_init_def(void *def, size_t size, const void *defaults, size_t defaults_size)
{
    if (!def) return;
    uint32_t size_field = (uint32_t)size;
    memset(def, 0, size);
    memcpy(def, defaults, size < defaults_size ? size : defaults_size);
    memcpy(def, &size_field, size < sizeof size_field ? size : sizeof size_field);
}

static throng_status check_size(uint32_t given, size_t min_size, size_t size, throng_error *error)
{
    if (given >= min_size && given <= size) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "size is %u, not %zu: start from the def's default function", given,
                size);
}

throng_status thg_io_import_def(const void *def, size_t min_size, void *defaults, size_t size, throng_error *error)
{
    REQUIRE(error, def);
    uint32_t given;
    memcpy(&given, def, sizeof given);
    TRY(check_size(given, min_size, size, error));
    memcpy(defaults, def, given);
    return THRONG_OK;
}

throng_status thg_io_export_def(const void *value, size_t size, void *def, throng_error *error)
{
    REQUIRE(error, def);
    uint32_t given;
    memcpy(&given, def, sizeof given);
    TRY(check_size(given, sizeof given, size, error));
    memcpy((char *)def + sizeof given, (const char *)value + sizeof given, given - sizeof given);
    return THRONG_OK;
}
