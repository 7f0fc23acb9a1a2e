/* Adds a reference, and keeps the sites that did so. */
#include "registry/lifetime/retain.h"

#include "registry/notify.h"
#include "registry/store/details.h"
#include "registry/store/thread_state.h"
#include "registry/track.h"

static CLT_ALWAYS_INLINE bool retain(struct clt_record *record, clt_object_id id, clt_ref site)
{
    uint64_t state = clt_load(record->state);
    uint32_t references;
    do {
        if (!clt_id_matches(id, state) || !clt_state_is_live(state))
            return false;
        references = clt_state_references(state);
        references += references < CLT_REFERENCES_MAX;
    } while (!clt_cas(record->state, &state, clt_state_with(state, CLT_PHASE_HELD, references)));

    clt_details_note_retain(record, site, clt_state_phase(state) == CLT_PHASE_HELD);
    clt_notify(CLT_EVENT_RETAINED, record, id, site, references);
    return true;
}

bool clt_lifetime_retain(clt_object_id id, clt_ref site)
{
    return retain(clt_id_record(id), id, site);
}

void clt_track_retain(struct clt_call call, const void *handle)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (!entry.record || clt_record_has(entry.record, CLT_TRAIT_ROOT))
        return;
    const struct clt_thread_state *self = clt_thread_state_self();
    retain(entry.record, clt_id_make(entry.ref, entry.state), self ? clt_call_capture(call) : 0);
}
