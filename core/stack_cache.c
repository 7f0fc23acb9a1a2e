/* The storage of a thread's stack cache, and the growth of its tree. */
#include "core/stack_cache.h"

#include <string.h>

#include "core/alloc.h"

#define FIRST_SIZE (32u << 10)
#define BYTES_PER_BUCKET 32

/* No address is this, so no slot of a stack that can be unwound holds it. */
#define FORK (UINT64_C(0xdead) << 48)

_Static_assert(FIRST_SIZE / 2 > sizeof(struct clt_walker){0}.guards, "any run fits when empty");

static size_t bucket_bytes(const struct clt_stack_cache *cache)
{
    return cache->size / BYTES_PER_BUCKET * sizeof *cache->buckets;
}

static bool replace_storage(struct clt_stack_cache *cache, size_t size)
{
    struct clt_run **storage = clt_alloc_pages(size);
    if (!storage)
        return false;
    if (cache->buckets)
        clt_free_pages(cache->buckets, cache->size);
    cache->buckets = storage;
    cache->bucket_shift = 32 - __builtin_ctzl(size / BYTES_PER_BUCKET);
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

/* The caller has made sure of the room. */
static void *take(struct clt_stack_cache *cache, size_t size)
{
    cache->used += size;
    return (char *)cache->buckets + cache->used - size;
}

static struct clt_run *add_run(struct clt_stack_cache *cache, struct clt_run_key key)
{
    struct clt_run *run = take(cache, sizeof *run);
    struct clt_run **bucket = clt_stack_cache_bucket(cache, key);
    *run = (struct clt_run){*bucket, key, NULL};
    *bucket = run;
    return run;
}

static void make_fork(struct clt_stack_cache *cache, struct clt_guard *guard, unsigned function)
{
    add_run(cache, (struct clt_run_key){guard, guard->value, function})->guards = guard + 1;
    guard->value = FORK;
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
    if (2 * sizeof(struct clt_run) + (end - guard + 1) * sizeof *guard > cache->size - cache->used)
        return GRAFT_FULL;

    const struct clt_run *run;
    while ((run = clt_stack_cache_find(cache, key))) {
        struct clt_guard *old = run->guards;
        while (guard < end && old->slot == guard->slot && old->value == guard->value) {
            old++;
            guard++;
        }
        if (guard == end || old->slot != guard->slot || clt_guard_mark(old) < CLT_MARK_COUNT)
            return GRAFT_CONFLICT;
        if (old->value != FORK)
            make_fork(cache, old, key.function);
        key.origin = old;
        key.value = guard->value;
        guard++;
    }

    size_t count = end - guard;
    struct clt_run *added = add_run(cache, key);
    added->guards = take(cache, (count + 1) * sizeof *guard);
    memcpy(added->guards, guard, count * sizeof *guard);
    added->guards[count] = (struct clt_guard){&clt_guard_marks[CLT_MARK_SITE], site};
    return GRAFT_DONE;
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
