/* How many objects each site held over time, in bounded memory, for the test of growth. */
#include <sys/param.h>

#include "report/ledger/growth.h"
#include "report/ledger/sampler.h"
#include "trace/replay/replay.h"

#define PERIODS CLT_GROWTH_POINTS_MAX

struct clt_series {
    struct clt_site_usage now; /* its site is a clt_site */
    struct clt_site_usage highest;
    double period_seconds;
    size_t period; /* the latest */
    uint64_t floors[PERIODS];
};

/* Periods double in length as the run outgrows them. */
static void advance(struct clt_series *series, double seconds)
{
    while (seconds >= (double)(series->period + 1) * series->period_seconds) {
        if (series->period + 1 < PERIODS) {
            series->floors[++series->period] = series->now.count;
            continue;
        }
        for (size_t i = 0; i < PERIODS / 2; i++)
            series->floors[i] = MIN(series->floors[2 * i], series->floors[2 * i + 1]);
        series->period /= 2;
        series->period_seconds *= 2;
    }
}

static struct clt_series *series_of(struct clt_traced_process *process,
                                    const struct clt_traced_object *object)
{
    const uint32_t key[] = {object->created, object->kind};
    bool added;
    struct clt_series *series =
        clt_table_get(&process->series, key, sizeof key, sizeof *series, &added);
    if (added) {
        series->now = (struct clt_site_usage){.site = object->created, .kind = object->kind};
        series->period_seconds = CLT_SAMPLE_SECONDS;
    }
    return series;
}

void clt_series_update(struct clt_traced_process *process, struct clt_traced_object *object)
{
    bool counts = object->references > 0 && !object->ignored && !clt_object_is_root(object);
    if (counts == (object->series != NULL))
        return;
    struct clt_series *series = counts ? series_of(process, object) : object->series;
    object->series = counts ? series : NULL;
    advance(series, clt_process_age(process));
    series->now.count += counts ? 1 : -1;
    series->now.bytes += counts ? object->bytes : -object->bytes;
    series->floors[series->period] = MIN(series->floors[series->period], series->now.count);
    if (series->now.count > series->highest.count)
        series->highest = series->now;
}

double clt_series_growth(struct clt_series *series, const struct clt_traced_process *process,
                         struct clt_site_usage *highest)
{
    advance(series, clt_process_age(process));
    struct clt_growth_point points[PERIODS];
    for (size_t i = 0; i <= series->period; i++)
        points[i] =
            (struct clt_growth_point){(double)i * series->period_seconds, series->floors[i]};
    *highest = series->highest;
    return clt_growth_rate(points, series->period + 1);
}
