/*
 * Short cuts for the calls that programs make most, to be inlined into their wrappers. Each takes
 * the usual case only. Where one returns false, track.h's function must run in its place.
 */
#ifndef CLT_REGISTRY_QUICK_H
#define CLT_REGISTRY_QUICK_H

#include "core/stack_hit.h"
#include "registry/death.h"

/* As clt_track_create, in every case. */
void clt_quick_create_event(struct clt_call call, const void *event, const void *parent,
                            uint64_t label);
void clt_quick_create_buffer(struct clt_call call, const void *buffer, const void *parent,
                             uint64_t bytes);

/* As clt_quick_create_event and then clt_ownership_take. */
uint64_t clt_quick_create_owned_event(struct clt_call call, const void *event, const void *parent,
                                      uint64_t label);

/* Takes a dead child from a parent that is not `memo`'s, and makes the memo that parent's. */
void clt_quick_leave_other(struct clt_local *local, struct clt_memo *memo, clt_ref parent);

static CLT_ALWAYS_INLINE struct clt_memo *clt_quick_parent(struct clt_local *local, clt_kind child)
{
    return child == CLT_EVENT ? &local->queue : &local->context;
}

/* Whether the argument already is `value`, so that there is nothing to check or to record. */
static CLT_ALWAYS_INLINE bool clt_quick_is_bound(const void *kernel, unsigned index,
                                                 const void *value)
{
    const struct clt_local *local = clt_local_peek();
    if (clt_unlikely(!local) || !clt_memo_is_of(&local->kernel, kernel))
        return false;
    const struct clt_arguments *arguments = local->kernel.data;
    if (clt_unlikely(index >= clt_load(arguments->used)))
        return false;
    uint64_t object = clt_load(arguments->objects[index]);
    if (!object)
        return !value;
    const struct clt_record *record = clt_generation_record(object);
    return clt_likely(clt_load_acquire(record->handle) == (uintptr_t)value) &&
           clt_likely(clt_state_is_held_as(clt_load(record->state), object));
}

struct clt_quick_release {
    struct clt_local *local;
    struct clt_record *record;
    uint64_t dying; /* its state */
    clt_ref ref;
    clt_ref retained;
};

/* As clt_quick_release_begin, for a caller that has found the entry of `handle`. */
static CLT_ALWAYS_INLINE bool clt_quick_release_entry(struct clt_call call, const void *handle,
                                                      struct clt_entry entry, clt_kind kind,
                                                      struct clt_quick_release *release)
{
    struct clt_thread *thread = clt_thread_current;
    struct clt_local *local = clt_local_peek();
    struct clt_record *record = entry.record;
    uint64_t state = entry.state;
    if (clt_unlikely(!local) || clt_unlikely(clt_load(record->kind) != kind) ||
        clt_unlikely(state != clt_state_with(state, CLT_PHASE_HELD, 1)) ||
        clt_unlikely(clt_load_ordered(record->children)))
        return false;

    clt_ref site = clt_stack_capture_inline(thread, call.frame, call.function);
    *release = (struct clt_quick_release){local, record, clt_state_with(state, CLT_PHASE_DYING, 0),
                                          entry.ref, clt_load(record->changed)};
    clt_index_clear_hint(&entry, (uintptr_t)handle);
    if (clt_unlikely(!clt_cas(record->state, &state, release->dying)))
        return false;
    clt_store_release(record->changed, site);
    clt_index_confirm_cleared(&entry, (uintptr_t)handle);
    if (clt_notify_wanted(CLT_LIFETIME_RELEASED))
        clt_notify_lifetime(CLT_LIFETIME_RELEASED, entry.ref, site, 0);
    return true;
}

/* Begins the last release of an event or a buffer that has no children. `call` has a frame. */
static CLT_ALWAYS_INLINE bool clt_quick_release_begin(struct clt_call call, const void *handle,
                                                      clt_kind kind,
                                                      struct clt_quick_release *release)
{
    struct clt_entry entry;
    return clt_index_find_at_home((uintptr_t)handle, &entry) &&
           clt_quick_release_entry(call, handle, entry, kind, release);
}

static CLT_ALWAYS_INLINE void clt_quick_release_end(const struct clt_quick_release *release,
                                                    clt_kind kind, bool succeeded)
{
    struct clt_local *local = release->local;
    struct clt_record *record = release->record;
    if (clt_unlikely(!succeeded) || clt_unlikely(clt_load(record->state) != release->dying) ||
        clt_unlikely(clt_load_ordered(record->children))) {
        struct clt_release_ticket ticket = {release->ref, clt_state_generation(release->dying),
                                            release->retained, CLT_RELEASE_LAST};
        clt_track_release_end(ticket, succeeded);
        return;
    }
    clt_ref parent = clt_death_record(local, record, release->ref, release->dying, kind);
    struct clt_memo *memo = clt_quick_parent(local, kind);
    if (clt_likely(memo->ref == parent) && clt_likely(clt_memo_is_current(memo))) {
        clt_family_count_own(memo, false);
        if (clt_unlikely(!clt_memo_is_current(memo)))
            clt_lifetime_collect(local, parent);
    } else {
        clt_quick_leave_other(local, memo, parent);
    }
}

#endif
