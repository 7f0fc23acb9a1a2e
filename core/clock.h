/* The monotonic clock. */
#ifndef CLT_CORE_CLOCK_H
#define CLT_CORE_CLOCK_H

#include <time.h>

/* In seconds. */
static inline double clt_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
