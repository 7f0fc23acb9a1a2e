/* interrupted-call: where each thread was when its process died, or at a snapshot. */
#include <signal.h>

#include "tests/cli/cli.h"

#define STUCK(how) .program = "stuck", .arguments = LIST(how)

static json_t *inside(const struct run *run, const char *call)
{
    size_t index;
    json_t *finding, *findings = findings_of(run, "interrupted-call", NULL);
    json_array_foreach (findings, index, finding) {
        if (strcmp(text_at(finding, "call"), call) == 0)
            return finding;
    }
    cr_assert_fail("no thread is inside %s\n%s", call, run_describe(run));
    return NULL;
}

/* A call whose stack is not taken is known by its return address, which takes tail calls. */
static void expect_asking(const struct run *program, const json_t *finding)
{
#if defined(__OPTIMIZE__) && !defined(TEST_SANITIZED)
    assert_frame(program, finding, "used.0", "ask");
#endif
    assert_run(program, number_at(finding, "count") == 1);
}

static void expect_hanging(const struct run *program, const struct run *reported)
{
    assert_run(reported, count_findings(reported, "interrupted-call", NULL) == 2);
    assert_run(reported, number_at(inside(reported, "clFinish"), "count") == 2);
    assert_frame(program, inside(reported, "clFinish"), "used.0", "finish");
    expect_asking(program, inside(reported, "clGetMemObjectInfo"));
}

Test(interrupted, a_crash_names_the_signal_and_the_call)
{
    for (int plain = 0; plain < 2; plain++) {
        struct run *run = RUN(STUCK("crash"), .plain_loader = plain);
        assert_run(run, run->signal == SIGSEGV);
        assert_run(run, number_at(run->report, "processes.0.signal") == SIGSEGV);
        assert_reported(run, "interrupted-call: 1 thread inside clGetMemObjectInfo");
        expect_asking(run, inside(run, "clGetMemObjectInfo"));
        assert_printed(CLTRACK("report", run->report_path), "killed by SIGSEGV");
    }
}

Test(interrupted, a_snapshot_and_a_time_out_name_the_call_of_each_thread)
{
    struct run *program = START(STUCK("hang"));
    const char *pid = await_pid(program), *path = scratch_path("snapshot.json");
    struct run *snapshot = CLTRACK("snapshot", pid, text_format("--json=%s", path));
    assert_status(snapshot, 0);
    expect_hanging(program, with_report(snapshot, path));

    kill(program->pid, SIGTERM);
    expect_hanging(program, run_finish(program));
    assert_reported(program, "killed by SIGTERM");
}

Test(interrupted, a_call_that_returned_or_whose_thread_ended_is_none)
{
    for (const char *const *how = LIST("between", "leave"); *how; how++) {
        struct run *run = RUN(STUCK(*how));
        assert_reported(run, "killed by SIGKILL");
        assert_run(run, count_findings(run, "interrupted-call", NULL) == 0);
    }
}
