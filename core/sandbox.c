/* Counts a thread's seccomp filters. prctl would tell too, but is itself often forbidden. */
#include "core/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/atomic.h"

#define LINE_START "\nSeccomp"

static enum clt_sandbox assumed;
static long level_at_load;

/* The mode or, since Linux 5.9, that followed by the number of filters: either only rises. */
static long read_level(int file)
{
    long level = 0;
    size_t matched = 0;
    char bytes[512];
    for (long size; (size = syscall(SYS_read, file, bytes, sizeof bytes)) > 0;) {
        for (long at = 0; at < size; at++) {
            if (bytes[at] == '\n')
                matched = 1;
            else if (matched < strlen(LINE_START))
                matched = bytes[at] == LINE_START[matched] ? matched + 1 : 0;
            else if (bytes[at] >= '0' && bytes[at] <= '9')
                level = level * 10 + (bytes[at] - '0');
        }
    }
    return level;
}

/* Bare system calls, since the functions of these names are cancellation points. */
static long filter_level(void)
{
    int saved_errno = errno;
    int file = (int)syscall(SYS_openat, AT_FDCWD, "/proc/thread-self/status", O_RDONLY | O_CLOEXEC);
    long level = file < 0 && (errno == EPERM || errno == EACCES) ? LONG_MAX : 0;
    if (file >= 0) {
        level = read_level(file);
        syscall(SYS_close, file);
    }
    errno = saved_errno;
    return level;
}

__attribute__((constructor(101))) static void note_level(void)
{
    level_at_load = filter_level();
}

void clt_sandbox_assume(enum clt_sandbox when)
{
    clt_store(assumed, when);
}

bool clt_is_sandboxed(void)
{
    enum clt_sandbox when = clt_load(assumed);
    return when == CLT_SANDBOX_AUTO ? filter_level() > level_at_load : when == CLT_SANDBOX_ALWAYS;
}
