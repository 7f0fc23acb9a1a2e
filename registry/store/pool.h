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
void clt_pool_remember(struct clt_thread_state *self, clt_object_id id);

/*
 * A place that holds `ref` only while that record is in this thread's history. No other thread can
 * forget such a record.
 */
static inline clt_ref *clt_pool_own(struct clt_thread_state *self, clt_ref ref)
{
    return &self->own_dead[ref % CLT_OWN_DEAD];
}

/*
 * Frees the details of a dead record, and leaves a tombstone if it needs one. The caller has just
 * taken the record out of the phase DEAD.
 */
void clt_pool_clear(struct clt_thread_state *self, clt_object_id id);

static inline bool clt_pool_needs_clearing(const struct clt_record *record)
{
    return clt_load(record->details) | (clt_load(record->flags) & CLT_RECORD_NEEDS_TOMBSTONE);
}

/* Fills in a dead record from the tombstone of `id`. False, with no change, if there is none. */
bool clt_pool_read_tombstone(clt_object_id id, struct clt_record *copy);

/* Whether `ref`, which may be any number, leads to a record. */
bool clt_pool_has(clt_ref ref);

/* Calls `visit` with every record, in any phase, until it returns false. */
void clt_pool_each(bool (*visit)(clt_ref ref, void *user), void *user);

#endif
