/* When and where an event happens: here and now, or as a trace has it. */
#include <cltrack/events.h>
#include <unistd.h>

#include "core/clock.h"
#include "core/thread.h"
#include "registry/api/backend.h"

bool clt_is_replay(void)
{
    return clt_backend->recorded_origin != NULL;
}

uint64_t clt_origin_time(void)
{
    return clt_is_replay() ? clt_backend->recorded_origin->time : clt_now_nanoseconds();
}

/* Both ids are remembered elsewhere, which saves a tracer two system calls for each event. */
uint32_t clt_origin_process(void)
{
    if (clt_is_replay())
        return clt_backend->recorded_origin->process;
    int32_t remembered = clt_load(clt_load_acquire(clt_ledger)->pid);
    return (uint32_t)(remembered ? remembered : getpid());
}

uint32_t clt_origin_thread(void)
{
    if (clt_is_replay())
        return clt_backend->recorded_origin->thread;
    const struct clt_thread *thread = clt_thread_current;
    return thread ? thread->id : (uint32_t)gettid();
}
