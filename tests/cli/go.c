/* A Go program ends without its exit handlers. Programs of steps with Go's marks stand in for one.
 */
#include <signal.h>

#include "tests/cli/cli.h"

#define GO(...) .program = "steps_in_go", .arguments = LIST(__VA_ARGS__)

static void expect_no_verdict(struct run *run)
{
    assert_finding(run, "live", "buffer");
    cr_expect_eq(count_findings(run, "leak", NULL), 0);
}

Test(go, a_return_from_main_shows_leaks)
{
    struct run *run = RUN(GO("leak", "leak", "vanish"));
    assert_status(run, 23);
    cr_expect_eq(count_objects(run, "leak", "buffer"), 2);
    cr_expect_str_eq(text_at(run->report, "processes.0.end"), "exit");
}

Test(go, so_does_a_descendants_or_else_the_report_is_incomplete)
{
    struct run *run = RUN(.program = "sh", .arguments = LIST("-c", "$0 leak vanish; true",
                                                             program_path("steps_in_go")));
    if (run->status == 23)
        assert_finding(run, "leak", "buffer");
    else
        cr_expect_str_eq(text_at(run->report, "processes.0.gaps.0"), "unknown-end");
}

Test(go, a_panic_a_kill_or_an_exec_shows_none)
{
    expect_no_verdict(RUN(GO("leak", "panic")));
    expect_no_verdict(RUN(GO("leak", "become-true")));
    expect_no_verdict(RUN(.program = "sh", .arguments = LIST("-c", "$0 leak panic; true",
                                                             program_path("steps_in_go"))));
    struct run *run = START(GO("leak", "wait"));
    kill((pid_t)strtol(await_pid(run), NULL, 10), SIGKILL);
    expect_no_verdict(run_finish(run));
}

Test(go, a_c_program_that_holds_go_code_is_not_one)
{
    expect_no_verdict(RUN(.program = "steps_with_go", .arguments = LIST("leak", "vanish")));
}
