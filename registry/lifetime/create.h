/*
 * The start of an object's life: joining its parent, claiming a record, and filling that in. It is
 * inline, so that the compiler can reduce it to the kind that a hot wrapper creates.
 */
#ifndef CLT_REGISTRY_LIFETIME_CREATE_H
#define CLT_REGISTRY_LIFETIME_CREATE_H

#include "registry/lifetime/destroy.h"
#include "registry/lifetime/waits.h"
#include "registry/store/details.h"

struct clt_new_object {
    clt_kind kind;
    uint64_t key; /* in the index */
    const void *parent;
    uint64_t bytes;
    uint64_t detail;
    clt_ref label; /* of a kernel */
};

/* --- Claiming a record --- */

/* Takes over the dead record that the address has from an earlier object, if there is one. */
static CLT_ALWAYS_INLINE bool clt_claim_dead(struct clt_thread_state *self, struct clt_entry *entry)
{
    uint64_t dead = entry->state;
    if (clt_unlikely(clt_state_phase(dead) != CLT_PHASE_DEAD))
        return false;
    uint64_t building = clt_state_next_life(dead, CLT_PHASE_DEAD);
    /* No other thread is claiming this address. If none can forget the record either, it is ours.
     */
    if (clt_likely(*clt_pool_own(self, entry->ref) == entry->ref))
        clt_store(entry->record->state, building);
    else if (!clt_cas(entry->record->state, &dead, building))
        return false;
    if (clt_unlikely(clt_pool_needs_clearing(entry->record)))
        clt_pool_clear(self, clt_id_make(entry->ref, dead));
    entry->state = building;
    return true;
}

/* Gives `key` a free record, in place of the one that `entry` has, if any. */
enum clt_put clt_claim_free(struct clt_thread_state *self, uint64_t key, struct clt_entry *entry);

/* The two usual claims, of a kind that does not repeat: the address has a dead record, or none. */
static CLT_ALWAYS_INLINE bool clt_claim_plainly(struct clt_thread_state *self, uint64_t key,
                                                struct clt_entry *entry)
{
    if (clt_index_find_at_home(key, entry))
        return clt_claim_dead(self, entry);
    struct clt_entry fresh;
    fresh.ref = 0;
    if (clt_claim_free(self, key, &fresh) != CLT_PUT_DONE)
        return false;
    *entry = fresh;
    return true;
}

struct clt_claim {
    struct clt_entry entry; /* without a record if there is nothing to build */
    /* The object that we took for held at this address: the same one again, or one that is gone. */
    clt_object_id held;
    bool is_repeat;
};

/* Finds a record for `key` whatever the index has there, or adds a reference to a repeat. */
struct clt_claim clt_claim_any(struct clt_thread_state *self, clt_kind kind, uint64_t key,
                               clt_ref site);

/* --- Joining the parent --- */

struct clt_joined {
    clt_ref ref; /* 0 if it is not live */
    clt_ref children;
    clt_kind kind;
};

/* Caches the object of `handle` in `parent`. False if it is not live. */
bool clt_look_up_parent(struct clt_thread_state *self, struct clt_cached_parent *parent,
                        const void *handle);

/* Counts one more child of `handle`. Another thread may be releasing it, even legally. */
static CLT_ALWAYS_INLINE struct clt_joined clt_join_parent(struct clt_thread_state *self,
                                                           clt_kind kind, const void *handle)
{
    struct clt_cached_parent *parent = &self->parents[kind];
    while (clt_likely(handle) &&
           (clt_cached_is(&parent->object, handle) || clt_look_up_parent(self, parent, handle))) {
        clt_children_count(self, parent, true);
        if (clt_likely(clt_cached_is_current(&parent->object)))
            return (struct clt_joined){parent->object.ref, parent->children, parent->kind};
        clt_children_count(self, parent, false);
        clt_lifetime_collect(self, parent->object.ref);
    }
    return (struct clt_joined){0};
}

/* --- Filling the record in --- */

static CLT_ALWAYS_INLINE unsigned clt_first_flags(const struct clt_thread_state *self,
                                                  const struct clt_new_object *object,
                                                  struct clt_joined parent)
{
    /* It may lie in its parent, or in the SVM or USM that it was given as host memory. */
    bool owns_memory = clt_kind_has(object->kind, CLT_TRAIT_MEMORY) &&
                       (parent.kind == CLT_CONTEXT || !parent.ref) &&
                       !(clt_unlikely(object->detail) &&
                         clt_allocation_around((const void *)(uintptr_t)object->detail).id);
    return (owns_memory ? CLT_RECORD_OWNS_MEMORY : 0) |
           (self->thread->disabled ? CLT_RECORD_IGNORED : 0);
}

static CLT_ALWAYS_INLINE void clt_record_init(struct clt_thread_state *self,
                                              const struct clt_entry *entry,
                                              const struct clt_new_object *object,
                                              struct clt_joined parent, clt_ref site)
{
    struct clt_record *record = entry->record;
    clt_kind kind = object->kind;
    unsigned flags = clt_first_flags(self, object, parent);
    bool is_shared_parent = clt_kind_has(kind, CLT_TRAIT_SHARED_PARENT);
    bool is_command = kind == CLT_EVENT && parent.kind == CLT_QUEUE;
    uint64_t detail = object->detail | (is_command ? clt_wait_first_stamp(parent.ref) : 0);
    /* Release stores, so that a reader who sees one of them also sees the new generation. */
    clt_store_release(record->bytes, object->bytes);
    clt_store_release(record->detail, is_shared_parent ? clt_children_new() : detail);
    clt_store_release(record->parent, parent.ref);
    clt_store_release(record->created, site);
    clt_store_release(record->last_site, 0);
    clt_store_release(record->epoch, clt_load(clt_summary->epoch));
    clt_store_release(record->thread, self->thread->id);
    clt_store_release(record->kind, (uint8_t)kind);
    clt_store_release(record->flags, (uint8_t)flags);
    clt_store_release(record->api_references, 0);
    if (object->label)
        clt_details_set_label(record, object->label);

    if (clt_likely(parent.ref))
        clt_children_list(self, entry->ref, record->list, parent.ref, parent.children);
    if (clt_kind_has(kind, CLT_TRAIT_POINTER))
        clt_allocations_add(clt_id_make(entry->ref, entry->state));
    clt_usage_add(self, kind, flags, object->bytes);
    if (!clt_kind_has(kind, CLT_TRAIT_ROOT))
        clt_store(self->counters->created, self->counters->created + 1);
    /* The hint goes first: once held, a mapping may be another thread's to release. */
    clt_index_set_hint(entry, object->key, kind);
    clt_store_release(record->state,
                      clt_state_moved(entry->state, CLT_PHASE_BUILDING, CLT_PHASE_HELD) + 1);
}

/* Records an object. False if that made no new record, so that `detail` has no owner. */
bool clt_lifetime_create(struct clt_call call, const struct clt_new_object *object);

static CLT_ALWAYS_INLINE bool clt_lifetime_create_inline(struct clt_call call,
                                                         const struct clt_new_object *object)
{
    struct clt_thread_state *self = clt_likely(object->key) ? clt_thread_state_self() : NULL;
    if (clt_unlikely(!self))
        return false;
    clt_kind kind = object->kind;
    clt_ref site = clt_call_capture(call);
    /* Before the claim: this can run observers, which must not meet a record half built. */
    struct clt_joined parent = clt_join_parent(self, kind, object->parent);
    struct clt_entry entry;
    clt_object_id gone = 0;
    if (clt_kind_has(kind, CLT_TRAIT_REPEATS) ||
        clt_unlikely(!clt_claim_plainly(self, object->key, &entry))) {
        struct clt_claim claim = clt_claim_any(self, kind, object->key, site);
        if (!claim.entry.record) {
            clt_lifetime_collect(self, clt_lifetime_leave_parent(self, kind, parent.ref));
            return false;
        }
        entry = claim.entry;
        gone = claim.held;
    }
    clt_record_init(self, &entry, object, parent, site);
    if (clt_unlikely(gone))
        clt_lifetime_retire(self, gone);
    clt_notify(CLT_EVENT_CREATED, entry.record, clt_id_make(entry.ref, entry.state), site, 1);
    return true;
}

static CLT_ALWAYS_INLINE void clt_track_create_inline(struct clt_call call, clt_kind kind,
                                                      const void *handle, const void *parent,
                                                      uint64_t bytes, uint64_t detail)
{
    clt_lifetime_create_inline(
        call, &(struct clt_new_object){kind, (uintptr_t)handle, parent, bytes, detail, 0});
}

static CLT_ALWAYS_INLINE void clt_track_event_inline(struct clt_call call, const void *event,
                                                     const void *queue, clt_ref label)
{
    clt_track_create_inline(call, CLT_EVENT, event, queue, 0, label);
}

#endif
