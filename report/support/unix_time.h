/* Times of day, as milliseconds since 1970. */
#ifndef CLT_REPORT_SUPPORT_UNIX_TIME_H
#define CLT_REPORT_SUPPORT_UNIX_TIME_H

#include "core/clock.h"

static inline uint64_t clt_milliseconds_of(struct timespec time)
{
    return time.tv_sec < 0 ? 0 : (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_nsec / 1000000;
}

/* Of a reading of clt_now_nanoseconds since this machine last started. 0 if it cannot be one. */
static inline uint64_t clt_milliseconds_at(uint64_t nanoseconds)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t ago = (clt_now_nanoseconds() - nanoseconds) / 1000000;
    return ago < clt_milliseconds_of(now) ? clt_milliseconds_of(now) - ago : 0;
}

#endif
