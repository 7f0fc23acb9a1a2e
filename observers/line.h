/* Builds a line of text in the caller's buffer, cutting what does not fit. */
#ifndef CLT_OBSERVERS_LINE_H
#define CLT_OBSERVERS_LINE_H

#include <stddef.h>

struct clt_line {
    char *end;
    size_t room; /* with the NUL */
};

void clt_line_add(struct clt_line *line, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
