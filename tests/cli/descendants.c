/* One report covers every process under the command. */
#include <signal.h>

#include "tests/cli/cli.h"

Test(descendants, many_short_ones_need_few_descriptors)
{
    struct run *run = SCRIPT("ulimit -n 80; $0 --json=report.json $1 children 100 leak");
    assert_status(run, 23);
    with_report(run, scratch_path("report.json"));
    cr_expect_eq(json_array_size(json_at(run->report, "processes")), 100);
    cr_expect_eq(number_at(assert_finding(run, "leak", "buffer"), "count"), 100);
}

Test(descendants, one_past_the_limit_of_descriptors_reports_by_itself)
{
    struct run *run = SCRIPT("ulimit -n 40; $0 $1 leak children 1 leak");
    assert_reported(run, "incomplete: 1 of the processes could not be followed");
    assert_run(run, text_count(run->err, "SUMMARY") == 2);
}

Test(descendants, exec_ends_one_process_and_begins_another)
{
    struct run *run = RUN(STEPS("leak", "exec", "leak"));
    cr_expect_str_eq(text_at(run->report, "processes.0.end"), "abrupt");
    cr_expect_str_eq(text_at(run->report, "processes.1.end"), "exit");
    cr_expect_eq(count_objects(run, "live", "buffer"), 1);
    cr_expect_eq(count_objects(run, "leak", "buffer"), 1);
}

Test(descendants, one_that_outlives_the_command_is_running_and_reports_later)
{
    struct run *run = START(STEPS("daemon", "wait", "leak"));
    char *pid = await_pid(run);
    run_await(run, "SUMMARY");
    run_finish(run);
    assert_status(run, 0);
    cr_expect_str_eq(text_at(run->report, "processes.0.end"), "running");
    cr_expect_eq(count_findings(run, "leak", NULL), 0);

    int stem = (int)(strlen(run->report_path) - strlen(".json"));
    with_report(run, text_format("%.*s.%s.json", stem, run->report_path, pid));
    assert_finding(run, "leak", "buffer");
}

Test(descendants, the_program_reports_if_the_command_is_killed)
{
    struct run *run = START(STEPS("leak", "wait"), .no_report = true);
    await_pid(run);
    kill(run->pid, SIGKILL);
    run_finish(run);
    assert_reported(run, "leak: 1 buffer");
}

Test(descendants, closing_every_descriptor_loses_nothing)
{
    struct run *run = RUN(STEPS("clean", "close-others", "misuse", "leak", "vanish"),
                          .options = LIST("on-misuse=refuse"));
    assert_finding(run, "double-release", "buffer");
    assert_finding(run, "live", "buffer");
}

Test(descendants, an_inner_command_reports_by_itself)
{
    struct run *run = SCRIPT("$0 --json=outer.json --exitcode=5 $0 $1 leak");
    assert_status(run, 5);
    assert_run(run, text_count(run->err, "SUMMARY") == 1);
    assert_reported(run, "1 run under another cltrack");
    cr_expect_eq(count_findings(with_report(run, scratch_path("outer.json")), NULL, NULL), 0);

    run = SCRIPT("$0 $0 env");
    assert_run(run, text_count(run->out, "libcltrack.so") == 1);
}

Test(descendants, one_that_cannot_share_its_ledger_is_not_passed_over)
{
    struct run *run = RUN(STEPS("no-files", "leak"));
    assert_reported(run, "check 'ulimit -f'");
    assert_reported(run, "this report is incomplete");
    assert_run(run, !strstr(run->err, "no OpenCL call seen"));
}
