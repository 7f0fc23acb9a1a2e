/* References, and the end of an object's life. */
#include "registry/lifetime/lifetime.h"

#include "registry/api/api_refs.h"
#include "registry/checks/verdict.h"
#include "registry/lifetime/mapping.h"
#include "registry/lifetime/record_destroy.h"
#include "registry/notify.h"
#include "registry/store/details.h"

/* A count that reaches this stays there. */
#define REFERENCES_MAX UINT32_MAX

static CLT_ALWAYS_INLINE void notify(enum clt_lifetime event, clt_ref ref, clt_ref site,
                                     uint32_t references)
{
    if (clt_notify_wanted(event))
        clt_notify_lifetime(event, ref, site, references);
}

static CLT_ALWAYS_INLINE void synchronize(const struct clt_thread_state *self,
                                          const struct clt_record *record)
{
    clt_ref family = clt_family_of(record);
    if (family)
        clt_family_synchronize(self, family);
}

/* --- Destruction --- */

void clt_lifetime_drop_extra(struct clt_thread_state *self, struct clt_record *record)
{
    struct clt_details *details = clt_details_peek(record);
    struct clt_attachment *attachment = clt_exchange(details->attachment, NULL);
    if (attachment)
        attachment->destroy(attachment);
    clt_ref holds = clt_exchange(details->holds, 0);
    if (holds) {
        const struct clt_ledger_blob *blob = clt_ledger_at(holds);
        for (size_t i = 0; i < blob->length / sizeof(clt_ref); i++)
            clt_lifetime_unpin(self, ((const clt_ref *)(const void *)blob->bytes)[i]);
    }
}

/*
 * Ends the life of a DYING object, whose state is this thread's. Returns the record to try to
 * collect next, or 0.
 */
static CLT_ALWAYS_INLINE clt_ref destroy(struct clt_thread_state *self, struct clt_record *record,
                                         clt_ref ref)
{
    uint64_t state = clt_load(record->state);
    /* A call that began before the release may have made a child since. */
    synchronize(self, record);
    if (clt_unlikely(clt_family_has_children(record))) {
        clt_exchange(record->state, clt_state_with(state, CLT_PHASE_KEPT_ALIVE, 0));
        synchronize(self, record);
        return ref;
    }
    state = clt_state_with(state, CLT_PHASE_DYING, 0);
    clt_ref parent = clt_death_record(self, record, ref, state, clt_load(record->kind));
    return clt_death_leave(self, parent);
}

/* Moves a KEPT object without children to DYING. It may be another object by now, or none. */
static bool condemn(struct clt_record *record)
{
    /* Of two threads that each take a last child away, one must see both gone. */
    clt_fence_full();
    uint64_t state = clt_load_ordered(record->state);
    while (clt_state_phase(state) == CLT_PHASE_KEPT_ALIVE) {
        clt_ref family = clt_family_of(record);
        uint64_t now = clt_load_ordered(record->state);
        if (now != state) {
            state = now;
            continue;
        }
        if (clt_load_ordered(record->dependents) || (family && !clt_family_is_empty(family)))
            return false;
        if (clt_cas(record->state, &state, clt_state_with(state, CLT_PHASE_DYING, 0)))
            return true;
    }
    return false;
}

void clt_lifetime_collect(struct clt_thread_state *self, clt_ref ref)
{
    while (ref && condemn(clt_record_at(ref)))
        ref = destroy(self, clt_record_at(ref), ref);
}

void clt_lifetime_unpin(struct clt_thread_state *self, clt_ref ref)
{
    struct clt_record *record = clt_record_at(ref);
    if (clt_sub(record->dependents, 1) == 0 &&
        clt_state_phase(clt_load_ordered(record->state)) == CLT_PHASE_KEPT_ALIVE)
        clt_lifetime_collect(self, ref);
}

bool clt_lifetime_pin(struct clt_thread_state *self, uint64_t generation)
{
    struct clt_record *record = clt_id_record(generation);
    clt_add(record->dependents, 1);
    uint64_t state = clt_load_ordered(record->state);
    if (clt_likely(clt_id_matches(generation, state) && clt_state_is_live(state)))
        return true;
    clt_lifetime_unpin(self, clt_id_ref(generation));
    return false;
}

void clt_lifetime_retire(struct clt_thread_state *self, uint64_t generation)
{
    if (!clt_lifetime_pin(self, generation))
        return;
    struct clt_record *record = clt_id_record(generation);
    clt_ref ref = clt_id_ref(generation);
    uint64_t state = clt_load(record->state);
    while (!clt_cas(record->state, &state, clt_state_with(state, CLT_PHASE_KEPT_ALIVE, 0)))
        continue;
    if (clt_state_phase(state) == CLT_PHASE_HELD) {
        clt_index_clear_hint_slow(clt_load(record->handle), ref);
        clt_store(record->last_site, 0);
        synchronize(self, record);
        clt_notify_annotated(ref);
    }
    clt_lifetime_unpin(self, ref);
}

/* --- Retain --- */

static CLT_ALWAYS_INLINE bool retain(struct clt_record *record, uint64_t generation, clt_ref site)
{
    uint64_t state = clt_load(record->state);
    uint32_t references;
    do {
        if (!clt_id_matches(generation, state) || !clt_state_is_live(state))
            return false;
        references = clt_state_references(state);
        references += references < REFERENCES_MAX;
    } while (!clt_cas(record->state, &state, clt_state_with(state, CLT_PHASE_HELD, references)));

    clt_ref latest = clt_load(record->last_site);
    if (latest != site) {
        if (latest && clt_state_phase(state) == CLT_PHASE_HELD)
            clt_details_add_retain_site(record, latest);
        clt_store_release(record->last_site, site);
    }
    notify(CLT_LIFETIME_RETAINED, clt_id_ref(generation), site, references);
    return true;
}

bool clt_lifetime_retain(uint64_t generation, clt_ref site)
{
    return retain(clt_id_record(generation), generation, site);
}

void clt_track_retain(struct clt_call call, const void *handle)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (!entry.record || clt_kind_has(clt_load(entry.record->kind), CLT_TRAIT_ROOT))
        return;
    struct clt_thread_state *self = clt_thread_state_self();
    retain(entry.record, clt_id_make(entry.ref, entry.state), self ? clt_call_capture(call) : 0);
}

/* --- Release --- */

/* Drops a reference that is not the last. No stack is kept of such a release. */
static CLT_ALWAYS_INLINE bool release_shared(struct clt_thread_state *self, struct clt_call call,
                                             const struct clt_entry *entry)
{
    uint64_t state = entry->state;
    uint64_t next = clt_state_references(state) < REFERENCES_MAX ? state - 1 : state;
    if (!clt_notify_wanted(CLT_LIFETIME_RELEASED))
        return clt_cas(entry->record->state, &state, next);

    /* Without our reference, another thread could destroy the object under the observers. */
    if (!clt_lifetime_pin(self, clt_id_make(entry->ref, state)))
        return false;
    bool released = clt_cas(entry->record->state, &state, next);
    if (released)
        clt_notify_lifetime(CLT_LIFETIME_RELEASED, entry->ref, clt_call_capture(call),
                            clt_state_references(next));
    clt_lifetime_unpin(self, entry->ref);
    return released;
}

static CLT_ALWAYS_INLINE enum clt_release_step release_last(struct clt_thread_state *self,
                                                            const struct clt_entry *entry,
                                                            uint64_t key, clt_ref site)
{
    struct clt_record *record = entry->record;
    uint64_t state = entry->state;
    /* With children it stays open to other threads, pinned until the driver has answered. */
    bool outlived = clt_family_has_children(record);
    if (outlived && !clt_lifetime_pin(self, clt_id_make(entry->ref, state)))
        return CLT_RELEASE_UNTRACKED;
    clt_index_clear_hint(entry, key);
    if (!clt_cas(record->state, &state,
                 clt_state_with(state, outlived ? CLT_PHASE_KEPT_ALIVE : CLT_PHASE_DYING, 0))) {
        if (outlived)
            clt_lifetime_unpin(self, entry->ref);
        return CLT_RELEASE_UNTRACKED;
    }
    clt_store_release(record->last_site, site);
    clt_index_confirm_cleared(entry, key);
    notify(CLT_LIFETIME_RELEASED, entry->ref, site, 0);
    return outlived ? CLT_RELEASE_OUTLIVED : CLT_RELEASE_LAST;
}

static CLT_ALWAYS_INLINE bool release(struct clt_thread_state *self, struct clt_call call,
                                      uint64_t key, enum clt_handle_type type,
                                      struct clt_release_ticket *ticket)
{
    *ticket = (struct clt_release_ticket){.step = CLT_RELEASE_UNTRACKED};
    while (ticket->step == CLT_RELEASE_UNTRACKED) {
        struct clt_entry entry = clt_index_find(key);
        if (clt_unlikely(clt_state_phase(entry.state) != CLT_PHASE_HELD))
            return false;
        clt_kind kind = clt_load(entry.record->kind);
        if (clt_unlikely(!clt_type_accepts(type, kind)))
            return false;
        if (clt_unlikely(clt_kind_has(kind, CLT_TRAIT_ROOT)))
            break;
        if (clt_unlikely(!self)) {
            /* The release cannot be counted, so the object must not become a leak. */
            clt_record_set_flag(entry.record, CLT_RECORD_IGNORED);
            break;
        }
        ticket->record = entry.ref;
        ticket->generation = clt_state_generation(entry.state);
        ticket->retained = clt_load(entry.record->last_site);
        if (clt_state_references(entry.state) == 1)
            ticket->step = release_last(self, &entry, key, clt_call_capture(call));
        else if (release_shared(self, call, &entry))
            ticket->step = CLT_RELEASE_SHARED;
    }
    return true;
}

bool clt_lifetime_release(struct clt_call call, uint64_t key, enum clt_handle_type type,
                          struct clt_release_ticket *ticket)
{
    return release(clt_thread_state_self(), call, key, type, ticket);
}

struct clt_release_ticket clt_track_release_begin(struct clt_call call, const void *handle,
                                                  enum clt_handle_type type)
{
    struct clt_release_ticket ticket = {.step = CLT_RELEASE_UNTRACKED};
    if (handle && !release(clt_thread_state_self(), call, (uintptr_t)handle, type, &ticket) &&
        !clt_check_release(call, (uintptr_t)handle, type))
        ticket.step = CLT_RELEASE_REFUSED;
    return ticket;
}

static CLT_COLD void roll_back(struct clt_thread_state *self, struct clt_release_ticket ticket)
{
    struct clt_record *record = clt_record_at(ticket.record);
    if (ticket.step == CLT_RELEASE_LAST) {
        clt_store(record->last_site, ticket.retained);
        clt_store_release(record->state,
                          clt_state_with(clt_load(record->state), CLT_PHASE_HELD, 1));
        notify(CLT_LIFETIME_RETAINED, ticket.record, ticket.retained, 1);
        return;
    }
    clt_lifetime_retain((uint64_t)ticket.record << 32 | ticket.generation, ticket.retained);
    if (ticket.step == CLT_RELEASE_OUTLIVED)
        clt_lifetime_unpin(self, ticket.record);
}

static void end_outlived(struct clt_thread_state *self, struct clt_release_ticket ticket)
{
    struct clt_record *record = clt_record_at(ticket.record);
    uint64_t state = clt_load(record->state);
    /* Raw code may have released the object API's reference. */
    if (clt_state_phase(state) == CLT_PHASE_KEPT_ALIVE)
        clt_store(record->api_references, 0);
    if (clt_type_accepts(CLT_TYPE_ALLOCATION, clt_load(record->kind)))
        clt_mapping_drop(self, clt_id_make(ticket.record, state));
    synchronize(self, record);
    clt_lifetime_unpin(self, ticket.record);
}

void clt_track_release_end(struct clt_release_ticket ticket, bool succeeded)
{
    if (ticket.step < CLT_RELEASE_SHARED || (ticket.step == CLT_RELEASE_SHARED && succeeded))
        return;
    struct clt_thread_state *self = clt_thread_current->registry;
    struct clt_record *record = clt_record_at(ticket.record);
    /* Either differs in a child that was forked from inside the driver's release. */
    if (clt_unlikely(!self || clt_state_generation(clt_load(record->state)) != ticket.generation))
        return;
    if (clt_unlikely(!succeeded)) {
        roll_back(self, ticket);
    } else if (ticket.step == CLT_RELEASE_LAST) {
        clt_ref next = destroy(self, record, ticket.record);
        if (next)
            clt_lifetime_collect(self, next);
    } else {
        end_outlived(self, ticket);
    }
}
