/* Builds a line of text in the caller's buffer, cutting what does not fit. */
#include "observers/line.h"

#include <stdarg.h>
#include <stdio.h>

void clt_line_add(struct clt_line *line, const char *format, ...)
{
    if (line->room == 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    int wanted = vsnprintf(line->end, line->room, format, arguments);
    va_end(arguments);
    size_t written = (size_t)wanted < line->room ? (size_t)wanted : line->room - 1;
    line->end += written;
    line->room -= written;
}
