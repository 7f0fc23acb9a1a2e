/* Makes the registry's state for a thread. */
#include "registry/store/thread_state.h"

#include "core/alloc.h"
#include "registry/process.h"
#include "registry/store/children.h"

static struct clt_local *make_local(struct clt_thread *thread)
{
    struct clt_local *local = clt_alloc_pages(sizeof *local);
    clt_ref counters = local ? clt_ledger_alloc_lines(sizeof *local->counters) : 0;
    if (!counters) {
        clt_free_pages(local, sizeof *local);
        return NULL;
    }
    local->thread = thread;
    local->kernel = clt_memo_of_nothing();
    local->events = local->buffers = clt_lane_of_nothing();
    local->shard = clt_family_shard_for(thread->number);
    local->counters = clt_ledger_at(counters);
    local->counters->next = clt_load(clt_summary->threads);
    while (!clt_cas(clt_summary->threads, &local->counters->next, counters))
        continue;
    return local;
}

struct clt_local *clt_local_attach(void)
{
    struct clt_thread *thread = clt_process_start() ? clt_thread_self() : NULL;
    /* Starting may have loaded a plug-in that called OpenCL, and so made the state. */
    if (thread && !thread->registry)
        clt_store_release(thread->registry, make_local(thread));
    if (thread && thread->registry)
        return thread->registry;
    clt_ledger_note_gap(CLT_GAP_MEMORY);
    return NULL;
}

clt_ref clt_call_site(struct clt_call call)
{
    struct clt_local *local = clt_local_self();
    return local ? clt_local_site(call) : 0;
}
