/* The steps that every way of destroying an object shares. */
#ifndef CLT_REGISTRY_LIFETIME_RECORD_DESTROY_H
#define CLT_REGISTRY_LIFETIME_RECORD_DESTROY_H

#include "registry/lifetime/kernel.h"
#include "registry/lifetime/lifetime.h"
#include "registry/notify.h"
#include "registry/store/children.h"
#include "registry/store/pool.h"
#include "registry/store/usage.h"

/* Makes a DYING object without children DEAD. Returns its parent, which still counts it. */
static CLT_ALWAYS_INLINE clt_ref clt_death_record(struct clt_thread_state *self,
                                                  struct clt_record *record, clt_ref ref,
                                                  uint64_t state, clt_kind kind)
{
    clt_usage_remove(self, record, kind);
    if (clt_notify_wanted(CLT_LIFETIME_DESTROYED))
        clt_notify_inline(CLT_LIFETIME_DESTROYED, record, clt_id_make(ref, state), kind,
                          clt_load(record->last_site), 0);
    if (clt_unlikely(clt_load(record->details)))
        clt_lifetime_drop_extra(self, record);
    if (clt_unlikely(clt_kind_has_family(kind)) && clt_family_of(record))
        clt_family_free(clt_family_of(record));
    else if (clt_unlikely(kind == CLT_KERNEL))
        clt_kernel_forget_arguments(record);

    clt_ref parent = clt_load(record->parent);
    clt_store_release(record->state, clt_state_moved(state, CLT_PHASE_DYING, CLT_PHASE_DEAD) |
                                         CLT_STATE_IN_HISTORY);
    if (clt_unlikely(!(state & CLT_STATE_IN_HISTORY)))
        clt_pool_remember(self, clt_id_make(ref, state));
    return parent;
}

/* Counts one child less of `ref`, which may be 0. Returns the record to try to collect, or 0. */
static CLT_ALWAYS_INLINE clt_ref clt_death_leave(struct clt_thread_state *self, clt_ref ref)
{
    if (!ref)
        return 0;
    struct clt_record *parent = clt_record_at(ref);
    clt_ref family = clt_family_of(parent);
    if (family)
        clt_family_count(self, family, false);
    else
        clt_sub(parent->dependents, 1);
    return clt_state_phase(clt_load_ordered(parent->state)) == CLT_PHASE_KEPT_ALIVE ? ref : 0;
}

#endif
