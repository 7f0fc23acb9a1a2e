/* Tells a chain's owner of its rewrites, but never from inside an observer. */
#include "observers/chain/rewrites.h"

#include <utlist.h>

#include "core/alloc.h"

struct clt_rewrite_batch *clt_rewrites_new(const struct clt_link *link)
{
    struct clt_rewrite_batch *batch =
        clt_alloc(sizeof *batch + link->chain_count * sizeof batch->rewrites[0]);
    if (batch)
        batch->owner = link->owner;
    return batch;
}

void clt_rewrites_append(struct clt_rewrite_batch *batch, struct clt_chain_rewrite rewrite)
{
    if (batch)
        batch->rewrites[batch->count++] = rewrite;
}

void clt_chain_tell_deferred(struct clt_thread *thread)
{
    struct clt_rewrite_batch *batches = thread->deferred;
    thread->deferred = NULL;
    thread->telling_rewrites = true;

    struct clt_rewrite_batch *batch, *next;
    LL_FOREACH_SAFE (batches, batch, next) {
        for (size_t i = 0; i < batch->count; i++)
            batch->owner->rewritten(&batch->rewrites[i]);
        clt_free(batch);
    }
    thread->telling_rewrites = false;
}

void clt_rewrites_tell(struct clt_rewrite_batch *batch)
{
    struct clt_thread *thread = clt_thread_self();
    /* An observer of rewrites that itself rewrites would otherwise never finish. */
    if (!batch || !thread || thread->telling_rewrites) {
        clt_free(batch);
        return;
    }
    LL_APPEND(thread->deferred, batch);
    if (!clt_load(thread->dispatching))
        clt_chain_tell_deferred(thread);
}
