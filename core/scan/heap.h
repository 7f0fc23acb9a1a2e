/* The memory of glibc's malloc. It is made of chunks, each a header of two words and a block. */
#ifndef CLT_CORE_SCAN_HEAP_H
#define CLT_CORE_SCAN_HEAP_H

#include "core/scan/ranges.h"

/* Chunks that lie end to end. */
struct clt_heap;

/* The size of the chunk that has a mapping of its own at `page`, or 0. */
size_t clt_mapped_chunk_size(uintptr_t page, uintptr_t end);

/* The size of the heap that a thread's arena has at `page`, or 0. */
size_t clt_arena_heap_size(uintptr_t page, uintptr_t end);

struct clt_heap *clt_heap_of_arena(uintptr_t start);
struct clt_heap *clt_heap_of_break(uintptr_t start, uintptr_t end);

/* Takes the chunks on the fast lists of the heap's arena. `heap_at` finds the heap of an address.
 */
void clt_heap_take_fast_chunks(const struct clt_heap *heap, struct clt_heap *(*heap_at)(uintptr_t));

/* The block that holds `address`. It is empty if that is free, or has been taken before. */
struct clt_range clt_heap_take(struct clt_heap *heap, uintptr_t address);

#endif
