/*
 * A release: recorded before the driver sees it, and finished or rolled back after its answer. It
 * is inline, so that the compiler can reduce it to the kinds that a hot wrapper releases.
 */
#ifndef CLT_REGISTRY_LIFETIME_RELEASE_H
#define CLT_REGISTRY_LIFETIME_RELEASE_H

#include "registry/checks/verdict.h"
#include "registry/lifetime/destroy.h"
#include "registry/lifetime/retain.h"

/* Each of these two returns CLT_RELEASE_UNTRACKED if another thread has changed the state. */

/* Drops a reference that is not the last. No stack is kept of such a release. */
static CLT_ALWAYS_INLINE enum clt_release_step clt_release_shared(struct clt_thread_state *self,
                                                                  struct clt_call call,
                                                                  const struct clt_entry *entry)
{
    uint64_t state = entry->state;
    uint64_t next = state - (clt_state_references(state) < CLT_REFERENCES_MAX);
    clt_object_id id = clt_id_make(entry->ref, state);
    /* Without our reference, another thread could destroy the object under the observers. */
    bool is_observed = clt_event_is_observed(CLT_EVENT_RELEASED);
    if (is_observed && !clt_lifetime_pin(self, id))
        return CLT_RELEASE_UNTRACKED;
    bool released = clt_cas(entry->record->state, &state, next);
    if (is_observed) {
        if (released)
            clt_notify(CLT_EVENT_RELEASED, entry->record, id, clt_call_site(call),
                       clt_state_references(next));
        clt_lifetime_unpin(self, entry->ref);
    }
    return released ? CLT_RELEASE_SHARED : CLT_RELEASE_UNTRACKED;
}

static CLT_ALWAYS_INLINE enum clt_release_step clt_release_last(struct clt_thread_state *self,
                                                                struct clt_call call,
                                                                const struct clt_entry *entry,
                                                                uint64_t key, clt_kinds kinds)
{
    struct clt_record *record = entry->record;
    uint64_t state = entry->state;
    clt_ref site = clt_call_capture(call);
    /* With dependents it stays open to other threads, pinned until the driver has answered. */
    bool outlived = clt_has_dependents(record, clt_children_of(record, kinds));
    if (clt_unlikely(outlived) && !clt_lifetime_pin(self, clt_id_make(entry->ref, state)))
        return CLT_RELEASE_UNTRACKED;
    enum clt_phase phase = clt_unlikely(outlived) ? CLT_PHASE_KEPT_ALIVE : CLT_PHASE_DYING;
    clt_index_clear_hint(entry, key);
    if (clt_unlikely(
            !clt_cas(record->state, &state, clt_state_moved(state, CLT_PHASE_HELD, phase) - 1))) {
        if (outlived)
            clt_lifetime_unpin(self, entry->ref);
        return CLT_RELEASE_UNTRACKED;
    }
    clt_store_release(record->last_site, site);
    clt_index_confirm_cleared(entry, key);
    clt_notify(CLT_EVENT_RELEASED, record, clt_id_make(entry->ref, entry->state), site, 0);
    return clt_unlikely(outlived) ? CLT_RELEASE_OUTLIVED : CLT_RELEASE_LAST;
}

static CLT_ALWAYS_INLINE struct clt_release_ticket
clt_track_release_begin_inline(struct clt_call call, const void *handle, enum clt_handle_type type)
{
    struct clt_thread_state *self = clt_thread_state_self();
    struct clt_release_ticket ticket = {.kinds = clt_type_kinds(type)};
    do {
        struct clt_entry entry = clt_index_find((uintptr_t)handle);
        if (clt_unlikely(!clt_entry_is_held(&entry, type))) {
            if (!clt_check_handle(call, handle, type, CLT_USE_RELEASED))
                ticket.step = CLT_RELEASE_REFUSED;
            break;
        }
        if (clt_record_has(entry.record, ticket.kinds & CLT_TRAIT_ROOT))
            break;
        if (clt_unlikely(!self)) {
            /* The release cannot be counted, so the object must not become a leak. */
            clt_record_set_flag(entry.record, CLT_RECORD_IGNORED);
            break;
        }
        ticket.object = clt_id_make(entry.ref, entry.state);
        ticket.record = entry.record;
        ticket.retained = clt_load(entry.record->last_site);
        ticket.step = clt_likely(clt_state_references(entry.state) == 1)
                          ? clt_release_last(self, call, &entry, (uintptr_t)handle, ticket.kinds)
                          : clt_release_shared(self, call, &entry);
    } while (clt_unlikely(ticket.step == CLT_RELEASE_UNTRACKED));
    return ticket;
}

CLT_COLD void clt_release_roll_back(struct clt_thread_state *self, clt_object_id id,
                                    enum clt_release_step step, clt_ref retained);
void clt_release_end_outlived(struct clt_thread_state *self, clt_object_id id);

static CLT_ALWAYS_INLINE void clt_track_release_end_inline(struct clt_release_ticket ticket,
                                                           bool succeeded)
{
    if (ticket.step < (succeeded ? CLT_RELEASE_LAST : CLT_RELEASE_SHARED))
        return;
    struct clt_thread_state *self = clt_thread_current->registry;
    uint64_t state = clt_load(ticket.record->state);
    /* Either differs in a child that was forked from inside the driver's release. */
    if (clt_unlikely(!self || !clt_id_matches(ticket.object, state)))
        return;
    if (clt_unlikely(!succeeded)) {
        clt_release_roll_back(self, ticket.object, ticket.step, ticket.retained);
    } else if (clt_unlikely(ticket.step == CLT_RELEASE_OUTLIVED)) {
        clt_release_end_outlived(self, ticket.object);
    } else {
        clt_ref next = clt_lifetime_destroy(self, ticket.record, clt_id_ref(ticket.object), state,
                                            ticket.kinds);
        if (clt_unlikely(next))
            clt_lifetime_collect(self, next);
    }
}

#endif
