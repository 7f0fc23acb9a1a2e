/*
 * A source is checked for the last time before the program can learn that its write has ended, and
 * before the driver gets a command that may change it. So a difference is the program's own doing.
 */
#include "registry/commands/findings/sources.h"

#include <utlist.h>

#include "registry/commands/findings/conflict.h"
#include "registry/commands/findings/hosted.h"
#include "registry/commands/findings/mappings.h"
#include "registry/commands/state/checksum.h"
#include "registry/commands/state/guard.h"

#define SOURCES_MAX 256

struct source {
    struct clt_footprint footprint;
    uint64_t sum;
    struct source *prev, *next;
};

static struct source *sources;
static size_t count;

static void after_fork(void)
{
    sources = NULL;
    count = 0;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static void forget(struct source *source)
{
    DL_DELETE(sources, source);
    count--;
    clt_free(source);
}

static void check(struct source *source, clt_ref site)
{
    uint64_t sum = source->sum;
    bool is_gone = clt_checksum(&source->footprint.rows, &sum) == CLT_SAMPLE_GONE;
    if (is_gone || sum != source->sum)
        clt_conflict_note(
            &(struct clt_conflict){is_gone ? CLT_CONFLICT_VANISHED : CLT_CONFLICT_CHANGED,
                                   .own = source->footprint, .other.by.site = site});
    forget(source);
}

static bool writes_to(const struct clt_footprint *footprint, struct clt_range host)
{
    return footprint->is_write && clt_ranges_overlap(clt_rows_bounds(&footprint->rows), host);
}

static bool may_change(struct clt_range host)
{
    const struct clt_footprint *each;
    DL_FOREACH (clt_host_memory.history, each)
        if (writes_to(each, host) && !clt_stamp_is_done(each->by.stamp))
            return true;
    DL_FOREACH (clt_host_memory.deferred, each)
        if (writes_to(each, host))
            return true;
    return !clt_clock_follows(NULL, &clt_host_memory.forgotten) || clt_mappings_may_change(host);
}

void clt_sources_expect_guess(void)
{
    clt_timeline.is_generous |= may_change((struct clt_range){0, SIZE_MAX});
}

void clt_sources_watch(const struct clt_footprint *footprint, const struct clt_enqueued *by)
{
    struct clt_range host = clt_rows_bounds(&footprint->rows);
    if (may_change(host) || clt_hosted_overlap(host))
        return;
    if (count == SOURCES_MAX)
        check(sources, by->site);
    uint64_t sum = 0;
    enum clt_sample_result result =
        clt_timeline.is_generous ? CLT_SAMPLE_REFUSED : clt_checksum(&footprint->rows, &sum);
    if (result == CLT_SAMPLE_REFUSED)
        clt_ledger_note_gap(CLT_GAP_COMMANDS);
    struct source *source = result == CLT_SAMPLE_READ ? clt_guard_alloc(sizeof *source) : NULL;
    if (!source)
        return;
    *source = (struct source){*footprint, .sum = sum};
    source->footprint.by = *by;
    DL_APPEND(sources, source);
    count++;
}

void clt_sources_date(const struct clt_enqueued *by)
{
    struct source *each, *next;
    DL_FOREACH_SAFE (sources, each, next) {
        if (each->footprint.by.serial != by->serial)
            continue;
        each->footprint.by.stamp = by->stamp;
        if (!by->stamp.tick)
            forget(each);
    }
}

void clt_sources_settle(clt_ref site)
{
    struct source *each, *next;
    DL_FOREACH_SAFE (sources, each, next)
        if (each->footprint.by.stamp.tick && clt_stamp_is_done(each->footprint.by.stamp))
            check(each, site);
}

void clt_sources_yield(struct clt_range host, clt_ref site)
{
    struct source *each, *next;
    DL_FOREACH_SAFE (sources, each, next)
        if (clt_ranges_overlap(clt_rows_bounds(&each->footprint.rows), host))
            check(each, site);
}

void clt_sources_yield_to(const struct clt_footprint *footprints, size_t length, clt_ref site)
{
    for (size_t i = 0; sources && i < length; i++)
        if (footprints[i].memory == &clt_host_memory && footprints[i].is_write)
            clt_sources_yield(clt_rows_bounds(&footprints[i].rows), site);
}
