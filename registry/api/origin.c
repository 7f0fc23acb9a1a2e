/* When and where a live event happens. Replay has its own definitions of these. */
#include <cltrack/events.h>
#include <time.h>
#include <unistd.h>

#include "core/ledger/ledger.h"
#include "core/thread.h"

uint64_t clt_origin_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* Both ids are remembered elsewhere, which saves a tracer two system calls for each event. */
uint32_t clt_origin_process(void)
{
    int32_t remembered = clt_load(clt_load_acquire(clt_ledger)->pid);
    return (uint32_t)(remembered ? remembered : getpid());
}

uint32_t clt_origin_thread(void)
{
    const struct clt_thread *thread = clt_thread_current;
    return thread ? thread->id : (uint32_t)gettid();
}

bool clt_is_replay(void)
{
    return false;
}
