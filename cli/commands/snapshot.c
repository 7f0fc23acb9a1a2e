/* `cltrack snapshot PID`: a report of what a running process holds. */
#include <stdlib.h>

#include "cli/arguments/parse.h"
#include "cli/arguments/validate_options.h"
#include "cli/commands/commands.h"
#include "cli/supervise/ledger_of_pid.h"
#include "cli/supervise/requests.h"
#include "report/formats/text_format.h"

static bool applies(const struct clt_option *option)
{
    return clt_option_is_one_of(
        option, (const char *[]){"json", "html", "quiet", "suppressions", "strict", NULL});
}

static int take_snapshot(pid_t pid, const struct clt_options *options,
                         const struct clt_suppressions *suppressions)
{
    char *error;
    struct clt_pid_ledger *ledgers = clt_pid_ledgers_open(pid, &error);
    if (!ledgers) {
        clt_print_error("%s", error);
        free(error);
        return CLT_STATUS_USAGE;
    }
    struct clt_report *report = clt_report_new(options->strict, suppressions);
    report->pid = pid;
    for (struct clt_pid_ledger *ledger = ledgers; ledger; ledger = ledger->next)
        clt_report_add_ledger(report, ledger->reader, CLT_END_RUNNING);
    clt_pid_ledgers_close(ledgers);
    /* Misuse is shown in full, since this reader did not see it when it happened. */
    for (size_t index = 0; index < report->finding_count; index++)
        report->findings[index]->printed = false;
    return clt_conclude(report, options, stdout);
}

static int run(const struct clt_flags *flags)
{
    pid_t pid;
    if (!clt_pid_ledgers_read_pid("snapshot", flags->operands, &pid))
        return CLT_STATUS_USAGE;
    struct clt_options options;
    struct clt_suppressions *suppressions;
    int status = CLT_STATUS_USAGE;
    if (clt_check_options(&flags->options, pid, &options, &suppressions))
        status = take_snapshot(pid, &options, suppressions);
    clt_suppressions_free(suppressions);
    clt_options_clear(&options);
    return status;
}

int clt_snapshot_main(int argc, char **argv)
{
    static const struct clt_syntax syntax = {
        .applies = applies,
        .usage = "Usage: cltrack snapshot PID [OPTION...]\n\n"
                 "Lists the live objects of a tracked process by site and by creating thread,\n"
                 "without stopping it. The pid of a cltrack command stands for its descendants.",
        .notes = "'cltrack diff' compares two JSON snapshots.\n"
                 "The status is 23 if the process has misused an object so far.",
    };
    (void)argc;
    return clt_flags_run(argv, &syntax, run);
}
