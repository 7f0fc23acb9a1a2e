/*
 * Running a chain's observers, with no lock, no atomic read-modify-write and no fence instruction.
 *
 * A thread announces the version that it reads (`dispatching`) and the link that it is about to
 * call (`running`), then checks that each still stands. For a monomorphic chain one word does both:
 * `dispatching` is the link. A rewriter does the opposite around a heavy fence, so one of the two
 * always sees the other. Compile users with -fexceptions: then a callback that throws, or whose
 * thread is cancelled, withdraws what it announced.
 */
#ifndef CLT_OBSERVERS_CHAIN_DISPATCH_H
#define CLT_OBSERVERS_CHAIN_DISPATCH_H

#include "core/fence.h"
#include "core/thread.h"
#include "observers/chain/rewrites.h"

/* Callbacks are declared with their own event type, and called with a pointer to void. */
#ifdef __clang__
#define CLT_CALLS_OBSERVERS __attribute__((no_sanitize("function")))
#else
#define CLT_CALLS_OBSERVERS
#endif

/* As clt_chain_dispatch, for a chain with any number of observers. */
bool clt_chain_dispatch_any(const struct clt_chain *chain, uint64_t key, const void *event);

static CLT_ALWAYS_INLINE void clt_chain_leave(struct clt_thread *const *entered)
{
    struct clt_thread *thread = *entered;
    clt_store_release(thread->dispatching, 0);
    if (clt_unlikely(thread->deferred))
        clt_chain_tell_deferred(thread);
}

/*
 * Gives `event` to the observers whose guards accept `key`. Returns false, having run none, if this
 * thread is inside an observer already. Only the monomorphic case is inline.
 */
static CLT_ALWAYS_INLINE CLT_CALLS_OBSERVERS bool
clt_chain_dispatch(const struct clt_chain *chain, uint64_t key, const void *event)
{
    struct clt_thread *self = clt_thread_current;
    const struct clt_link *link = clt_load(chain->single);
    if (clt_unlikely(!link) || clt_unlikely(!self) || clt_unlikely(clt_load(self->dispatching)))
        return clt_chain_dispatch_any(chain, key, event);

    clt_store_release(self->dispatching, (uintptr_t)link);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (clt_unlikely(clt_load_acquire(chain->single) != link)) {
        clt_store_release(self->dispatching, 0);
        return clt_chain_dispatch_any(chain, key, event);
    }
    struct clt_thread *thread __attribute__((cleanup(clt_chain_leave), unused)) = self;
    if (clt_likely((clt_load(link->request.guard) & key) == key))
        link->request.callback(event, link->request.user);
    return true;
}

#endif
