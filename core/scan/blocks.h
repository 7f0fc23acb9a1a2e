/*
 * The memory that a pointer can lead to. A block is one from malloc, or else a stretch of anonymous
 * memory that is nothing else known, such as the arenas of Python's allocator.
 */
#ifndef CLT_CORE_SCAN_BLOCKS_H
#define CLT_CORE_SCAN_BLOCKS_H

#include "core/scan/regions.h"

void clt_blocks_find(const struct clt_ranges *regions, struct clt_ranges *holes);

/* The block that holds `address`. It is empty if there is none, or it has been taken before. */
struct clt_range clt_blocks_take(uintptr_t address);

/* Takes it only if it is from malloc, since any other may have many owners. */
void clt_blocks_bar(uintptr_t address);

#endif
