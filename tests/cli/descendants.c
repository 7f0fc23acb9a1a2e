/* One report covers every process under the command. */
#include <signal.h>
#include <sys/wait.h>

#include "tests/cli/cli.h"

Test(descendants, many_short_ones_need_few_descriptors)
{
    struct run *run = SCRIPT("ulimit -n 80; $0 --json=report.json $1 children 100 leak");
    assert_status(run, 23);
    with_report(run, scratch_path("report.json"));
    cr_expect_eq(json_array_size(json_at(run->report, "processes")), 100);
    cr_expect_eq(number_at(assert_finding(run, "leak", "buffer"), "count"), 100);
}

Test(descendants, one_past_the_limit_of_descriptors_still_counts)
{
    struct run *run = SCRIPT("ulimit -n 40; $0 --json=report.json $1 clean children 1 leak");
    assert_status(run, 23);
    assert_run(run, text_count(run->err, "SUMMARY") == 1 && !strstr(run->err, "incomplete"));
    assert_finding(with_report(run, scratch_path("report.json")), "leak", "buffer");
}

Test(descendants, one_with_no_descriptor_left_is_reported_once)
{
    EACH_WAY (way) {
        struct run *run = RUN(STEPS("leak", "no-descriptors", "misuse"), .way = way,
                              .options = LIST("on-misuse=refuse"));
        assert_finding(run, "leak", "buffer");
        assert_run(run, text_count(run->err, "SUMMARY") == 1);
        assert_run(run, strstr(run->err, "released by") < strstr(run->err, "after the misuse"));
    }
}

Test(descendants, one_that_cannot_reach_the_folder_uses_the_other_socket)
{
    struct run *run = SCRIPT("$0 sh -c 'CLTRACK_CHANNEL=${CLTRACK_CHANNEL%%/*}/absent $0 leak' $1");
    assert_status(run, 23);
    assert_run(run, text_count(run->err, "SUMMARY") == 1);
}

Test(descendants, one_that_is_cut_off_says_so)
{
    struct run *run = SCRIPT("$0 sh -c 'CLTRACK_CHANNEL=absent $0 leak' $1");
    assert_reported(run, "its summary and status leave out what follows");
    assert_reported(run, "leak: 1 buffer");
}

Test(descendants, the_folder_is_unlisted_and_removed)
{
    struct run *run = SCRIPT("$0 sh -c 'folder=/${CLTRACK_CHANNEL#*/}; echo ${folder%/*};"
                             "stat -c %a ${folder%/*}; grep -c ${folder##*/} /proc/net/unix'");
    char *rest = strchr(run->out, '\n');
    cr_assert_str_eq(rest, "\n711\n0\n");
    *rest = '\0';
    cr_expect_not(file_exists(run->out));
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
    waitid(P_PID, (id_t)run->pid, &(siginfo_t){0}, WEXITED | WNOWAIT);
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
    cr_expect_str_eq(text_at(run->report, "processes.0.gaps.0"), "unreported");
    assert_reported(run, "0 suppressed, incomplete");
    assert_reported(run, "'ulimit -f'");
    assert_reported(run, "this report is incomplete");
    assert_run(run, !strstr(run->err, "no OpenCL call seen"));
}
