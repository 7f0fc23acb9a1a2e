/*
 * Starts the reporter where the program cannot see it.
 *
 * A child made with no exit signal is invisible to wait() and raises no SIGCHLD, but exec gives it
 * that signal back. So that child does not exec: it starts the reporter and waits for it.
 * Both borrow the program's memory as vfork does, which costs nothing however large that is.
 */
#include "core/channel/spawn.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "config.h"
#include "core/embedded.h"
#include "core/standard_error.h"

#define STACK_SIZE ((size_t)64 * 1024)
#define KERNEL_SIGSET_SIZE (_NSIG / 8)

/* Sanitizers know nothing of the two children, which therefore make bare system calls only. */
#if __has_attribute(disable_sanitizer_instrumentation)
#define UNINSTRUMENTED __attribute__((disable_sanitizer_instrumentation, no_sanitize("address")))
#else
#define UNINSTRUMENTED __attribute__((no_sanitize("address", "thread", "undefined")))
#endif

/* glibc's other name for clone. ThreadSanitizer intercepts the usual one, and takes it for fork. */
int __clone(int (*function)(void *), void *stack, int flags, void *argument, ...);

/* All that the reporter gets of the environment: no preload, layer or option. */
static const char *const inherited[] = {
    "TERM",
    "NO_COLOR",
    "CLICOLOR_FORCE",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LD_LIBRARY_PATH",
    "HOME",
    "XDG_CACHE_HOME",
    "DEBUGINFOD_URLS",
    "DEBUGINFOD_CACHE_PATH",
    "DEBUGINFOD_TIMEOUT",
    "http_proxy",
    "https_proxy",
    "no_proxy",
};
#define INHERITED_COUNT (sizeof inherited / sizeof *inherited)

static char executable[PATH_MAX];
static char *environment[INHERITED_COUNT + 1];

struct launch {
    const char *arguments[5];
    int ledger;
    int errors;
    int replies[2]; /* a pipe */
    char *reporter_stack;
    int64_t *reply;
};

/* At load, because the library's name may be relative and the program may change folder. */
__attribute__((constructor(101))) static void find_executable(void)
{
    /* The user's file may be anywhere, and a bin/cltrack near it anybody's. */
    if (clt_is_embedded())
        return;
    int saved_errno = errno;
    Dl_info self;
    char *library = dladdr(executable, &self) ? realpath(self.dli_fname, NULL) : NULL;
    if (library) {
        *strrchr(library, '/') = '\0';
        int length = snprintf(executable, PATH_MAX, "%s/" CLT_LIB_TO_BIN "/cltrack", library);
        if (length >= PATH_MAX)
            executable[0] = '\0';
        free(library);
    }

    size_t count = 0;
    for (size_t index = 0; index < INHERITED_COUNT; index++) {
        const char *value = secure_getenv(inherited[index]);
        if (value && asprintf(&environment[count], "%s=%s", inherited[index], value) >= 0)
            count++;
    }
    environment[count] = NULL;
    errno = saved_errno;
}

bool clt_reporter_is_installed(void)
{
    int saved_errno = errno;
    bool is_installed = access(executable, X_OK) == 0;
    errno = saved_errno;
    return is_installed;
}

/* Makes `from`, which may be -1, the descriptor `to` of the next program. */
UNINSTRUMENTED static void pass_as(int from, int to)
{
    if (from == to)
        syscall(SYS_fcntl, to, F_SETFD, 0);
    else if (syscall(SYS_dup3, from, to, 0) < 0)
        syscall(SYS_close, to);
}

UNINSTRUMENTED static int become_reporter(void *argument)
{
    const struct launch *launch = argument;
    pass_as(launch->replies[1], CLT_REPORTER_REPLY);
    syscall(SYS_execve, executable, launch->arguments, environment);
    return 127;
}

/* The descriptors here are copies. The program may have used them up, and the reporter needs some.
 */
UNINSTRUMENTED static int start_and_wait(void *argument)
{
    struct launch *launch = argument;
    pass_as(launch->errors, STDERR_FILENO);
    pass_as(launch->ledger, CLT_REPORTER_LEDGER);
#ifdef SYS_close_range
    syscall(SYS_close_range, CLT_REPORTER_LEDGER + 1, ~0u, 0);
#endif
    if (syscall(SYS_pipe2, launch->replies, O_CLOEXEC | O_NONBLOCK) != 0)
        return 0;
    int reporter = __clone(become_reporter, launch->reporter_stack,
                           CLONE_VM | CLONE_VFORK | SIGCHLD, argument);
    if (reporter < 0)
        return 0;
    /* Where SIGCHLD is ignored, this fails, but only once the child has ended. */
    TEMP_FAILURE_RETRY(syscall(SYS_wait4, reporter, NULL, 0, NULL));
    syscall(SYS_read, launch->replies[0], launch->reply, sizeof *launch->reply);
    return 0;
}

static void run(struct launch *launch, char *stack)
{
    /* No handler of the program may run in a child. The reporter unblocks signals for itself. */
    sigset_t all;
    sigset_t saved;
    memset(&all, 0xff, sizeof all);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &all, &saved, KERNEL_SIGSET_SIZE);
    int child = __clone(start_and_wait, stack, CLONE_VM | CLONE_VFORK, launch);
    /* QEMU's emulation of a process makes no child without an exit signal. */
    if (child < 0 && errno == EINVAL)
        child = __clone(start_and_wait, stack, CLONE_VM | CLONE_VFORK | SIGCHLD, launch);
    if (child > 0)
        TEMP_FAILURE_RETRY(syscall(SYS_wait4, child, NULL, __WALL, NULL));
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &saved, NULL, KERNEL_SIGSET_SIZE);
}

int64_t clt_spawn_reporter(const char *options, const struct clt_request *request, int ledger)
{
    /* Shared, since Valgrind and QEMU give a child of vfork a copy of the memory. */
    char *stacks = mmap(NULL, 2 * STACK_SIZE, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (stacks == MAP_FAILED)
        return CLT_REPLY_FAILED;
    char request_text[48];
    snprintf(request_text, sizeof request_text, "%u %u %u %u", request->version, request->type,
             request->flags, request->argument);
    struct clt_standard_error errors = clt_standard_error_open();
    struct launch launch = {
        .arguments = {executable, CLT_REPORTER_FLAG, options, request_text, NULL},
        .ledger = ledger,
        .errors = errors.descriptor,
        .reporter_stack = stacks + STACK_SIZE,
        .reply = (int64_t *)stacks,
    };
    *launch.reply = CLT_REPLY_FAILED;
    run(&launch, stacks + 2 * STACK_SIZE);
    clt_standard_error_close(errors);
    int64_t reply = *launch.reply;
    munmap(stacks, 2 * STACK_SIZE);
    return reply;
}
