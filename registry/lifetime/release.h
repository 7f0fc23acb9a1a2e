/*
 * A release: recorded before the driver sees it, and finished or rolled back after its answer. It
 * is inline, so that the compiler can reduce it to the kinds that a hot wrapper releases.
 */
#ifndef CLT_REGISTRY_LIFETIME_RELEASE_H
#define CLT_REGISTRY_LIFETIME_RELEASE_H

#include "registry/checks/verdict.h"
#include "registry/lifetime/destroy.h"
#include "registry/lifetime/retain.h"
#include "registry/lifetime/user_events.h"
#include "registry/store/inside.h"

/* Each of these three returns CLT_RELEASE_UNTRACKED if the state has changed: then try again. */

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
    if (clt_unlikely(outlived) && kinds & CLT_KIND_BIT(CLT_EVENT) && clt_gate_if_unset(record))
        return clt_user_event_let_go(call, entry->ref) ? CLT_RELEASE_UNTRACKED
                                                       : CLT_RELEASE_REFUSED;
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

static CLT_ALWAYS_INLINE struct clt_release_ticket clt_release_held(struct clt_thread_state *self,
                                                                    struct clt_call call,
                                                                    const struct clt_entry *entry,
                                                                    uint64_t key, clt_kinds kinds)
{
    struct clt_record *record = entry->record;
    struct clt_release_ticket ticket = {
        .ref = entry->ref,
        .record = record,
        .state = entry->state,
        .retained = clt_load(record->last_site),
        .kind = clt_load(record->kind),
        .kinds = kinds,
        .self = self,
    };
    ticket.step = clt_likely(clt_state_references(entry->state) == 1)
                      ? clt_release_last(self, call, entry, key, kinds)
                      : clt_release_shared(self, call, entry);
    return ticket;
}

/* For a type that accepts no root. */
static CLT_ALWAYS_INLINE struct clt_release_ticket
clt_track_release_begin_inline(struct clt_caller caller, struct clt_call call, const void *handle,
                               enum clt_handle_type type)
{
    struct clt_thread_state *self = caller.self;
    struct clt_release_ticket ticket = {0};
    struct clt_entry entry;
    if (clt_likely(self) && clt_index_find_at_home((uintptr_t)handle, &entry) &&
        clt_likely(clt_entry_is_held(&entry, type)))
        ticket = clt_release_held(self, call, &entry, (uintptr_t)handle, clt_type_kinds(type));
    if (clt_unlikely(ticket.step == CLT_RELEASE_UNTRACKED))
        ticket = clt_track_release_begin(call, handle, type);
    ticket.kinds = clt_type_kinds(type);
    return ticket;
}

/* Ends a release that the driver has failed, or that leaves the object alive. */
void clt_release_end_alive(struct clt_thread_state *self, clt_object_id id,
                           enum clt_release_step step, clt_ref retained, bool succeeded);

static CLT_ALWAYS_INLINE void clt_track_release_end_inline(struct clt_release_ticket ticket,
                                                           bool succeeded)
{
    if (clt_unlikely(ticket.step < CLT_RELEASE_SHARED))
        return;
    /* It differs in a child that was forked from inside the driver's release. */
    if (clt_unlikely(clt_state_generation(clt_load(ticket.record->state) ^ ticket.state)))
        return;
    if (clt_unlikely(!succeeded) || clt_unlikely(ticket.step != CLT_RELEASE_LAST)) {
        if (!succeeded || ticket.step == CLT_RELEASE_OUTLIVED)
            clt_release_end_alive(ticket.self, clt_id_make(ticket.ref, ticket.state), ticket.step,
                                  ticket.retained, succeeded);
        return;
    }
    uint64_t dying = clt_state_moved(ticket.state, CLT_PHASE_HELD, CLT_PHASE_DYING) - 1;
    /* The first of the kinds is the commonest, so the compiler makes a copy for it alone. */
    clt_kind first = __builtin_ctz(ticket.kinds);
    clt_ref next = clt_likely(ticket.kind == first || ticket.kinds == CLT_KIND_BIT(first))
                       ? clt_lifetime_destroy(ticket.self, ticket.record, ticket.ref, dying, first,
                                              CLT_KIND_BIT(first))
                       : clt_lifetime_destroy(ticket.self, ticket.record, ticket.ref, dying,
                                              ticket.kind, ticket.kinds);
    if (clt_unlikely(next))
        clt_lifetime_collect(ticket.self, next);
}

#endif
