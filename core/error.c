#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

bool ts_fail(TsError *error, const char *format, ...)
{
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return false;
}
