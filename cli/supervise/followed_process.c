/* One process that the command follows. */
#include "cli/supervise/followed_process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/clock.h"
#include "report/formats/text_format.h"
#include "report/ledger/from_ledger.h"
#include "report/ledger/sampler.h"
#include "report/support/unix_time.h"
#include "report/support/xalloc.h"

/* How often to ask whether a process has ended, where the kernel does not tell. */
#define POLL_SECONDS 0.1

static int open_pidfd(pid_t pid)
{
#ifdef SYS_pidfd_open
    return (int)syscall(SYS_pidfd_open, pid, 0);
#else
    return -1;
#endif
}

/* The lock tells the process that it need not report: see core/channel/channel.c. */
static void set_lock(const struct clt_followed *process, short type)
{
    if (process->is_live)
        fcntl(process->ledger, F_SETLK, &(struct flock){.l_type = type});
}

struct clt_followed *clt_followed_open(pid_t pid, int ledger, bool is_live, bool samples)
{
    if (ledger < 0)
        return NULL;
    const char *why;
    struct clt_reader *reader = clt_reader_open(ledger, &why);
    if (!reader) {
        clt_print_error("cannot read the ledger of process %d: %s", pid, why);
        close(ledger);
        return NULL;
    }
    struct clt_followed *process = clt_xcheck(malloc(sizeof *process));
    *process = (struct clt_followed){
        .pid = pid,
        .identity = clt_reader_header(reader).identity,
        .ledger = ledger,
        .is_live = is_live,
        .reader = reader,
        .pidfd = open_pidfd(pid),
        .sampler = samples && is_live ? clt_ledger_sampler_new() : NULL,
        .next_visit = clt_now() + CLT_SAMPLE_SECONDS,
        .go = clt_go_program_of(pid),
    };
    set_lock(process, F_RDLCK);
    return process;
}

void clt_followed_update(struct clt_followed *process, int ledger, bool is_live)
{
    if (ledger < 0)
        return;
    const char *why;
    struct clt_reader *reader = process->is_live ? NULL : clt_reader_open(ledger, &why);
    if (reader) {
        clt_reader_close(process->reader);
        close(process->ledger);
        process->reader = reader;
        process->ledger = ledger;
        process->is_live = is_live;
    } else {
        close(ledger);
    }
    /* Closing any descriptor of a file drops its lock. */
    set_lock(process, F_RDLCK);
}

bool clt_followed_is_running(const struct clt_followed *process)
{
    /* The command's own child stays a zombie until the report is written. */
    if (process->pidfd < 0)
        return clt_child_wait_status(process->pid) < 0 &&
               (kill(process->pid, 0) == 0 || errno != ESRCH);
    return poll(&(struct pollfd){.fd = process->pidfd, .events = POLLIN}, 1, 0) == 0;
}

bool clt_followed_visit(struct clt_followed *process, size_t process_count)
{
    if (process->pidfd < 0 && !clt_followed_is_running(process))
        return false;
    if (process->sampler)
        process->next_visit =
            clt_ledger_sampler_sample(process->sampler, process->reader, process_count);
    else
        process->next_visit = process->pidfd < 0 ? clt_now() + POLL_SECONDS : INFINITY;
    return true;
}

void clt_followed_close(struct clt_followed *process, struct clt_report *report, bool is_running)
{
    /* First, so that a process which is just exiting is reported by one of the two. */
    set_lock(process, F_UNLCK);
    enum clt_end end = is_running ? CLT_END_RUNNING : CLT_END_ABRUPT;
    uint32_t gaps = 0;
    if (clt_reader_header(process->reader).exited) {
        end = CLT_END_EXIT;
    } else if (!process->is_live) {
        gaps = CLT_GAP_UNREPORTED;
    } else if (process->go.is_go && !clt_followed_is_running(process)) {
        enum clt_go_end go_end = clt_go_end_of(&process->go, process->pid, process->pidfd);
        end = go_end == CLT_GO_RETURNED ? CLT_END_EXIT : CLT_END_ABRUPT;
        gaps = go_end == CLT_GO_UNKNOWN ? CLT_GAP_UNKNOWN_END : 0;
    }

    /* Before the symbols are read, which gives its parent time to reap it. */
    int status = is_running ? -1 : clt_ended_wait_status(process->pid, process->pidfd);
    struct clt_report_process *reported = clt_report_add_ledger(report, process->reader, end);
    reported->started_ms = clt_milliseconds_at(clt_reader_header(process->reader).started);
    reported->gaps |= gaps;
    reported->signal = status > 0 && WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (process->sampler)
        clt_ledger_sampler_close(process->sampler, process->reader, report, reported);
    clt_reader_close(process->reader);
    close(process->ledger);
    if (process->pidfd >= 0)
        close(process->pidfd);
    free(process);
}
