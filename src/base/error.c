// Formats a failure's message into a throng_error.
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void thg_error_write(throng_error *error, throng_status status, const char *format, ...)
{
    if (!error) return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
}
