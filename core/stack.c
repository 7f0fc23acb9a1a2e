/* Captures a stack: from the cache if its guards hold, else by a guarded walk, else by libgcc. */
#include "core/stack.h"

#include <errno.h>

#include "core/ledger.h"
#include "core/stack_cache.h"
#include "core/stack_site.h"

static unsigned depth_limit = 32;

/* Counts the changes that void every thread's cache. */
static unsigned epoch;

void clt_stack_set_depth(unsigned depth)
{
    clt_store(depth_limit, depth < CLT_STACK_DEPTH_MAX ? depth : CLT_STACK_DEPTH_MAX);
    clt_add(epoch, 1);
}

void clt_stack_skip_module(const void *address)
{
    struct clt_module *module;
    if (clt_module_find((uintptr_t)address, &module) && module &&
        !clt_exchange(module->is_skipped, true))
        clt_add(epoch, 1);
}

void clt_stack_after_fork(void)
{
    clt_site_forget_all();
    clt_add(epoch, 1);
}

static CLT_READS_STACK inline struct clt_run_key first_key(const void *frame, unsigned function)
{
    return (struct clt_run_key){frame, CLT_CAN_WALK ? ((const uintptr_t *)frame)[1] : 0, function};
}

static clt_ref learn(struct clt_stack_cache *cache, const void *frame, unsigned function)
{
    unsigned now = clt_load_acquire(epoch);
    if (cache->epoch != now) {
        cache->epoch = now;
        clt_stack_cache_clear(cache);
    }

    struct clt_frames *frames = &cache->frames;
    clt_frames_start(frames, clt_load(depth_limit));
    cache->misses++;
    cache->walker.guard_count = 0;
    bool is_proven = frames->limit == 0 || clt_walk(&cache->walker, frames, frame);
    if (!is_proven && !frames->out_of_memory) {
        cache->unwinds++;
        clt_frames_start(frames, frames->limit);
        clt_frames_unwind(frames, frame);
    }
    if (frames->out_of_memory)
        return 0;

    clt_ref site = clt_stack_intern(function, frames->kept, frames->depth);
    if (site && is_proven)
        clt_stack_cache_add(cache, first_key(frame, function), site);
    return site;
}

static CLT_COLD clt_ref miss(struct clt_thread *thread, const void *frame, unsigned function)
{
    int saved_errno = errno;
    if (!thread->stacks)
        thread->stacks = clt_stack_cache_new();
    clt_ref site = thread->stacks ? learn(thread->stacks, frame, function) : 0;
    if (!site)
        clt_ledger_note_gap(CLT_GAP_MEMORY);
    errno = saved_errno;
    return site;
}

static CLT_READS_STACK inline const struct clt_guard *first_failing(const struct clt_guard *guard)
{
    for (;; guard += 8) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            if (clt_unlikely(*guard[i].slot != guard[i].value))
                return &guard[i];
    }
}

static inline bool is_end(const struct clt_guard *guard)
{
    return guard->slot == &clt_guard_marks[CLT_MARK_END];
}

/* The calls that a mark needs are made here, so that clt_stack_capture saves no register. */
static CLT_READS_STACK __attribute__((noinline)) clt_ref
resume(struct clt_thread *thread, const void *frame, unsigned function, const struct clt_run *run,
       const struct clt_guard *guard)
{
    do {
        if (clt_guard_mark(guard) >= CLT_MARK_COUNT) {
            run = clt_stack_cache_find(thread->stacks,
                                       (struct clt_run_key){guard, *guard->slot, function});
            if (!run->origin)
                return miss(thread, frame, function);
            guard = first_failing(run->guards);
        } else if (clt_guard_check(guard)) {
            guard = first_failing(guard + 1);
        } else {
            return miss(thread, frame, function);
        }
    } while (!is_end(guard));
    return run->site;
}

clt_ref clt_stack_capture(struct clt_thread *thread, const void *frame, unsigned function)
{
    const struct clt_stack_cache *cache = thread->stacks;
    if (clt_unlikely(!cache || cache->epoch != clt_load(epoch)))
        return miss(thread, frame, function);
    const struct clt_run *run = clt_stack_cache_find(cache, first_key(frame, function));
    if (clt_unlikely(!run->origin))
        return miss(thread, frame, function);
    const struct clt_guard *guard = first_failing(run->guards);
    return clt_likely(is_end(guard)) ? run->site : resume(thread, frame, function, run, guard);
}
