/* A depth-first search, whose stack is the list of roots. */
#include "core/scan/mark.h"

#include <unistd.h>

#include "core/scan/blocks.h"

/* It costs less to read a smaller block than to ask which of its pages are used. */
#define SPARSE_BLOCK_MIN ((size_t)256 * 1024)
/* No mapping is below or above these. */
#define ADDRESS_MIN 4096
#define ADDRESS_MAX (UINT64_C(1) << 56)

struct search {
    struct clt_ranges *pending;
    struct clt_ranges targets; /* sorted; each tag points to a clt_target */
    uintptr_t *furthest;       /* for each, the greatest end of it and those before it */
    size_t sought;
};

static void index_targets(struct search *search, struct clt_target *targets, size_t count)
{
    for (struct clt_target *target = targets; target < targets + count; target++) {
        clt_ranges_add(&search->targets, target->start, target->start + target->size,
                       (uintptr_t)target);
        search->sought += target->is_sought;
        if (target->is_opaque)
            clt_blocks_bar(target->start);
    }
    clt_ranges_sort(&search->targets);
    search->furthest = clt_scan_alloc(count * sizeof *search->furthest);
    for (size_t i = 0, furthest = 0; i < search->targets.count; i++) {
        if (search->targets.items[i].end > furthest)
            furthest = search->targets.items[i].end;
        search->furthest[i] = furthest;
    }
}

static void follow(struct search *search, uintptr_t pointer)
{
    bool is_opaque = false;
    for (size_t i = clt_ranges_up_to(&search->targets, pointer);
         i-- > 0 && pointer < search->furthest[i];) {
        if (pointer >= search->targets.items[i].end)
            continue;
        struct clt_target *target = (struct clt_target *)search->targets.items[i].tag;
        is_opaque |= target->is_opaque;
        if (target->is_sought && !target->is_reached) {
            target->is_reached = true;
            search->sought--;
        }
    }
    if (!is_opaque) {
        struct clt_range block = clt_blocks_take(pointer);
        clt_ranges_add(search->pending, block.start, block.end, 0);
    }
}

static void follow_words(struct search *search, uintptr_t start, uintptr_t end)
{
    for (uintptr_t at = clt_round_up(start, CLT_WORD); at + CLT_WORD <= end; at += CLT_WORD)
        if (clt_word_at(at) - ADDRESS_MIN < ADDRESS_MAX)
            follow(search, clt_word_at(at));
}

static void follow_used_pages(struct search *search, uintptr_t at, uintptr_t end)
{
    while ((at = clt_skip_unused_pages(at, end)) < end) {
        uintptr_t next = clt_round_up(at + 1, (size_t)getpagesize());
        follow_words(search, at, next < end ? next : end);
        at = next;
    }
}

void clt_mark_targets(struct clt_roots *roots, struct clt_target *targets, size_t count)
{
    struct search search = {.pending = &roots->words};
    index_targets(&search, targets, count);
    CLT_EACH_RANGE (word, &roots->barred)
        clt_blocks_bar(clt_word_at(word->start));
    while (search.sought && search.pending->count) {
        struct clt_range next = search.pending->items[--search.pending->count];
        if (next.end - next.start < SPARSE_BLOCK_MIN)
            follow_words(&search, next.start, next.end);
        else
            follow_used_pages(&search, next.start, next.end);
    }
}
