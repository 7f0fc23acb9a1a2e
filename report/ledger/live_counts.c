/* Counts the held records of a ledger by site and by thread. */
#include "report/ledger/live_counts.h"

#include <stdlib.h>

#include "report/support/table.h"
#include "report/support/xalloc.h"

struct counting {
    struct clt_live_counts counts;
    struct clt_table sites;
    struct clt_table threads;
    /* Neighbouring records mostly share these, which saves the look-ups. */
    struct clt_site_usage *site;
    struct clt_thread_usage *thread;
};

static void count_record(clt_ref ref, const struct clt_record *record, void *user)
{
    (void)ref;
    struct counting *counting = user;
    if (record->flags & CLT_RECORD_OWNS_MEMORY)
        clt_tally(&counting->counts.memory, record->bytes);
    counting->counts.has_kept_alive |= clt_state_phase(record->state) == CLT_PHASE_KEPT_ALIVE;
    if (!clt_record_is_leak(record, 0))
        return;

    struct clt_site_usage *site = counting->site;
    if (!site || site->site != record->created || site->kind != record->kind) {
        uint32_t key[] = {record->created, record->kind};
        counting->site = site =
            clt_table_get(&counting->sites, key, sizeof key, sizeof *site, NULL);
        site->site = record->created;
        site->kind = record->kind;
    }
    struct clt_thread_usage *thread = counting->thread;
    if (!thread || thread->thread != record->thread) {
        counting->thread = thread = clt_table_get(&counting->threads, &record->thread,
                                                  sizeof record->thread, sizeof *thread, NULL);
        thread->thread = record->thread;
    }
    uint32_t count = clt_record_count(record);
    uint64_t bytes = clt_record_bytes(record);
    site->count += count;
    thread->count += count;
    counting->counts.count += count;
    clt_tally(&site->bytes, bytes);
    clt_tally(&thread->bytes, bytes);
    clt_tally(&counting->counts.bytes, bytes);
}

static int by_site(const void *first, const void *second)
{
    const struct clt_site_usage *left = first, *right = second;
    return left->site != right->site ? CLT_COMPARE(left->site, right->site)
                                     : CLT_COMPARE(left->kind, right->kind);
}

static int by_thread(const void *first, const void *second)
{
    const struct clt_thread_usage *left = first, *right = second;
    return CLT_COMPARE(left->thread, right->thread);
}

struct clt_live_counts clt_live_counts_take(struct clt_reader *reader)
{
    struct counting counting = {0};
    clt_reader_each_record(reader, count_record, &counting);

    struct clt_live_counts counts = counting.counts;
    for (struct clt_site_usage *site = clt_table_first(&counting.sites); site;
         site = clt_table_next(site))
        CLT_APPEND(counts.sites, counts.site_count, *site);
    for (struct clt_thread_usage *thread = clt_table_first(&counting.threads); thread;
         thread = clt_table_next(thread))
        CLT_APPEND(counts.threads, counts.thread_count, *thread);
    clt_array_sort(counts.sites, counts.site_count, sizeof *counts.sites, by_site);
    clt_array_sort(counts.threads, counts.thread_count, sizeof *counts.threads, by_thread);
    clt_table_clear(&counting.sites);
    clt_table_clear(&counting.threads);
    return counts;
}

void clt_live_counts_free(struct clt_live_counts *counts)
{
    free(counts->sites);
    free(counts->threads);
    *counts = (struct clt_live_counts){0};
}
