/* The registry's state for one thread. Only that thread writes it. */
#ifndef CLT_REGISTRY_STORE_THREAD_STATE_H
#define CLT_REGISTRY_STORE_THREAD_STATE_H

#include "core/thread.h"
#include "registry/process.h"
#include "registry/store/lookup_cache.h"

#define CLT_HISTORY_LENGTH 8192 /* dead records that each thread keeps */
#define CLT_TOMBSTONES 1024
#define CLT_SPARE_RECORDS 512
#define CLT_OWN_DEAD 4096
#define CLT_KERNEL_CACHE_BITS 6

/* Usage is tallied for each kind, and once more for all device memory. */
#define CLT_TALLY_MEMORY CLT_KIND_COUNT
#define CLT_TALLIES (CLT_KIND_COUNT + 1)

struct clt_tally {
    int64_t count;
    int64_t bytes;
};

/* What is left of an object that may still be named by its id, once its record has gone to another.
 */
struct clt_tombstone {
    clt_object_id id;
    uint64_t handle;
    uint64_t bytes;
    clt_ref created;
    clt_ref released;
    uint8_t kind;
    uint8_t flags;
};

/* What a thread knows of the callbacks that it is in. It is all 0 outside them. */
struct clt_callback_scope {
    clt_object_id pin; /* the object that the innermost one with a pin receives */
    clt_ref site;      /* of the call that set the innermost one, or 0 */
    pid_t process;     /* in which that one began */
};

struct clt_thread_state {
    struct clt_thread *thread;
    struct clt_ledger_thread *counters;
    struct clt_callback_scope callback;
    clt_ref misused; /* the site of the latest proven misuse, until a failure is put down to it */
    uint32_t spare_count;
    uint32_t history_next;
    uint32_t tombstone_next;
    clt_ref fresh_next; /* the unused end of this thread's block of records */
    clt_ref fresh_end;
    uint64_t new_key; /* the latest that was new to the index */
    struct clt_cached_kernel kernels[1 << CLT_KERNEL_CACHE_BITS];
    struct clt_cached_parent parents[CLT_KIND_COUNT]; /* by the kind of the child */
    struct clt_cached_member members[CLT_TYPE_GROUPS];
    struct clt_tally tallies[CLT_TALLIES]; /* not yet added to the global ones */
    clt_ref spare[CLT_SPARE_RECORDS];
    clt_ref own_dead[CLT_OWN_DEAD]; /* some of the records in `history`, by clt_pool_own */
    clt_object_id history[CLT_HISTORY_LENGTH];       /* a ring, 0 where unused */
    struct clt_tombstone tombstones[CLT_TOMBSTONES]; /* a ring */
};

/* Starts the registry if need be, and makes this thread's state. */
struct clt_thread_state *clt_thread_state_attach(void);

/* False of a thread that is new, or new to a forked child. */
static CLT_ALWAYS_INLINE bool clt_thread_has_state(const struct clt_thread *thread)
{
    return clt_likely(thread) && clt_fork_is_settled() && clt_likely(thread->registry);
}

/* This thread's state, or NULL if it has none yet. */
static inline struct clt_thread_state *clt_thread_state_peek(void)
{
    struct clt_thread *thread = clt_thread_current;
    return clt_thread_has_state(thread) ? thread->registry : NULL;
}

/* This thread's state, or NULL when there is no memory for it. */
static inline struct clt_thread_state *clt_thread_state_self(void)
{
    struct clt_thread_state *self = clt_thread_state_peek();
    return clt_likely(self) ? self : clt_thread_state_attach();
}

#endif
