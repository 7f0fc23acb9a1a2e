/* The kernel joins neighbouring mappings, so this cuts them apart again by what they hold. */
#include "core/scan/blocks.h"

#include <unistd.h>

#include "core/pages.h"
#include "core/scan/heap.h"

/* An area's tag is one of these, or points to its clt_heap. */
enum {
    TAKEN,
    PLAIN,
    MAPPED_CHUNK
};

static struct clt_ranges areas;

static struct clt_heap *heap_in(const struct clt_range *area)
{
    return area && area->tag > MAPPED_CHUNK ? (struct clt_heap *)area->tag : NULL;
}

static struct clt_heap *heap_at(uintptr_t address)
{
    return heap_in(clt_ranges_find(&areas, address));
}

static void add_own_pages(uintptr_t start, size_t size, void *holes)
{
    clt_ranges_add(holes, start, start + size, 0);
}

/* Adds what malloc has at `page`, if anything, and the plain memory before it. Returns its size. */
static size_t add_mallocs(uintptr_t plain, uintptr_t page, uintptr_t end)
{
    size_t heap_size = clt_arena_heap_size(page, end);
    size_t size = heap_size ? heap_size : clt_mapped_chunk_size(page, end);
    if (size) {
        clt_ranges_add(&areas, plain, page, PLAIN);
        /* A pointer to its first byte is more likely one to the end of what lies before it. */
        clt_ranges_add(&areas, page + 1, page + size,
                       heap_size ? (uintptr_t)clt_heap_of_arena(page) : MAPPED_CHUNK);
    }
    return size;
}

/* A hole may be inside a block, as the stack that a program gives to a thread is. */
static void add_region(const struct clt_range *region, const struct clt_ranges *holes)
{
    size_t page_size = (size_t)getpagesize();
    uintptr_t plain = region->start, at = plain;
    for (size_t next = 0; at < region->end;) {
        while (next < holes->count && holes->items[next].end <= at)
            next++;
        const struct clt_range *hole = next < holes->count ? &holes->items[next] : NULL;
        uintptr_t stop = hole && hole->start < region->end ? hole->start : region->end;
        if (hole && hole->start <= at) {
            clt_ranges_add(&areas, plain, hole->start, PLAIN);
            plain = at = clt_round_up(hole->end, page_size);
        } else if (region->tag == CLT_REGION_BREAK) {
            clt_ranges_add(&areas, at, region->end, (uintptr_t)clt_heap_of_break(at, region->end));
            return;
        } else if ((at = clt_skip_unused_pages(at, stop)) < stop) {
            size_t size = add_mallocs(plain, at, region->end);
            at += size ? size : page_size;
            plain = size ? at : plain;
        }
    }
    clt_ranges_add(&areas, plain, region->end, PLAIN);
}

void clt_blocks_find(const struct clt_ranges *regions, struct clt_ranges *holes)
{
    clt_pages_each(add_own_pages, holes);
    clt_ranges_sort(holes);
    CLT_EACH_RANGE (region, regions)
        if (region->tag == CLT_REGION_ANONYMOUS || region->tag == CLT_REGION_BREAK)
            add_region(region, holes);
    CLT_EACH_RANGE (area, &areas)
        if (heap_in(area))
            clt_heap_take_fast_chunks(heap_in(area), heap_at);
}

struct clt_range clt_blocks_take(uintptr_t address)
{
    struct clt_range *area = clt_ranges_find(&areas, address);
    if (heap_in(area))
        return clt_heap_take(heap_in(area), address);
    if (!area || area->tag == TAKEN)
        return (struct clt_range){0};
    area->tag = TAKEN;
    return *area;
}

void clt_blocks_bar(uintptr_t address)
{
    const struct clt_range *area = clt_ranges_find(&areas, address);
    if (area && area->tag != PLAIN)
        clt_blocks_take(address);
}
