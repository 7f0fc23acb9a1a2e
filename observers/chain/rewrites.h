/* The list of rewrites that a chain's owner has yet to be told of. Private to the chains. */
#ifndef CLT_OBSERVERS_CHAIN_REWRITES_H
#define CLT_OBSERVERS_CHAIN_REWRITES_H

#include "core/thread.h"
#include "observers/chain/layout.h"

/* The rewrites of one add or remove. */
struct clt_rewrite_batch {
    const struct clt_chain_owner *owner;
    struct clt_rewrite_batch *next;
    size_t count;
    struct clt_chain_rewrite rewrites[];
};

/* An empty batch with room for one rewrite of each of the link's chains, or NULL. */
struct clt_rewrite_batch *clt_rewrites_new(const struct clt_link *link);

/* These accept NULL: without memory the rewrite still happens, untold. */
void clt_rewrites_append(struct clt_rewrite_batch *batch, struct clt_chain_rewrite rewrite);
/* Tells the owner, now or when this thread leaves its observer, and frees the batch. */
void clt_rewrites_tell(struct clt_rewrite_batch *batch);

/* Tells the owners of the rewrites that this thread made inside observers. */
void clt_chain_tell_deferred(struct clt_thread *thread);

#endif
