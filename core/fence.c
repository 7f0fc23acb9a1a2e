/* The heavy half of the fence, on the kernel's membarrier. */
#include "core/fence.h"

#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

bool clt_fence_is_asymmetric;

static long membarrier(int command)
{
    return syscall(SYS_membarrier, command, 0, 0);
}

void clt_fence_init(void)
{
    long commands = membarrier(MEMBARRIER_CMD_QUERY);
    if (commands > 0 && (commands & MEMBARRIER_CMD_PRIVATE_EXPEDITED))
        clt_store(clt_fence_is_asymmetric, true);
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
    if (!clt_load(clt_fence_is_asymmetric) || membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED) == 0)
        return;
    /* Registering can take milliseconds, so it waits for the first use. */
    if (membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) == 0 &&
        membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED) == 0)
        return;
    /* A sandbox has since forbidden it. Light fences rely on us, so let their stores land. */
    usleep(10000);
}
