/* Other users, and programs that run with more rights than their caller. */
#include <linux/capability.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "tests/cli/cli.h"

#define NOGROUP 65534

static void need_root(void)
{
    if (geteuid() != 0)
        cr_skip_test("only root can change its user and group");
}

/* With two group ids, the kernel marks the next exec just as it does a setgid file's. */
static void gain_a_group(void)
{
    if (setegid(NOGROUP) != 0)
        _exit(EXIT_FAILURE);
}

Test(privileges, a_setgid_program_ignores_the_options)
{
    need_root();
    char *path = scratch_path("report.json");
    const char *const *options = LIST(text_format("CLTRACK_OPTIONS=json=%s:exitcode=9", path),
                                      "CLTRACK_RUN_OPTIONS=exitcode=8");
    struct run *run = RUN(.program = "steps-fixed-path", .arguments = LIST("leak"), .way = WAY_NONE,
                          .environment = options, .prepare = gain_a_group);
    assert_status(run, 0);
    assert_reported(run, "SUMMARY");
    cr_expect_not(file_exists(path));

    run = RUN(.program = "steps-fixed-path", .arguments = LIST("leak"), .way = WAY_NONE,
              .environment = options);
    assert_status(run, 8);
    cr_expect(file_exists(path));
}

Test(privileges, the_command_takes_no_ledger_from_another_user)
{
    need_root();
    struct run *run = RUN(STEPS("nobody", "leak"));
    assert_reported(run, "a process of another user is not in this report");
    cr_expect_eq(json_array_size(json_at(run->report, "processes")), 0);
}

/* This leaves root with no more right to look into a process than any user has. */
static void lose_the_right_to_trace(void)
{
    prctl(PR_CAPBSET_DROP, CAP_SYS_PTRACE);
}

Test(privileges, snapshot_explains_a_process_that_it_may_not_read)
{
    struct run *program = START(STEPS("leak", "private", "wait"), .way = WAY_LAYER);
    struct run *run =
        RUN(.program = command_path(), .way = WAY_NONE,
            .arguments = LIST("snapshot", await_pid(program)), .prepare = lose_the_right_to_trace);
    assert_status(run, 2);
    assert_reported(run, "is another user's, or forbids inspection");
    run_finish(program);
}
