/* The usual create: an event or a buffer, at the address of an object that has died. */
#include "registry/quick.h"

#include "registry/birth.h"
#include "registry/ownership.h"

/*
 * Only this thread has been given the address, as these kinds are never handed out twice. So if no
 * other thread can forget the record either, nobody else writes its state.
 */
static CLT_ALWAYS_INLINE bool claim(struct clt_local *local, struct clt_entry *entry)
{
    uint64_t dead = entry->state;
    entry->state = clt_state_reborn(dead);
    if (clt_unlikely(*clt_pool_own(local, entry->ref) != entry->ref))
        return clt_cas(entry->record->state, &dead, entry->state);
    clt_store(entry->record->state, entry->state);
    return true;
}

static __attribute__((noinline)) bool recall_parent(const struct clt_local *local,
                                                    struct clt_memo *memo, const void *handle)
{
    return clt_family_recall(local, memo, clt_index_find_live(handle).ref) &&
           clt_memo_is_of(memo, handle);
}

static CLT_COLD void leave_parent(struct clt_local *local, const struct clt_memo *parent)
{
    clt_family_count_own(parent, false);
    clt_lifetime_collect(local, parent->ref);
}

void clt_quick_leave_other(struct clt_local *local, struct clt_memo *memo, clt_ref parent)
{
    clt_family_recall(local, memo, parent);
    clt_lifetime_collect(local, clt_death_leave(local, parent));
}

/* Returns the generation or, with nothing changed, 0 if the case is not the usual one. */
static CLT_ALWAYS_INLINE uint64_t revive(struct clt_local *local, const struct clt_birth *birth,
                                         clt_ref site, bool is_owned)
{
    struct clt_memo *parent = clt_quick_parent(local, birth->kind);
    struct clt_entry entry;
    if (clt_unlikely(!clt_memo_is_of(parent, birth->parent)) &&
        !recall_parent(local, parent, birth->parent))
        return 0;
    if (!clt_index_find_at_home(birth->key, &entry) ||
        clt_unlikely(clt_state_phase(entry.state) != CLT_PHASE_DEAD))
        return 0;
    struct clt_record *record = entry.record;
    uint64_t dead = entry.state;

    clt_family_count_own(parent, true);
    if (clt_unlikely(!clt_memo_is_current(parent)) || clt_unlikely(!claim(local, &entry))) {
        leave_parent(local, parent);
        return 0;
    }
    /* After one of the object API's there most likely comes another, so that case is inline. */
    if (is_owned && clt_likely(!clt_load(record->extra)))
        clt_pool_bury(local, clt_generation_make(entry.ref, dead), record);
    else if (clt_unlikely(clt_pool_needs_strip(record)))
        clt_pool_strip(local, clt_generation_make(entry.ref, dead));
    unsigned flags = (birth->kind == CLT_BUFFER ? CLT_RECORD_OWNS_MEMORY : 0) |
                     (local->thread->disabled ? CLT_RECORD_IGNORED : 0) |
                     (is_owned ? CLT_RECORD_REMEMBERED : 0);
    clt_birth_describe(local, record, birth, parent->ref, flags, site);
    if (is_owned)
        clt_store(record->owned, 1);
    clt_family_list(local, entry.ref, record->list, parent->ref, parent->family);
    clt_birth_finish(local, &entry, birth, flags);
    if (clt_notify_wanted(CLT_LIFETIME_CREATED))
        clt_notify_lifetime(CLT_LIFETIME_CREATED, entry.ref, site, 1);
    return clt_generation_make(entry.ref, entry.state);
}

/* `value` is an event's label, or a buffer's size. */
static CLT_ALWAYS_INLINE struct clt_birth birth_of(clt_kind kind, const void *handle,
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

static __attribute__((noinline)) void create_slowly(struct clt_call call, clt_kind kind,
                                                    const void *handle, const void *parent,
                                                    uint64_t value)
{
    struct clt_birth birth = birth_of(kind, handle, parent, value);
    clt_lifetime_create(call, &birth);
}

static CLT_ALWAYS_INLINE uint64_t create(struct clt_call call, clt_kind kind, const void *handle,
                                         const void *parent, uint64_t value, bool is_owned)
{
    struct clt_thread *thread = clt_thread_current;
    struct clt_local *local = clt_local_peek();
    if (clt_likely(local)) {
        const struct clt_birth birth = birth_of(kind, handle, parent, value);
        if (clt_likely(call.frame))
            call = (struct clt_call){
                .site = clt_stack_capture_inline(thread, call.frame, call.function)};
        uint64_t generation = revive(local, &birth, call.site, is_owned);
        if (clt_likely(generation))
            return generation;
    }
    create_slowly(call, kind, handle, parent, value);
    return is_owned ? clt_ownership_take(handle) : 0;
}

void clt_quick_create_event(struct clt_call call, const void *event, const void *parent,
                            uint64_t label)
{
    create(call, CLT_EVENT, event, parent, label, false);
}

uint64_t clt_quick_create_owned_event(struct clt_call call, const void *event, const void *parent,
                                      uint64_t label)
{
    return create(call, CLT_EVENT, event, parent, label, true);
}

void clt_quick_create_buffer(struct clt_call call, const void *buffer, const void *parent,
                             uint64_t bytes)
{
    create(call, CLT_BUFFER, buffer, parent, bytes, false);
}

void clt_track_create(struct clt_call call, clt_kind kind, const void *handle, const void *parent,
                      uint64_t bytes, uint64_t detail)
{
    struct clt_birth birth = {kind, (uintptr_t)handle, parent, bytes, detail, 0};
    if (kind == CLT_EVENT)
        clt_quick_create_event(call, handle, parent, detail);
    else if (kind == CLT_BUFFER)
        clt_quick_create_buffer(call, handle, parent, bytes);
    else
        clt_lifetime_create(call, &birth);
}
