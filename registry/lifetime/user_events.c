/*
 * Maps, unmaps and frees that may never run.
 *
 * These are recorded when they are enqueued. A later call races with such a command at best, unless
 * the program can hold the command back, which takes a user event. So while any user event is
 * unset, using what they end proves nothing. That doubt is lifted once all are set. If one is set
 * to an error, which terminates commands, then ending it again or never proves nothing either.
 */
#include "registry/lifetime/user_events.h"

#include "core/alloc.h"
#include "core/fork.h"
#include "core/hash.h"
#include "core/lock.h"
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

void clt_track_user_event(void)
{
    clt_add(unset_count, 1);
}

void clt_track_user_event_fails(const void *event)
{
    struct clt_entry entry = clt_index_find_live(event);
    if (entry.record)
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
