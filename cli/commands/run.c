/* `cltrack PROGRAM`: runs it under the tracker, stands in for it meanwhile, and reports. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/arguments/validate_options.h"
#include "cli/commands/commands.h"
#include "cli/supervise/child.h"
#include "cli/supervise/collector.h"
#include "cli/supervise/mpi_exit_barrier.h"
#include "cli/supervise/signals.h"
#include "cli/supervise/tracing.h"
#include "core/options/parse.h"
#include "report/formats/text_format.h"

struct run {
    struct clt_child child;
    struct clt_options options;
    struct clt_suppressions *suppressions;
    struct clt_environment environment;
    struct clt_collector_setup setup;
    struct clt_collector *collector;
    bool is_tracing;
    bool fails_by_report; /* the program itself returned 0 */
    int fatal_signal;
};

/* So that an outer command does not say that it saw no OpenCL call, and leave it at that. */
static void tell_outer_command(void)
{
    const char *name = getenv(CLT_CHANNEL_VARIABLE);
    int connection = name ? clt_channel_connect(name) : -1;
    if (connection < 0)
        return;
    struct clt_request request = {.version = CLT_CHANNEL_VERSION, .type = CLT_REQUEST_NESTED};
    if (clt_request_send(connection, &request, -1))
        clt_reply_receive(connection, 0);
    close(connection);
}

static bool prepare(struct run *run, const struct clt_options *given)
{
    if (!clt_check_options(given, run->child.pid, &run->options, &run->suppressions))
        return false;
    run->setup = (struct clt_collector_setup){
        .desk = {.options = &run->options, .suppressions = run->suppressions},
        .samples = true,
    };
    run->collector = clt_collector_open(&run->setup);
    if (!run->collector)
        return false;
    if (run->options.trace) {
        run->is_tracing = clt_tracing_start(&run->options, &run->environment, run->child.pid);
        if (!run->is_tracing)
            return false;
    }
    return clt_environment_attach(&run->environment, CLT_WAY_BOTH, &run->options,
                                  clt_collector_name(run->collector));
}

/*
 * Returns the program's wait status. The command stops when both it was asked to and the program
 * has: a shell then gets its terminal back only after the program has put it in order.
 */
static int wait_for_program(struct run *run)
{
    int stop_request = 0;
    bool is_stopped = false;
    for (;;) {
        struct signalfd_siginfo signal;
        while (clt_signals_next(&signal)) {
            clt_signal_forward(&signal, run->child.pid);
            if (clt_signal_stops((int)signal.ssi_signo))
                stop_request = (int)signal.ssi_signo;
            else if (signal.ssi_signo == SIGCONT)
                stop_request = 0;
        }
        int status;
        while (waitpid(run->child.pid, &status, WNOHANG | WUNTRACED | WCONTINUED) > 0) {
            if (WIFEXITED(status) || WIFSIGNALED(status))
                return status;
            is_stopped = WIFSTOPPED(status);
        }
        if (is_stopped && stop_request) {
            clt_signal_reraise(stop_request);
            stop_request = 0;
        }
        clt_collector_serve(run->collector, INFINITY);
    }
}

/* Returns the status that the report calls for. */
static int publish(struct run *run)
{
    struct clt_absentees absentees = clt_collector_absentees(run->collector);
    struct clt_report *report = clt_collector_close(run->collector);
    run->collector = NULL;
    report->pid = run->child.pid;

    struct clt_options options = run->options;
    if (absentees.nested && !options.quiet)
        fprintf(run->setup.desk.log, "==%d== not counted here: %s under another cltrack\n",
                report->pid, clt_count_words(absentees.nested, "run").text);
    /* An empty report says that no OpenCL call was seen, which would then be untrue. */
    if (!report->process_count &&
        (absentees.nested || absentees.turned_away || absentees.strangers))
        options.quiet = true;
    return clt_conclude(report, &options, run->setup.desk.log);
}

static int supervise(struct run *run)
{
    tell_outer_command();
    /* Only now, so that a program that cannot start does not cost the last run's log. */
    run->setup.desk.log = clt_log_open(run->options.log_path, INFINITY);
    int ending = wait_for_program(run);
    int status = publish(run);
    clt_log_close(run->setup.desk.log);

    if (WIFSIGNALED(ending)) {
        run->fatal_signal = WTERMSIG(ending);
        return CLT_STATUS_SIGNAL + run->fatal_signal;
    }
    run->fails_by_report = WEXITSTATUS(ending) == 0 && status != CLT_STATUS_OK;
    return WEXITSTATUS(ending) ? WEXITSTATUS(ending) : status;
}

int clt_run(const struct clt_options *given, char **program)
{
    struct run run = {.child.program = program};
    if (!clt_child_fork(&run.child))
        return CLT_STATUS_CANNOT_RUN;

    int membership = clt_mpi_barrier_join();
    int status = CLT_STATUS_USAGE;
    if (prepare(&run, given))
        status = clt_child_start(&run.child, &run.environment);
    else
        clt_child_cancel(&run.child);
    if (status == CLT_STATUS_OK)
        status = supervise(&run);

    if (run.is_tracing && !clt_tracing_stop() && status == CLT_STATUS_OK)
        status = CLT_STATUS_FAILED;
    if (run.collector)
        clt_report_free(clt_collector_close(run.collector));
    clt_mpi_barrier_leave(membership, run.fails_by_report);
    clt_environment_free(&run.environment);
    clt_suppressions_free(run.suppressions);
    clt_options_clear(&run.options);
    if (run.fatal_signal)
        clt_signal_reraise(run.fatal_signal);
    return status;
}
