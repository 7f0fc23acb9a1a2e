/* Tells a count that keeps rising from a pool, a start-up ramp, a sawtooth and noise. */
#ifndef CLT_REPORT_LEDGER_GROWTH_H
#define CLT_REPORT_LEDGER_GROWTH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CLT_GROWTH_POINTS_MAX 128
/* The smallest rise that is growth. */
#define CLT_GROWTH_OBJECTS_MIN 8

struct clt_growth_point {
    double seconds; /* since the run began; ascending, at any spacing */
    uint64_t count;
};

/* The objects gained in a second if the series, which covers a whole run, is growth; else 0. */
double clt_growth_rate(const struct clt_growth_point *points, size_t count);

/* Whether the run is long enough for growth, and the count changes as late as growth must last. */
bool clt_growth_moves_late(const struct clt_growth_point *points, size_t count);

#endif
