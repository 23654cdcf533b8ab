// Filling a throng_error.
#include "support/error.h"

#include "throng/world.h"

#include <stdarg.h>
#include <stdio.h>

void thg_io_set_error(throng_error *error, throng_status status, const char *format, ...)
{
    if (!error) return;
    throng_error described = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(described.message, sizeof described.message, format, arguments);
    va_end(arguments);
    // Control characters that are quoted from a file must not reach the terminal that shows the message.
    for (char *c = described.message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f') *c = '?';
    *error = described;
}

throng_status thg_io_copy_world_error(const throng_world *world, throng_status status, throng_error *error)
{
    if (status != THRONG_OK && error) *error = *throng_world_error(world);
    return status;
}
