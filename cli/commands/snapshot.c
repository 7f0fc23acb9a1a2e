/* `cltrack snapshot PID`: a report of what a running process holds. */
#include "cli/commands/commands.h"
#include "cli/supervise/ledger_of_pid.h"
#include "report/ledger/from_ledger.h"

static int run(struct clt_arguments *arguments)
{
    struct clt_pid_ledger *ledgers = clt_pid_ledgers_open(arguments->pid, true);
    if (!ledgers)
        return CLT_STATUS_USAGE;
    struct clt_report *report = clt_report_new(&arguments->options, arguments->suppressions);
    report->pid = arguments->pid;
    for (struct clt_pid_ledger *ledger = ledgers; ledger; ledger = ledger->next)
        clt_report_add_ledger(report, ledger->reader, CLT_END_RUNNING);
    clt_pid_ledgers_close(ledgers);
    /* Misuse is shown in full, since this reader did not see it when it happened. */
    for (size_t index = 0; index < report->finding_count; index++)
        report->findings[index]->printed = false;
    return clt_conclude(report, &arguments->options, stdout);
}

const struct clt_command clt_snapshot_command = {
    .name = "snapshot",
    .summary = "list what a running process holds",
    .synopsis = "PID [OPTION...]",
    .description = "Lists the live objects of a tracked process by site and by creating thread,\n"
                   "without stopping it. The pid of a cltrack command stands for its descendants.",
    .notes = "'cltrack diff' compares two JSON snapshots.\n"
             "The status is 23 if the process has misused an object so far.",
    .operands = CLT_OPERANDS_PID,
    .operand_error = "snapshot takes one pid",
    .run = run,
};
