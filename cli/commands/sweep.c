/* `cltrack sweep PROGRAM`: fails each creating call in turn, and reports what that added. */
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/arguments/parse.h"
#include "cli/arguments/validate_options.h"
#include "cli/commands/commands.h"
#include "cli/commands/sweep_sites.h"
#include "cli/supervise/signals.h"
#include "cli/supervise/timed_run.h"
#include "cli/support/deadline.h"
#include "report/formats/text_format.h"

/* Unless it is given, the time-out is this many plain runs and then these seconds. */
#define TIMEOUT_RUNS 5
#define TIMEOUT_SECONDS 10

enum {
    TIMEOUT,
    SHOW_OUTPUT
};
static struct clt_extra_flag extras[] = {
    [TIMEOUT] = {"timeout", "=SECONDS", "limit for each run (5 plain runs + 10 s)", NULL},
    [SHOW_OUTPUT] = {"show-output", "", "let the program's own output through", NULL},
    {0},
};

struct sweep {
    struct clt_options options;
    struct clt_options run_options; /* the same, but for the failure and the report's paths */
    struct clt_suppressions *suppressions;
    struct clt_timed_run trial;
    struct clt_table sites;
    struct clt_report *baseline;
    struct clt_report *report;
    size_t tried;
    size_t unreached;
    int interruption;
};

static bool applies(const struct clt_option *option)
{
    return !clt_option_is_one_of(option, (const char *[]){"fail", "fail-site", "trace", NULL});
}

/* How the run went wrong as a whole, to free; or NULL. */
static char *describe_mishap(const struct clt_timed_run *trial,
                             const struct clt_timed_run_result *result)
{
    if (result->timed_out)
        return clt_xasprintf("no end after %.3g s", trial->timeout);
    int signal = WIFSIGNALED(result->ending) ? WTERMSIG(result->ending) : 0;
    /* Behind a script, a crash shows as a process that skipped its exit and a shell's status. */
    int in_status = WEXITSTATUS(result->ending) - CLT_STATUS_SIGNAL;
    for (size_t index = 0; !signal && index < result->report->process_count; index++) {
        if (result->report->processes[index]->end == CLT_END_ABRUPT && in_status > 0 &&
            in_status <= SIGSYS)
            signal = in_status;
    }
    if (!signal)
        return NULL;
    char *name = clt_signal_name(signal);
    char *text = clt_xasprintf("killed by %s", name);
    free(name);
    return text;
}

static bool baseline_is_usable(const struct sweep *sweep, const struct clt_timed_run_result *result)
{
    const char *program = sweep->trial.program[0];
    char *mishap = describe_mishap(&sweep->trial, result);
    bool has_sites = clt_table_count(&sweep->sites) > 0;
    if (mishap)
        clt_print_error("'%s' fails with no call made to fail: %s; %s", program, mishap,
                        result->timed_out ? "raise --timeout" : "run it under plain cltrack first");
    else if (!has_sites)
        clt_print_error(
            "'%s' made no OpenCL object, so there is no call to fail; run it under plain "
            "cltrack to see why",
            program);
    bool is_usable = !mishap && has_sites;
    free(mishap);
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
    sweep->trial.setup.inspect = clt_sweep_sites_add;
    sweep->trial.setup.user = &sweep->sites;
    int status = clt_timed_run_run(&sweep->trial, &result);
    sweep->trial.setup.inspect = NULL;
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
            sweep->trial.program[0]);
    if (!extras[TIMEOUT].value)
        sweep->trial.timeout = result.seconds * TIMEOUT_RUNS + TIMEOUT_SECONDS;
    if (!sweep->options.quiet)
        fprintf(stderr, "sweep: the plain run took %.2f s, gave status %d, and has %s and %s\n",
                result.seconds, WEXITSTATUS(result.ending),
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
    char *mishap = describe_mishap(&sweep->trial, result);
    if (mishap) {
        clt_report_add_outcome(sweep->report,
                               result->timed_out ? CLT_REPORT_HANG : CLT_REPORT_CRASH, injected,
                               mishap);
        return mishap;
    }
    return added ? clt_xasprintf("%s", clt_count_words(added, "new error").text) : NULL;
}

static int try_site(struct sweep *sweep, const struct clt_sweep_site *site)
{
    struct clt_timed_run_result result;
    sweep->run_options.fail_site = site->hash;
    int status = clt_timed_run_run(&sweep->trial, &result);
    if (status != CLT_STATUS_OK)
        return status;
    sweep->interruption = result.interruption;
    if (!sweep->interruption) {
        char *verdict = judge(sweep, &result);
        sweep->tried++;
        if (!sweep->options.quiet) {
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
    sweep->report = clt_report_new(sweep->options.strict, sweep->suppressions);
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

    FILE *log = clt_log_open(sweep->options.log_path, INFINITY);
    int verdict = clt_conclude(sweep->report, &sweep->options, log);
    clt_log_close(log);
    return status == CLT_STATUS_OK ? verdict : status;
}

/* A process that reports by itself must not write beside the sweep's own files. */
static struct clt_options options_for_runs(struct clt_options options)
{
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        if (option->type == CLT_OPTION_OUTPUT)
            *clt_option_path(&options, option) = NULL;
    }
    options.fail_function = NULL;
    options.fail_site = 0;
    return options;
}

static int run(const struct clt_flags *flags)
{
    double timeout = INFINITY;
    if (extras[TIMEOUT].value && !clt_seconds_read("timeout", extras[TIMEOUT].value, &timeout))
        return CLT_STATUS_USAGE;
    if (!flags->operands[0]) {
        clt_print_error("no program to sweep: write 'cltrack sweep -- PROGRAM'");
        return CLT_STATUS_USAGE;
    }

    struct sweep sweep = {0};
    int status = CLT_STATUS_USAGE;
    if (clt_check_options(&flags->options, getpid(), &sweep.options, &sweep.suppressions)) {
        sweep.run_options = options_for_runs(sweep.options);
        sweep.trial = (struct clt_timed_run){
            .program = flags->operands,
            .setup.desk = {.options = &sweep.run_options, .suppressions = sweep.suppressions},
            .ways = CLT_WAY_BOTH,
            .timeout = timeout,
            .shows_output = extras[SHOW_OUTPUT].value,
        };
        status = run_baseline(&sweep);
    }
    if (status == CLT_STATUS_OK)
        status = try_all_sites(&sweep);

    if (sweep.baseline)
        clt_report_free(sweep.baseline);
    clt_table_clear(&sweep.sites);
    clt_suppressions_free(sweep.suppressions);
    clt_options_clear(&sweep.options);
    if (sweep.interruption)
        clt_signal_reraise(sweep.interruption);
    return status;
}

int clt_sweep_main(int argc, char **argv)
{
    static const struct clt_syntax syntax = {
        .applies = applies,
        .extras = extras,
        .runs_program = true,
        .usage = "Usage: cltrack sweep [OPTION...] [--] PROGRAM [ARGUMENT...]\n\n"
                 "Runs PROGRAM once as it is, and then once for each distinct call stack that\n"
                 "creates an OpenCL object, making that call fail. Reports only what a failure\n"
                 "added: leaks, misuse, a crash or a hang.",
        .notes = "'cltrack --fail-site=HASH PROGRAM' repeats one of the runs.\n"
                 "The status is 23 if a failure added an error.",
    };
    (void)argc;
    return clt_flags_run(argv, &syntax, run);
}
