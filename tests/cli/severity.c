/* error=, no-error= and on-misuse=trap, under each way in and on saved reports. */
#include <signal.h>

#include "tests/cli/cli.h"

#define UNSEEN .program = "notes", .arguments = LIST("buffer_straight_from_the_driver")

static const char *severity_of(const struct run *run, const char *id)
{
    return text_at(assert_finding(run, id, NULL), "severity");
}

Test(severity, a_note_can_be_an_error_under_each_way_in)
{
    EACH_WAY (way) {
        struct run *run =
            RUN(UNSEEN, .way = way, .options = LIST("error=unknown-handle", "exitcode=23"));
        assert_status(run, 23);
        cr_expect_str_eq(severity_of(run, "unknown-handle"), "error");
        assert_reported(run, "(shown above)");
    }
}

Test(severity, an_error_can_be_a_note_under_each_way_in)
{
    EACH_WAY (way) {
        struct run *run =
            RUN(STEPS("leak", "misuse"), .way = way,
                .options = LIST("no-error=leak,double-release", "exitcode=23", "on-misuse=abort"));
        assert_status(run, 0);
        cr_expect_str_eq(severity_of(run, "leak"), "note");
        cr_expect_str_eq(severity_of(run, "double-release"), "note");
    }
}

Test(severity, on_misuse_acts_on_a_note_that_was_made_an_error)
{
    struct run *run = RUN(UNSEEN, .options = LIST("error=unknown-handle", "on-misuse=abort"));
    assert_run(run, run->signal == SIGABRT);
    run = RUN(UNSEEN, .options = LIST("error=unknown-handle", "on-misuse=refuse"));
    assert_reported(run, "failed: (clReleaseMemObject(buffer)) == CL_SUCCESS");
}

Test(severity, flags_add_up_and_the_last_word_wins)
{
    assert_status(RUN(STEPS("leak"), .options = LIST("no-error=leak", "no-error=live")), 0);
    assert_status(RUN(STEPS("leak"), .options = LIST("error=leak", "no-error=leak")), 0);
    assert_status(RUN(STEPS("leak"), .options = LIST("no-error=leak", "error=growth,leak")), 23);
    assert_status(RUN(STEPS("leak"), .options = LIST("error=leak"),
                      .environment = LIST("CLTRACK_OPTIONS=no-error=live,leak")),
                  23);
    assert_status(RUN(STEPS("leak"), .environment = LIST("CLTRACK_OPTIONS=no-error=live,leak")), 0);
}

Test(severity, no_error_beats_strict)
{
    const char *const *scenario = LIST("sub_buffer_keeps_its_buffer");
    assert_status(RUN(.program = "notes", .arguments = scenario,
                      .options = LIST("no-error=kept-alive-use", "strict")),
                  0);
}

Test(severity, a_saved_one_stands_until_an_option_names_it)
{
    const char *passed = RUN(STEPS("leak"), .options = LIST("no-error=leak"))->report_path;
    assert_status(CLTRACK("report", passed), 0);
    assert_status(CLTRACK("report", "--error=leak", passed), 23);
    const char *failed = RUN(UNSEEN, .options = LIST("error=unknown-handle"))->report_path;
    assert_status(CLTRACK("report", failed), 23);
    assert_status(CLTRACK("report", "--no-error", "unknown-handle", failed), 0);
}

Test(severity, a_snapshot_can_fail_on_what_is_live)
{
    struct run *program = START(STEPS("leak", "wait"));
    const char *pid = await_pid(program);
    assert_status(CLTRACK("snapshot", pid), 0);
    assert_status(CLTRACK("snapshot", pid, "--error=live"), 23);
    run_finish(program);
}

Test(severity, leaks_after_a_failing_exit_are_said_to_be_the_error_paths)
{
    EACH_WAY (way) {
        struct run *run = RUN(STEPS("leak", "fail"), .way = way);
        assert_reported(run, "exited with status 7, so its leaks may only be the error path's");
        assert_printed(CLTRACK("report", run->report_path), "exited with status 7");
        run = RUN(STEPS("leak"), .way = way);
        assert_run(run, !strstr(run->err, "error path"));
    }
}

Test(trap, without_a_debugger_the_program_goes_on)
{
    EACH_WAY (way) {
        struct run *run =
            RUN(STEPS("misuse"), .way = way, .options = LIST("on-misuse=trap", "exitcode=23"));
        assert_status(run, 23);
        assert_reported(run, "after the misuse");
    }
}

Test(trap, a_handler_of_the_programs_gets_the_signal)
{
    assert_printed(RUN(STEPS("spy", "misuse", "tell"), .options = LIST("on-misuse=trap")),
                   "1 signals");
}
