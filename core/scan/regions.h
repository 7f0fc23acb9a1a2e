/* What the kernel knows of the snapshot's private memory. */
#ifndef CLT_CORE_SCAN_REGIONS_H
#define CLT_CORE_SCAN_REGIONS_H

#include "core/scan/ranges.h"

enum clt_region_kind {
    CLT_REGION_FILE, /* a writable copy of part of one */
    CLT_REGION_ANONYMOUS,
    CLT_REGION_BREAK, /* the heap that brk grows */
    CLT_REGION_STACK, /* of the main thread */
};

/* Sorted, and tagged with their kinds. Neighbours of one kind are joined. */
struct clt_ranges clt_regions_read(void);

/*
 * The first address from `at` on whose page may have been written, or `end`. To read the others
 * would take a fault for each, and a program may reserve terabytes.
 */
uintptr_t clt_skip_unused_pages(uintptr_t at, uintptr_t end);

#endif
