/* Whether a seccomp filter may kill the process for a system call that only cltrack makes. */
#ifndef CLT_CORE_SANDBOX_H
#define CLT_CORE_SANDBOX_H

#include <stdbool.h>

enum clt_sandbox {
    CLT_SANDBOX_AUTO,
    CLT_SANDBOX_ALWAYS,
    CLT_SANDBOX_NEVER,
};

void clt_sandbox_assume(enum clt_sandbox when);

/*
 * As assumed. With CLT_SANDBOX_AUTO, true if this thread has a filter that the process had
 * not when the library was loaded. One that was there before is a container's or a service
 * manager's, made for any program. This reads a file in /proc, keeps errno, and is signal-safe.
 */
bool clt_is_sandboxed(void);

#endif
