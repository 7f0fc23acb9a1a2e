/* Bad input is named before the program starts, and nothing is lost. */
#include "tests/cli/cli.h"

static void expect_refusal(const char *flag, const char *words)
{
    struct run *run = CLTRACK(flag, "echo", "started");
    assert_status(run, 2);
    assert_reported(run, words);
    assert_run(run, !*run->out);
}

Test(bad_input, options_and_values)
{
    expect_refusal("--jsno=x", "unknown option '--jsno'");
    expect_refusal("-x", "unknown option '-x'");
    expect_refusal("--json=", "--json needs a value");
    expect_refusal("--on-misuse=ignore",
                   "'ignore' is not an action; use pass, refuse, abort or trap");
    expect_refusal("--no-error=leak,lost", "'lost' is no finding id; use leak, double-release");
    expect_refusal("--json=%q{NOT_SET_ANYWHERE}", "variable that is not set");
    expect_refusal("--fail=clCreateBufer@1", "'clCreateBufer' is no OpenCL function");
    expect_refusal("--fail=clSVMFree@1", "clSVMFree has no way to return an error");
    expect_refusal("--\033[31m", "'--\\x1b[31m'");
}

Test(bad_input, files)
{
    expect_refusal("--suppressions=/no/such/file", "/no/such/file");
    expect_refusal(text_format("--suppressions=%s", scratch_file("typo", "leek:main\n")), "leek");
    expect_refusal("--json=/no/such/folder/x", "json: cannot write '/no/such/folder/x'");
    expect_refusal("--html=/no/such/folder/x", "html: cannot write");
    expect_refusal("--log-path=/", "log-path: cannot write '/'");
}

Test(bad_input, plug_ins)
{
    expect_refusal("--observer=/no/such.so", "cannot read '/no/such.so'");
    expect_refusal(text_format("--observer=%s", scratch_file("a.so", "text")), "shared library");
    expect_refusal(text_format("--observer=%s", test_driver_path()), "export clt_plugin_init");
}

Test(bad_input, the_environment_is_checked_too)
{
    struct run *run = RUN(STEPS("tell"), .environment = LIST("CLTRACK_OPTIONS=quite=1"));
    assert_status(run, 2);
    assert_reported(run, "CLTRACK_OPTIONS: unknown option 'quite'");
    assert_run(run, !*run->out);
}

Test(bad_input, an_output_may_not_replace_the_suppressions)
{
    char *path = scratch_file("mine", "leak:main\n");
    struct run *run = SCRIPT("$0 --suppressions=mine --gen-suppressions=./mine true");
    assert_status(run, 2);
    assert_reported(run, "both name");
    cr_expect_str_eq(file_text(path), "leak:main\n");
}

Test(bad_input, a_missing_program_keeps_the_old_reports)
{
    char *path = scratch_file("log", "earlier");
    struct run *run = CLTRACK(text_format("--log-path=%s", path), "no-such-program");
    assert_status(run, 127);
    assert_reported(run, "cannot run 'no-such-program'");
    cr_expect_str_eq(file_text(path), "earlier");

    run = CLTRACK(path);
    assert_status(run, 126);
    assert_reported(run, "permission to execute");
}

Test(bad_input, no_program)
{
    struct run *run = CLTRACK("--quiet");
    assert_status(run, 2);
    assert_reported(run, "no program to run");
}

Test(bad_input, a_subcommand_wins_over_a_bare_program)
{
    scratch_file("doctor", "#!/bin/sh\necho the program\n");
    struct run *run = SCRIPT("chmod +x doctor; PATH=.:$PATH; $0 -- doctor; $0 ./doctor;"
                             "$0 --quiet doctor");
    assert_status(run, 2);
    assert_reported(run, "'doctor' is a subcommand");
    assert_run(run, text_count(run->out, "the program") == 2);
}
