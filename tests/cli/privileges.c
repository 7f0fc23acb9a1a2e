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

Test(privileges, a_descendant_counts_as_another_user_and_in_another_network)
{
    need_root();
    const char *const changes[] = {"nobody", "unshare"};
    for (size_t index = 0; index < sizeof changes / sizeof *changes; index++) {
        if (index == 1 && SCRIPT("$1 unshare")->status != 0)
            cr_skip_test("this root may not make a network namespace");
        struct run *run =
            RUN(STEPS(changes[index], "leak", "misuse"), .options = LIST("on-misuse=refuse"));
        assert_status(run, 23);
        assert_finding(run, "leak", "buffer");
        assert_run(run, text_count(run->err, "SUMMARY") == 1);
    }
}

/* What a stranger can learn is the abstract socket's name, and not the folder's. */
Test(privileges, the_command_takes_no_ledger_from_another_user_without_the_folder)
{
    need_root();
    struct run *command =
        START(.program = "sh",
              .arguments = LIST("-c", "echo ${CLTRACK_CHANNEL%%/*}; read _; true"));
    run_await(command, "\n");
    char *channel =
        text_format("CLTRACK_CHANNEL=%.*s", (int)strcspn(command->out, "\n"), command->out);
    struct run *stranger = RUN(STEPS("nobody", "leak"), .way = WAY_LAYER, .no_report = true,
                               .environment = LIST(channel));
    assert_reported(stranger, "leak: 1 buffer");
    run_finish(command);
    assert_status(command, 0);
    cr_expect_eq(json_array_size(json_at(command->report, "processes")), 0);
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
