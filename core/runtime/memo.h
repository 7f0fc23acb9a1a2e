/* One thread's cache from two words to an item of any size. When it is full it starts again. */
#ifndef CLT_CORE_RUNTIME_MEMO_H
#define CLT_CORE_RUNTIME_MEMO_H

#include <stddef.h>
#include <stdint.h>

#include "core/atomic.h"

/* Every item starts with its key. */
struct clt_memo_key {
    uintptr_t first;
    uintptr_t second;
};

/* It starts as zeroes. */
struct clt_memo {
    struct clt_memo_key **slots; /* open-addressed, at the start of the storage; items follow */
    size_t mask;                 /* one less than the number of slots */
    size_t size;
    size_t used;
    size_t count;
};

static inline struct clt_memo_key **clt_memo_slot(const struct clt_memo *memo,
                                                  struct clt_memo_key key)
{
    size_t at = (key.first + (key.second << 20)) * UINT64_C(0x9e3779b97f4a7c15) >> 40;
    for (;; at++) {
        struct clt_memo_key **slot = &memo->slots[at & memo->mask];
        if (clt_unlikely(!*slot) ||
            (clt_likely((*slot)->first == key.first) && clt_likely((*slot)->second == key.second)))
            return slot;
    }
}

static inline const void *clt_memo_find(const struct clt_memo *memo, struct clt_memo_key key)
{
    return clt_likely(memo->slots) ? *clt_memo_slot(memo, key) : NULL;
}

/*
 * Room for an item, with its key filled in, in place of any with that key. Other items may be gone
 * afterwards. NULL if it cannot be kept.
 */
void *clt_memo_add(struct clt_memo *memo, struct clt_memo_key key, size_t size);

#endif
