/* The start of an object's life: finding it a record, and joining it to its parent. */
#include <pthread.h>
#include <sched.h>

#include "core/alloc.h"
#include "registry/lifetime/lifetime.h"
#include "registry/lifetime/record_init.h"
#include "registry/notify.h"
#include "registry/store/children.h"
#include "registry/store/details.h"
#include "registry/store/pool.h"

/*
 * Several threads may be given the handle of a mapping or a default queue at once. Without this
 * lock one could take over a dead record while another replaced it, having seen it still dying.
 */
static pthread_mutex_t repeat_lock = PTHREAD_MUTEX_INITIALIZER;

static bool may_repeat(clt_kind kind)
{
    return kind == CLT_QUEUE || kind == CLT_MAPPING;
}

void clt_lifetime_after_fork(void)
{
    pthread_mutex_init(&repeat_lock, NULL);
}

/* Whether the driver may return the handle of this held object again, without making a new one. */
static bool is_repeat(clt_kind kind, const struct clt_record *held)
{
    clt_kind was = clt_load(held->kind);
    if (kind == CLT_DEVICE && was == CLT_SUB_DEVICE)
        return true;
    return kind == was && (clt_kind_has(kind, CLT_TRAIT_ROOT) || may_repeat(kind));
}

/* Takes over a dead record where it is, which is what a reused address usually allows. */
static CLT_ALWAYS_INLINE bool claim_dead(struct clt_thread_state *self, struct clt_entry *entry)
{
    uint64_t dead = entry->state;
    if (!entry->record || clt_state_phase(dead) != CLT_PHASE_DEAD ||
        !clt_cas(entry->record->state, &dead, clt_state_reborn(dead)))
        return false;
    if (clt_pool_needs_strip(entry->record))
        clt_pool_strip(self, clt_id_make(entry->ref, dead));
    entry->state = clt_state_reborn(dead);
    return true;
}

static enum clt_put claim_fresh(struct clt_thread_state *self, uint64_t key, clt_ref old,
                                struct clt_entry *entry)
{
    entry->ref = clt_pool_take(self);
    if (!entry->ref)
        return CLT_PUT_NO_MEMORY;
    entry->record = clt_record_at(entry->ref);
    entry->state = clt_state_reborn(clt_load(entry->record->state));
    clt_store_release(entry->record->state, entry->state);
    clt_store_release(entry->record->handle, key);
    enum clt_put put = clt_index_put(key, old, entry);
    if (put != CLT_PUT_DONE) {
        clt_store_release(entry->record->state, clt_state_with(entry->state, CLT_PHASE_FREE, 0));
        clt_pool_give(self, entry->ref);
    }
    return put;
}

struct claim {
    struct clt_entry entry; /* without a record if there is nothing to build */
    uint64_t displaced;     /* an object that we took for held, though the address is free again */
};

/* On CLT_PUT_RACED, `*repeated` is the held object that has only been handed out again, if any. */
static enum clt_put try_claim(struct clt_thread_state *self, clt_kind kind, uint64_t key,
                              struct claim *claim, uint64_t *repeated)
{
    struct clt_entry old = clt_index_find(key);
    enum clt_phase phase = clt_state_phase(old.state);
    uint64_t held = phase == CLT_PHASE_HELD ? clt_id_make(old.ref, old.state) : 0;
    *claim = (struct claim){old, held};
    *repeated = held && is_repeat(kind, old.record) ? held : 0;
    if (*repeated || phase == CLT_PHASE_BUILDING)
        return CLT_PUT_RACED;
    if (phase == CLT_PHASE_DEAD)
        return claim_dead(self, &claim->entry) ? CLT_PUT_DONE : CLT_PUT_RACED;
    return claim_fresh(self, key, old.ref, &claim->entry);
}

static __attribute__((noinline)) struct claim
claim_slowly(struct clt_thread_state *self, clt_kind kind, uint64_t key, clt_ref site)
{
    for (;;) {
        struct claim claim;
        uint64_t repeated;
        if (may_repeat(kind))
            pthread_mutex_lock(&repeat_lock);
        enum clt_put put = try_claim(self, kind, key, &claim, &repeated);
        if (may_repeat(kind))
            pthread_mutex_unlock(&repeat_lock);

        if (put == CLT_PUT_DONE)
            return claim;
        if (put == CLT_PUT_NO_MEMORY) {
            clt_ledger_note_gap(CLT_GAP_MEMORY);
            return (struct claim){0};
        }
        if (!repeated)
            sched_yield();
        else if (clt_kind_has(kind, CLT_TRAIT_ROOT) || clt_lifetime_retain(repeated, site))
            return (struct claim){0};
    }
}

struct parent {
    clt_ref ref; /* 0 if it is not live */
    clt_ref family;
    clt_kind kind;
};

static CLT_ALWAYS_INLINE bool lives_on(const struct clt_entry *entry)
{
    uint64_t now = clt_load_ordered(entry->record->state);
    return clt_state_is_live(now) &&
           clt_state_generation(now) == clt_state_generation(entry->state);
}

/* Counts one more child of `handle`. Another thread may be releasing it, even legally. */
static CLT_ALWAYS_INLINE struct parent join_parent(struct clt_thread_state *self,
                                                   const void *handle)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (!entry.record)
        return (struct parent){0};
    struct parent parent = {entry.ref, clt_family_of(entry.record), clt_load(entry.record->kind)};
    if (!parent.family) {
        if (!clt_lifetime_pin(self, clt_id_make(entry.ref, entry.state)))
            return (struct parent){0};
        return parent;
    }
    if (clt_unlikely(!lives_on(&entry)))
        return (struct parent){0};
    clt_family_count(self, parent.family, true);
    if (clt_likely(lives_on(&entry)))
        return parent;
    clt_family_count(self, parent.family, false);
    clt_lifetime_collect(self, parent.ref);
    return (struct parent){0};
}

static void leave_parent(struct clt_thread_state *self, struct parent parent)
{
    if (parent.family) {
        clt_family_count(self, parent.family, false);
        clt_lifetime_collect(self, parent.ref);
    } else if (parent.ref) {
        clt_lifetime_unpin(self, parent.ref);
    }
}

static CLT_ALWAYS_INLINE unsigned first_flags(const struct clt_thread_state *self, clt_kind kind,
                                              struct parent parent)
{
    const clt_kinds owners = CLT_KIND_BIT(CLT_BUFFER) | CLT_KIND_BIT(CLT_PIPE) |
                             CLT_KIND_BIT(CLT_SVM) | CLT_KIND_BIT(CLT_USM);
    bool is_own_image = kind == CLT_IMAGE && (!parent.ref || parent.kind == CLT_CONTEXT);
    return ((owners & CLT_KIND_BIT(kind)) || is_own_image ? CLT_RECORD_OWNS_MEMORY : 0) |
           (self->thread->disabled ? CLT_RECORD_IGNORED : 0);
}

static CLT_ALWAYS_INLINE void build(struct clt_thread_state *self, const struct clt_entry *entry,
                                    const struct clt_birth *birth, struct parent parent,
                                    clt_ref site)
{
    struct clt_record *record = entry->record;
    unsigned flags = first_flags(self, birth->kind, parent);
    struct clt_birth whole = *birth;
    if (clt_kind_has_family(birth->kind))
        whole.detail = clt_family_new();
    clt_birth_describe(self, record, &whole, parent.ref, flags, site);
    struct clt_details *details = birth->label ? clt_details_of(record) : NULL;
    if (details)
        clt_store_release(details->label, birth->label);
    if (parent.ref)
        clt_family_list(self, entry->ref, record->list, parent.ref, parent.family);
    clt_birth_finish(self, entry, birth, flags);
}

bool clt_lifetime_create(struct clt_call call, const struct clt_birth *birth)
{
    struct clt_thread_state *self = birth->key ? clt_thread_state_self() : NULL;
    if (clt_unlikely(!self))
        return false;
    clt_ref site = clt_call_capture(call);
    /* Before the claim: this can run observers, which must not meet a record half built. */
    struct parent parent = join_parent(self, birth->parent);
    struct claim claim = {.entry = clt_index_find(birth->key)};
    if (clt_unlikely(may_repeat(birth->kind) || !claim_dead(self, &claim.entry))) {
        claim = claim_slowly(self, birth->kind, birth->key, site);
        if (!claim.entry.record) {
            leave_parent(self, parent);
            return false;
        }
    }
    build(self, &claim.entry, birth, parent, site);
    if (clt_unlikely(claim.displaced))
        clt_lifetime_retire(self, claim.displaced);
    if (clt_notify_wanted(CLT_LIFETIME_CREATED))
        clt_notify_lifetime(CLT_LIFETIME_CREATED, claim.entry.ref, site, 1);
    return true;
}

void clt_track_root(struct clt_call call, clt_kind kind, const void *handle, const void *platform)
{
    struct clt_entry known = clt_index_find_live(handle);
    if (!known.record || !clt_type_accepts(clt_type_of(kind), clt_load(known.record->kind)))
        clt_track_create(call, kind, handle, platform, 0, 0);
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
