/* Decodes the table that maps a CPython code object's instructions to lines. */
#ifndef CLT_CORE_RUNTIME_PYTHON_LINES_H
#define CLT_CORE_RUNTIME_PYTHON_LINES_H

#include <stddef.h>
#include <stdint.h>

struct clt_python_line {
    int64_t line; /* 0 for an instruction that has none */
    size_t used;  /* how many bytes of the table decided that */
};

/* The line of the instruction `offset` bytes into the code, in the format of version 3.`minor`. */
struct clt_python_line clt_python_line_at(unsigned minor, const uint8_t *table, size_t size,
                                          int64_t first_line, int64_t offset);

#endif
