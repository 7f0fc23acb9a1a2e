/*
 * One thread's proven stacks, as a tree of runs of guards.
 *
 * A first run is found by the frame, its return address and the function. Where two stacks part,
 * the guard becomes a fork: it always fails, and the next run is found by that guard and the value
 * in its slot. So a thousand callers of one helper cost one more hash lookup, share the guards up
 * to it, and all take the same branches through the code.
 */
#ifndef CLT_CORE_STACK_CACHE_H
#define CLT_CORE_STACK_CACHE_H

#include "core/stack_walk.h"

struct clt_run_key {
    const void *origin; /* a frame, or a guard */
    uintptr_t value;
    unsigned function;
};

struct clt_run {
    struct clt_run *next; /* in its bucket */
    struct clt_run_key key;
    struct clt_guard *guards; /* they end with one that has CLT_MARK_SITE */
};

struct clt_stack_cache {
    unsigned epoch; /* of the settings that the runs were learned under */
    unsigned bucket_shift;
    struct clt_run **buckets; /* the start of `size` bytes of storage; the runs follow them */
    size_t size;
    size_t used;
    uint64_t misses;
    uint64_t unwinds; /* misses that libgcc had to serve */
    struct clt_frames frames;
    struct clt_walker walker;
};

/* A full cache starts again with twice the storage, up to this. */
#define CLT_STACK_CACHE_MAX (4u << 20)

struct clt_stack_cache *clt_stack_cache_new(void);
void clt_stack_cache_clear(struct clt_stack_cache *cache);

/* Remembers that the guards in `cache->walker` lead from `key` to `site`. */
void clt_stack_cache_add(struct clt_stack_cache *cache, struct clt_run_key key, clt_ref site);

static inline struct clt_run **clt_stack_cache_bucket(const struct clt_stack_cache *cache,
                                                      struct clt_run_key key)
{
    /* The function is left out: the return address nearly always implies it. */
    uint32_t mixed = (uint32_t)(key.value + 8 * (uintptr_t)key.origin) * UINT32_C(0x9e3779b1);
    return &cache->buckets[mixed >> cache->bucket_shift];
}

static inline const struct clt_run *clt_stack_cache_find(const struct clt_stack_cache *cache,
                                                         struct clt_run_key key)
{
    const struct clt_run *run = *clt_stack_cache_bucket(cache, key);
    while (clt_likely(run) && (clt_unlikely(run->key.origin != key.origin) ||
                               clt_unlikely(run->key.value != key.value) ||
                               clt_unlikely(run->key.function != key.function)))
        run = run->next;
    return run;
}

#endif
