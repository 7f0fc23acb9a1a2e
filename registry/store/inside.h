/*
 * Keeps the call that each thread has passed to the driver in the ledger, where it outlasts a
 * crash.
 *
 * A call from a callback takes the place of the one around it, and does not put that back. So one
 * that is left by an exception or a longjmp is forgotten with the next.
 */
#ifndef CLT_REGISTRY_STORE_INSIDE_H
#define CLT_REGISTRY_STORE_INSIDE_H

#include "registry/store/call.h"

/* This thread's word, or NULL if it has none yet. */
static CLT_ALWAYS_INLINE uint64_t *clt_inside_peek(void)
{
    const struct clt_thread *thread = clt_thread_current;
    return clt_likely(thread) && clt_fork_is_settled() ? thread->inside : NULL;
}

/* The same, made if need be. Without memory it is one that nobody reads. */
static CLT_ALWAYS_INLINE uint64_t *clt_inside_self(void)
{
    static uint64_t unread;
    uint64_t *inside = clt_inside_peek();
    if (clt_likely(inside))
        return inside;
    struct clt_thread_state *self = clt_thread_state_attach();
    return self ? self->thread->inside : &unread;
}

/* Where a call came from. */
struct clt_caller {
    uint64_t *inside;
    const void *address; /* that it returns to */
};

/* `site` may be 0. */
static CLT_ALWAYS_INLINE void clt_inside_begin(struct clt_caller caller, unsigned function,
                                               clt_ref site)
{
    clt_store(*caller.inside, clt_inside_word(function, site, caller.address));
}

static CLT_ALWAYS_INLINE void clt_inside_end(struct clt_caller caller)
{
    clt_store(*caller.inside, 0);
}

#endif
