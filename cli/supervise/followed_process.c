/* One process that the command follows. */
#include "cli/supervise/followed_process.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "cli/support/deadline.h"
#include "report/formats/text_format.h"
#include "report/ledger/sampler.h"

/* How often to ask whether a process has ended, where the kernel does not tell. */
#define POLL_SECONDS 0.1

static int open_ending(pid_t pid)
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
    struct clt_followed *tracked = clt_xcheck(malloc(sizeof *tracked));
    *tracked = (struct clt_followed){
        .pid = pid,
        .identity = clt_reader_header(reader).identity,
        .ledger = ledger,
        .is_live = is_live,
        .reader = reader,
        .ending = open_ending(pid),
        .history = samples && is_live ? clt_ledger_sampler_new() : NULL,
        .next_visit = clt_now() + CLT_SAMPLE_SECONDS,
    };
    return tracked;
}

void clt_followed_update(struct clt_followed *tracked, int ledger, bool is_live)
{
    if (ledger < 0)
        return;
    const char *why;
    struct clt_reader *reader = tracked->is_live ? NULL : clt_reader_open(ledger, &why);
    if (!reader) {
        close(ledger);
        return;
    }
    clt_reader_close(tracked->reader);
    close(tracked->ledger);
    tracked->reader = reader;
    tracked->ledger = ledger;
    tracked->is_live = is_live;
}

bool clt_followed_is_running(const struct clt_followed *tracked)
{
    if (tracked->ending < 0)
        return kill(tracked->pid, 0) == 0 || errno != ESRCH;
    return poll(&(struct pollfd){.fd = tracked->ending, .events = POLLIN}, 1, 0) == 0;
}

bool clt_followed_visit(struct clt_followed *tracked, size_t crowd)
{
    if (tracked->ending < 0 && !clt_followed_is_running(tracked))
        return false;
    if (tracked->history)
        tracked->next_visit = clt_ledger_sampler_sample(tracked->history, tracked->reader, crowd);
    else
        tracked->next_visit = tracked->ending < 0 ? clt_now() + POLL_SECONDS : INFINITY;
    return true;
}

void clt_followed_close(struct clt_followed *tracked, struct clt_report *report, bool is_running)
{
    enum clt_end end = is_running ? CLT_END_RUNNING : CLT_END_ABRUPT;
    if (clt_reader_header(tracked->reader).exited)
        end = CLT_END_EXIT;
    else if (!tracked->is_live)
        clt_print_error(
            "this report is incomplete: process %d could not share its ledger, and never "
            "sent the last copy; check 'ulimit -f'",
            tracked->pid);

    struct clt_report_process *process = clt_report_add_ledger(report, tracked->reader, end);
    if (tracked->history)
        clt_ledger_sampler_close(tracked->history, tracked->reader, report, process);
    clt_reader_close(tracked->reader);
    close(tracked->ledger);
    if (tracked->ending >= 0)
        close(tracked->ending);
    free(tracked);
}
