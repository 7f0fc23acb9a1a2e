/* The report's heap: it ends the process with a message when memory runs out. */
#ifndef CLT_REPORT_SUPPORT_XALLOC_H
#define CLT_REPORT_SUPPORT_XALLOC_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Returns `memory` unless it is NULL. */
void *clt_xcheck(void *memory) __attribute__((returns_nonnull));

/* `count` zeroed items, to free. */
void *clt_xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));

/* Formatted text, to free. */
char *clt_xasprintf(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Text that is printed into memory. Once it is closed, `text` is complete, and the caller's to
 * free. */
struct clt_strbuf {
    FILE *out;
    char *text;
    size_t size;
};

FILE *clt_strbuf_open(struct clt_strbuf *draft);
void clt_strbuf_close(struct clt_strbuf *draft);

/* Makes room for one more item in an array that only this function has ever allocated. */
void *clt_array_grow(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

#define CLT_APPEND(items, count, item)                                                             \
    do {                                                                                           \
        (items) = clt_array_grow((items), (count), sizeof *(items));                               \
        (items)[(count)++] = (item);                                                               \
    } while (0)

/* A copy to free, or NULL if there are no items. */
void *clt_array_copy(const void *items, size_t count, size_t size);

/* As qsort, but `items` may be NULL when there are none. */
void clt_array_sort(void *items, size_t count, size_t size,
                    int (*compare)(const void *, const void *));

/* Negative, zero or positive, as for qsort. */
#define CLT_COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

/* Adds to a count, stopping at the largest that JSON readers take. */
static inline void clt_tally(uint64_t *total, uint64_t amount)
{
    if (__builtin_add_overflow(*total, amount, total) || *total > INT64_MAX)
        *total = INT64_MAX;
}

#endif
