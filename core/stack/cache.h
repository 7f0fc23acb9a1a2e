/*
 * One thread's proven stacks, as a tree. Its nodes are runs: arrays of guards (see guard.h).
 *
 * A first run is found by the frame, its return address and the function. Where two stacks part,
 * a run ends in a fork: a guard that always fails. The next run is found by that guard and the
 * value in its slot. So a thousand callers of one helper cost one more hash lookup, and all take
 * the same branches through the code. Guards never change, so runs that end alike share theirs.
 */
#ifndef CLT_CORE_STACK_CACHE_H
#define CLT_CORE_STACK_CACHE_H

#include "core/stack/walk.h"

struct clt_run_key {
    const void *origin; /* a frame, or a fork */
    uintptr_t value;
    unsigned function;
};

/* An entry of an open-addressed table. The first three fields are its key. */
struct clt_run {
    const void *origin; /* NULL while the entry is free */
    uintptr_t value;
    unsigned function;
    clt_ref site; /* if the guards end in CLT_GUARD_KIND_END, and not in a fork */
    const struct clt_guard *guards;
};

struct clt_stack_cache {
    uintptr_t stamp; /* clt_stack_stamp when the epoch and the modules' marks were last seen to */
    unsigned epoch;  /* of the settings that the runs were learned under */
    unsigned hash_shift;
    struct clt_run *runs; /* the first half of `size` bytes of storage; guards fill the second */
    size_t size;
    size_t run_count;
    size_t guard_count;
    uint64_t misses;
    uint64_t unwinds; /* misses that libgcc had to serve */
    struct clt_frames frames;
    struct clt_walker walker;
    struct clt_mixer *mixer; /* made when a runtime is first met */
};

/* A full cache starts again with twice the storage, up to this. */
#define CLT_STACK_CACHE_MAX (4u << 20)

struct clt_stack_cache *clt_stack_cache_new(void);
void clt_stack_cache_clear(struct clt_stack_cache *cache);

/* Remembers that the guards in `cache->walker` lead from `key` to `site`. */
void clt_stack_cache_add(struct clt_stack_cache *cache, struct clt_run_key key, clt_ref site);

/* Where a search starts. The function is left out: the return address nearly always implies it. */
static inline struct clt_run *clt_stack_cache_home(const struct clt_stack_cache *cache,
                                                   struct clt_run_key key)
{
    uint32_t mixed = (uint32_t)key.value * UINT32_C(0x9e3779b1) +
                     (uint32_t)(uintptr_t)key.origin * UINT32_C(0x85ebca6b);
    return &cache->runs[mixed >> cache->hash_shift];
}

static inline bool clt_run_has_key(const struct clt_run *run, struct clt_run_key key)
{
    return clt_likely(run->origin == key.origin) && clt_likely(run->value == key.value) &&
           clt_likely(run->function == key.function);
}

/* The run with this key, or the free entry where it belongs. */
static inline struct clt_run *clt_stack_cache_find(const struct clt_stack_cache *cache,
                                                   struct clt_run_key key)
{
    struct clt_run *run = clt_stack_cache_home(cache, key);
    while (!clt_run_has_key(run, key) && run->origin)
        if ((char *)++run == (char *)cache->runs + cache->size / 2)
            run = cache->runs;
    return run;
}

#endif
