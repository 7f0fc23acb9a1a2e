/* Puts the bytes of released memory back into the total, until the host has waited for its users.
 */
#include "registry/commands/findings/backlog.h"

#include <utlist.h>

#include "registry/commands/findings/conflict.h"
#include "registry/commands/state/guard.h"
#include "registry/store/usage.h"

#define NOTED_BYTES (UINT64_C(64) << 20)
#define NOTED_COMMANDS 100000
#define HELD_MAX 16384

struct held {
    struct clt_memory *memory;
    uint32_t peak_epoch; /* at its release, when its site was blamed for that peak */
    struct held *prev, *next;
};

static struct held *all;
static size_t count;
static uint64_t bytes;

static void after_fork(void)
{
    all = NULL;
    count = bytes = 0;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static void let_go(struct clt_thread_state *self, struct held *held)
{
    const struct clt_record *record = &held->memory->record;
    clt_usage_fall(self, CLT_TALLY_MEMORY, (int64_t)record->bytes);
    if (clt_load(clt_summary->peak_epoch) != held->peak_epoch)
        clt_usage_blame_peak(record);
    bytes -= record->bytes;
    count--;
    DL_DELETE(all, held);
    clt_memory_release(held->memory);
    clt_free(held);
}

void clt_backlog_hold(struct clt_memory *memory, clt_ref site)
{
    struct clt_thread_state *self = clt_thread_state_peek();
    const struct clt_footprint *user = clt_memory_pending(memory);
    if (!self || !user || memory->is_held || !(memory->record.flags & CLT_RECORD_OWNS_MEMORY))
        return;
    struct held *held = clt_guard_alloc(sizeof *held);
    if (!held)
        return;
    *held =
        (struct held){clt_memory_retain(memory), .peak_epoch = clt_load(clt_summary->peak_epoch)};
    memory->is_held = true;
    DL_APPEND(all, held);
    clt_usage_rise(self, CLT_TALLY_MEMORY, (int64_t)memory->record.bytes);
    bool was_low = bytes <= NOTED_BYTES;
    bytes += memory->record.bytes;
    if (was_low && bytes > NOTED_BYTES)
        clt_conflict_note(&(struct clt_conflict){CLT_CONFLICT_HELD_BYTES,
                                                 .own = {memory, .by.site = site}, .other = *user,
                                                 .amount = bytes});
    if (++count > HELD_MAX)
        let_go(self, all);
}

void clt_backlog_settle(void)
{
    struct clt_thread_state *self = clt_thread_state_peek();
    struct held *each, *next;
    DL_FOREACH_SAFE (all, each, next)
        if (self && clt_memory_is_idle(each->memory))
            let_go(self, each);
}

void clt_backlog_count(uint64_t pending, const struct clt_enqueued *by)
{
    if (clt_unlikely(pending == NOTED_COMMANDS + 1))
        clt_conflict_note(
            &(struct clt_conflict){CLT_CONFLICT_COUNT, .own.by = *by, .amount = NOTED_COMMANDS});
}
