/* Allocation that cannot fail, and growing arrays. */
#include "report/support/xalloc.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void *clt_must(void *memory)
{
    if (!memory) {
        fputs("cltrack: out of memory\n", stderr);
        _exit(2);
    }
    return memory;
}

void *clt_must_calloc(size_t count, size_t size)
{
    return clt_must(calloc(count ? count : 1, size));
}

char *clt_must_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return clt_must(length < 0 ? NULL : text);
}

FILE *clt_draft_open(struct clt_draft *draft)
{
    draft->out = clt_must(open_memstream(&draft->text, &draft->size));
    return draft->out;
}

void clt_draft_close(struct clt_draft *draft)
{
    bool failed = ferror(draft->out);
    clt_must(fclose(draft->out) != 0 || failed ? NULL : draft->text);
}

void *clt_array_grow(void *items, size_t count, size_t size)
{
    /* The capacity is not stored: it is the next power of two. */
    if (count & (count - 1))
        return items;
    return clt_must(reallocarray(items, count ? 2 * count : 1, size));
}

void clt_array_sort(void *items, size_t count, size_t size,
                    int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}
