/*
 * Running a chain's observers, with no lock, no atomic read-modify-write and no fence instruction.
 *
 * A thread announces the version that it reads (`dispatching`) and the link that it is about to
 * call
 * (`running`), then checks that each still stands. A rewriter does the opposite around a heavy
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

/* Returns whether the link accepted the event. */
static CLT_ALWAYS_INLINE CLT_CALLS_OBSERVERS bool
clt_link_run(struct clt_thread *thread, struct clt_link *link, uint64_t key, const void *event)
{
    clt_store_release(thread->running, link);
    clt_fence_light();
    if (clt_unlikely((clt_load(link->request.guard) & key) != key))
        return false;
    link->request.callback(event, link->request.user);
    return !link->request.passive;
}

static CLT_ALWAYS_INLINE void clt_chain_run_all(struct clt_thread *thread,
                                                const struct clt_chain_version *version,
                                                uint64_t key, const void *event)
{
    struct clt_link *const *link = version->links;
    struct clt_link *const *fallbacks = link + version->first_fallback;
    bool accepted = false;
    for (; link != fallbacks; link++)
        accepted |= clt_link_run(thread, *link, key, event);
    if (clt_likely(accepted))
        return;
    for (; link != version->links + version->count; link++)
        clt_link_run(thread, *link, key, event);
}

/* The current version, which stays valid until clt_chain_leave; or NULL. */
static CLT_ALWAYS_INLINE const struct clt_chain_version *
clt_chain_enter(struct clt_thread *thread, const struct clt_chain *chain)
{
    const struct clt_chain_version *announced;
    const struct clt_chain_version *current = clt_load(chain->version);
    do {
        announced = current;
        clt_store_release(thread->dispatching, (uintptr_t)announced);
        clt_fence_light();
        current = clt_load_acquire(chain->version);
    } while (clt_unlikely(current != announced));
    return current;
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
 * thread is inside an observer already.
 */
static CLT_ALWAYS_INLINE bool clt_chain_dispatch(const struct clt_chain *chain, uint64_t key,
                                                 const void *event)
{
    struct clt_thread *self = clt_thread_self();
    if (clt_unlikely(!self || clt_load(self->dispatching)))
        return false;

    struct clt_thread *thread __attribute__((cleanup(clt_chain_leave))) = self;
    const struct clt_chain_version *version = clt_chain_enter(thread, chain);
    if (clt_unlikely(!version))
        return true;
    if (clt_likely(version->count == 1))
        clt_link_run(thread, version->links[0], key, event);
    else
        clt_chain_run_all(thread, version, key, event);
    return true;
}

#endif
