/* The clock, and times given as flags. */
#include "cli/support/deadline.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "core/log.h"

int clt_milliseconds_until(double deadline)
{
    if (isinf(deadline))
        return -1;
    double milliseconds = (deadline - clt_now()) * 1000;
    if (milliseconds <= 0)
        return 0;
    return milliseconds < INT_MAX - 1 ? (int)milliseconds + 1 : INT_MAX;
}

bool clt_seconds_read(const char *name, const char *text, double *seconds)
{
    char *end;
    double value = strtod(text, &end);
    if (*end || !isfinite(value) || value <= 0) {
        clt_log("--%s: '%.200s' is not a number of seconds above 0", name, text);
        return false;
    }
    *seconds = value;
    return true;
}
