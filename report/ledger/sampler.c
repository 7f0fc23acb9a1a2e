/*
 * Samples a ledger over time.
 *
 * Samples fall into periods of equal length; when those run out, neighbours merge. The timeline
 * keeps the highest sample of a period. A site keeps its lowest count: what was not given back.
 */
#include "report/ledger/sampler.h"

#include <stdlib.h>
#include <sys/param.h>
#include <time.h>

#include "core/clock.h"
#include "report/ledger/growth.h"
#include "report/support/table.h"
#include "report/support/xalloc.h"

#define PERIODS CLT_GROWTH_POINTS_MAX

/*
 * The pause after a sample, in units of its cost. A census reads every record, so a long run spends
 * 1% of a core on it. While a run is young it may spend more, or it would have too few samples.
 */
#define PAUSE_WHEN_YOUNG 10
#define PAUSE_WHEN_OLD 100
#define YOUNG_PAUSE_OF_AGE 0.125

struct site_history {
    struct clt_site_usage highest;
    uint64_t latest; /* the count in the sample being added */
    uint32_t floors[PERIODS];
};

struct period {
    bool is_sampled;
    double began; /* the time of its first sample */
    struct clt_sample highest;
};

struct clt_ledger_sampler {
    double period_seconds;
    struct period periods[PERIODS];
    struct clt_table sites; /* of site_history, by site and kind */
};

struct clt_ledger_sampler *clt_ledger_sampler_new(void)
{
    struct clt_ledger_sampler *history = clt_xcalloc(1, sizeof *history);
    history->period_seconds = CLT_SAMPLE_SECONDS;
    return history;
}

static void add_to_period(struct period *period, double began, struct clt_sample sample)
{
    if (!period->is_sampled)
        *period = (struct period){.is_sampled = true, .began = began, .highest = sample};
    else if (sample.bytes > period->highest.bytes ||
             (sample.bytes == period->highest.bytes && sample.objects >= period->highest.objects))
        period->highest = sample;
}

static void merge_periods(struct clt_ledger_sampler *history)
{
    for (size_t from = 1; from < PERIODS; from++) {
        struct period source = history->periods[from];
        history->periods[from].is_sampled = false;
        if (!source.is_sampled)
            continue;
        struct period *target = &history->periods[from / 2];
        for (struct site_history *site = clt_table_first(&history->sites); site;
             site = clt_table_next(site)) {
            if (!target->is_sampled || site->floors[from] < site->floors[from / 2])
                site->floors[from / 2] = site->floors[from];
        }
        add_to_period(target, source.began, source.highest);
    }
    history->period_seconds *= 2;
}

static struct site_history *find_site(struct clt_ledger_sampler *history,
                                      struct clt_site_usage usage)
{
    uint32_t key[] = {usage.site, usage.kind};
    return clt_table_get(&history->sites, key, sizeof key, sizeof(struct site_history), NULL);
}

static void add_census(struct clt_ledger_sampler *history, double seconds,
                       const struct clt_live_counts *census)
{
    while (seconds >= history->period_seconds * PERIODS)
        merge_periods(history);
    size_t index = MIN((size_t)(seconds / history->period_seconds), PERIODS - 1);
    struct period *period = &history->periods[index];

    for (size_t at = 0; at < census->site_count; at++) {
        struct site_history *site = find_site(history, census->sites[at]);
        site->latest = census->sites[at].count;
        if (site->latest > site->highest.count)
            site->highest = census->sites[at];
    }
    for (struct site_history *site = clt_table_first(&history->sites); site;
         site = clt_table_next(site)) {
        if (!period->is_sampled || site->latest < site->floors[index])
            site->floors[index] = (uint32_t)site->latest;
        site->latest = 0;
    }
    add_to_period(period, seconds, (struct clt_sample){seconds, census->count, census->memory});
}

/* Seconds since the process first called OpenCL. */
static double age_of(struct clt_reader *reader)
{
    double age = clt_now() - (double)clt_reader_header(reader).started / 1e9;
    return MAX(age, 0);
}

static double processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

double clt_ledger_sampler_sample(struct clt_ledger_sampler *history, struct clt_reader *reader,
                                 size_t crowd)
{
    double age = age_of(reader);
    double before = processor_seconds();
    struct clt_live_counts census = clt_live_counts_take(reader);
    add_census(history, age, &census);
    clt_live_counts_free(&census);

    double cost = (processor_seconds() - before) * (double)crowd;
    double pause = MIN(cost * PAUSE_WHEN_OLD, age * YOUNG_PAUSE_OF_AGE);
    pause = MAX(pause, cost * PAUSE_WHEN_YOUNG);
    pause = MAX(pause, CLT_SAMPLE_SECONDS);
    pause = MAX(pause, history->period_seconds / 4);
    /* At a steady beat, a program's own cycle could look like a slow rise. */
    return clt_now() + pause * (0.75 + drand48() / 2);
}

static void add_growth(const struct clt_ledger_sampler *history, const struct site_history *site,
                       struct clt_reader *reader, struct clt_report *report,
                       const struct clt_report_process *process)
{
    struct clt_growth_point points[PERIODS];
    size_t count = 0;
    for (size_t index = 0; index < PERIODS; index++) {
        const struct period *period = &history->periods[index];
        if (period->is_sampled)
            points[count++] = (struct clt_growth_point){period->began, site->floors[index]};
    }
    double rate = clt_growth_rate(points, count);
    if (rate > 0)
        clt_report_add_growth(report, process, reader, site->highest, rate,
                              rate * (double)site->highest.bytes / (double)site->highest.count);
}

void clt_ledger_sampler_close(struct clt_ledger_sampler *history, struct clt_reader *reader,
                              struct clt_report *report, struct clt_report_process *process)
{
    struct clt_sample timeline[PERIODS + 1];
    size_t count = 0;
    for (size_t index = 0; index < PERIODS; index++) {
        if (history->periods[index].is_sampled)
            timeline[count++] = history->periods[index].highest;
    }
    struct clt_live_counts last = clt_live_counts_take(reader);
    timeline[count++] = (struct clt_sample){age_of(reader), last.count, last.memory};
    clt_report_set_timeline(process, timeline, count);
    add_census(history, timeline[count - 1].seconds, &last);
    clt_live_counts_free(&last);

    for (struct site_history *site = clt_table_first(&history->sites); site;
         site = clt_table_next(site))
        add_growth(history, site, reader, report, process);
    clt_table_clear(&history->sites);
    free(history);
}
