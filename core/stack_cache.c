/* The storage of a thread's stack cache, and the growth of its tree. */
#include "core/stack_cache.h"

#include <string.h>

#include "core/alloc.h"

#define FIRST_SIZE (32u << 10)
#define BYTES_PER_BUCKET 64

_Static_assert(FIRST_SIZE / 2 > sizeof(struct clt_walker){0}.guards, "any run fits when empty");

static size_t bucket_bytes(const struct clt_stack_cache *cache)
{
    return (cache->bucket_mask + 1) * sizeof *cache->buckets;
}

static bool replace_storage(struct clt_stack_cache *cache, size_t size)
{
    struct clt_run **storage = clt_alloc_pages(size);
    if (!storage)
        return false;
    if (cache->buckets)
        clt_free_pages(cache->buckets, cache->size);
    cache->buckets = storage;
    cache->bucket_mask = size / BYTES_PER_BUCKET - 1;
    cache->size = size;
    cache->used = bucket_bytes(cache);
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
    cache->used = bucket_bytes(cache);
    memset(cache->buckets, 0, cache->used);
}

static bool add_run(struct clt_stack_cache *cache, struct clt_run_key key,
                    const struct clt_guard *guards, size_t count, clt_ref site)
{
    size_t size = sizeof(struct clt_run) + (count + 1) * sizeof *guards;
    if (size > cache->size - cache->used)
        return false;
    struct clt_run *run = (struct clt_run *)((char *)cache->buckets + cache->used);
    cache->used += size;

    struct clt_run **bucket = clt_stack_cache_bucket(cache, key);
    run->next = *bucket;
    run->key = key;
    memcpy(run->guards, guards, count * sizeof *guards);
    run->guards[count] = (struct clt_guard){&clt_guard_marks[CLT_MARK_SITE], site};
    *bucket = run;
    return true;
}

enum graft {
    GRAFT_DONE,
    GRAFT_FULL,
    GRAFT_CONFLICT, /* the tree was learned from code that is gone */
};

/* Follows the new guards through the tree, and adds those after the point where they leave it. */
static enum graft graft(struct clt_stack_cache *cache, struct clt_run_key key, clt_ref site)
{
    const struct clt_guard *guard = cache->walker.guards;
    const struct clt_guard *end = guard + cache->walker.guard_count;
    const struct clt_run *run;
    while ((run = clt_stack_cache_find(cache, key))) {
        const struct clt_guard *old = run->guards;
        while (guard < end && old->slot == guard->slot && old->value == guard->value) {
            old++;
            guard++;
        }
        if (guard == end || old->slot != guard->slot || clt_guard_mark(old) < CLT_MARK_COUNT)
            return GRAFT_CONFLICT;
        key.origin = old;
        key.value = guard->value;
        guard++;
    }
    return add_run(cache, key, guard, end - guard, site) ? GRAFT_DONE : GRAFT_FULL;
}

void clt_stack_cache_add(struct clt_stack_cache *cache, struct clt_run_key key, clt_ref site)
{
    enum graft outcome = graft(cache, key, site);
    if (outcome == GRAFT_DONE)
        return;
    bool may_grow = outcome == GRAFT_FULL && cache->size < CLT_STACK_CACHE_MAX;
    if (!may_grow || !replace_storage(cache, 2 * cache->size))
        clt_stack_cache_clear(cache);
    graft(cache, key, site);
}
