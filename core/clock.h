/* The monotonic clock. */
#ifndef CLT_CORE_CLOCK_H
#define CLT_CORE_CLOCK_H

#include <errno.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static inline uint64_t clt_now_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* In seconds. */
static inline double clt_now(void)
{
    return (double)clt_now_nanoseconds() / 1e9;
}

/* The seconds from one time in nanoseconds to another, or 0 if that is no later. */
static inline double clt_seconds_between(uint64_t from, uint64_t to)
{
    return to > from ? (double)(to - from) / 1e9 : 0;
}

/* Sleeps for under a second, and keeps errno. Unlike nanosleep, it is no cancellation point. */
static inline void clt_sleep_nanoseconds(long nanoseconds)
{
    int saved_errno = errno;
    struct timespec rest = {.tv_nsec = nanoseconds};
    TEMP_FAILURE_RETRY(syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, &rest, &rest));
    errno = saved_errno;
}

#endif
