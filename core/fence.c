/* The heavy half of the fence, on the kernel's membarrier. */
#include "core/fence.h"

#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/clock.h"
#include "core/sandbox.h"

#define LANDING_NANOSECONDS 10000000

bool clt_fence_is_asymmetric;
/* From the moment that light fences may rely on heavy ones, until none of them still does. */
static bool is_relied_on;

void clt_fence_init(void)
{
    static bool has_begun;
    if (clt_exchange(has_begun, true))
        return;
    (void)clt_exchange(is_relied_on, true);
    (void)clt_exchange(clt_fence_is_asymmetric, true);
}

static bool membarrier(int command)
{
    return syscall(SYS_membarrier, command, 0, 0) == 0;
}

/* Registering can take milliseconds, so it waits for the first use. */
static bool fence_all_threads(void)
{
    return membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED) ||
           (membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) &&
            membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED));
}

void clt_fence_full(void)
{
#ifdef __SANITIZE_THREAD__
    /* gcc's ThreadSanitizer refuses a bare fence. */
    static int word;
    clt_add(word, 0);
#else
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

void clt_fence_heavy(void)
{
    clt_fence_full();
    if (!clt_load_acquire(is_relied_on) || (!clt_is_sandboxed() && fence_all_threads()))
        return;
    /* Both halves are full fences from now on. Let the stores before earlier light ones land. */
    (void)clt_exchange(clt_fence_is_asymmetric, false);
    clt_sleep_nanoseconds(LANDING_NANOSECONDS);
    clt_store_release(is_relied_on, false);
}
