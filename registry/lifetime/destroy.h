/* The end of an object's life, and the pins that put it off. docs/architecture.md has the states.
 */
#ifndef CLT_REGISTRY_LIFETIME_DESTROY_H
#define CLT_REGISTRY_LIFETIME_DESTROY_H

#include "registry/notify.h"
#include "registry/store/allocations.h"
#include "registry/store/arguments.h"
#include "registry/store/children.h"
#include "registry/store/details.h"
#include "registry/store/pool.h"
#include "registry/store/recorded_launches.h"
#include "registry/store/usage.h"
#include "registry/track.h"

/* Keeps a live object from dying. False if it is not live. */
bool clt_lifetime_pin(struct clt_thread_state *self, clt_object_id id);
void clt_lifetime_unpin(struct clt_thread_state *self, clt_ref ref);

/* Drops all references of an object that has gone without a release that we saw. */
void clt_lifetime_retire(struct clt_thread_state *self, clt_object_id id);

/* Destroys the object if nothing keeps it alive any more, and so on up its parents. Accepts 0. */
void clt_lifetime_collect(struct clt_thread_state *self, clt_ref ref);

/* Lets go of a dying record's attachment, and of the objects that it holds besides its parent. */
void clt_lifetime_drop_details(struct clt_thread_state *self, struct clt_record *record);

/* Takes a child of `kind` from `ref`, which may be 0. Returns the record to collect next, or 0. */
static CLT_ALWAYS_INLINE clt_ref clt_lifetime_leave_parent(struct clt_thread_state *self,
                                                           clt_kind kind, clt_ref ref)
{
    if (clt_unlikely(!ref))
        return 0;
    struct clt_cached_parent *parent = &self->parents[kind];
    if (clt_unlikely(parent->object.ref != ref) ||
        clt_unlikely(!clt_cached_is_current(&parent->object)))
        clt_children_cache_parent(self, parent, ref);
    clt_children_count(self, parent, false);
    uint64_t state = clt_load_ordered(parent->object.record->state);
    return clt_unlikely(clt_state_phase(state) == CLT_PHASE_KEPT_ALIVE) ? ref : 0;
}

/*
 * Ends the life of a DYING object of one of `kinds`, whose state is this thread's to write. Returns
 * the record to collect next, or 0.
 */
static CLT_ALWAYS_INLINE clt_ref clt_lifetime_destroy(struct clt_thread_state *self,
                                                      struct clt_record *record, clt_ref ref,
                                                      uint64_t state, clt_kind kind,
                                                      clt_kinds kinds)
{
    /* A call that began before the release may have made a child since. */
    clt_ref children = clt_children_of(record, kinds);
    if (children)
        clt_children_synchronize(self, children);
    if (clt_unlikely(clt_has_dependents(record, children))) {
        clt_exchange(record->state, clt_state_with(state, CLT_PHASE_KEPT_ALIVE, 0));
        clt_children_synchronize(self, children);
        return ref;
    }

    clt_usage_remove(self, record, kind);
    clt_notify(CLT_EVENT_DESTROYED, record, clt_id_make(ref, state), clt_load(record->last_site),
               0);
    if (clt_unlikely(clt_load(record->details)))
        clt_lifetime_drop_details(self, record);
    if (children)
        clt_children_free(children);
    if (clt_record_has(record, kinds & CLT_TRAIT_POINTER))
        clt_allocations_remove(clt_id_make(ref, state));
    if (clt_record_has(record, kinds & CLT_KIND_BIT(CLT_KERNEL)))
        clt_arguments_free(clt_exchange(record->arguments, NULL));
    if (clt_record_has(record, kinds & CLT_KIND_BIT(CLT_COMMAND_BUFFER)))
        clt_recorded_launches_free(clt_exchange(record->launches, NULL));

    clt_ref parent = clt_load(record->parent);
    clt_store_release(record->state, clt_state_moved(state, CLT_PHASE_DYING, CLT_PHASE_DEAD) |
                                         CLT_STATE_IN_HISTORY);
    if (clt_unlikely(!(state & CLT_STATE_IN_HISTORY)))
        clt_pool_remember(self, clt_id_make(ref, state));
    return clt_lifetime_leave_parent(self, kind, parent);
}

#endif
