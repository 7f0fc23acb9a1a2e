/* sweep reports what a failure adds, and nothing else. */
#include "tests/cli/cli.h"

static struct run *sweep(const char *flaw, const char *flag)
{
    char *path = scratch_path("sweep.json");
    return with_report(CLTRACK("sweep", text_format("--json=%s", path), flag, "--",
                               program_path("error_paths"), flaw),
                       path);
}

Test(sweep, finds_an_early_return_leak)
{
    struct run *run = sweep("leak", "--show-output");
    assert_status(run, 23);
    json_t *leak = assert_finding(run, NULL, NULL);
    cr_expect_str_eq(text_at(leak, "id"), "leak");
    assert_frame(run, leak, "created.0", "first");
    assert_frame(run, leak, "injected.0", "second");
    assert_reported(run, "[4/4] clCreateBuffer");

    char *hint = text_format("%.28s", strstr(run->err, "--fail-site="));
    run = CLTRACK(hint, program_path("error_paths"), "leak");
    assert_reported(run, "leak: 1 buffer");
}

Test(sweep, leaves_out_what_leaks_anyway)
{
    struct run *run = sweep("none", "--quiet");
    assert_status(run, 0);
    cr_expect_eq(count_findings(run, NULL, NULL), 0);
    assert_run(run, !*run->out && !*run->err);
}

Test(sweep, finds_a_crash)
{
    struct run *run = sweep("crash", "--quiet");
    assert_status(run, 23);
    cr_expect_str_eq(text_at(assert_finding(run, "crash", NULL), "stacks.injected.0.function"),
                     "work");
    assert_reported(run, "killed by SIGKILL");
}

Test(sweep, finds_a_crash_behind_a_script)
{
    struct run *run =
        CLTRACK("sweep", "sh", "-c", "\"$0\" crash; exit $?", program_path("error_paths"));
    assert_status(run, 23);
    assert_reported(run, "killed by SIGKILL");
}

Test(sweep, says_when_there_is_nothing_to_fail)
{
    struct run *run = CLTRACK("sweep", "true");
    assert_status(run, 2);
    assert_reported(run, "made no OpenCL object");
    run = CLTRACK("sweep", "--timeout=0.05", "sleep", "100");
    assert_status(run, 2);
    assert_reported(run, "raise --timeout");
}

Test(sweep, says_when_a_site_is_not_reached_again)
{
    struct run *run = SCRIPT("$0 sweep sh -c 'mkdir once && \"$0\" clean' $1");
    assert_reported(run, "2 of 2 sites were not reached again");
}

Test(sweep, says_when_it_cannot_see_leaks)
{
    struct run *run = CLTRACK("sweep", program_path("steps"), "leak", "vanish");
    assert_reported(run, "skips its exit code");
}
