/*
 * Running a chain's observers, with no lock, no atomic read-modify-write and no fence instruction.
 *
 * A thread announces the version that it reads (`dispatching`) and the link that it is about to
 * call (`running`), then checks that each still stands. A rewriter does the opposite around a heavy
 * fence, so one of the two always sees the other. Compile users with -fexceptions: then a callback
 * that throws, or whose thread is cancelled, withdraws both.
 */
#ifndef CLT_CORE_CHAIN_DISPATCH_H
#define CLT_CORE_CHAIN_DISPATCH_H

#include "core/chain.h"
#include "core/fence.h"
#include "core/thread.h"

/* Callbacks are declared with their own event type, and called with a pointer to void. */
#ifdef __clang__
#define CLT_CALLS_OBSERVERS __attribute__((no_sanitize("function")))
#else
#define CLT_CALLS_OBSERVERS
#endif

/* Tells the owners of the rewrites that this thread made inside observers. */
void clt_chain_tell_deferred(struct clt_thread *thread);

/* Runs the observers of a version that this thread has announced, and leaves it. Returns true. */
bool clt_chain_run_polymorphic(const struct clt_chain_version *version, uint64_t key,
                               const void *event, struct clt_thread *self);

/* For a thread's first event, a race with a rewrite, and a kernel that lacks the heavy fence. */
bool clt_chain_dispatch_slowly(const struct clt_chain *chain, uint64_t key, const void *event);

/* Returns whether the link's guard accepted the event. */
static CLT_ALWAYS_INLINE CLT_CALLS_OBSERVERS bool clt_link_run(struct clt_thread *thread,
                                                               struct clt_link *link, uint64_t key,
                                                               const void *event, bool fenced)
{
    clt_store_release(thread->running, link);
    if (fenced)
        clt_fence_light();
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (clt_unlikely((clt_load(link->request.guard) & key) != key))
        return false;
    link->request.callback(event, link->request.user);
    return true;
}

static CLT_ALWAYS_INLINE void clt_chain_leave(struct clt_thread *const *entered)
{
    struct clt_thread *thread = *entered;
    clt_store_release(thread->running, NULL);
    clt_store_release(thread->dispatching, 0);
    if (clt_unlikely(thread->deferred))
        clt_chain_tell_deferred(thread);
}

/*
 * Gives `event` to the observers whose guards accept `key`. Returns false, having run none, if this
 * thread is inside an observer already. Only the monomorphic case is inline.
 */
static CLT_ALWAYS_INLINE bool clt_chain_dispatch(const struct clt_chain *chain, uint64_t key,
                                                 const void *event)
{
    struct clt_thread *self = clt_thread_current;
    const struct clt_chain_version *version = clt_load(chain->version);
    if (clt_unlikely(!self || !version || clt_load(self->dispatching) ||
                     !clt_load(clt_fence_is_asymmetric)))
        return clt_chain_dispatch_slowly(chain, key, event);

    clt_store_release(self->dispatching, (uintptr_t)version);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (clt_unlikely(clt_load_acquire(chain->version) != version)) {
        clt_store_release(self->dispatching, 0);
        return clt_chain_dispatch_slowly(chain, key, event);
    }
    if (clt_unlikely(version->count != 1))
        return clt_chain_run_polymorphic(version, key, event, self);

    struct clt_thread *thread __attribute__((cleanup(clt_chain_leave))) = self;
    clt_link_run(thread, version->links[0], key, event, false);
    return true;
}

#endif
