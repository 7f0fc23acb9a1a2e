/* Holds a process's other threads still while it waits for its last report. */
#include "core/channel/freeze.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/atomic.h"
#include "core/clock.h"
#include "core/sandbox.h"

#define MILLISECOND UINT64_C(1000000)
/* No longer, since the reporter may be waiting for one of them to read a pipe. */
#define FROZEN_MAX (10000 * MILLISECOND)
#define THAW_DELAY (1000 * MILLISECOND)
#define NAP (50 * MILLISECOND)

static uint64_t thaw_time;
static pid_t spared;

static void wait_for_thaw(int signal)
{
    (void)signal;
    int saved_errno = errno;
    while (syscall(SYS_gettid) != clt_load(spared) && clt_now_nanoseconds() < clt_load(thaw_time))
        clt_sleep_nanoseconds(NAP);
    errno = saved_errno;
}

static void freeze(pid_t thread)
{
    struct sigaction action = {.sa_handler = wait_for_thaw, .sa_flags = SA_RESTART | SA_ONSTACK};
    sigaction(SIGURG, &action, NULL);
    syscall(SYS_tgkill, getpid(), thread, SIGURG);
}

void clt_freeze_other_threads(void)
{
    int folder = clt_is_sandboxed() ? -1 : open("/proc/self/task", O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return;
    clt_store(spared, (pid_t)syscall(SYS_gettid));
    clt_store(thaw_time, clt_now_nanoseconds() + FROZEN_MAX);
    /* Not readdir, whose opendir allocates. */
    _Alignas(struct dirent64) char entries[1024];
    for (long size; (size = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;) {
        for (long at = 0; at < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
            pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
            if (thread > 0 && thread != clt_load(spared))
                freeze(thread);
            at += entry->d_reclen;
        }
    }
    close(folder);
}

void clt_thaw_other_threads(void)
{
    clt_store(thaw_time, clt_now_nanoseconds() + THAW_DELAY);
}
