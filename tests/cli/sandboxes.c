/* Programs under a seccomp filter end as they do alone, and their leaks still count. */
#include <signal.h>

#include "tests/cli/cli.h"

#define LEAKS_FAIL .options = LIST("exitcode=23", "on-misuse=refuse")

static void expect_one_whole_report(struct run *run)
{
    assert_status(run, 23);
    assert_finding(run, "leak", "buffer");
    assert_run(run, text_count(run->err, "SUMMARY") == 1 && !strstr(run->err, "incomplete"));
}

Test(sandbox, a_filter_of_the_programs_own_never_kills_it)
{
    const char *const calls[] = {"membarrier", "memfd_create", "socket", "socketpair", "mremap"};
    for (size_t index = 0; index < sizeof calls / sizeof *calls; index++) {
        for (enum way way = WAY_COMMAND; way <= WAY_DROP_IN; way++) {
            const char *call = calls[index];
            expect_one_whole_report(
                RUN(STEPS("kill-on", call, "thread", "misuse", "leak"), .way = way, LEAKS_FAIL));
            expect_one_whole_report(RUN(STEPS("clean", "kill-on", call, "thread", "misuse", "leak"),
                                        .way = way, LEAKS_FAIL));
        }
    }
}

Test(sandbox, a_misuse_gets_a_line_at_once_and_its_stacks_in_the_report)
{
    struct run *run = RUN(STEPS("kill-on", "socket", "misuse", "vanish"), LEAKS_FAIL);
    assert_status(run, 23);
    assert_run(run, strstr(run->err, "cltrack: double-release") == run->err);
    assert_reported(run, "released by");
    assert_reported(run, ", incomplete");
}

Test(sandbox, an_inherited_filter_that_denies_a_call_loses_nothing)
{
    const char *const calls[] = {"membarrier", "memfd_create", "socket"};
    for (size_t index = 0; index < sizeof calls / sizeof *calls; index++) {
        EACH_WAY (way)
            expect_one_whole_report(
                RUN(STEPS("deny", calls[index], "exec", "thread", "leak"), .way = way, LEAKS_FAIL));
    }
}

Test(sandbox, an_inherited_filter_that_kills_needs_the_option)
{
    struct run *run = RUN(STEPS("kill-on", "socket", "exec", "leak"));
    assert_run(run, run->signal == SIGSYS);
    expect_one_whole_report(
        RUN(STEPS("kill-on", "socket", "exec", "leak"), .options = LIST("sandbox=always")));
}
