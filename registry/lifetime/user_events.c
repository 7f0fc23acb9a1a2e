/*
 * User events, and the maps, unmaps and frees that may never run because of them.
 *
 * These are recorded when they are enqueued. A later call races with such a command at best, unless
 * the program can hold the command back, which takes a user event. So while any user event is
 * unset, using what they end proves nothing. That doubt is lifted once all are set. If one is set
 * to an error, which terminates commands, then ending it again or never proves nothing either.
 *
 * An unset user event has a pin. So its last release takes the path of an object with dependents,
 * and those of other events need no test for it.
 */
#include "registry/lifetime/user_events.h"

#include "core/alloc.h"
#include "core/fork.h"
#include "core/hash.h"
#include "core/lock.h"
#include "registry/checks/abandoned_event.h"
#include "registry/lifetime/destroy.h"
#include "registry/lifetime/waits.h"
#include "registry/notify.h"
#include "registry/track.h"

struct doubt {
    clt_ref ref;
    clt_object_id id;
    UT_hash_handle hh;
};

static struct clt_mutex lock;
static struct doubt *doubts;
static size_t unset_count;
/* The latest that was set to an error. While it lives, a new command may wait for it. */
static clt_object_id failed;

static void after_fork(void)
{
    lock = (struct clt_mutex){0};
    doubts = NULL;
    unset_count = failed = 0;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static void excuse(clt_object_id id)
{
    struct clt_record *record = clt_id_record(id);
    if (!clt_id_matches(id, clt_load(record->state)))
        return;
    clt_record_set_flag(record, CLT_RECORD_SEEN_AFTER_DEATH);
    if (clt_id_is_held(id)) {
        clt_record_set_flag(record, CLT_RECORD_IGNORED);
        clt_notify_annotated(clt_id_ref(id));
    }
}

static bool remember(clt_object_id id)
{
    clt_ref ref = clt_id_ref(id);
    struct doubt *doubt;
    clt_mutex_lock(&lock);
    HASH_FIND(hh, doubts, &ref, sizeof ref, doubt);
    if (!doubt && (doubt = clt_alloc(sizeof *doubt))) {
        doubt->ref = ref;
        HASH_ADD(hh, doubts, ref, sizeof ref, doubt);
    }
    bool is_listed = doubt && doubt->hh.tbl;
    if (is_listed)
        doubt->id = id;
    clt_mutex_unlock(&lock);
    if (!is_listed) {
        clt_free(doubt);
        clt_ledger_note_gap(CLT_GAP_MEMORY);
    }
    return is_listed;
}

void clt_doubt_command(clt_object_id id)
{
    clt_object_id terminator = clt_load_acquire(failed);
    bool is_terminated = terminator && clt_id_is_live(terminator);
    if (!is_terminated && !clt_load(unset_count))
        return;
    clt_record_set_flag(clt_id_record(id), CLT_RECORD_IN_DOUBT);
    if (is_terminated || !remember(id))
        excuse(id);
}

static void settle(bool terminates)
{
    if (!clt_load(doubts))
        return;
    clt_mutex_lock(&lock);
    struct doubt *all = terminates || !clt_load(unset_count) ? clt_exchange(doubts, NULL) : NULL;
    clt_mutex_unlock(&lock);

    struct doubt *doubt, *next;
    HASH_ITER (hh, all, doubt, next) {
        struct clt_record *record = clt_id_record(doubt->id);
        if (terminates)
            excuse(doubt->id);
        else if (clt_id_matches(doubt->id, clt_load(record->state)))
            clt_clear_bits(record->flags, CLT_RECORD_IN_DOUBT);
        HASH_DEL(all, doubt);
        clt_free(doubt);
    }
}

void clt_track_user_event(const void *event)
{
    clt_add(unset_count, 1);
    struct clt_entry entry = clt_index_find_live(event);
    struct clt_thread_state *self = entry.record ? clt_thread_state_self() : NULL;
    struct clt_gate *gate = self ? clt_gate_of(entry.record) : NULL;
    if (!gate || !clt_lifetime_pin(self, clt_id_make(entry.ref, entry.state)))
        return;
    clt_store_release(gate->state, CLT_GATE_UNSET);
    if (!clt_load(clt_waits_are_followed))
        clt_store(clt_waits_are_followed, true);
}

/* Of several threads that end the state UNSET at once, one gives up the pin. */
static void leave_unset(struct clt_gate *gate, clt_ref event, enum clt_gate_state state)
{
    uint32_t unset = CLT_GATE_UNSET;
    struct clt_thread_state *self = clt_thread_state_self();
    if (clt_cas(gate->state, &unset, state) && self)
        clt_lifetime_unpin(self, event);
}

/* NVIDIA's driver waits for such an event, even one that holds nothing up, as its context ends. */
static void note_abandoned(const struct clt_record *event, const struct clt_gate *gate)
{
    clt_ref context = clt_load(event->parent);
    if (!context)
        return;
    clt_store(clt_summary->abandoned.shut, clt_shut(clt_gate_peek(event), clt_load(gate->opened)));
    clt_store(clt_summary->abandoned.site, clt_load(event->created));
    clt_store(clt_summary->abandoned_in, context);
    clt_store(clt_summary->abandoned_generation,
              clt_state_generation(clt_load(clt_record_at(context)->state)));
}

bool clt_user_event_let_go(struct clt_call call, clt_ref event)
{
    const struct clt_record *record = clt_record_at(event);
    struct clt_gate *gate = clt_gate_if_unset(record);
    if (!gate)
        return true;
    /* Another user event may have terminated the commands, and a callback of this one may set it.
     */
    bool may_end = clt_load(failed) || clt_load(record->dependents) > 1;
    if (!clt_check_abandoned_event(call, record, gate, may_end))
        return false;
    note_abandoned(record, gate);
    leave_unset(gate, event, CLT_GATE_ABANDONED);
    return true;
}

void clt_track_user_event_setting(const void *event, bool fails)
{
    struct clt_entry entry = event ? clt_index_find((uintptr_t)event) : (struct clt_entry){0};
    bool is_event = entry.record && clt_load(entry.record->kind) == CLT_EVENT;
    /* A driver keeps an event that is waited for, so even a released one may open its gate. */
    struct clt_gate *gate = is_event ? clt_gate_at(clt_gate_peek(entry.record)) : NULL;
    bool is_live = is_event && clt_state_is_live(entry.state);
    if (gate)
        clt_gate_open(gate);
    if (gate && is_live)
        leave_unset(gate, entry.ref, CLT_GATE_UNKNOWN);
    if (!fails)
        return;
    if (is_live)
        clt_store_release(failed, clt_id_make(entry.ref, entry.state));
    settle(true);
}

void clt_track_user_event_set(void)
{
    /* It may have been made unseen, or by the parent process. */
    size_t count = clt_load(unset_count);
    while (count && !clt_cas(unset_count, &count, count - 1))
        continue;
    if (count == 1)
        settle(false);
}
