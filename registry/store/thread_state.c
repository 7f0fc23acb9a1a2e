/* Makes the registry's state for a thread. */
#include "registry/store/thread_state.h"

#include "core/alloc.h"

static struct clt_thread_state *make_state(struct clt_thread *thread)
{
    struct clt_thread_state *self = clt_alloc_pages(sizeof *self);
    clt_ref counters = self ? clt_ledger_alloc_lines(sizeof *self->counters) : 0;
    if (!counters) {
        clt_free_pages(self, sizeof *self);
        return NULL;
    }
    self->thread = thread;
    for (int i = 0; i < 1 << CLT_KERNEL_CACHE_BITS; i++)
        self->kernels[i].object = clt_cached_nothing();
    for (int kind = 0; kind < CLT_KIND_COUNT; kind++)
        self->parents[kind].object = clt_cached_nothing();
    for (int group = 0; group < CLT_TYPE_GROUPS; group++)
        self->members[group].object = clt_cached_nothing();
    self->counters = clt_ledger_at(counters);
    self->counters->next = clt_load(clt_summary->threads);
    while (!clt_cas(clt_summary->threads, &self->counters->next, counters))
        continue;
    thread->inside = &self->counters->inside;
    return self;
}

struct clt_thread_state *clt_thread_state_attach(void)
{
    struct clt_thread *thread = clt_process_start() ? clt_thread_self() : NULL;
    /* Starting may have loaded a plug-in that called OpenCL, and so made the state. */
    if (thread && !thread->registry)
        clt_store_release(thread->registry, make_state(thread));
    if (thread && thread->registry)
        return thread->registry;
    clt_ledger_note_gap(CLT_GAP_MEMORY);
    return NULL;
}
