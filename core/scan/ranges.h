/* Lists of address ranges, and the snapshot's other basics. */
#ifndef CLT_CORE_SCAN_RANGES_H
#define CLT_CORE_SCAN_RANGES_H

#include "core/scan/target.h"

#define CLT_WORD sizeof(uintptr_t)

_Noreturn void clt_scan_end(enum clt_scan_result result);

/* Zeroed memory. */
void *clt_scan_alloc(size_t size);

static inline uintptr_t clt_word_at(uintptr_t address)
{
    return *(const uintptr_t *)address;
}

/* `unit` is a power of two. */
static inline uintptr_t clt_round_up(uintptr_t address, size_t unit)
{
    return (address + unit - 1) & ~(unit - 1);
}

struct clt_range {
    uintptr_t start;
    uintptr_t end;
    uintptr_t tag; /* each list says what it means */
};

struct clt_ranges {
    struct clt_range *items;
    size_t count;
    size_t capacity;
};

#define CLT_EACH_RANGE(range, list)                                                                \
    for (struct clt_range * (range) = (list)->items;                                               \
         (size_t)((range) - (list)->items) < (list)->count; (range)++)

/* Leaves out one that is empty. */
void clt_ranges_add(struct clt_ranges *list, uintptr_t start, uintptr_t end, uintptr_t tag);

/* By their starts. Equal ones keep their order. */
void clt_ranges_sort(struct clt_ranges *list);

/* How many ranges of a sorted list start at or before `address`. */
static inline size_t clt_ranges_up_to(const struct clt_ranges *list, uintptr_t address)
{
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (list->items[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The range that holds `address`, or NULL. The list is sorted, and none overlap. */
static inline struct clt_range *clt_ranges_find(const struct clt_ranges *list, uintptr_t address)
{
    size_t count = clt_ranges_up_to(list, address);
    return count && address < list->items[count - 1].end ? &list->items[count - 1] : NULL;
}

/* Where the search starts, and what it keeps out of. */
struct clt_roots {
    struct clt_ranges words;  /* whose pointers are the program's */
    struct clt_ranges barred; /* whose pointers lead to blocks that are not the program's */
    struct clt_ranges holes;  /* mapped memory that is no block: files' images and stacks */
};

#endif
