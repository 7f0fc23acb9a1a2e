/* One unattended run of a program. */
#include "cli/supervise/timed_run.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/supervise/child.h"
#include "cli/supervise/process_status.h"
#include "cli/supervise/signals.h"
#include "cli/support/status.h"
#include "core/clock.h"

/* Every run gets the same input: a file from its start, and else none. */
static void set_input(int nothing)
{
    struct stat input;
    if (fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode))
        lseek(STDIN_FILENO, 0, SEEK_SET);
    else
        dup2(nothing, STDIN_FILENO);
}

static void prepare_process(const void *user)
{
    const struct clt_timed_run *timed_run = user;
    /* A new session is also a new group, and cannot be stopped by our terminal. */
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (nothing < 0)
        return;
    set_input(nothing);
    if (!timed_run->shows_output) {
        dup2(nothing, STDOUT_FILENO);
        dup2(nothing, STDERR_FILENO);
    }
}

/* Leaves the process a zombie, so that its pid still names its group and no other. */
static bool has_ended(pid_t pid)
{
    return clt_child_wait_status(pid) >= 0;
}

/* Stops the program's group along with the command. Returns for how long. */
static double pause_together(pid_t pid, int signal)
{
    double stopped = clt_now();
    kill(-pid, SIGSTOP);
    clt_signal_reraise(signal);
    kill(-pid, SIGCONT);
    return clt_now() - stopped;
}

static void wait_for_program(struct clt_collector *collector, pid_t pid, double timeout,
                             struct clt_timed_run_result *result)
{
    double started = clt_now();
    while (!result->interruption && !result->timed_out && !has_ended(pid)) {
        result->timed_out = !clt_collector_serve(collector, started + timeout) && !has_ended(pid);
        struct signalfd_siginfo signal;
        while (clt_signals_next(&signal)) {
            int number = (int)signal.ssi_signo;
            if (clt_signal_interrupts(number))
                result->interruption = number;
            else if (clt_signal_stops(number))
                started += pause_together(pid, number);
        }
    }
    result->seconds = clt_now() - started;
    kill(-pid, SIGKILL);
    waitid(P_PID, (id_t)pid, &(siginfo_t){0}, WEXITED | WNOWAIT);
}

int clt_run_timed(const struct clt_timed_run *timed_run, struct clt_timed_run_result *result)
{
    *result = (struct clt_timed_run_result){0};
    struct clt_child child = {
        .program = timed_run->program, .prepare = prepare_process, .user = timed_run};
    if (!clt_child_fork(&child))
        return CLT_STATUS_CANNOT_RUN;

    struct clt_collector *collector = clt_collector_open(&timed_run->setup);
    if (!collector)
        return clt_child_cancel(&child);
    int status = clt_child_start(&child, timed_run->ways, timed_run->setup.requests.options,
                                 clt_collector_name(collector));
    if (status == CLT_STATUS_OK) {
        wait_for_program(collector, child.pid, timed_run->timeout, result);
        result->report = clt_collector_close(collector);
        waitpid(child.pid, &result->wait_status, 0);
    } else {
        clt_report_free(clt_collector_close(collector));
    }
    return status;
}
