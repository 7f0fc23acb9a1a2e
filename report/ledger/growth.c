/*
 * Looks for a rise that ends at the series' top, near the end of the run, and that was steady.
 *
 * Steadiness is judged on the floor: at each moment, the lowest count from then until the top. That
 * is what the program never gave back, so the teeth of a sawtooth do not lift it.
 */
#include "report/ledger/growth.h"

#include <sys/param.h>

/* A rise is at least this long, and is seen in this many steps. */
#define MIN_SECONDS 0.75
#define MIN_STEPS 6
#define MIN_SHARE_OF_RUN 0.25
#define MIN_SHARE_OF_TOP 0.25

/* Each of these stretches of it gains this share of their mean. */
#define STRETCHES 5
#define MIN_SHARE_OF_MEAN 0.25

/* After the top, as shares of the rise's length: the time still near it, and all the time. */
#define MAX_LEVEL_AFTER 0.2
#define MAX_TIME_AFTER 0.75

struct series {
    const struct clt_growth_point *points;
    size_t count;
    size_t top; /* the first highest point */
    double floors[CLT_GROWTH_POINTS_MAX];
};

static double floor_at(const struct series *series, double seconds)
{
    const struct clt_growth_point *points = series->points;
    for (size_t next = 1; next <= series->top; next++) {
        if (points[next].seconds <= seconds)
            continue;
        double share = (seconds - points[next - 1].seconds) /
                       (points[next].seconds - points[next - 1].seconds);
        return series->floors[next - 1] + share * (series->floors[next] - series->floors[next - 1]);
    }
    return series->floors[series->top];
}

static bool is_steady(const struct series *series, size_t start, double length, double gain)
{
    size_t steps = 0;
    for (size_t index = start; index < series->top; index++)
        steps += series->floors[index + 1] > series->floors[index];
    if (steps < MIN_STEPS)
        return false;

    double before = series->floors[start];
    for (int stretch = 1; stretch <= STRETCHES; stretch++) {
        double after =
            floor_at(series, series->points[start].seconds + length * stretch / STRETCHES);
        if (after - before < gain / STRETCHES * MIN_SHARE_OF_MEAN)
            return false;
        before = after;
    }
    return true;
}

/* A count that had been well up this rise before it began is on one more tooth. */
static bool breaks_new_ground(const struct series *series, size_t start, double gain)
{
    for (size_t index = 0; index < start; index++) {
        if ((double)series->points[index].count > series->floors[start] + gain / 2)
            return false;
    }
    return true;
}

/* After the top there may be a shutdown that frees it all, but no plateau and no new rise. */
static bool lasts_to_the_end(const struct series *series, double length, double gain)
{
    const struct clt_growth_point *top = &series->points[series->top];
    double lowest = (double)top->count;
    for (size_t index = series->top + 1; index < series->count; index++) {
        double count = (double)series->points[index].count;
        double since = series->points[index].seconds - top->seconds;
        bool is_level = count >= (double)top->count - gain / 10;
        if (since > length * (is_level ? MAX_LEVEL_AFTER : MAX_TIME_AFTER))
            return false;
        if (count > lowest + gain / 4)
            return false;
        lowest = MIN(lowest, count);
    }
    return true;
}

bool clt_growth_moves_late(const struct clt_growth_point *points, size_t count)
{
    if (count <= MIN_STEPS || points[count - 1].seconds < MIN_SECONDS)
        return false;
    double earliest_top = points[count - 1].seconds / (1 + MAX_TIME_AFTER);
    for (size_t index = count - 1; index > 0 && points[index].seconds >= earliest_top; index--) {
        if (points[index].count != points[index - 1].count)
            return true;
    }
    return false;
}

double clt_growth_rate(const struct clt_growth_point *points, size_t count)
{
    if (count <= MIN_STEPS || count > CLT_GROWTH_POINTS_MAX)
        return 0;
    struct series series = {.points = points, .count = count};
    for (size_t index = 1; index < count; index++) {
        if (points[index].count > points[series.top].count)
            series.top = index;
    }
    double highest = (double)points[series.top].count;
    series.floors[series.top] = highest;
    for (size_t index = series.top; index-- > 0;)
        series.floors[index] = MIN((double)points[index].count, series.floors[index + 1]);

    for (size_t start = 0; start < series.top; start++) {
        double length = points[series.top].seconds - points[start].seconds;
        double gain = highest - series.floors[start];
        if (length < MIN_SECONDS || length < points[count - 1].seconds * MIN_SHARE_OF_RUN ||
            gain < CLT_GROWTH_OBJECTS_MIN || gain < highest * MIN_SHARE_OF_TOP)
            break;
        /* Starting where the floor first lifts keeps idle time out of the rate. */
        if (series.floors[start + 1] > series.floors[start] &&
            is_steady(&series, start, length, gain) && breaks_new_ground(&series, start, gain) &&
            lasts_to_the_end(&series, length, gain))
            return gain / length;
    }
    return 0;
}
