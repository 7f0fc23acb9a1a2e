/* `cltrack sweep PROGRAM`: fails each creating call in turn, and reports what that added. */
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/commands/sweep_sites.h"
#include "cli/supervise/signals.h"
#include "cli/supervise/timed_run.h"
#include "cli/support/log_file.h"
#include "report/formats/text_format.h"
#include "report/formats/text_stack.h"
#include "report/support/xalloc.h"

/* Unless it is given, the time-out is this many plain runs and then these seconds. */
#define TIMEOUT_RUNS 5
#define TIMEOUT_SECONDS 10

#define FLAGS(FLAG)                                                                                \
    FLAG(double, timeout, 0, "timeout", CLT_VALUE_SECONDS, "=SECONDS",                             \
         "limit for each run (5 plain runs + 10 s)")                                               \
    FLAG(bool, shows_output, false, "show-output", CLT_VALUE_SWITCH, "",                           \
         "let the program's own output through")
CLT_DEFINE_FLAGS(FLAGS);

struct sweep {
    const struct clt_options *options;
    struct clt_options run_options; /* the same, but for the failure and the report's paths */
    const struct clt_suppressions *suppressions;
    struct clt_timed_run timed_run;
    struct clt_table sites;
    struct clt_report *baseline;
    struct clt_report *report;
    size_t tried;
    size_t unreached;
    int interruption;
};

/* Words to free, or NULL if the run ended by itself. */
static char *describe_crash_or_hang(const struct clt_timed_run *timed_run,
                                    const struct clt_timed_run_result *result)
{
    if (result->timed_out)
        return clt_xasprintf("no end after %.3g s", timed_run->timeout);
    int signal = WIFSIGNALED(result->wait_status) ? WTERMSIG(result->wait_status) : 0;
    /* Behind a script, a crash shows as a process that skipped its exit and a shell's status. */
    int in_status = WEXITSTATUS(result->wait_status) - CLT_STATUS_SIGNAL;
    for (size_t index = 0; !signal && index < result->report->process_count; index++) {
        if (result->report->processes[index]->end == CLT_END_ABRUPT && in_status > 0 &&
            in_status <= SIGSYS)
            signal = in_status;
    }
    if (!signal)
        return NULL;
    return clt_xasprintf("killed by %s", clt_signal_words(signal).text);
}

static bool baseline_is_usable(const struct sweep *sweep, const struct clt_timed_run_result *result)
{
    const char *program = sweep->timed_run.program[0];
    char *outcome = describe_crash_or_hang(&sweep->timed_run, result);
    bool has_sites = clt_table_count(&sweep->sites) > 0;
    if (outcome)
        clt_print_error("'%s' fails with no call made to fail: %s; %s", program, outcome,
                        result->timed_out ? "raise --timeout" : "run it under plain cltrack first");
    else if (!has_sites)
        clt_print_error(
            "'%s' made no OpenCL object, so there is no call to fail; run it under plain "
            "cltrack to see why",
            program);
    bool is_usable = !outcome && has_sites;
    free(outcome);
    return is_usable;
}

static bool has_an_exit(const struct clt_report *report)
{
    for (size_t index = 0; index < report->process_count; index++) {
        if (report->processes[index]->end == CLT_END_EXIT)
            return true;
    }
    return false;
}

static int run_baseline(struct sweep *sweep)
{
    struct clt_timed_run_result result;
    sweep->timed_run.setup.inspect = clt_sweep_sites_add;
    sweep->timed_run.setup.user = &sweep->sites;
    int status = clt_run_timed(&sweep->timed_run, &result);
    sweep->timed_run.setup.inspect = NULL;
    sweep->baseline = result.report;
    sweep->interruption = result.interruption;
    if (status != CLT_STATUS_OK)
        return status;
    if (sweep->interruption || !baseline_is_usable(sweep, &result))
        return CLT_STATUS_USAGE;

    if (!has_an_exit(sweep->baseline))
        clt_print_error(
            "'%s' skips its exit code, so this sweep can find misuse, crashes and hangs, "
            "but no leak",
            sweep->timed_run.program[0]);
    if (isinf(sweep->timed_run.timeout))
        sweep->timed_run.timeout = result.seconds * TIMEOUT_RUNS + TIMEOUT_SECONDS;
    if (!sweep->options->quiet)
        fprintf(stderr, "sweep: the plain run took %.2f s, gave status %d, and has %s and %s\n",
                result.seconds, WEXITSTATUS(result.wait_status),
                clt_count_words(clt_table_count(&sweep->sites), "creating site").text,
                clt_count_words(clt_report_totals(sweep->baseline).errors, "error").text);
    return CLT_STATUS_OK;
}

static const struct clt_backtrace *injected_call(const struct clt_report *report)
{
    for (size_t index = 0; index < report->process_count; index++) {
        if (report->processes[index]->injected)
            return report->processes[index]->injected;
    }
    return NULL;
}

/* Adds what the failure caused to the report. Returns that in words, to free; NULL for nothing. */
static char *judge(struct sweep *sweep, const struct clt_timed_run_result *result)
{
    const struct clt_backtrace *injected = injected_call(result->report);
    if (!injected) {
        sweep->unreached++;
        return clt_xasprintf("not reached this time");
    }
    size_t added = clt_report_merge_added(sweep->report, result->report, sweep->baseline);
    char *outcome = describe_crash_or_hang(&sweep->timed_run, result);
    if (outcome) {
        clt_report_add_outcome(sweep->report,
                               result->timed_out ? CLT_REPORT_HANG : CLT_REPORT_CRASH, injected,
                               outcome);
        return outcome;
    }
    return added ? clt_xasprintf("%s", clt_count_words(added, "new error").text) : NULL;
}

static int try_site(struct sweep *sweep, const struct clt_sweep_site *site)
{
    struct clt_timed_run_result result;
    sweep->run_options.fail_site = site->hash;
    int status = clt_run_timed(&sweep->timed_run, &result);
    if (status != CLT_STATUS_OK)
        return status;
    sweep->interruption = result.interruption;
    if (!sweep->interruption) {
        char *verdict = judge(sweep, &result);
        sweep->tried++;
        if (!sweep->options->quiet) {
            fprintf(stderr, "[%zu/%zu] %s at ", sweep->tried, clt_table_count(&sweep->sites),
                    site->stack ? site->stack->call : "a call");
            clt_print_place(stderr, site->stack);
            if (verdict)
                fprintf(stderr, ": %s (--fail-site=%016" PRIx64 ")\n", verdict, site->hash);
            else
                fputs(": ok\n", stderr);
        }
        free(verdict);
    }
    clt_report_free(result.report);
    return CLT_STATUS_OK;
}

static int try_all_sites(struct sweep *sweep)
{
    sweep->report = clt_report_new(sweep->options, sweep->suppressions);
    sweep->report->pid = getpid();
    int status = CLT_STATUS_OK;
    for (const struct clt_sweep_site *site = clt_table_first(&sweep->sites);
         site && status == CLT_STATUS_OK && !sweep->interruption; site = clt_table_next(site))
        status = try_site(sweep, site);

    size_t total = clt_table_count(&sweep->sites);
    if (sweep->tried < total)
        clt_print_error("this sweep is incomplete: it ended after %zu of %zu sites", sweep->tried,
                        total);
    if (sweep->unreached)
        clt_print_error(
            "this sweep is incomplete: %zu of %zu sites were not reached again; the program "
            "must make the same calls in every run",
            sweep->unreached, total);

    FILE *log = clt_log_open(sweep->options->log_path, INFINITY);
    int verdict = clt_conclude(sweep->report, sweep->options, log);
    clt_log_close(log);
    return status == CLT_STATUS_OK ? verdict : status;
}

/* A process that reports by itself must not write beside the sweep's own files. */
static struct clt_options options_for_runs(struct clt_options options)
{
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        if (clt_option_is_output(option))
            *(char **)clt_option_field(option, &options) = NULL;
    }
    options.fail_function = NULL;
    options.fail_site = 0;
    return options;
}

static int run(struct clt_arguments *arguments)
{
    const struct flags *flags = arguments->flags;
    struct sweep sweep = {
        .options = &arguments->options,
        .run_options = options_for_runs(arguments->options),
        .suppressions = arguments->suppressions,
    };
    sweep.timed_run = (struct clt_timed_run){
        .program = arguments->operands,
        .setup.requests = {.options = &sweep.run_options, .suppressions = sweep.suppressions},
        .ways = CLT_WAY_BOTH,
        .timeout = flags->timeout > 0 ? flags->timeout : INFINITY,
        .shows_output = flags->shows_output,
    };
    int status = run_baseline(&sweep);
    if (status == CLT_STATUS_OK)
        status = try_all_sites(&sweep);

    if (sweep.baseline)
        clt_report_free(sweep.baseline);
    clt_table_clear(&sweep.sites);
    if (sweep.interruption)
        clt_signal_reraise(sweep.interruption);
    return status;
}

const struct clt_command clt_sweep_command = {
    .name = "sweep",
    .summary = "fail each creating call in turn, to test error paths",
    .synopsis = "[OPTION...] [--] PROGRAM [ARGUMENT...]",
    .description = "Runs PROGRAM once as it is, and then once for each distinct call stack that\n"
                   "creates an OpenCL object, making that call fail. Reports only what a failure\n"
                   "added: leaks, misuse, a crash or a hang.",
    .notes = "'cltrack --fail-site=HASH PROGRAM' repeats one of the runs.\n"
             "The status is 23 if a failure added an error.",
    .flags = &own_flags,
    .operands = CLT_OPERANDS_PROGRAM,
    .operand_error = "no program to sweep",
    .run = run,
};
