/* The ways to run a chain that are not inline. */
#include "core/chain_dispatch.h"

static CLT_ALWAYS_INLINE void run_with_fallbacks(struct clt_thread *thread,
                                                 const struct clt_chain_version *version,
                                                 uint64_t key, const void *event, bool fenced)
{
    bool accepted = false;
    size_t index = 0;
    for (; index < version->first_fallback; index++) {
        struct clt_link *link = version->links[index];
        accepted |= clt_link_run(thread, link, key, event, fenced) && !link->request.passive;
    }
    for (; !accepted && index < version->count; index++)
        clt_link_run(thread, version->links[index], key, event, fenced);
}

bool clt_chain_run_polymorphic(const struct clt_chain_version *version, uint64_t key,
                               const void *event, struct clt_thread *self)
{
    struct clt_thread *thread __attribute__((cleanup(clt_chain_leave))) = self;
    if (clt_unlikely(version->first_fallback != version->count)) {
        run_with_fallbacks(thread, version, key, event, false);
        return true;
    }
    struct clt_link *const *end = version->links + version->count;
    for (struct clt_link *const *link = version->links; link != end; link++)
        clt_link_run(thread, *link, key, event, false);
    return true;
}

bool clt_chain_dispatch_slowly(const struct clt_chain *chain, uint64_t key, const void *event)
{
    struct clt_thread *self = clt_thread_self();
    if (!self || clt_load(self->dispatching))
        return false;

    struct clt_thread *thread __attribute__((cleanup(clt_chain_leave))) = self;
    const struct clt_chain_version *announced;
    const struct clt_chain_version *version = clt_load(chain->version);
    do {
        announced = version;
        clt_store_release(thread->dispatching, (uintptr_t)announced);
        clt_fence_light();
        version = clt_load_acquire(chain->version);
    } while (version != announced);
    if (version)
        run_with_fallbacks(thread, version, key, event, true);
    return true;
}
