/* `cltrack PROGRAM`: runs it under the tracker, passes signals on to it, and reports. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/arguments/overwrite.h"
#include "cli/arguments/validate.h"
#include "cli/commands/commands.h"
#include "cli/supervise/child.h"
#include "cli/supervise/collector.h"
#include "cli/supervise/descriptors.h"
#include "cli/supervise/group_witness.h"
#include "cli/supervise/mpi_exit_barrier.h"
#include "cli/supervise/service_manager.h"
#include "cli/supervise/signals.h"
#include "cli/supervise/tracing.h"
#include "cli/support/log_file.h"
#include "config.h"
#include "report/formats/text_format.h"

#define FLAGS(FLAG) FLAG(bool, version, false, "version", CLT_VALUE_SWITCH, "", "show the version")
CLT_DEFINE_FLAGS(FLAGS);

struct run {
    struct clt_child child;
    struct clt_options *options;
    struct clt_collector_setup setup;
    struct clt_collector *collector;
    int relay; /* of notifications to a service manager, or -1 */
    bool is_tracing;
    size_t process_count;
    bool fails_by_report; /* the program itself returned 0 */
    int fatal_signal;
};

/* An outer command would otherwise report only that it saw no OpenCL call. */
static void tell_outer_command(void)
{
    const char *name = getenv(CLT_CHANNEL_VARIABLE);
    int connection = name ? clt_channel_connect(name) : -1;
    if (connection < 0)
        return;
    struct clt_request request = {.version = CLT_CHANNEL_VERSION, .type = CLT_REQUEST_NESTED};
    if (clt_request_send(connection, &request, -1))
        clt_reply_receive(connection);
    close(connection);
}

static int start(struct run *run, struct clt_arguments *arguments)
{
    run->setup = (struct clt_collector_setup){.requests.options = run->options, .samples = true};
    if (clt_validate_options(&clt_run_command, arguments, run->child.pid)) {
        run->setup.requests.suppressions = arguments->suppressions;
        clt_descriptors_release(run->options);
        clt_signals_take();
        clt_witness_start();
        run->collector = clt_collector_open(&run->setup);
    }
    if (run->collector && run->options->trace)
        run->is_tracing = clt_tracing_start(run->options, &run->child.environment,
                                            clt_collector_folder(run->collector));
    if (!run->collector || (run->options->trace && !run->is_tracing))
        return clt_child_cancel(&run->child);
    clt_service_pass_variables(&run->child);
    run->relay = clt_service_open_relay(&run->child, clt_collector_folder(run->collector));
    clt_collector_watch(run->collector, run->relay);
    return clt_child_start(&run->child, CLT_WAY_BOTH, run->options,
                           clt_collector_name(run->collector));
}

/*
 * Leaves the program a zombie, whose status the collector can read. On Ctrl-Z, the command stops
 * only once the program has, so that that can restore the terminal before the shell takes it back.
 */
static void wait_for_program(struct run *run)
{
    int stop_request = 0;
    for (;;) {
        /* Asked first, so that whatever it sent before its end is still passed on. */
        siginfo_t state = {0};
        waitid(P_PID, (id_t)run->child.pid, &state, WEXITED | WSTOPPED | WNOHANG | WNOWAIT);
        clt_service_relay(run->relay, run->child.pid);
        bool is_outdated = false;
        struct signalfd_siginfo signal;
        while (clt_signals_next(&signal)) {
            is_outdated = true;
            clt_signal_forward(&signal, run->child.pid);
            if (clt_signal_stops((int)signal.ssi_signo))
                stop_request = (int)signal.ssi_signo;
            else if (signal.ssi_signo == SIGCONT)
                stop_request = 0;
        }
        if (state.si_pid && state.si_code != CLD_STOPPED)
            return;
        if (is_outdated)
            continue;
        if (state.si_pid && stop_request) {
            clt_signal_reraise(stop_request);
            stop_request = 0;
        }
        clt_collector_serve(run->collector, INFINITY);
    }
}

/* Returns the status that the report calls for. */
static int publish(struct run *run)
{
    size_t nested = clt_collector_nested(run->collector);
    struct clt_report *report = clt_collector_close(run->collector);
    run->collector = NULL;
    report->pid = run->child.pid;
    run->process_count = report->process_count;
    /* Only now is it known what a script or a shell went on to run. */
    char *log_path = run->options->log_path; /* which is open already */
    run->options->log_path = NULL;
    for (size_t index = 0; index < report->process_count; index++)
        clt_outputs_divert(run->options, (struct clt_diversion){.process = report->processes[index],
                                                                .explains = true});
    run->options->log_path = log_path;

    if (nested && !run->options->quiet)
        fprintf(run->setup.requests.log, "==%d== not counted here: %s under another cltrack\n",
                report->pid, clt_count_words(nested, "run").text);
    /* The text of an empty report says that no OpenCL call was seen, which may then be untrue. */
    bool has_text = report->process_count || !nested;
    return clt_conclude(report, run->options, has_text ? run->setup.requests.log : NULL);
}

static int supervise(struct run *run)
{
    tell_outer_command();
    /* Only now, so that a program that cannot start does not cost the last run's log. */
    run->setup.requests.log = clt_log_open(run->options->log_path, INFINITY);
    wait_for_program(run);
    int status = publish(run);
    int wait_status = 0;
    waitpid(run->child.pid, &wait_status, 0);
    clt_log_close(run->setup.requests.log);

    if (WIFSIGNALED(wait_status)) {
        run->fatal_signal = WTERMSIG(wait_status);
        return CLT_STATUS_SIGNAL + run->fatal_signal;
    }
    run->fails_by_report = WEXITSTATUS(wait_status) == 0 && status != CLT_STATUS_OK;
    return WEXITSTATUS(wait_status) ? WEXITSTATUS(wait_status) : status;
}

static int run_program(struct clt_arguments *arguments)
{
    struct run run = {.child.program = arguments->operands, .options = &arguments->options};
    if (!clt_child_fork(&run.child))
        return CLT_STATUS_CANNOT_RUN;

    int barrier = clt_mpi_barrier_join();
    int status = start(&run, arguments);
    if (status == CLT_STATUS_OK)
        status = supervise(&run);

    if (run.is_tracing && !clt_tracing_stop(run.process_count) && status == CLT_STATUS_OK)
        status = CLT_STATUS_FAILED;
    if (run.collector)
        clt_report_free(clt_collector_close(run.collector));
    clt_witness_stop();
    clt_mpi_barrier_leave(barrier, run.fails_by_report);
    if (run.fatal_signal)
        clt_signal_reraise(run.fatal_signal);
    return status;
}

static int run(struct clt_arguments *arguments)
{
    const struct flags *flags = arguments->flags;
    const char *program = arguments->operands[0];
    if (flags->version) {
        puts("cltrack " CLT_VERSION_TEXT);
        return CLT_STATUS_OK;
    }
    if (!arguments->has_dashes && clt_command_find_subcommand(&clt_run_command, program)) {
        clt_print_error("'%s' is a subcommand: put its options after it, or put -- before a "
                        "program of that name",
                        program);
        return CLT_STATUS_USAGE;
    }
    return clt_validate_operands(&clt_run_command, arguments) ? run_program(arguments)
                                                              : CLT_STATUS_USAGE;
}

#define ADDRESS_OF(name) &clt_##name##_command,

const struct clt_command clt_run_command = {
    .name = "run",
    .synopsis = "[OPTION...] [--] PROGRAM [ARGUMENT...]",
    .description =
        "Runs PROGRAM and its descendants, and names each line that leaked or misused an\n"
        "OpenCL object.",
    .notes = "A value follows = or is the next word: --json=FILE, or --json FILE.\n"
             "CLTRACK_OPTIONS=name=value:name=value sets the same options; flags win.\n"
             "In paths, %p is the program's pid, %h the host and %q{VAR} a variable.\n"
             "The status is the program's own, or 23 if that is 0 and there are errors.",
    .flags = &own_flags,
    .operands = CLT_OPERANDS_PROGRAM,
    .operand_error = "no program to run",
    .run = run,
    .subcommands = (const struct clt_command *const[]){CLT_SUBCOMMANDS(ADDRESS_OF) NULL},
};
