/* Captures a stack: from the cache if its guards hold, else by a guarded walk, else by libgcc. */
#include "core/stack/stack.h"

#include <errno.h>

#include "core/alloc.h"
#include "core/ledger/ledger.h"
#include "core/stack/depot.h"
#include "core/stack/mixed.h"

static unsigned depth_limit = 32;

unsigned clt_stack_epoch;

void clt_stack_set_depth(unsigned depth)
{
    clt_store(depth_limit, depth < CLT_STACK_DEPTH_MAX ? depth : CLT_STACK_DEPTH_MAX);
    clt_add(clt_stack_epoch, 1);
}

void clt_stack_skip_module(const void *address)
{
    struct clt_module *module;
    if (clt_module_find((uintptr_t)address, &module) && module &&
        !clt_exchange(module->is_skipped, true))
        clt_add(clt_stack_epoch, 1);
}

void clt_stack_after_fork(void)
{
    clt_site_forget_all();
    clt_add(clt_stack_epoch, 1);
}

/* Fills `cache->frames`, and returns whether the guards in `cache->walker` prove them. */
static bool walk_or_unwind(struct clt_stack_cache *cache, const void *frame)
{
    struct clt_frames *frames = &cache->frames;
    clt_frames_start(frames, clt_load(depth_limit));
    cache->walker.guard_count = 0;
    bool is_proven = frames->limit == 0 || clt_walk(&cache->walker, frames, frame);
    if (!is_proven && !frames->out_of_memory) {
        cache->unwinds++;
        clt_frames_start(frames, frames->limit);
        clt_frames_unwind(frames, frame);
    }
    return is_proven;
}

/* The site with the runtimes' frames too. Many lines of a script share one `native` site. */
static __attribute__((hot)) clt_ref add_runtime_frames(struct clt_stack_cache *cache,
                                                       const void *frame, unsigned function,
                                                       clt_ref native)
{
    int saved_errno = errno;
    if (!cache->mixer)
        cache->mixer = clt_alloc_pages(sizeof *cache->mixer);
    struct clt_mixer *mixer = cache->mixer;
    clt_ref site = 0;
    if (mixer) {
        clt_runtimes_read(&mixer->runtime, cache->frames.limit);
        site = mixer->runtime.depth ? clt_mixer_find(mixer, native) : native;
    }
    if (clt_unlikely(!site) && mixer) {
        walk_or_unwind(cache, frame);
        if (!cache->frames.out_of_memory)
            site = clt_mixer_add(mixer, native, function, &cache->frames);
    }
    if (!site)
        clt_ledger_note_gap(CLT_LEDGER_GAP_MEMORY);
    errno = saved_errno;
    return site ? site : native;
}

/* The stacks that were cached before the first runtime was found do not ask for its frames. */
static bool has_runtime(void)
{
    static bool is_announced;
    if (!clt_runtimes_exist())
        return false;
    if (!clt_load(is_announced) && !clt_exchange(is_announced, true))
        clt_add(clt_stack_epoch, 1);
    return true;
}

static clt_ref learn(struct clt_stack_cache *cache, const void *frame, unsigned function)
{
    unsigned now = clt_load_acquire(clt_stack_epoch);
    if (cache->epoch != now) {
        cache->epoch = now;
        clt_stack_cache_clear(cache);
    }

    cache->misses++;
    bool is_proven = walk_or_unwind(cache, frame);
    const struct clt_frames *frames = &cache->frames;
    clt_ref site =
        frames->out_of_memory ? 0 : clt_stack_intern(function, frames->kept, frames->depth);
    if (!site)
        return 0;

    bool is_mixed = frames->limit > 0 && has_runtime();
    if (is_mixed)
        cache->walker.guards[cache->walker.guard_count++] =
            (struct clt_guard){&clt_guard_kind_slots[CLT_GUARD_KIND_RUNTIME], site};
    if (is_proven)
        clt_stack_cache_add(cache, clt_stack_first_key(frame, function), site);
    return is_mixed ? add_runtime_frames(cache, frame, function, site) : site;
}

static CLT_COLD clt_ref miss(struct clt_thread *thread, const void *frame, unsigned function)
{
    int saved_errno = errno;
    /* A signal handler that interrupts this makes a cache of its own. */
    struct clt_stack_cache *cache = clt_exchange(thread->stacks, NULL);
    if (!cache)
        cache = clt_stack_cache_new();
    clt_ref site = cache ? learn(cache, frame, function) : 0;
    clt_store_release(thread->stacks, cache);
    if (!site)
        clt_ledger_note_gap(CLT_LEDGER_GAP_MEMORY);
    errno = saved_errno;
    return site;
}

/* Apart from its caller, whose registers are all needed for the stacks of other programs. */
static CLT_COLD clt_ref stop_at(struct clt_thread *thread, const void *frame, unsigned function,
                                const struct clt_guard *guard)
{
    return clt_guard_kind(guard) == CLT_GUARD_KIND_RUNTIME
               ? add_runtime_frames(thread->stacks, frame, function, (clt_ref)guard->value)
               : miss(thread, frame, function);
}

clt_ref clt_stack_resume(const struct clt_run *run, const struct clt_guard *guard,
                         struct clt_thread *thread)
{
    const struct clt_stack_cache *cache = thread->stacks;
    const void *frame = run->origin;
    unsigned function = run->function;
    while (!clt_guard_is_end(guard)) {
        if (clt_likely(guard->value == CLT_GUARD_FORK)) {
            do {
                struct clt_run_key key = {guard, clt_stack_word(guard->slot), function};
                run = clt_stack_cache_find(cache, key);
                if (clt_unlikely(!run->origin))
                    return miss(thread, frame, function);
                guard = run->guards;
            } while (guard->value == CLT_GUARD_FORK);
        } else if (guard->value == CLT_GUARD_LOADED
                       ? clt_module_is_loaded(clt_module_of_mark(guard->slot))
                       : clt_guard_kind(guard) < CLT_GUARD_KIND_RUNTIME && clt_guard_check(guard)) {
            guard++;
        } else {
            return stop_at(thread, frame, function, guard);
        }
        guard = clt_guard_first_failing(guard);
    }
    return run->site;
}

clt_ref clt_stack_search(const void *frame, unsigned function, struct clt_thread *thread)
{
    struct clt_stack_cache *cache = thread->stacks;
    uintptr_t stamp = clt_stack_stamp();
    if (!cache || cache->epoch != clt_load(clt_stack_epoch))
        return miss(thread, frame, function);
    if (clt_unlikely(cache->stamp != stamp)) {
        clt_module_unmark_all();
        cache->stamp = stamp;
    }
    const struct clt_run *run = clt_stack_cache_find(cache, clt_stack_first_key(frame, function));
    if (!run->origin)
        return miss(thread, frame, function);
    return clt_stack_resume(run, clt_guard_first_failing(run->guards), thread);
}

clt_ref clt_stack_capture(struct clt_thread *thread, const void *frame, unsigned function)
{
    return clt_stack_capture_inline(thread, frame, function);
}
