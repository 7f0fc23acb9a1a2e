/* Growing and sorting a list without malloc, which qsort calls. */
#include "core/scan/ranges.h"

#include <string.h>
#include <unistd.h>

#include "core/alloc.h"

#define FIRST_CAPACITY 512

void clt_scan_end(enum clt_scan_result result)
{
    _exit((int)result);
}

void *clt_scan_alloc(size_t size)
{
    void *memory = clt_alloc_pages(size ? size : 1);
    if (!memory)
        clt_scan_end(CLT_SCAN_GAVE_UP);
    return memory;
}

void clt_ranges_add(struct clt_ranges *list, uintptr_t start, uintptr_t end, uintptr_t tag)
{
    if (start >= end)
        return;
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? 2 * list->capacity : FIRST_CAPACITY;
        struct clt_range *items = clt_scan_alloc(list->capacity * sizeof *items);
        list->items = list->count ? memcpy(items, list->items, list->count * sizeof *items) : items;
    }
    list->items[list->count++] = (struct clt_range){start, end, tag};
}

/* Merges each two neighbouring runs of `width` sorted ranges. */
static void merge(const struct clt_range *from, struct clt_range *to, size_t count, size_t width)
{
    for (size_t at = 0; at < count;) {
        size_t middle = at + width < count ? at + width : count;
        size_t end = middle + width < count ? middle + width : count;
        for (size_t left = at, right = middle; at < end; at++) {
            bool is_left = right == end || (left < middle && from[left].start <= from[right].start);
            to[at] = from[is_left ? left++ : right++];
        }
    }
}

void clt_ranges_sort(struct clt_ranges *list)
{
    struct clt_range *spare = clt_scan_alloc(list->capacity * sizeof *spare);
    for (size_t width = 1; width < list->count; width *= 2) {
        struct clt_range *from = list->items;
        merge(from, spare, list->count, width);
        list->items = spare;
        spare = from;
    }
}
