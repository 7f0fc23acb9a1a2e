/*
 * Samples a ledger over time.
 *
 * For the test of growth, a run is divided into periods of equal length, and neighbours merge when
 * those run out. A site's floor in a period is its lowest count there: what was not given back.
 */
#include "report/ledger/sampler.h"

#include <stdlib.h>
#include <sys/param.h>
#include <utlist.h>

#include "core/clock.h"
#include "report/findings.h"
#include "report/ledger/from_ledger.h"
#include "report/ledger/growth.h"
#include "report/ledger/leaks.h"
#include "report/ledger/site_keeps.h"
#include "report/ledger/sites.h"
#include "report/support/xalloc.h"

#define PERIODS CLT_GROWTH_POINTS_MAX

/*
 * The pause after a sample, in units of its cost. A sample reads every record, so a long run spends
 * 1% of a core on it. While a run is young it may spend more, or it would have too few samples.
 */
#define PAUSE_WHEN_YOUNG 10
#define PAUSE_WHEN_OLD 100
#define YOUNG_PAUSE_OF_AGE 0.125

/* Stands for the measured cost in a recorded process, so that two replays agree. */
#define SECONDS_PER_RECORD 1e-8

struct site_history {
    struct clt_site_usage highest;
    uint64_t latest; /* the count in the sample being added */
    uint32_t floors[PERIODS];
    struct site_history *next_of_line;
};

struct period {
    bool is_sampled;
    double began; /* the time of its first sample */
};

/* Times are the process's age: the seconds since it first called OpenCL. */
struct clt_ledger_sampler {
    double period_seconds;
    struct period periods[PERIODS];
    struct clt_table sites; /* of site_history, by site and kind */
    struct clt_site_keeps keeps;
    struct clt_sample *timeline;
    size_t sample_count;
    unsigned short random[3];
    /* Of a recorded process: how far it has come, and when its next sample is due. */
    bool is_recorded;
    double age;
    double due;
};

struct clt_ledger_sampler *clt_ledger_sampler_new(void)
{
    struct clt_ledger_sampler *sampler = clt_xcalloc(1, sizeof *sampler);
    sampler->period_seconds = sampler->due = CLT_SAMPLE_SECONDS;
    return sampler;
}

static void merge_periods(struct clt_ledger_sampler *sampler)
{
    for (size_t from = 1; from < PERIODS; from++) {
        struct period source = sampler->periods[from];
        sampler->periods[from].is_sampled = false;
        if (!source.is_sampled)
            continue;
        struct period *target = &sampler->periods[from / 2];
        for (struct site_history *site = clt_table_first(&sampler->sites); site;
             site = clt_table_next(site)) {
            if (!target->is_sampled || site->floors[from] < site->floors[from / 2])
                site->floors[from / 2] = site->floors[from];
        }
        if (!target->is_sampled)
            *target = source;
    }
    sampler->period_seconds *= 2;
}

static void add_floors(struct clt_ledger_sampler *sampler, double age,
                       const struct clt_live_counts *counts)
{
    while (age >= sampler->period_seconds * PERIODS)
        merge_periods(sampler);
    size_t index = MIN((size_t)(age / sampler->period_seconds), PERIODS - 1);
    struct period *period = &sampler->periods[index];

    for (size_t at = 0; at < counts->site_count; at++) {
        uint32_t key[] = {counts->sites[at].site, counts->sites[at].kind};
        struct site_history *site =
            clt_table_get(&sampler->sites, key, sizeof key, sizeof *site, NULL);
        site->latest = counts->sites[at].count;
        if (site->latest > site->highest.count) {
            site->highest = counts->sites[at];
            clt_site_keeps_expire(&sampler->keeps, counts, site->highest);
        }
    }
    for (struct site_history *site = clt_table_first(&sampler->sites); site;
         site = clt_table_next(site)) {
        if (!period->is_sampled || site->latest < site->floors[index])
            site->floors[index] = (uint32_t)site->latest;
        site->latest = 0;
    }
    if (!period->is_sampled)
        *period = (struct period){true, age};
}

static void add_sample(struct clt_ledger_sampler *sampler, double age,
                       const struct clt_live_counts *counts)
{
    /* The pause doubles with the periods, so what is thinned stays about as dense as the rest. */
    if (sampler->sample_count == CLT_TIMELINE_MAX) {
        struct clt_sample *full = sampler->timeline;
        sampler->timeline = clt_timeline_thin(full, &sampler->sample_count, CLT_TIMELINE_MAX / 2);
        free(full);
    }
    sampler->timeline = clt_xcheck(
        reallocarray(sampler->timeline, sampler->sample_count + 1, sizeof *sampler->timeline));
    sampler->timeline[sampler->sample_count++] =
        (struct clt_sample){age, counts->count, counts->memory};
    add_floors(sampler, age, counts);
}

static double age_now(const struct clt_ledger_sampler *sampler, struct clt_reader *reader)
{
    return sampler->is_recorded
               ? sampler->age
               : clt_seconds_between(clt_reader_header(reader).started, clt_now_nanoseconds());
}

static void sample_now(struct clt_ledger_sampler *sampler, struct clt_reader *reader)
{
    double age = age_now(sampler, reader);
    struct clt_live_counts counts = clt_live_counts_take(reader);
    add_sample(sampler, age, &counts);
    clt_live_counts_free(&counts);
    clt_site_keeps_refresh(&sampler->keeps, reader);
}

static double pause_after(struct clt_ledger_sampler *sampler, double age, double cost)
{
    double pause = MIN(cost * PAUSE_WHEN_OLD, age * YOUNG_PAUSE_OF_AGE);
    pause = MAX(pause, cost * PAUSE_WHEN_YOUNG);
    pause = MAX(pause, CLT_SAMPLE_SECONDS);
    pause = MAX(pause, sampler->period_seconds / 4);
    /* At a steady beat, a program's own cycle could look like a slow rise. */
    return pause * (0.75 + erand48(sampler->random) / 2);
}

double clt_ledger_sampler_sample(struct clt_ledger_sampler *sampler, struct clt_reader *reader,
                                 size_t crowd)
{
    clock_t before = clock();
    sample_now(sampler, reader);
    double cost = (double)(clock() - before) / CLOCKS_PER_SEC * (double)crowd;
    return clt_now() + pause_after(sampler, age_now(sampler, reader), cost);
}

void clt_ledger_sampler_advance(struct clt_ledger_sampler *sampler, struct clt_reader *reader,
                                uint64_t time)
{
    double age = clt_seconds_between(clt_reader_header(reader).started, time);
    sampler->is_recorded = true;
    sampler->age = MAX(sampler->age, age);
    if (age <= sampler->due)
        return;
    struct clt_live_counts counts = clt_live_counts_take(reader);
    while (sampler->due < age) {
        add_sample(sampler, sampler->due, &counts);
        sampler->due +=
            pause_after(sampler, sampler->due, (double)counts.count * SECONDS_PER_RECORD);
    }
    clt_live_counts_free(&counts);
    clt_site_keeps_refresh(&sampler->keeps, reader);
}

/* Gives the sampled periods as points, each with a count of 0, and returns their number. */
static size_t blank_series(const struct clt_ledger_sampler *sampler,
                           struct clt_growth_point *points)
{
    size_t count = 0;
    for (size_t index = 0; index < PERIODS; index++) {
        if (sampler->periods[index].is_sampled)
            points[count++] = (struct clt_growth_point){sampler->periods[index].began, 0};
    }
    return count;
}

static void add_to_series(const struct clt_ledger_sampler *sampler, const struct site_history *site,
                          struct clt_growth_point *points)
{
    for (size_t index = 0; index < PERIODS; index++) {
        if (sampler->periods[index].is_sampled)
            points++->count += site->floors[index];
    }
}

static bool moves_late(const struct clt_ledger_sampler *sampler, const struct site_history *site)
{
    struct clt_growth_point points[PERIODS];
    size_t count = blank_series(sampler, points);
    add_to_series(sampler, site, points);
    return clt_growth_moves_late(points, count);
}

/* Tests the sum of a line's sites, or of those that still move. Returns whether that is growth. */
static bool report_growth(struct clt_ledger_sampler *sampler, struct clt_ledger_source source,
                          const struct site_history *sites, bool only_moving)
{
    struct clt_growth_point points[PERIODS];
    size_t count = blank_series(sampler, points);
    double highest = 0;
    for (const struct site_history *site = sites; site; site = site->next_of_line) {
        if (!only_moving || moves_late(sampler, site)) {
            add_to_series(sampler, site, points);
            highest += (double)site->highest.count;
        }
    }
    double rate = clt_growth_rate(points, count);
    struct clt_table kept = {0};
    for (const struct site_history *site = sites; site && rate > 0; site = site->next_of_line) {
        if (only_moving && !moves_late(sampler, site))
            continue;
        struct clt_report_finding *note =
            clt_report_add_growth(source.report, source.process, source.reader, site->highest,
                                  rate * (double)site->highest.count / highest,
                                  rate * (double)site->highest.bytes / highest);
        if (note)
            clt_kept_list_add_to(clt_site_keeps_of(&sampler->keeps, site->highest), source.report,
                                 source.reader, note, &kept);
    }
    clt_table_clear(&kept);
    return rate > 0;
}

/*
 * One line of the user's is several sites of the ledger if it has several ways through a library,
 * or as an interpreter warms up. They are judged together, but suppressed ones apart from the rest.
 */
static void find_growth(struct clt_ledger_sampler *sampler, struct clt_ledger_source source)
{
    struct clt_table lines = {0};
    for (struct site_history *site = clt_table_first(&sampler->sites); site;
         site = clt_table_next(site)) {
        struct clt_report_finding note = clt_finding_blank(CLT_FINDING_GROWTH, site->highest.kind);
        const struct clt_backtrace *stack =
            clt_backtrace_of_site(source.reader, site->highest.site);
        note.stacks[CLT_ROLE_CREATED] = stack;
        uintptr_t key[] = {(uintptr_t)(stack ? stack->identity : NULL), note.kind,
                           clt_suppressions_match(source.report->suppressions, &note)};
        struct site_history **line = clt_table_get(&lines, key, sizeof key, sizeof site, NULL);
        LL_PREPEND2(*line, site, next_of_line);
    }
    /* A library's large, steady pool must not hide what it leaks by another way. */
    for (struct site_history **line = clt_table_first(&lines); line; line = clt_table_next(line)) {
        if (!report_growth(sampler, source, *line, false))
            report_growth(sampler, source, *line, true);
    }
    clt_table_clear(&lines);
}

void clt_ledger_sampler_close(struct clt_ledger_sampler *sampler, struct clt_reader *reader,
                              struct clt_report *report, struct clt_report_process *process)
{
    sample_now(sampler, reader);
    clt_report_set_timeline(process, sampler->timeline, sampler->sample_count);
    /* Symbols are slow to read, and most runs need none here. */
    struct site_history *site = clt_table_first(&sampler->sites);
    while (site && !moves_late(sampler, site))
        site = clt_table_next(site);
    if (site)
        find_growth(sampler, (struct clt_ledger_source){report, process, reader});
    clt_ledger_sampler_free(sampler);
}

void clt_ledger_sampler_free(struct clt_ledger_sampler *sampler)
{
    clt_table_clear(&sampler->sites);
    clt_site_keeps_clear(&sampler->keeps);
    free(sampler->timeline);
    free(sampler);
}
