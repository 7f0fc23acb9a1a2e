/* Signals each thread in /proc/self/task, and lists those that arrive in the handler. */
#include "core/channel/freeze.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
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
#define ARRIVAL_MAX (200 * MILLISECOND)
/* In a thread's `stat` file, counted from its state. */
#define BLOCKED_FIELD 29

/* It lies on its thread's stack. */
struct frozen {
    pid_t thread;
    const ucontext_t *context;
    const struct frozen *next;
};

static uint64_t thaw_time;
static pid_t spared;
static const struct frozen *arrivals;
static unsigned arrival_count;

static void wait_for_thaw(int signal, siginfo_t *info, void *context)
{
    (void)signal;
    (void)info;
    struct frozen self = {(pid_t)syscall(SYS_gettid), context, NULL};
    if (self.thread == clt_load(spared))
        return;
    while (!clt_cas(arrivals, &self.next, &self))
        continue;
    clt_add(arrival_count, 1);
    while (clt_now_nanoseconds() < clt_load(thaw_time))
        clt_sleep_nanoseconds(NAP);
}

/* False for a thread that has ended or blocks the signal, as one that is already held does. */
static bool will_arrive(int folder, const char *thread)
{
    char text[512];
    memcpy(mempcpy(text, thread, strlen(thread)), "/stat", sizeof "/stat");
    int file = (int)syscall(SYS_openat, folder, text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    long size = syscall(SYS_read, file, text, sizeof text - 1);
    syscall(SYS_close, file);
    text[size > 0 ? size : 0] = '\0';
    const char *at = strrchr(text, ')');
    if (!at || strncmp(at, ") Z", 3) == 0)
        return false;
    for (int field = 0; at && field <= BLOCKED_FIELD; field++)
        at = strchr(at + 1, ' ');
    return at && !(strtoul(at, NULL, 10) >> (SIGURG - 1) & 1);
}

static bool freeze(int folder, const char *name)
{
    pid_t thread = (pid_t)strtol(name, NULL, 10);
    if (thread <= 0 || thread == clt_load(spared))
        return false;
    bool is_expected = will_arrive(folder, name);
    struct sigaction action = {.sa_sigaction = wait_for_thaw,
                               .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    sigaction(SIGURG, &action, NULL);
    return syscall(SYS_tgkill, getpid(), thread, SIGURG) == 0 && is_expected;
}

void clt_freeze_other_threads(void)
{
    int folder = clt_is_sandboxed() ? -1 : open("/proc/self/task", O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return;
    clt_store(spared, (pid_t)syscall(SYS_gettid));
    clt_store(thaw_time, clt_now_nanoseconds() + FROZEN_MAX);
    clt_store(arrivals, NULL);
    unsigned expected = clt_load(arrival_count);
    /* Not readdir, whose opendir allocates. */
    _Alignas(struct dirent64) char entries[512];
    for (long size; (size = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;) {
        for (long at = 0; at < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
            expected += freeze(folder, entry->d_name);
            at += entry->d_reclen;
        }
    }
    close(folder);
    uint64_t limit = clt_now_nanoseconds() + ARRIVAL_MAX;
    while (clt_load_acquire(arrival_count) < expected && clt_now_nanoseconds() < limit)
        clt_sleep_nanoseconds(MILLISECOND / 10);
}

const ucontext_t *clt_frozen_context(pid_t thread)
{
    const struct frozen *frozen = clt_load_acquire(arrivals);
    while (frozen && frozen->thread != thread)
        frozen = frozen->next;
    return frozen ? frozen->context : NULL;
}

void clt_thaw_other_threads(void)
{
    clt_store(thaw_time, clt_now_nanoseconds() + THAW_DELAY);
}
