/* Waiting for a time on the clock of clt_now. */
#ifndef CLT_CLI_SUPPORT_DEADLINE_H
#define CLT_CLI_SUPPORT_DEADLINE_H

#include <limits.h>
#include <math.h>

#include "core/clock.h"

/* The time until `deadline`, for poll: rounded up, and -1 if the deadline is infinite. */
static inline int clt_milliseconds_until(double deadline)
{
    if (isinf(deadline))
        return -1;
    double milliseconds = (deadline - clt_now()) * 1000;
    if (milliseconds <= 0)
        return 0;
    return milliseconds < INT_MAX - 1 ? (int)milliseconds + 1 : INT_MAX;
}

#endif
