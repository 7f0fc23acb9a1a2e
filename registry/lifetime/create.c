/* A create out of line, and its rarer steps. */
#include "registry/lifetime/create.h"

#include "core/alloc.h"
#include "core/fork.h"
#include "core/lock.h"
#include "registry/checks/context_mismatch.h"
#include "registry/lifetime/retain.h"
#include "registry/lifetime/waits.h"

/*
 * Several threads may be given the handle of a kind that repeats at once. Without this lock one
 * could take over a dead record while another replaced it, having seen it still dying.
 */
static struct clt_spinlock repeat_lock;

static void after_fork(void)
{
    repeat_lock = (struct clt_spinlock){0};
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

enum clt_put clt_claim_free(struct clt_thread_state *self, uint64_t key, struct clt_entry *entry)
{
    /* An allocator that hands out new addresses mostly does so in even steps. */
    clt_index_prefetch(2 * key - self->new_key);
    self->new_key = key;
    clt_ref replaced = entry->ref;
    entry->ref = clt_pool_take(self);
    if (!entry->ref)
        return CLT_PUT_NO_MEMORY;
    entry->record = clt_record_at(entry->ref);
    entry->state = clt_state_next_life(clt_load(entry->record->state), CLT_PHASE_FREE);
    clt_store_release(entry->record->state, entry->state);
    clt_store_release(entry->record->handle, key);
    enum clt_put put = clt_index_put(key, replaced, entry);
    if (put != CLT_PUT_DONE) {
        clt_store_release(entry->record->state, clt_state_with(entry->state, CLT_PHASE_FREE, 0));
        clt_pool_give(self, entry->ref);
    }
    return put;
}

static enum clt_put try_claim(struct clt_thread_state *self, clt_kind kind, uint64_t key,
                              struct clt_claim *claim)
{
    *claim = (struct clt_claim){.entry = clt_index_find(key)};
    enum clt_phase phase = clt_state_phase(claim->entry.state);
    if (phase == CLT_PHASE_HELD) {
        claim->held = clt_id_make(claim->entry.ref, claim->entry.state);
        claim->is_repeat = clt_kind_has(kind, CLT_TRAIT_REPEATS) &&
                           !clt_record_is_foreign(claim->entry.record) &&
                           clt_type_accepts(clt_type_of(kind), clt_load(claim->entry.record->kind));
    }
    if (claim->is_repeat || phase == CLT_PHASE_BUILDING)
        return CLT_PUT_RACED;
    if (phase == CLT_PHASE_DEAD)
        return clt_claim_dead(self, &claim->entry) ? CLT_PUT_DONE : CLT_PUT_RACED;
    return clt_claim_free(self, key, &claim->entry);
}

struct clt_claim clt_claim_any(struct clt_thread_state *self, clt_kind kind, uint64_t key,
                               clt_ref site)
{
    for (unsigned tries = 0;;) {
        struct clt_claim claim;
        if (clt_kind_has(kind, CLT_TRAIT_REPEATS))
            clt_spin_lock(&repeat_lock);
        enum clt_put put = try_claim(self, kind, key, &claim);
        if (clt_kind_has(kind, CLT_TRAIT_REPEATS))
            clt_spin_unlock(&repeat_lock);

        if (put == CLT_PUT_DONE)
            return claim;
        if (put == CLT_PUT_NO_MEMORY) {
            clt_ledger_note_gap(CLT_GAP_MEMORY);
            return (struct clt_claim){0};
        }
        if (claim.is_repeat
                ? clt_kind_has(kind, CLT_TRAIT_ROOT) || clt_lifetime_retain(claim.held, site)
                : !clt_back_off(&tries))
            return (struct clt_claim){0};
    }
}

bool clt_look_up_parent(struct clt_thread_state *self, struct clt_cached_parent *parent,
                        const void *handle)
{
    for (clt_ref ref; (ref = clt_index_find_live(handle).ref);) {
        clt_children_cache_parent(self, parent, ref);
        if (parent->object.handle == handle)
            return true;
    }
    return false;
}

bool clt_lifetime_create(struct clt_call call, const struct clt_new_object *object)
{
    return clt_lifetime_create_inline(call, object);
}

void clt_track_create(struct clt_call call, clt_kind kind, const void *handle, const void *parent,
                      uint64_t bytes, uint64_t detail)
{
    clt_track_create_inline(call, kind, handle, parent, bytes, detail);
    if (kind == CLT_CONTEXT)
        clt_contexts_add(handle);
    if (kind == CLT_QUEUE)
        clt_waits_note_queue(handle);
}

void clt_track_event(struct clt_call call, const void *event, const void *queue, clt_ref label)
{
    clt_track_event_inline(call, event, queue, label);
}

void clt_track_hold(const void *holder, const void *handles, size_t count)
{
    struct clt_thread_state *self = clt_thread_state_self();
    struct clt_entry owner = clt_index_find_live(holder);
    count = count < CLT_BLOB_MAX / sizeof(clt_ref) ? count : CLT_BLOB_MAX / sizeof(clt_ref);
    if (!self || !owner.record || !handles || !count)
        return;
    clt_ref *held = clt_alloc(count * sizeof *held);
    if (!held) {
        clt_ledger_note_gap(CLT_GAP_MEMORY);
        return;
    }
    size_t pinned = 0;
    for (size_t i = 0; i < count; i++) {
        struct clt_entry entry = clt_index_find_live(((const void *const *)handles)[i]);
        if (entry.record && !clt_kind_has(clt_load(entry.record->kind), CLT_TRAIT_ROOT) &&
            clt_lifetime_pin(self, clt_id_make(entry.ref, entry.state)))
            held[pinned++] = entry.ref;
    }
    /* Without memory the pins stay for ever, which hides findings and makes none. */
    struct clt_details *details = pinned ? clt_details_of(owner.record) : NULL;
    if (details)
        clt_store_release(details->holds, clt_ledger_intern(held, pinned * sizeof *held));
    clt_free(held);
    clt_notify_annotated(owner.ref);
}
