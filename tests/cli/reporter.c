/* Without the command, the library starts a reporter that the program cannot see. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/cli/cli.h"

#define ALONE .way = WAY_DROP_IN, .options = LIST("on-misuse=refuse")

Test(reporter, raises_no_signal_and_leaves_no_child)
{
    struct run *run = RUN(STEPS("spy", "misuse", "tell"), ALONE);
    assert_status(run, 0);
    assert_reported(run, "steps.c:");
    cr_expect_str_eq(run->out, "0 signals, 0 forks, no child\n");
    assert_run(run, strstr(run->err, "double-release") < strstr(run->err, "after the misuse"));
}

Test(reporter, runs_from_a_small_stack_with_children_ignored)
{
    struct run *run = RUN(STEPS("ignore-children", "small-stack"), ALONE);
    assert_reported(run, "misuse_on_thread");
    assert_finding(run, "double-release", "buffer");
}

Test(reporter, runs_with_every_descriptor_closed)
{
    struct run *run =
        RUN(STEPS("clean", "close-others", "close-standard", "misuse", "leak"), ALONE);
    remove(last_resort_path(run->pid));
    assert_finding(run, "double-release", "buffer");
    assert_finding(run, "leak", "buffer");
}

/* The suppression file is a pipe, which keeps the reporter waiting for as long as the test likes.
 */
Test(reporter, holds_the_other_threads_still_at_exit, .timeout = 60)
{
#ifdef TEST_SANITIZED
    cr_skip_test("a sanitizer lingers at exit, until the threads have thawed");
#endif
    char *gate = scratch_path("gate");
    cr_assert_eq(mkfifo(gate, 0600), 0);
    struct run *run =
        START(STEPS("leak", "spin"), .way = WAY_DROP_IN, .directory = scratch_path("."),
              .options = LIST(text_format("suppressions=%s", gate), "exitcode=23"));
    int writer = open(gate, O_WRONLY | O_CLOEXEC);
    scratch_file("poison", "");
    usleep(100000);
    close(writer);
    run_finish(run);
    assert_status(run, 23);
}

Test(reporter, runs_after_exit_from_a_handler_that_interrupted_malloc_and_stdio)
{
#ifdef TEST_SANITIZED
    cr_skip_test("a sanitizer replaces malloc itself");
#endif
    EACH_WAY (way) {
        struct run *run =
            RUN(.program = "exit_in_handler", .way = way, .options = LIST("exitcode=23"));
        assert_status(run, 23);
        assert_finding(run, "leak", "context");
    }
}

Test(reporter, paths_resolve_at_the_start_and_anew_for_each_child)
{
    struct run *run = SCRIPT("CLTRACK_OPTIONS=json=%p.json $1-drop-in clean chdir children 2 leak;"
                             "ls *.json | wc -l");
    cr_expect_str_eq(run->out, "3\n", "%s", run_describe(run));
}

Test(reporter, a_missing_executable_leaves_a_plain_line)
{
    struct run *run =
        SCRIPT("mkdir lib; cp \"$LIBRARY\" lib; OPENCL_LAYERS=$PWD/lib/libcltrack.so.0"
               " $1 leak",
               .environment = LIST(text_format("LIBRARY=%s", library_path())));
    assert_status(run, 0);
    assert_reported(run, "cltrack: leak: 1 buffer");
    assert_reported(run, "/steps+0x");
}

Test(reporter, a_bad_option_is_named_and_the_program_runs)
{
    struct run *run = RUN(STEPS("leak"), .way = WAY_DROP_IN, .options = LIST("nonsense=1"));
    assert_status(run, 0);
    assert_reported(run, "unknown option 'nonsense'");
    assert_finding(run, "leak", "buffer");
}
