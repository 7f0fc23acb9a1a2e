/* One process that the command follows. */
#include "cli/supervise/followed_process.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/clock.h"
#include "report/formats/text_format.h"
#include "report/ledger/from_ledger.h"
#include "report/ledger/sampler.h"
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

struct clt_followed *clt_followed_open(pid_t pid, int ledger, bool is_live, bool samples)
{
    const char *why = "it could not be shared; check 'ulimit -f' and 'ulimit -n'";
    struct clt_reader *reader = ledger >= 0 ? clt_reader_open(ledger, &why) : NULL;
    if (!reader) {
        clt_print_error("cannot read the ledger of process %d: %s", pid, why);
        if (ledger >= 0)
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
    };
    return process;
}

void clt_followed_update(struct clt_followed *process, int ledger, bool is_live)
{
    if (ledger < 0)
        return;
    const char *why;
    struct clt_reader *reader = process->is_live ? NULL : clt_reader_open(ledger, &why);
    if (!reader) {
        close(ledger);
        return;
    }
    clt_reader_close(process->reader);
    close(process->ledger);
    process->reader = reader;
    process->ledger = ledger;
    process->is_live = is_live;
}

bool clt_followed_is_running(const struct clt_followed *process)
{
    if (process->pidfd < 0)
        return kill(process->pid, 0) == 0 || errno != ESRCH;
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
    enum clt_end end = is_running ? CLT_END_RUNNING : CLT_END_ABRUPT;
    if (clt_reader_header(process->reader).exited)
        end = CLT_END_EXIT;
    else if (!process->is_live)
        clt_print_error(
            "this report is incomplete: process %d could not share its ledger, and never "
            "sent the last copy; check 'ulimit -f'",
            process->pid);

    struct clt_report_process *reported = clt_report_add_ledger(report, process->reader, end);
    if (process->sampler)
        clt_ledger_sampler_close(process->sampler, process->reader, report, reported);
    clt_reader_close(process->reader);
    close(process->ledger);
    if (process->pidfd >= 0)
        close(process->pidfd);
    free(process);
}
