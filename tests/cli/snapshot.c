/* snapshot and top, on running processes. */
#include "tests/cli/cli.h"

static struct run *snapshot_of(const char *pid)
{
    char *path = scratch_path("snapshot.json");
    struct run *run = CLTRACK("snapshot", pid, text_format("--json=%s", path));
    assert_status(run, 0);
    return with_report(run, path);
}

Test(snapshot, lists_live_objects_through_each_way_in)
{
    EACH_WAY (way) {
        struct run *program = START(STEPS("leak", "leak", "wait"), .way = way);
        char *pid = await_pid(program);
        struct run *run = snapshot_of(pid);
        cr_expect_eq(count_objects(run, "live", "buffer"), 2);
        cr_expect_str_eq(text_at(run->report, "processes.0.end"), "running");
        assert_printed(run, "steps.c:");
        assert_printed(run, text_format("thread %s", pid));
        run_finish(program);
    }
}

Test(snapshot, a_command_stands_for_its_descendants)
{
    struct run *program = START(STEPS("leak", "children", "1", "leak", "wait"));
    await_pid(program);
    struct run *run = snapshot_of(text_format("%d", program->pid));
    cr_expect_eq(json_array_size(json_at(run->report, "processes")), 2);
    run_finish(program);
}

Test(snapshot, finds_a_ledger_that_the_program_closed)
{
    struct run *program = START(STEPS("leak", "close-others", "wait"));
    cr_expect_eq(count_objects(snapshot_of(await_pid(program)), "live", "buffer"), 1);
    run_finish(program);
}

static void expect_error(const char *pid, const char *words)
{
    for (const char *const *command = LIST("snapshot", "top"); *command; command++) {
        struct run *run = CLTRACK(*command, pid);
        assert_status(run, 2);
        assert_reported(run, words);
    }
}

Test(snapshot, explains_a_bad_pid)
{
    expect_error("12x", "'12x' is not a pid");
    expect_error("2147483647", "there is no running process 2147483647");
    struct run *untracked = START(STEPS("wait"), .way = WAY_NONE);
    expect_error(await_pid(untracked), "is not tracked");
    run_finish(untracked);
}

Test(top, prints_tables_into_a_pipe)
{
    struct run *program = START(STEPS("leak", "leak", "wait"));
    struct run *run = CLTRACK("top", await_pid(program), "--updates=2", "--interval=0.01");
    assert_status(run, 0);
    assert_run(run, text_count(run->out, "3 objects held, 128 B of device memory") == 2);
    assert_run(run, text_count(run->out, "2      128 B       +0.0  buffer") == 2);
    assert_run(run, strstr(run->out, " buffer ") < strstr(run->out, " context "));
    run_finish(program);
}

Test(top, shows_a_rate_and_ends_with_the_process)
{
    struct run *program = START(STEPS("clean", "wait", "leak", "wait"));
    struct run *run = START(.program = command_path(), .way = WAY_NONE,
                            .arguments = LIST("top", "--interval=0.02", await_pid(program)));
    run_await(run, "1 object held");
    run_send(program, "\n");
    run_await(run, "  buffer ");
    run_finish(program);
    run_finish(run);
    assert_printed(run, "has ended");
    assert_run(run, strtod(strstr(run->out, "1       64 B") + strlen("1       64 B"), NULL) > 0);
}

Test(top, refuses_bad_values)
{
    for (const char *const *flag = LIST("--sort=age", "--interval=0", "--updates=-1", "--json=x");
         *flag; flag++) {
        struct run *run = CLTRACK("top", *flag, "1");
        assert_status(run, 2);
        assert_reported(run, text_format("%.*s", (int)strcspn(*flag, "="), *flag));
    }
}
