/* The usual create: an event or a buffer, at the address of an object that died. See quick.h. */
#ifndef CLT_REGISTRY_LIFETIME_QUICK_CREATE_H
#define CLT_REGISTRY_LIFETIME_QUICK_CREATE_H

#include "core/stack/cache_inline.h"
#include "registry/api/api_refs.h"
#include "registry/lifetime/quick.h"
#include "registry/lifetime/record_init.h"
#include "registry/notify.h"
#include "registry/store/pool.h"

/* Makes `memo` that of `parent`. False if its children cannot be counted through one. */
bool clt_quick_recall_parent(const struct clt_thread_state *self, struct clt_memo *memo,
                             const void *parent);

/* Takes back a birth that was counted through `parent`. */
CLT_COLD void clt_quick_disown(struct clt_thread_state *self, const struct clt_memo *parent);

/* clt_lifetime_create, with arguments that need no memory. */
void clt_quick_create_slowly(struct clt_call call, clt_kind kind, const void *handle,
                             const void *parent, uint64_t value);

/* `value` is an event's label, or a buffer's size. */
static CLT_ALWAYS_INLINE struct clt_birth clt_quick_birth(clt_kind kind, const void *handle,
                                                          const void *parent, uint64_t value)
{
    return (struct clt_birth){
        .kind = kind,
        .key = (uintptr_t)handle,
        .parent = parent,
        .bytes = kind == CLT_EVENT ? 0 : value,
        .detail = kind == CLT_EVENT ? value : 0,
    };
}

/* Makes `lane->newest` the entry of `key`, and gives its state if that is DEAD, else 0. */
static CLT_ALWAYS_INLINE uint64_t clt_quick_find_dead(struct clt_lane *lane, uint64_t key)
{
    struct clt_entry entry;
    uint64_t dead = clt_state_moved(lane->newest.state, CLT_PHASE_HELD, CLT_PHASE_DEAD) - 1;
    /* While it was dying, another thread may have put a new record under its key. */
    if (clt_likely(lane->key == key) &&
        clt_likely(clt_load_acquire(lane->newest.record->state) == dead) &&
        clt_likely(clt_load_acquire(*lane->slot) == lane->newest.ref) &&
        clt_likely(clt_load(clt_index_table) == lane->newest.table))
        return dead;
    if (!clt_index_find_at_home(key, &entry) || clt_state_phase(entry.state) != CLT_PHASE_DEAD)
        return 0;
    lane->key = key;
    lane->slot = clt_index_record_slot(&entry);
    lane->newest = entry;
    lane->newest.state = clt_state_with(entry.state, CLT_PHASE_HELD, 1);
    return entry.state;
}

/*
 * Only this thread has been given the address, as these kinds are never handed out twice. So if no
 * other thread can forget the record either, nobody else writes its state.
 */
static CLT_ALWAYS_INLINE bool clt_quick_claim(struct clt_thread_state *self,
                                              const struct clt_entry *entry, uint64_t dead)
{
    if (clt_unlikely(*clt_pool_own(self, entry->ref) != entry->ref))
        return clt_cas(entry->record->state, &dead, entry->state);
    clt_store(entry->record->state, entry->state);
    return true;
}

/* Returns the generation or, with nothing changed, 0 if the case is not the usual one. */
static CLT_ALWAYS_INLINE uint64_t clt_quick_revive(struct clt_thread_state *self,
                                                   const struct clt_birth *birth, clt_ref site,
                                                   bool is_owned)
{
    struct clt_lane *lane = clt_quick_lane(self, birth->kind);
    struct clt_memo *parent = &lane->parent;
    if (clt_unlikely(!clt_memo_is_of(parent, birth->parent)) &&
        !clt_quick_recall_parent(self, parent, birth->parent))
        return 0;
    uint64_t dead = clt_quick_find_dead(lane, birth->key);
    if (clt_unlikely(!dead))
        return 0;
    struct clt_entry entry = lane->newest;
    entry.state = clt_state_moved(dead, CLT_PHASE_DEAD, CLT_PHASE_BUILDING) + CLT_STATE_GENERATION;

    clt_family_count_own(parent, true);
    if (clt_unlikely(!clt_memo_is_current(parent)) ||
        clt_unlikely(!clt_quick_claim(self, &entry, dead))) {
        clt_quick_disown(self, parent);
        return 0;
    }
    /* After one of the object API's there most likely comes another, so that case is inline. */
    if (is_owned && clt_likely(!clt_load(entry.record->details)))
        clt_pool_add_tombstone(self, clt_id_make(entry.ref, dead), entry.record);
    else if (clt_unlikely(clt_pool_needs_strip(entry.record)))
        clt_pool_strip(self, clt_id_make(entry.ref, dead));
    unsigned flags = (birth->kind == CLT_BUFFER ? CLT_RECORD_OWNS_MEMORY : 0) |
                     (self->thread->disabled ? CLT_RECORD_IGNORED : 0) |
                     (is_owned ? CLT_RECORD_NEEDS_TOMBSTONE : 0);
    clt_birth_describe(self, entry.record, birth, parent->ref, flags, site);
    if (is_owned)
        clt_store(entry.record->api_references, 1);
    clt_family_list_in(self, entry.ref, entry.record->list, parent);
    lane->newest.state = clt_birth_finish(self, &entry, birth, flags);
    if (clt_notify_wanted(CLT_LIFETIME_CREATED))
        clt_notify_inline(CLT_LIFETIME_CREATED, entry.record, clt_id_make(entry.ref, entry.state),
                          birth->kind, site, 1);
    return clt_id_make(entry.ref, entry.state);
}

/* With `is_owned`, it goes on as clt_api_take and returns what that does. */
static CLT_ALWAYS_INLINE uint64_t clt_quick_create_as(struct clt_call call, clt_kind kind,
                                                      const void *handle, const void *parent,
                                                      uint64_t value, bool is_owned)
{
    struct clt_thread *thread = clt_thread_current;
    struct clt_thread_state *self = clt_thread_state_peek();
    if (clt_likely(self)) {
        const struct clt_birth birth = clt_quick_birth(kind, handle, parent, value);
        clt_ref site = clt_likely(call.frame)
                           ? clt_stack_capture_inline(thread, call.frame, call.function)
                           : call.site;
        uint64_t generation = clt_quick_revive(self, &birth, site, is_owned);
        if (clt_likely(generation))
            return generation;
        call = (struct clt_call){NULL, site, call.function};
    }
    clt_quick_create_slowly(call, kind, handle, parent, value);
    return is_owned ? clt_api_take(handle) : 0;
}

/* As clt_track_create, in every case, for CLT_EVENT or CLT_BUFFER. */
static CLT_ALWAYS_INLINE void clt_quick_create(struct clt_call call, clt_kind kind,
                                               const void *handle, const void *parent,
                                               uint64_t value)
{
    clt_quick_create_as(call, kind, handle, parent, value, false);
}

/* The same for an event, and then clt_api_take. */
static CLT_ALWAYS_INLINE uint64_t clt_quick_create_owned_event(struct clt_call call,
                                                               const void *event,
                                                               const void *parent, uint64_t label)
{
    return clt_quick_create_as(call, CLT_EVENT, event, parent, label, true);
}

#endif
