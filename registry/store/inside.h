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

struct clt_caller {
    struct clt_thread *thread;     /* NULL unless it has the registry's state */
    struct clt_thread_state *self; /* that state, until the driver has had the call: it may fork */
    uint64_t *inside;              /* its word in the ledger */
    const void *address;           /* that the call returns to */
};

/* For a thread that is known to have its state. */
static CLT_ALWAYS_INLINE struct clt_caller clt_caller_of(struct clt_thread *thread,
                                                         const void *address)
{
    if (!thread || !thread->registry)
        __builtin_unreachable();
    return (struct clt_caller){thread, thread->registry, thread->inside, address};
}

/* The caller of a general entry. Without memory, its word is one that nobody reads. */
static CLT_ALWAYS_INLINE struct clt_caller clt_caller_self(const void *address)
{
    static uint64_t unread;
    return clt_likely(clt_thread_state_self()) ? clt_caller_of(clt_thread_current, address)
                                               : (struct clt_caller){NULL, NULL, &unread, address};
}

/* As clt_call_keep. Unless it `is_needed`, the site is 0. */
static CLT_ALWAYS_INLINE struct clt_call clt_caller_keep(struct clt_caller caller,
                                                         struct clt_call call, bool is_needed)
{
    bool captures = is_needed && clt_likely(caller.thread);
    clt_ref site =
        captures ? clt_stack_capture_inline(caller.thread, call.frame, call.function) : 0;
    return (struct clt_call){NULL, site, call.function};
}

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
