/* Starts the snapshot where the program cannot see it, and waits for it. */
#include "core/scan/scan.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/alloc.h"
#include "core/scan/blocks.h"
#include "core/scan/mark.h"
#include "core/scan/threads.h"

#define STACK_SIZE ((size_t)128 * 1024)

size_t __sanitizer_get_allocated_size(const volatile void *memory) __attribute__((weak));

static bool is_under_valgrind;

struct job {
    struct clt_target *targets;
    size_t count;
    unsigned milliseconds;
};

__attribute__((constructor)) static void find_valgrind(void)
{
    const char *preloads = getenv("LD_PRELOAD");
    is_under_valgrind = preloads && strstr(preloads, "/vgpreload_");
}

bool clt_scan_is_under_tool(void)
{
    return __sanitizer_get_allocated_size || is_under_valgrind;
}

static void give_up(int signal)
{
    (void)signal;
    clt_scan_end(CLT_SCAN_GAVE_UP);
}

/* A fault or the time limit ends the child, with no core dump and no handler of the program's. */
static void limit_child(unsigned milliseconds)
{
    static const int endings[] = {SIGALRM, SIGSEGV, SIGBUS, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        sigaction(endings[i], &(struct sigaction){.sa_handler = give_up}, NULL);
        sigdelset(&blocked, endings[i]);
    }
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    struct itimerval limit = {.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}};
    if (setitimer(ITIMER_REAL, &limit, NULL) != 0)
        clt_scan_end(CLT_SCAN_GAVE_UP);
    /* The program may have used up its descriptors, and the child needs one at a time. */
    syscall(SYS_close, STDIN_FILENO);
}

static int search(void *argument)
{
    const struct job *job = argument;
    limit_child(job->milliseconds);
    struct clt_ranges regions = clt_regions_read();
    struct clt_roots roots = {0};
    clt_modules_read(&regions, &roots);
    /* The job lies on the stack of the thread that exits. */
    clt_threads_read(&regions, (uintptr_t)job, &roots);
    clt_blocks_find(&regions, &roots.holes);
    clt_mark_targets(&roots, job->targets, job->count);
    return CLT_SCAN_DONE;
}

enum clt_scan_result clt_scan(struct clt_target *targets, size_t count, unsigned milliseconds)
{
    char *stack = clt_alloc_pages(STACK_SIZE);
    if (!stack)
        return CLT_SCAN_GAVE_UP;
    struct job job = {targets, count, milliseconds};
    /* It runs no fork handler and sends no SIGCHLD. A debugger would take it for a thread. */
    int child = clone(search, stack + STACK_SIZE, CLONE_UNTRACED, &job);
    int status = 0;
    bool has_answer = child > 0 &&
                      TEMP_FAILURE_RETRY(syscall(SYS_wait4, child, &status, __WCLONE, NULL)) > 0 &&
                      WIFEXITED(status);
    clt_free_pages(stack, STACK_SIZE);
    return has_answer ? (enum clt_scan_result)WEXITSTATUS(status) : CLT_SCAN_GAVE_UP;
}
