/* The storage of a thread's stack cache, and the growth of its tree. */
#include "core/stack/cache.h"

#include <string.h>

#include "core/alloc.h"

#define FIRST_SIZE (64u << 10)

/* A sparser table would save probes, but cost more than that in misses of the cache and the TLB. */
#define FULL_AT_PERCENT 65

_Static_assert(FIRST_SIZE / 2 > sizeof(struct clt_walker){0}.guards, "any run fits when empty");

static size_t run_capacity(const struct clt_stack_cache *cache)
{
    return cache->size / 2 / sizeof(struct clt_run);
}

static size_t guard_capacity(const struct clt_stack_cache *cache)
{
    return cache->size / 2 / sizeof(struct clt_guard);
}

static bool replace_storage(struct clt_stack_cache *cache, size_t size)
{
    struct clt_run *storage = clt_alloc_pages(size);
    if (!storage)
        return false;
    clt_free_pages(cache->runs, cache->size);
    cache->runs = storage;
    cache->size = size;
    cache->hash_shift = 32 - __builtin_ctzl(run_capacity(cache));
    cache->run_count = 0;
    cache->guard_count = 0;
    return true;
}

struct clt_stack_cache *clt_stack_cache_new(void)
{
    struct clt_stack_cache *cache = clt_alloc_pages(sizeof *cache);
    if (cache && !replace_storage(cache, FIRST_SIZE)) {
        clt_free_pages(cache, sizeof *cache);
        return NULL;
    }
    return cache;
}

void clt_stack_cache_clear(struct clt_stack_cache *cache)
{
    if (cache->run_count)
        memset(cache->runs, 0, cache->size / 2);
    cache->run_count = 0;
    cache->guard_count = 0;
}

static void add_run(struct clt_stack_cache *cache, struct clt_run_key key,
                    const struct clt_guard *guards, clt_ref site)
{
    *clt_stack_cache_find(cache, key) =
        (struct clt_run){key.origin, key.value, key.function, site, guards};
    cache->run_count++;
}

/* Stores `count` guards, and then `last`. */
static const struct clt_guard *store(struct clt_stack_cache *cache, const struct clt_guard *guards,
                                     size_t count, struct clt_guard last)
{
    struct clt_guard *copy =
        (struct clt_guard *)(cache->runs + run_capacity(cache)) + cache->guard_count;
    cache->guard_count += count + 1;
    memcpy(copy, guards, count * sizeof *guards);
    copy[count] = last;
    return copy;
}

/* The one copy of a stack's last guards. It is filed as a run that no frame or fork leads to. */
static const struct clt_guard *share(struct clt_stack_cache *cache, const struct clt_guard *guards,
                                     size_t count)
{
    struct clt_run_key key = {cache, 0, count};
    for (size_t i = 0; i < count; i++)
        key.value = 31 * (31 * key.value + (uintptr_t)guards[i].slot) + guards[i].value;
    const struct clt_run *known = clt_stack_cache_find(cache, key);
    if (known->origin && memcmp(known->guards, guards, count * sizeof *guards) == 0)
        return known->guards;

    const struct clt_guard end = {&clt_guard_kind_slots[CLT_GUARD_KIND_END], CLT_GUARD_END};
    const struct clt_guard *copy = store(cache, guards, count, end);
    if (!known->origin)
        add_run(cache, key, copy, 0);
    return copy;
}

/* Cuts `run` in two, with a fork in place of its guard number `at`. */
static void cut(struct clt_stack_cache *cache, struct clt_run *run, size_t at)
{
    const struct clt_guard *old = &run->guards[at];
    run->guards = store(cache, run->guards, at, (struct clt_guard){old->slot, CLT_GUARD_FORK});
    add_run(cache, (struct clt_run_key){&run->guards[at], old->value, run->function}, old + 1,
            run->site);
}

enum insertion {
    INSERTION_DONE,
    INSERTION_FULL,
    INSERTION_CONFLICT, /* the tree was learned from code that is gone */
};

/* Follows the new guards through the tree, and adds those after the point where they leave it. */
static enum insertion insert(struct clt_stack_cache *cache, struct clt_run_key key, clt_ref site)
{
    const struct clt_guard *guards = cache->walker.guards;
    size_t count = cache->walker.guard_count;
    if (cache->run_count + 3 > run_capacity(cache) * FULL_AT_PERCENT / 100 ||
        cache->guard_count + count + 1 > guard_capacity(cache))
        return INSERTION_FULL;

    struct clt_run *run;
    while ((run = clt_stack_cache_find(cache, key))->origin) {
        size_t at = 0;
        while (at < count && memcmp(&run->guards[at], &guards[at], sizeof *guards) == 0)
            at++;
        if (at == count || run->guards[at].slot != guards[at].slot ||
            clt_guard_kind(&guards[at]) < CLT_GUARD_KINDS)
            return INSERTION_CONFLICT;
        if (run->guards[at].value != CLT_GUARD_FORK)
            cut(cache, run, at);
        key.origin = &run->guards[at];
        key.value = guards[at].value;
        guards += at + 1;
        count -= at + 1;
    }
    add_run(cache, key, share(cache, guards, count), site);
    return INSERTION_DONE;
}

void clt_stack_cache_add(struct clt_stack_cache *cache, struct clt_run_key key, clt_ref site)
{
    enum insertion outcome = insert(cache, key, site);
    if (outcome == INSERTION_DONE)
        return;
    bool may_grow = outcome == INSERTION_FULL && cache->size < CLT_STACK_CACHE_MAX;
    if (!may_grow || !replace_storage(cache, 2 * cache->size))
        clt_stack_cache_clear(cache);
    insert(cache, key, site);
}
