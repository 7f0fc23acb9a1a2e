/* What the program's callbacks, and the driver's answers, say about an object's lifetime. */
#include "core/options/options.h"
#include "registry/checks/checks.h"
#include "registry/commands/follow.h"
#include "registry/lifetime/destroy.h"
#include "registry/track.h"

clt_object_id clt_track_pin(const void *handle)
{
    struct clt_entry entry = clt_index_find_live(handle);
    struct clt_thread_state *self = entry.record ? clt_thread_state_self() : NULL;
    clt_object_id id = clt_id_make(entry.ref, entry.state);
    return self && clt_lifetime_pin(self, id) ? id : 0;
}

void clt_track_unpin(clt_object_id pin)
{
    struct clt_thread_state *self = pin ? clt_thread_state_self() : NULL;
    /* In a forked child, a pin from the parent names no object. */
    if (self && clt_pool_has(clt_id_ref(pin)) &&
        clt_id_matches(pin, clt_load_acquire(clt_id_record(pin)->state)))
        clt_lifetime_unpin(self, clt_id_ref(pin));
}

struct clt_callback clt_track_callback(struct clt_call call, const void *handle)
{
    clt_ref site = clt_call_site(call);
    struct clt_entry entry = clt_index_find_live(handle);
    clt_object_id object = entry.record ? clt_id_make(entry.ref, entry.state) : 0;
    return (struct clt_callback){object, site, call.function, clt_load(clt_fork_mark.pid)};
}

struct clt_callback_scope clt_track_callback_begin(const struct clt_callback *callback,
                                                   clt_object_id pin, cl_int status)
{
    struct clt_thread_state *self = clt_thread_state_self();
    if (!self)
        return (struct clt_callback_scope){0};
    clt_check_arm(CLT_FINDING_BLOCKING_CALLBACK);
    struct clt_callback_scope outer = self->callback;
    pid_t process = clt_load(clt_fork_mark.pid);
    bool is_inherited = callback->process != process;
    self->callback = (struct clt_callback_scope){pin ? pin : outer.pin,
                                                 is_inherited ? 0 : callback->site, process};
    if (clt_unlikely(clt_options.checks & CLT_CHECK_COMMANDS) && !is_inherited)
        clt_follow_callback(callback->function, callback->object, callback->site, status);
    return outer;
}

void clt_track_callback_end(const struct clt_callback_scope *outer)
{
    struct clt_thread_state *self = clt_thread_state_peek();
    /* A child that was forked inside a callback has none of its parent's state. */
    if (self)
        self->callback =
            outer->process == clt_load(clt_fork_mark.pid) ? *outer : (struct clt_callback_scope){0};
}

void clt_track_borrowed(const void *handle)
{
    struct clt_entry entry = handle ? clt_index_find((uintptr_t)handle) : (struct clt_entry){0};
    if (clt_state_phase(entry.state) >= CLT_PHASE_DYING)
        clt_record_set_flag(entry.record, CLT_RECORD_SEEN_AFTER_DEATH);
}

void clt_track_watch(const void *handle)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (entry.record)
        clt_record_set_flag(entry.record, CLT_RECORD_WATCHED);
}

bool clt_track_release_is_watched(struct clt_release_ticket ticket)
{
    if (ticket.step < CLT_RELEASE_LAST)
        return false;
    for (clt_ref ref = ticket.ref; ref; ref = clt_load(clt_record_at(ref)->parent))
        if (clt_load(clt_record_at(ref)->flags) & CLT_RECORD_WATCHED)
            return true;
    return false;
}
