/*
 * The steps of an object's life, for the rest of the registry.
 *
 *   BUILDING -> HELD <-> KEPT
 *                 |       |
 *                 DYING <-+ -> DEAD -> BUILDING (the address is reused) or FREE (forgotten)
 */
#ifndef CLT_REGISTRY_LIFETIME_LIFETIME_H
#define CLT_REGISTRY_LIFETIME_LIFETIME_H

#include "registry/store/state.h"
#include "registry/store/thread_state.h"

struct clt_birth {
    clt_kind kind;
    uint64_t key;
    const void *parent;
    uint64_t bytes;
    uint64_t detail;
    clt_ref label; /* of a kernel */
};

/* Records an object. False if that made no new record, so that `detail` has no owner. */
bool clt_lifetime_create(struct clt_call call, const struct clt_birth *birth);

/* Adds a reference to a held or kept-alive object. False if it is neither any more. */
bool clt_lifetime_retain(uint64_t generation, clt_ref site);

/* Begins a release, and reports nothing. False if `key` is not held, or does not meet `type`. */
bool clt_lifetime_release(struct clt_call call, uint64_t key, enum clt_handle_type type,
                          struct clt_release_ticket *ticket);

/* Drops all references of an object that has gone without a release that we saw. */
void clt_lifetime_retire(struct clt_thread_state *self, uint64_t generation);

/* Keeps a live object from dying. False if it is not live. */
bool clt_lifetime_pin(struct clt_thread_state *self, uint64_t generation);
void clt_lifetime_unpin(struct clt_thread_state *self, clt_ref ref);

/* Lets go of the side data of a dying record that has an details, and of the objects it holds. */
void clt_lifetime_drop_extra(struct clt_thread_state *self, struct clt_record *record);

/* Destroys the object if it is kept alive by nothing any more, and so on up its parents. */
void clt_lifetime_collect(struct clt_thread_state *self, clt_ref ref);

void clt_lifetime_after_fork(void);

#endif
