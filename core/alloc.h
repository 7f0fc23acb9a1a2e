/*
 * The tracker's private memory. What fails returns NULL, and the program goes on. It is not from
 * malloc: a signal handler that calls exit() may have interrupted that.
 */
#ifndef CLT_CORE_ALLOC_H
#define CLT_CORE_ALLOC_H

#include <stdbool.h>
#include <stddef.h>

/* Zeroed memory. */
void *clt_alloc(size_t size);
/* The same, aligned to `alignment`, a power of two up to a page. */
void *clt_alloc_aligned(size_t alignment, size_t size);
char *clt_strdup(const char *text);
void clt_free(void *memory);

/* Zeroed pages straight from the kernel, which cost nothing until touched. */
void *clt_alloc_pages(size_t size);
void clt_free_pages(void *pages, size_t size);

/* Makes the Nth allocation from now fail; 0 makes none fail. The `fail-alloc` option sets it. */
void clt_alloc_fail_at(unsigned long n);
/* Counts one allocation that is made elsewhere, and says whether it is the one to fail. */
bool clt_alloc_should_fail(void);

#endif
