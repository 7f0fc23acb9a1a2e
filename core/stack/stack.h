/* Call stacks, captured through a guarded cache and interned in the ledger as sites. */
#ifndef CLT_CORE_STACK_STACK_H
#define CLT_CORE_STACK_STACK_H

#include "core/ledger/layout.h"
#include "core/stack/cache.h"
#include "core/thread.h"

/*
 * Sets the native frames kept, at most CLT_STACK_DEPTH_MAX. A runtime may add as many of its own.
 * With 0 a site is a function alone.
 */
void clt_stack_set_depth(unsigned depth);

/*
 * Leaves the module that holds `address` out of the inner end of every stack: a loader, or another
 * layer between the program and us. The module that holds this code always is.
 */
void clt_stack_skip_module(const void *address);

/*
 * The site of a call to `function`, or 0 when there is no memory for it. `frame` is
 * CLT_THIS_FRAME() of a function of ours that is still running on `thread`, the caller's own.
 * The ledger must be open.
 */
clt_ref clt_stack_capture(struct clt_thread *thread, const void *frame, unsigned function);

/* In a forked child, after clt_ledger_abandon: forgets sites and modules, and resets locks. */
void clt_stack_after_fork(void);

/* --- clt_stack_capture as inline code, for the few callers to whom a call's cost matters --- */

/* Counts the changes that void every thread's cache. */
extern CLT_HIDDEN unsigned clt_stack_epoch;

/* Changes with the epoch, and whenever a file is loaded, perhaps where a module once was. */
static CLT_ALWAYS_INLINE uintptr_t clt_stack_stamp(void)
{
    return clt_load(clt_stack_epoch) + clt_stack_word(clt_elf_image_loads);
}

/* Captures from the start, by any means. */
clt_ref clt_stack_search(const void *frame, unsigned function, struct clt_thread *thread);

/* Goes on from `guard` of a first run, which has failed and is not its end. */
clt_ref clt_stack_resume(const struct clt_run *run, const struct clt_guard *guard,
                         struct clt_thread *thread);

static CLT_ALWAYS_INLINE struct clt_run_key clt_stack_first_key(const void *frame,
                                                                unsigned function)
{
    uintptr_t return_address = CLT_CAN_WALK ? clt_stack_word((const uintptr_t *)frame + 1) : 0;
    return (struct clt_run_key){frame, return_address, function};
}

static CLT_ALWAYS_INLINE clt_ref clt_stack_capture_inline(struct clt_thread *thread,
                                                          const void *frame, unsigned function)
{
    const struct clt_stack_cache *cache = thread->stacks;
    if (clt_unlikely(!cache) || clt_unlikely(cache->stamp != clt_stack_stamp()))
        return clt_stack_search(frame, function, thread);
    struct clt_run_key key = clt_stack_first_key(frame, function);
    const struct clt_run *run = clt_stack_cache_home(cache, key);
    if (!clt_run_has_key(run, key))
        return clt_stack_search(frame, function, thread);
    const struct clt_guard *guard = clt_guard_first_failing(run->guards);
    return clt_likely(clt_guard_is_end(guard)) ? run->site : clt_stack_resume(run, guard, thread);
}

#endif
