/* Totals and peaks of counts and bytes, and the sites that held the peak of device memory. */
#include "registry/store/usage.h"

#include <cltrack/events.h>
#include <cltrack/registry.h>
#include <string.h>

#include "core/fork.h"
#include "core/lock.h"

struct clt_total clt_totals[CLT_TALLIES];

static struct clt_spinlock peak_lock;

void clt_usage_flush(struct clt_thread_state *self, unsigned tally)
{
    struct clt_tally *own = &self->tallies[tally];
    clt_sub(clt_totals[tally].room.count, own->count);
    clt_sub(clt_totals[tally].room.bytes, own->bytes);
    clt_store(own->count, 0);
    clt_store(own->bytes, 0);
}

/* A new epoch divides the objects that held this peak from those made after it. */
static void record_memory_peak(int64_t bytes)
{
    clt_store(clt_summary->peak_time, clt_origin_time());
    clt_store(clt_summary->peak_bytes, (uint64_t)bytes);
    clt_store(clt_summary->peak_epoch, clt_add(clt_summary->epoch, 1));
}

/* Raises `*peak` to the level that a thread sees, whose `own` tally the room may not hold. */
static bool rise_to_level(int64_t *peak, int64_t *room, int64_t own)
{
    int64_t excess = clt_usage_less(own, clt_load(*room));
    if (excess <= 0)
        return false;
    *peak = clt_usage_sum(*peak, excess);
    clt_add(*room, excess);
    return true;
}

void clt_usage_raise_peak(const struct clt_thread_state *self, unsigned tally)
{
    const struct clt_tally *own = &self->tallies[tally];
    struct clt_total *total = &clt_totals[tally];
    clt_spin_lock(&peak_lock);
    rise_to_level(&total->peak.count, &total->room.count, own->count);
    if (rise_to_level(&total->peak.bytes, &total->room.bytes, own->bytes) &&
        tally == CLT_TALLY_MEMORY)
        record_memory_peak(total->peak.bytes);
    clt_spin_unlock(&peak_lock);
}

void clt_usage_blame_peak(const struct clt_record *record)
{
    clt_ref created = clt_load(record->created);
    if (!created)
        return;
    struct clt_ledger_site *site = clt_ledger_at(created);
    clt_spin_lock(&peak_lock);
    uint64_t earlier = site->peak_epoch == clt_summary->peak_epoch ? site->peak_bytes : 0;
    clt_store(site->peak_bytes, earlier + clt_load(record->bytes));
    clt_store(site->peak_epoch, clt_summary->peak_epoch);
    clt_spin_unlock(&peak_lock);
}

static void after_fork(void)
{
    peak_lock = (struct clt_spinlock){0};
    memset(clt_totals, 0, sizeof clt_totals);
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

void clt_usage_save(struct clt_thread_state *self, struct clt_saved_usage *saved)
{
    for (unsigned tally = 0; tally < CLT_TALLIES; tally++) {
        clt_usage_flush(self, tally);
        saved->room[tally] = clt_totals[tally].room;
        saved->peak[tally] = clt_totals[tally].peak;
    }
}

void clt_usage_restore(struct clt_thread_state *self, const struct clt_saved_usage *saved)
{
    memset(self->tallies, 0, sizeof self->tallies);
    for (unsigned tally = 0; tally < CLT_TALLIES; tally++)
        clt_totals[tally] = (struct clt_total){saved->room[tally], saved->peak[tally]};
}

static uint64_t at_least(int64_t value, uint64_t floor)
{
    return value > 0 && (uint64_t)value > floor ? (uint64_t)value : floor;
}

static clt_usage read_usage(unsigned tally)
{
    const struct clt_total *total = &clt_totals[tally];
    clt_spin_lock(&peak_lock);
    struct clt_tally peak = total->peak;
    struct clt_tally live = {peak.count - clt_load(total->room.count),
                             clt_usage_less(peak.bytes, clt_load(total->room.bytes))};
    clt_spin_unlock(&peak_lock);
    for (struct clt_thread *thread = clt_thread_first(); thread; thread = thread->next) {
        const struct clt_thread_state *self = clt_load_acquire(thread->registry);
        if (self) {
            live.count += clt_load(self->tallies[tally].count);
            live.bytes = clt_usage_sum(live.bytes, clt_load(self->tallies[tally].bytes));
        }
    }
    clt_usage usage = {.live_count = at_least(live.count, 0),
                       .live_bytes = at_least(live.bytes, 0)};
    usage.peak_count = at_least(peak.count, usage.live_count);
    usage.peak_bytes = at_least(peak.bytes, usage.live_bytes);
    return usage;
}

clt_usage clt_usage_of(clt_kind kind)
{
    return (unsigned)kind < CLT_KIND_COUNT ? read_usage(kind) : (clt_usage){0};
}

clt_usage clt_usage_of_memory(void)
{
    return read_usage(CLT_TALLY_MEMORY);
}
