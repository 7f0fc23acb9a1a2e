/* The command stands in for the program: towards other processes, and towards a terminal. */
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/cli/cli.h"

Test(signals, the_command_dies_as_the_program_did)
{
    struct run *run = START(STEPS("leak", "wait"));
    await_pid(run);
    kill(run->pid, SIGTERM);
    run_await(run, "SUMMARY");
    run_finish(run);
    assert_run(run, run->signal == SIGTERM);
    assert_finding(run, "live", "buffer");
}

Test(signals, one_that_the_program_handles_is_passed_on)
{
    struct run *run = START(STEPS("spy", "wait", "tell"));
    await_pid(run);
    kill(run->pid, SIGUSR1);
    run_await(run, "caught");
    run_finish(run);
    assert_status(run, 0);
    assert_printed(run, "1 signals");
}

Test(signals, the_command_stops_and_continues_with_the_program)
{
    struct run *run = START(STEPS("wait", "leak"));
    await_pid(run);
    for (int round = 0; round < 3; round++) {
        int status;
        kill(-run->pid, SIGTSTP);
        cr_assert_eq(waitpid(run->pid, &status, WUNTRACED), run->pid);
        cr_assert(WIFSTOPPED(status) && WSTOPSIG(status) == SIGTSTP);
        kill(-run->pid, SIGCONT);
        run_send(run, "x");
    }
    run_finish(run);
    assert_status(run, 23);
}

Test(signals, one_for_the_programs_parent_reaches_the_commands)
{
    struct run *run = SCRIPT("trap 'echo got' USR1; $0 sh -c 'kill -USR1 $PPID';"
                             "$0 sh -c '(kill -USR1 $PPID; sleep 0.3); echo alive'");
    cr_expect_str_eq(run->out, "got\nalive\ngot\n", "%s", run_describe(run));
}

Test(signals, one_for_the_programs_group_stays_in_it)
{
    struct run *run = SCRIPT("trap 'echo got' USR1;"
                             "setsid -w $0 sh -c 'trap \"echo own\" USR1; kill -USR1 0'");
    cr_expect_str_eq(run->out, "own\n", "%s", run_describe(run));
}

static int terminal;

/* The leader of a group cannot start a session, so it first joins its parent's. */
static void take_terminal(void)
{
    setpgid(0, getpgid(getppid()));
    if (setsid() < 0 || ioctl(open(ptsname(terminal), O_RDWR), TIOCSCTTY, 0) != 0)
        _exit(EXIT_FAILURE);
}

static void open_terminal(void)
{
    terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    cr_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
}

Test(signals, one_from_the_terminal_arrives_once, .init = open_terminal)
{
    struct run *run = START(STEPS("spy", "wait", "clean", "tell"), .prepare = take_terminal);
    await_pid(run);
    /* While the command is stopped, a copy from it cannot merge with the terminal's own. */
    kill(run->pid, SIGSTOP);
    cr_assert_eq(waitpid(run->pid, NULL, WUNTRACED), run->pid);
    cr_assert_eq(write(terminal, "\003", 1), 1);
    run_await(run, "caught");
    kill(run->pid, SIGCONT);
    run_finish(run);
    assert_status(run, 0);
    assert_printed(run, "1 signals");
}

Test(signals, a_hang_up_reaches_the_program, .init = open_terminal)
{
    struct run *run = START(STEPS("leak", "wait"), .prepare = take_terminal);
    await_pid(run);
    close(terminal);
    run_await(run, "SUMMARY");
    run_finish(run);
    assert_run(run, run->signal == SIGHUP);
}
