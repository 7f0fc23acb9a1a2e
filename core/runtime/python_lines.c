/*
 * The three formats of a line table. PyCode_Addr2Line would do this, but it may need the GIL, and
 * does not tell how much of the table it read.
 */
#include "core/runtime/python_lines.h"

/* 3.9: pairs of steps, in offset and in line, to where each line starts. */
static struct clt_python_line by_starts(const uint8_t *table, size_t size, int64_t line,
                                        int64_t offset)
{
    for (size_t at = 0; at + 2 <= size; at += 2) {
        offset -= table[at];
        if (offset < 0)
            return (struct clt_python_line){line, at + 2};
        line += (int8_t)table[at + 1];
    }
    return (struct clt_python_line){line, size};
}

/* 3.10: pairs of a range's length and the step to its line. */
static struct clt_python_line by_ranges(const uint8_t *table, size_t size, int64_t line,
                                        int64_t offset)
{
    for (size_t at = 0; at + 2 <= size; at += 2) {
        int has_line = table[at + 1] != 0x80;
        line += has_line ? (int8_t)table[at + 1] : 0;
        offset -= table[at];
        if (offset < 0)
            return (struct clt_python_line){has_line ? line : 0, at + 2};
    }
    return (struct clt_python_line){0, size};
}

/* Six bits a byte, low ones first, while bit 6 is set. The lowest bit of all is the sign. */
static int64_t signed_number(const uint8_t *at, const uint8_t *end)
{
    int64_t value = 0;
    for (unsigned shift = 0; at < end && shift < 36; shift += 6) {
        value |= (int64_t)(*at & 63) << shift;
        if (!(*at++ & 64))
            break;
    }
    return value & 1 ? -(value >> 1) : value >> 1;
}

/* From 3.11: entries whose first byte alone has its top bit set, and holds a form and a length. */
static struct clt_python_line by_locations(const uint8_t *table, size_t size, int64_t line,
                                           int64_t offset)
{
    enum {
        SAME_LINE = 10,
        TWO_LINES_ON = 12,
        NO_COLUMNS,
        LONG_FORM,
        NO_LINE
    };
    for (size_t at = 0, end = 1; at < size; at = end++) {
        while (end < size && !(table[end] & 0x80))
            end++;
        unsigned form = table[at] >> 3 & 15;
        if (form == NO_COLUMNS || form == LONG_FORM)
            line += signed_number(table + at + 1, table + end);
        else if (form > SAME_LINE && form <= TWO_LINES_ON)
            line += form - SAME_LINE;
        offset -= INT64_C(2) * ((table[at] & 7) + 1);
        if (offset < 0)
            return (struct clt_python_line){form == NO_LINE ? 0 : line, end};
    }
    return (struct clt_python_line){0, size};
}

struct clt_python_line clt_python_line_at(unsigned minor, const uint8_t *table, size_t size,
                                          int64_t first_line, int64_t offset)
{
    if (offset < 0)
        return (struct clt_python_line){first_line, 0};
    if (minor >= 11)
        return by_locations(table, size, first_line, offset);
    return (minor == 10 ? by_ranges : by_starts)(table, size, first_line, offset);
}
