/* The tracker's private mappings, which are listed so that they can be told from the program's. */
#ifndef CLT_CORE_PAGES_H
#define CLT_CORE_PAGES_H

#include <stddef.h>
#include <stdint.h>

/* NULL without memory. Neither takes a lock. */
void *clt_pages_map(size_t size);
void clt_pages_unmap(void *pages, size_t size);

/* For a process with one thread. */
void clt_pages_each(void (*visit)(uintptr_t start, size_t size, void *user), void *user);

#endif
