/* The usual release: the last one of an event or a buffer that has no children. See quick.h. */
#ifndef CLT_REGISTRY_LIFETIME_QUICK_RELEASE_H
#define CLT_REGISTRY_LIFETIME_QUICK_RELEASE_H

#include "core/stack/cache_inline.h"
#include "registry/lifetime/quick.h"
#include "registry/lifetime/record_destroy.h"

struct clt_quick_release {
    struct clt_thread_state *self;
    struct clt_record *record;
    uint64_t dying; /* its state */
    clt_ref ref;
    clt_ref retained;
};

/* Takes a dead child from a parent that is not `memo`'s, and makes the memo that parent's. */
void clt_quick_leave_other(struct clt_thread_state *self, struct clt_memo *memo, clt_ref parent);

/* Finds an object of `kind` to which the program has just one reference. */
static CLT_ALWAYS_INLINE bool clt_quick_find_single(const struct clt_thread *thread,
                                                    const void *handle, clt_kind kind,
                                                    struct clt_entry *entry)
{
    if (clt_unlikely(!thread) || clt_unlikely(!thread->registry))
        return false;
    const struct clt_lane *lane = clt_quick_lane(thread->registry, kind);
    uint64_t key = (uintptr_t)handle;
    *entry = clt_lane_newest(lane);
    if (clt_likely(lane->key == key) &&
        clt_likely(clt_load_acquire(entry->record->state) == entry->state))
        return true;
    return clt_index_find_at_home(key, entry) && clt_load(entry->record->kind) == kind &&
           entry->state == clt_state_with(entry->state, CLT_PHASE_HELD, 1);
}

/* Begins it, for an entry that clt_quick_find_single gave. `call` has a frame. */
static CLT_ALWAYS_INLINE bool clt_quick_release_entry(struct clt_call call, const void *handle,
                                                      clt_kind kind, struct clt_thread *thread,
                                                      struct clt_entry entry,
                                                      struct clt_quick_release *release)
{
    struct clt_thread_state *self = thread->registry;
    if (clt_unlikely(clt_load(entry.record->dependents)))
        return false;

    struct clt_record *record = entry.record;
    uint64_t dying = clt_state_moved(entry.state, CLT_PHASE_HELD, CLT_PHASE_DYING) - 1;
    *release =
        (struct clt_quick_release){self, record, dying, entry.ref, clt_load(record->last_site)};
    clt_ref site = clt_stack_capture_inline(thread, call.frame, call.function);
    clt_index_clear_hint(&entry, (uintptr_t)handle);
    if (clt_unlikely(!clt_cas(record->state, &entry.state, dying)))
        return false;
    clt_store_release(record->last_site, site);
    clt_index_confirm_cleared(&entry, (uintptr_t)handle);
    if (clt_notify_wanted(CLT_LIFETIME_RELEASED))
        clt_notify_inline(CLT_LIFETIME_RELEASED, record, clt_id_make(entry.ref, dying), kind, site,
                          0);
    return true;
}

static CLT_ALWAYS_INLINE bool clt_quick_release_begin(struct clt_call call, const void *handle,
                                                      clt_kind kind,
                                                      struct clt_quick_release *release)
{
    struct clt_thread *thread = clt_thread_current;
    struct clt_entry entry;
    return clt_quick_find_single(thread, handle, kind, &entry) &&
           clt_quick_release_entry(call, handle, kind, thread, entry, release);
}

static CLT_ALWAYS_INLINE void clt_quick_release_end(const struct clt_quick_release *release,
                                                    clt_kind kind, bool succeeded)
{
    struct clt_thread_state *self = release->self;
    struct clt_record *record = release->record;
    if (clt_unlikely(!succeeded) || clt_unlikely(clt_load(record->state) != release->dying) ||
        clt_unlikely(clt_load_ordered(record->dependents))) {
        struct clt_release_ticket ticket = {release->ref, clt_state_generation(release->dying),
                                            release->retained, CLT_RELEASE_LAST};
        clt_track_release_end(ticket, succeeded);
        return;
    }
    clt_ref parent = clt_death_record(self, record, release->ref, release->dying, kind);
    struct clt_memo *memo = &clt_quick_lane(self, kind)->parent;
    if (clt_likely(memo->ref == parent) && clt_likely(clt_memo_is_current(memo))) {
        clt_family_count_own(memo, false);
        if (clt_unlikely(!clt_memo_is_current(memo)))
            clt_lifetime_collect(self, parent);
    } else {
        clt_quick_leave_other(self, memo, parent);
    }
}

#endif
