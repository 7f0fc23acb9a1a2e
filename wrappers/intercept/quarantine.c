/* The queue of delayed releases, and the rules that keep a correct program correct. */
#include "wrappers/intercept/quarantine.h"

#include "core/fork.h"
#include "core/hash.h"
#include "core/lock.h"
#include "core/options/options.h"
#include "wrappers/intercept/forward_tables.h"

struct delayed {
    struct clt_release release;
    uint64_t bytes;
    UT_hash_handle hh; /* by handle; uthash keeps the order of arrival */
};

/* No driver call is made with the lock held. */
static struct clt_mutex lock;
static struct delayed *oldest;
static uint64_t total_bytes;
static bool memory_is_watched;

/* The parent's objects are not the child's to release. */
static void after_fork(void)
{
    lock = (struct clt_mutex){0};
    oldest = NULL;
    total_bytes = 0;
}

CLT_ON_FORK(CLT_FORK_QUARANTINE, NULL, after_fork)

static void unlist(struct delayed *item)
{
    HASH_DEL(oldest, item);
    total_bytes -= item->bytes;
}

/* Takes out the oldest item, if there are more than `count` or they hold too many bytes. */
static struct delayed *take_excess(unsigned count)
{
    clt_mutex_lock(&lock);
    bool is_over = HASH_COUNT(oldest) > count || total_bytes > CLT_QUARANTINE_BYTES;
    struct delayed *item = is_over ? oldest : NULL;
    if (item)
        unlist(item);
    clt_mutex_unlock(&lock);
    return item;
}

/* `usable` is a slot that is known to work, or CLT_SLOTS. */
static bool trim(unsigned count, unsigned usable)
{
    bool released = false;
    for (struct delayed *item; (item = take_excess(count)); released = true) {
        struct clt_release release = item->release;
        clt_free(item);
        if (release.slot == usable || clt_slot_is_usable(release.slot)) {
            usable = release.slot;
            clt_release_now(release);
        }
    }
    return released;
}

bool clt_quarantine_drain(void)
{
    return trim(0, CLT_SLOTS);
}

bool clt_quarantine_makes_room(cl_int status)
{
    return (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES ||
            status == CL_OUT_OF_HOST_MEMORY) &&
           clt_quarantine_drain();
}

void clt_quarantine_abandon(void)
{
    for (struct delayed *item; (item = take_excess(0));)
        clt_free(item);
}

void clt_quarantine_forget(const void *handle)
{
    struct delayed *item = NULL;
    clt_mutex_lock(&lock);
    HASH_FIND(hh, oldest, &handle, sizeof handle, item);
    if (item)
        unlist(item);
    clt_mutex_unlock(&lock);
    clt_free(item);
}

void clt_quarantine_watch(const void *handle, bool is_memory)
{
    clt_track_watch(handle);
    if (is_memory && !clt_load(memory_is_watched))
        clt_store(memory_is_watched, true);
}

/* The device memory that delaying this release keeps: its own, and that of released parents. */
static uint64_t bytes_kept_by(clt_ref ref)
{
    uint64_t bytes = 0;
    for (bool is_first = true; ref; is_first = false) {
        const struct clt_record *record = clt_record_at(ref);
        if (!is_first && clt_state_phase(clt_load(record->state)) == CLT_PHASE_HELD)
            break;
        if (clt_load(record->flags) & CLT_RECORD_OWNS_MEMORY)
            bytes += clt_load(record->bytes);
        ref = clt_load(record->parent);
    }
    return bytes;
}

/* Returns false if there is no memory, or if a release of this object is delayed already. */
static bool add(struct clt_release release, uint64_t bytes)
{
    struct delayed *item = clt_alloc(sizeof *item);
    if (!item)
        return false;
    *item = (struct delayed){.release = release, .bytes = bytes};
    struct delayed *earlier = NULL;
    clt_mutex_lock(&lock);
    HASH_FIND(hh, oldest, &release.handle, sizeof release.handle, earlier);
    if (!earlier)
        HASH_ADD(hh, oldest, release.handle, sizeof release.handle, item);
    bool added = item->hh.tbl != NULL;
    if (added)
        total_bytes += bytes;
    clt_mutex_unlock(&lock);
    if (!added)
        clt_free(item);
    return added;
}

enum verdict {
    DELAY,
    FORWARD,
    DRAIN_AND_FORWARD, /* what is delayed may be keeping this object alive */
};

static enum verdict judge(struct clt_release release, struct clt_release_ticket ticket,
                          clt_kind kind, uint64_t bytes)
{
    if (kind == CLT_CONTEXT || kind == CLT_SUB_DEVICE || bytes > CLT_QUARANTINE_BYTES ||
        clt_track_release_is_watched(ticket))
        return DRAIN_AND_FORWARD;
    /*
     * A driver may retain the memory objects that a kernel or a command buffer was given. Delaying
     * its release would then delay their destruction, which the program is watching for.
     */
    if ((kind == CLT_KERNEL || kind == CLT_COMMAND_BUFFER) && clt_load(memory_is_watched))
        return FORWARD;
    /* A free needs its context, whose last release drains. */
    if (release.context && !clt_index_says_held(release.context, CLT_TYPE_CONTEXT))
        return FORWARD;
    return DELAY;
}

bool clt_quarantine_take(struct clt_release release, struct clt_release_ticket ticket)
{
    if (ticket.step == CLT_RELEASE_UNTRACKED)
        clt_quarantine_forget(release.handle);
    if (ticket.step < CLT_RELEASE_LAST || clt_slot_is_closed(release.slot))
        return false;

    clt_kind kind = ticket.kind;
    uint64_t bytes = bytes_kept_by(ticket.ref);
    enum verdict verdict = judge(release, ticket, kind, bytes);
    if (verdict == DRAIN_AND_FORWARD)
        trim(0, release.slot);
    /* The implicit flush. Some drivers leave it to a destruction that delayed events put off. */
    int loader = kind == CLT_QUEUE ? clt_slot_for_queries(release.slot) : -1;
    if (loader >= 0)
        CLT_NEXT(loader, clFlush)(release.handle);
    if (verdict != DELAY || !add(release, bytes))
        return false;
    clt_track_release_end(ticket, true);
    trim(clt_options.quarantine, release.slot);
    return true;
}
