/* Small things that the whole command uses: the report's heap, and time. */
#ifndef CLT_CLI_SUPPORT_DEADLINE_H
#define CLT_CLI_SUPPORT_DEADLINE_H

#include <stdbool.h>

#include "core/clock.h"
#include "report/support/xalloc.h"

/* The time until `deadline`, for poll: rounded up, and -1 if the deadline is infinite. */
int clt_milliseconds_until(double deadline);

/* Reads the value of the flag `name`, a positive number of seconds, or names the problem. */
bool clt_seconds_read(const char *name, const char *text, double *seconds);

#endif
