/* Allocation that cannot fail, and growing arrays. */
#include "report/support/xalloc.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void *clt_xcheck(void *memory)
{
    if (!memory) {
        fputs("cltrack: out of memory\n", stderr);
        _exit(2);
    }
    return memory;
}

void *clt_xcalloc(size_t count, size_t size)
{
    return clt_xcheck(calloc(count ? count : 1, size));
}

char *clt_xasprintf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return clt_xcheck(length < 0 ? NULL : text);
}

FILE *clt_strbuf_open(struct clt_strbuf *draft)
{
    draft->out = clt_xcheck(open_memstream(&draft->text, &draft->size));
    return draft->out;
}

void clt_strbuf_close(struct clt_strbuf *draft)
{
    bool failed = ferror(draft->out);
    clt_xcheck(fclose(draft->out) != 0 || failed ? NULL : draft->text);
}

void *clt_array_grow(void *items, size_t count, size_t size)
{
    /* The capacity is not stored: it is the next power of two. */
    if (count & (count - 1))
        return items;
    return clt_xcheck(reallocarray(items, count ? 2 * count : 1, size));
}

void *clt_array_copy(const void *items, size_t count, size_t size)
{
    return count ? memcpy(clt_xcalloc(count, size), items, count * size) : NULL;
}

void clt_array_sort(void *items, size_t count, size_t size,
                    int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}
