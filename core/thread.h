/*
 * Per-thread state, behind the library's one thread-local pointer.
 *
 * A state is never freed. When its thread ends it goes to the next new thread as it is, caches and
 * all, so memory follows the most threads at one time.
 */
#ifndef CLT_CORE_THREAD_H
#define CLT_CORE_THREAD_H

#include <stdint.h>

#include "core/atomic.h"

struct clt_thread {
    /* The observer chains' word: not 0 while this thread is inside an observer. */
    uint64_t dispatching;
    const struct clt_link *running;     /* the observer that it is in, or about to enter */
    struct clt_rewrite_batch *deferred; /* the rewrites that it made there */
    /* Each of these is made by its owner on first use, and is NULL again in a forked child. */
    struct clt_stack_cache *stacks;
    struct clt_thread_state *registry;
    uint64_t *inside; /* in the ledger: not 0 while this thread is in the driver */
    /* The object API's last error. Without `has_failed` it is an earlier thread's. */
    struct clt_failure *failure;
    bool has_failed;

    uint32_t id;       /* gettid() */
    uint32_t number;   /* of the state, from 0: no two running threads share one */
    uint32_t disabled; /* the depth of clt_disable_begin */
    bool telling_rewrites;
    struct clt_thread *next;
    struct clt_thread *next_idle;
} __attribute__((aligned(64)));

extern CLT_HIDDEN __thread struct clt_thread *clt_thread_current
    __attribute__((tls_model("initial-exec")));

struct clt_thread *clt_thread_attach(void);

/* This thread's state, or NULL when there is no memory for one. */
static inline struct clt_thread *clt_thread_self(void)
{
    struct clt_thread *thread = clt_thread_current;
    return clt_likely(thread) ? thread : clt_thread_attach();
}

/* Every state, idle ones too, linked by `next`. The list may be walked without a lock. */
struct clt_thread *clt_thread_first(void);

#endif
