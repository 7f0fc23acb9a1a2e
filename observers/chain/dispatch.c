/* Runs a chain that is not monomorphic, and any chain where the inline way cannot. */
#include "observers/chain/dispatch.h"

/* Returns whether the link's guard accepted the event. `fenced` is false if fences need no code. */
static CLT_ALWAYS_INLINE CLT_CALLS_OBSERVERS bool run_link(struct clt_thread *thread,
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

static __attribute__((noinline)) void run_with_fallbacks(struct clt_thread *thread,
                                                         const struct clt_chain_version *version,
                                                         uint64_t key, const void *event)
{
    bool accepted = false;
    size_t index = 0;
    for (; index < version->first_fallback; index++) {
        struct clt_link *link = version->links[index];
        accepted |= run_link(thread, link, key, event, true) && !link->request.passive;
    }
    for (; !accepted && index < version->count; index++)
        run_link(thread, version->links[index], key, event, true);
}

static CLT_ALWAYS_INLINE void leave_links(struct clt_thread *const *entered)
{
    clt_store_release((*entered)->running, NULL);
    clt_chain_leave(entered);
}

bool clt_chain_dispatch_any(const struct clt_chain *chain, uint64_t key, const void *event)
{
    struct clt_thread *self = clt_thread_self();
    if (clt_unlikely(!self || clt_load(self->dispatching)))
        return false;

    struct clt_thread *thread __attribute__((cleanup(leave_links))) = self;
    const struct clt_chain_version *announced;
    const struct clt_chain_version *version = clt_load(chain->version);
    do {
        announced = version;
        clt_store_release(thread->dispatching, (uintptr_t)announced);
        clt_fence_light();
        version = clt_load_acquire(chain->version);
    } while (clt_unlikely(version != announced));
    if (clt_unlikely(!version))
        return true;
    if (clt_unlikely(version->first_fallback != version->count ||
                     !clt_load(clt_fence_is_asymmetric))) {
        run_with_fallbacks(thread, version, key, event);
        return true;
    }
    struct clt_link *const *end = version->links + version->count;
    for (struct clt_link *const *link = version->links; link != end; link++)
        run_link(thread, *link, key, event, false);
    return true;
}
