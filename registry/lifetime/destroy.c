/* Destroys the objects that were kept alive, once nothing needs them. */
#include "registry/lifetime/destroy.h"

#include "registry/store/details.h"

void clt_lifetime_drop_details(struct clt_thread_state *self, struct clt_record *record)
{
    struct clt_details *details = clt_details_peek(record);
    struct clt_attachment *attachment = clt_exchange(details->attachment, NULL);
    if (attachment)
        attachment->destroy(attachment);
    clt_ref holds = clt_exchange(details->holds, 0);
    if (holds) {
        const struct clt_ledger_blob *blob = clt_ledger_at(holds);
        for (size_t i = 0; i < blob->length / sizeof(clt_ref); i++)
            clt_lifetime_unpin(self, ((const clt_ref *)blob->bytes)[i]);
    }
}

/* Moves a kept-alive object without dependents to DYING. It may be another object by now, or none.
 */
static bool start_dying(struct clt_record *record)
{
    /* Of two threads that each take a last child away, one must see both gone. */
    clt_fence_full();
    uint64_t state;
    while (clt_state_phase(state = clt_load_ordered(record->state)) == CLT_PHASE_KEPT_ALIVE) {
        clt_ref children = clt_children_of(record, CLT_ALL_KINDS);
        if (clt_load_ordered(record->state) != state)
            continue;
        if (clt_has_dependents(record, children))
            return false;
        if (clt_cas(record->state, &state, clt_state_with(state, CLT_PHASE_DYING, 0)))
            return true;
    }
    return false;
}

void clt_lifetime_collect(struct clt_thread_state *self, clt_ref ref)
{
    while (ref && start_dying(clt_record_at(ref))) {
        struct clt_record *record = clt_record_at(ref);
        ref = clt_lifetime_destroy(self, record, ref, clt_load(record->state),
                                   clt_load(record->kind), CLT_ALL_KINDS);
    }
}

void clt_lifetime_unpin(struct clt_thread_state *self, clt_ref ref)
{
    struct clt_record *record = clt_record_at(ref);
    if (clt_sub(record->dependents, 1) == 0 &&
        clt_state_phase(clt_load_ordered(record->state)) == CLT_PHASE_KEPT_ALIVE)
        clt_lifetime_collect(self, ref);
}

bool clt_lifetime_pin(struct clt_thread_state *self, clt_object_id id)
{
    clt_add(clt_id_record(id)->dependents, 1);
    if (clt_likely(clt_id_is_live(id)))
        return true;
    clt_lifetime_unpin(self, clt_id_ref(id));
    return false;
}

void clt_lifetime_retire(struct clt_thread_state *self, clt_object_id id)
{
    if (!clt_lifetime_pin(self, id))
        return;
    struct clt_record *record = clt_id_record(id);
    clt_ref ref = clt_id_ref(id);
    uint64_t state = clt_load(record->state);
    while (!clt_cas(record->state, &state, clt_state_with(state, CLT_PHASE_KEPT_ALIVE, 0)))
        continue;
    if (clt_state_phase(state) == CLT_PHASE_HELD) {
        clt_index_clear_hint_of(clt_load(record->handle), ref);
        clt_store(record->last_site, 0);
        clt_children_synchronize(self, clt_children_of(record, CLT_ALL_KINDS));
        clt_notify_annotated(ref);
    }
    clt_lifetime_unpin(self, ref);
}
