/* Adding a reference, and keeping the sites that did so. */
#ifndef CLT_REGISTRY_LIFETIME_RETAIN_H
#define CLT_REGISTRY_LIFETIME_RETAIN_H

#include "registry/notify.h"
#include "registry/store/call.h"
#include "registry/store/details.h"

/* Adds a reference to a held or kept-alive object. False if it is neither any more. */
bool clt_lifetime_retain(clt_object_id id, clt_ref site);

/* The same for the object that the record `ref` had in `state`. */
static CLT_ALWAYS_INLINE bool clt_retain_record(struct clt_record *record, clt_ref ref,
                                                uint64_t state, clt_ref site)
{
    clt_object_id id = clt_id_make(ref, state);
    uint32_t references;
    for (;;) {
        if (clt_unlikely(!clt_state_is_live(state)))
            return false;
        references = clt_state_references(state);
        references += references < CLT_REFERENCES_MAX;
        if (clt_likely(
                clt_cas(record->state, &state, clt_state_with(state, CLT_PHASE_HELD, references))))
            break;
        if (!clt_id_matches(id, state))
            return false;
    }
    clt_details_note_retain(record, site, clt_state_phase(state) == CLT_PHASE_HELD);
    clt_notify(CLT_EVENT_RETAINED, record, id, site, references);
    return true;
}

static CLT_ALWAYS_INLINE void clt_track_retain_inline(struct clt_call call, const void *handle)
{
    const struct clt_thread_state *self = clt_thread_state_self();
    struct clt_entry entry = clt_index_find((uintptr_t)handle);
    if (clt_likely(entry.record) && clt_likely(!clt_record_has(entry.record, CLT_TRAIT_ROOT)))
        clt_retain_record(entry.record, entry.ref, entry.state,
                          clt_likely(self) ? clt_call_capture(call) : 0);
}

#endif
