/* Rebuilds who held the peak from the epochs of live records and what sites have freed since. */
#include "report/ledger/peak.h"

#include "core/clock.h"
#include "report/findings.h"
#include "report/ledger/sites.h"
#include "report/support/xalloc.h"

/* The stacks kept for a peak end this many of the user's frames past the first. */
#define CALLERS_KEPT 2

struct site_bytes {
    uint64_t now;
    uint64_t at_peak;
};

struct counting {
    uint32_t peak_epoch;
    uint64_t now;
    struct clt_table sites;
};

static struct site_bytes *bytes_of(struct counting *counting, clt_ref site)
{
    return clt_table_get(&counting->sites, &site, sizeof site, sizeof(struct site_bytes), NULL);
}

static void count_record(clt_ref ref, const struct clt_record *record, void *user)
{
    (void)ref;
    struct counting *counting = user;
    if (!(record->flags & CLT_RECORD_OWNS_MEMORY))
        return;
    struct site_bytes *bytes = bytes_of(counting, record->created);
    clt_tally(&counting->now, record->bytes);
    clt_tally(&bytes->now, record->bytes);
    if (record->epoch < counting->peak_epoch)
        clt_tally(&bytes->at_peak, record->bytes);
}

static void count_freed(clt_ref ref, const struct clt_ledger_site *site, void *user)
{
    struct counting *counting = user;
    if (site->peak_bytes && site->peak_epoch == counting->peak_epoch)
        clt_tally(&bytes_of(counting, ref)->at_peak, site->peak_bytes);
}

static const struct clt_backtrace *shortened(const struct clt_backtrace *stack)
{
    if (!stack || !stack->has_user_frames)
        return stack;
    size_t depth = clt_backtrace_callers_end(stack, CALLERS_KEPT);
    return clt_backtrace_intern(stack->call, stack->frames, depth);
}

void clt_peak_collect(struct clt_report_process *process, struct clt_reader *reader)
{
    struct clt_summary summary = clt_reader_summary(reader);
    struct counting counting = {.peak_epoch = summary.peak_epoch};
    clt_reader_each_record(reader, count_record, &counting);
    clt_reader_each_site(reader, count_freed, &counting);

    /* Threads tally in batches, so the objects that held the peak may add up to more than it. */
    uint64_t peak = 0;
    for (struct site_bytes *site = clt_table_first(&counting.sites); site;
         site = clt_table_next(site))
        clt_tally(&peak, site->at_peak);
    peak = peak > summary.peak_bytes ? peak : summary.peak_bytes;
    bool is_now = counting.now > peak;
    uint64_t started = clt_reader_header(reader).started;
    clt_tally(&process->peak_bytes, is_now ? counting.now : peak);
    process->peak_seconds =
        is_now ? CLT_PEAK_AT_END : clt_seconds_between(started, summary.peak_time);

    struct clt_table holdings = {0};
    for (struct site_bytes *site = clt_table_first(&counting.sites); site;
         site = clt_table_next(site)) {
        uint64_t bytes = is_now ? site->now : site->at_peak;
        if (bytes == 0)
            continue;
        clt_ref ref = *(const clt_ref *)clt_table_key(site);
        const struct clt_backtrace *stack = shortened(clt_backtrace_of_site(reader, ref));
        const void *identity = stack ? stack->identity : NULL;
        struct clt_holding *holding =
            clt_table_get(&holdings, &identity, sizeof identity, sizeof *holding, NULL);
        holding->created = stack;
        holding->kind = CLT_NO_KIND;
        clt_tally(&holding->bytes, bytes);
    }
    for (struct clt_holding *holding = clt_table_first(&holdings); holding;
         holding = clt_table_next(holding))
        CLT_APPEND(process->peak_sites, process->peak_site_count, *holding);
    clt_array_sort(process->peak_sites, process->peak_site_count, sizeof *process->peak_sites,
                   clt_holding_compare);
    if (process->peak_site_count > CLT_PEAK_SITES_MAX)
        process->peak_site_count = CLT_PEAK_SITES_MAX;
    clt_table_clear(&holdings);
    clt_table_clear(&counting.sites);
}
