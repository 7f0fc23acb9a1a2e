/*
 * Where records come from, and the bounded history of dead ones.
 *
 * A dead record stays in the index, so that its handle is still recognised and the next object at
 * that address can take it over without a lock. It is forgotten when it reaches the end of its
 * thread's history.
 */
#ifndef CLT_REGISTRY_STORE_POOL_H
#define CLT_REGISTRY_STORE_POOL_H

#include "registry/store/state.h"
#include "registry/store/thread_state.h"

/* A free record, or 0 without memory. */
clt_ref clt_pool_take(struct clt_thread_state *self);
/* Takes back a free record that is in no index. */
void clt_pool_give(struct clt_thread_state *self, clt_ref ref);

/* Adds a record that has just got CLT_STATE_IN_HISTORY, and forgets the oldest if need be. */
void clt_pool_remember(struct clt_thread_state *self, uint64_t generation);

/*
 * A place that holds `ref` only while that record is in this thread's history. No other thread can
 * forget such a record.
 */
static inline clt_ref *clt_pool_own(struct clt_thread_state *self, clt_ref ref)
{
    return &self->own_dead[ref % CLT_OWN_DEAD];
}

/* Keeps what a finding would need of a dead object, whose record is going to another. */
static CLT_ALWAYS_INLINE void clt_pool_add_tombstone(struct clt_thread_state *self,
                                                     uint64_t generation,
                                                     const struct clt_record *record)
{
    struct clt_tombstone *tombstone = &self->tombstones[self->tombstone_next++ % CLT_TOMBSTONES];
    /* A reader checks the generation before and after, as in a sequence lock. */
    clt_store(tombstone->generation, 0);
    clt_store_release(tombstone->handle, clt_load(record->handle));
    clt_store_release(tombstone->bytes, clt_load(record->bytes));
    clt_store_release(tombstone->created, clt_load(record->created));
    clt_store_release(tombstone->released, clt_load(record->last_site));
    clt_store_release(tombstone->kind, clt_load(record->kind));
    clt_store_release(tombstone->generation, generation);
}

/* Lets go of what a dead record still has. The caller has just taken it out of the phase DEAD. */
void clt_pool_strip(struct clt_thread_state *self, uint64_t generation);

static inline bool clt_pool_needs_strip(const struct clt_record *record)
{
    return clt_load(record->details) | (clt_load(record->flags) & CLT_RECORD_NEEDS_TOMBSTONE);
}

/* Finds what is left of a REMEMBERED object whose record has gone to another. */
bool clt_pool_find_tombstone(uint64_t generation, struct clt_tombstone *tombstone);

/* Whether `ref`, which may be any number, leads to a record. */
bool clt_pool_has(clt_ref ref);

/* Calls `visit` with every record, in any phase, until it returns false. */
void clt_pool_each(bool (*visit)(clt_ref ref, void *user), void *user);

void clt_pool_after_fork(void);

#endif
