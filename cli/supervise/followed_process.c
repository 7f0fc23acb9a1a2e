/* One process that the command follows. */
#include "cli/supervise/followed_process.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "cli/clock.h"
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

struct clt_tracked *clt_tracked_open(pid_t pid, int ledger, bool is_live, bool samples)
{
    const char *why = "it could not be shared; check 'ulimit -f' and 'ulimit -n'";
    struct clt_view *view = ledger >= 0 ? clt_view_open(ledger, &why) : NULL;
    if (!view) {
        clt_complain("cannot read the ledger of process %d: %s", pid, why);
        if (ledger >= 0)
            close(ledger);
        return NULL;
    }
    struct clt_tracked *tracked = clt_must(malloc(sizeof *tracked));
    *tracked = (struct clt_tracked){
        .pid = pid,
        .identity = clt_view_header(view).identity,
        .ledger = ledger,
        .is_live = is_live,
        .view = view,
        .ending = open_ending(pid),
        .history = samples && is_live ? clt_history_new() : NULL,
        .next_visit = clt_now() + CLT_SAMPLE_SECONDS,
    };
    return tracked;
}

void clt_tracked_update(struct clt_tracked *tracked, int ledger, bool is_live)
{
    if (ledger < 0)
        return;
    const char *why;
    struct clt_view *view = tracked->is_live ? NULL : clt_view_open(ledger, &why);
    if (!view) {
        close(ledger);
        return;
    }
    clt_view_close(tracked->view);
    close(tracked->ledger);
    tracked->view = view;
    tracked->ledger = ledger;
    tracked->is_live = is_live;
}

bool clt_tracked_is_running(const struct clt_tracked *tracked)
{
    if (tracked->ending < 0)
        return kill(tracked->pid, 0) == 0 || errno != ESRCH;
    return poll(&(struct pollfd){.fd = tracked->ending, .events = POLLIN}, 1, 0) == 0;
}

bool clt_tracked_visit(struct clt_tracked *tracked, size_t crowd)
{
    if (tracked->ending < 0 && !clt_tracked_is_running(tracked))
        return false;
    if (tracked->history)
        tracked->next_visit = clt_history_sample(tracked->history, tracked->view, crowd);
    else
        tracked->next_visit = tracked->ending < 0 ? clt_now() + POLL_SECONDS : INFINITY;
    return true;
}

void clt_tracked_close(struct clt_tracked *tracked, struct clt_report *report, bool is_running)
{
    enum clt_end end = is_running ? CLT_END_RUNNING : CLT_END_ABRUPT;
    if (clt_view_header(tracked->view).exited)
        end = CLT_END_EXIT;
    else if (!tracked->is_live)
        clt_complain("this report is incomplete: process %d could not share its ledger, and never "
                     "sent the last copy; check 'ulimit -f'",
                     tracked->pid);

    struct clt_report_process *process = clt_report_add_ledger(report, tracked->view, end);
    if (tracked->history)
        clt_history_close(tracked->history, tracked->view, report, process);
    clt_view_close(tracked->view);
    close(tracked->ledger);
    if (tracked->ending >= 0)
        close(tracked->ending);
    free(tracked);
}
