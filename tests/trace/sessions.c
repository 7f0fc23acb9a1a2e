/* The sessions and daemons of recordings: made, kept apart, and gone afterwards. */
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/trace/traces.h"

#define NOBODY 65534

static bool has_daemon(void)
{
    return *shell("lttng --no-sessiond list >/dev/null 2>&1 && echo yes || true")->out != '\0';
}

/* Any session of a recording names its folder, which lies in the scratch folder. */
static bool has_session(void)
{
    return strstr(shell("lttng --no-sessiond list 2>&1 || true")->out, trace_folder()) != NULL;
}

/* A recorder's command line names its folder too, and a private daemon's names its home. */
static bool has_process(void)
{
    const char *script = text_format(
        "cat /proc/[0-9]*/cmdline 2>/dev/null | tr '\\0' '\\n' | grep -x '%s/[a-z].*' || true",
        scratch_path("own"));
    return *shell(script)->out != '\0';
}

static const char *own_path(const char *name)
{
    mkdir(scratch_path("own"), 0777);
    return scratch_path(text_format("own/%s", name));
}

static struct run *start_paused(const char *folder)
{
    struct run *run = START(.program = "observed", .arguments = LIST("pause"),
                            .options = LIST(text_format("trace=%s", folder)));
    run_await(run, "paused");
    return run;
}

static void await_no_process(void)
{
    for (int tries = 0; has_process(); tries++) {
        cr_assert_lt(tries, 1200, "a recorder or its daemon stays");
        usleep(50000);
    }
}

Test(sessions, of_two_runs_at_once_each_have_their_own_events)
{
    bool had_daemon = has_daemon();
    struct run *first = start_paused(own_path("first"));
    struct run *second = start_paused(own_path("second"));
    /* As root the first has started the daemon, and must leave it to the second. */
    assert_status(run_finish(first), 23);
    assert_status(run_finish(second), 23);
    await_no_process();
    cr_assert_eq(has_daemon(), had_daemon);

    const struct run *runs[] = {first, second};
    for (size_t i = 0; i < 2; i++) {
        struct run *replayed = replay(own_path(i == 0 ? "first" : "second"), NULL);
        cr_assert_eq(json_array_size(json_at(replayed->report, "processes")), 1);
        cr_assert_eq(number_at(replayed->report, "processes.0.pid"),
                     number_at(runs[i]->report, "processes.0.pid"));
        cr_assert_eq(count_objects(replayed, "leak", "buffer"), 2);
    }
}

Test(sessions, end_when_the_command_is_killed)
{
    bool had_daemon = has_daemon();
    struct run *run = start_paused(own_path("trace"));
    cr_assert(has_process());
    kill(-run->pid, SIGKILL);
    run_finish(run);
    await_no_process();
    cr_assert_eq(has_daemon(), had_daemon);
    assert_finding(replay(own_path("trace"), NULL), "live", "buffer");
}

Test(sessions, end_when_the_program_cannot_run)
{
    struct run *run = RUN(.program = "/absent", .options = LIST(trace_option()));
    assert_status(run, 127);
    cr_assert_not(has_session());
}

Test(sessions, do_not_start_in_a_folder_that_is_in_use)
{
    shell("mkdir trace; echo precious >trace/notes");
    struct run *run =
        RUN(.program = "observed", .arguments = LIST("leak"), .options = LIST(trace_option()));
    assert_status(run, 2);
    assert_reported(run, "name a new or empty folder");
    cr_assert_str_eq(file_text(scratch_path("trace/notes")), "precious\n");
}

/* A copy that any user can read, since the build may lie in root's home. */
static void install_for_anybody(void)
{
    shell(text_format("chmod 755 .; mkdir -p own/bin; chmod 777 own; cp -a '%s' own/bin;"
                      "cp -a \"$(dirname '%s')\" own; cp '%s' '%s' own",
                      command_path(), library_path(), program_path("observed"),
                      test_driver_path()));
}

static void become_ordinary(void)
{
    if (getuid() == 0 && (setgid(NOBODY) != 0 || setuid(NOBODY) != 0))
        _exit(1);
}

static struct run *run_as_ordinary_user(const char *script)
{
    install_for_anybody();
    const char *whole =
        text_format("export HOME=$PWD TMPDIR=$PWD OCL_ICD_VENDORS=$PWD/libtest_driver.so;"
                    "unset LTTNG_HOME; %s",
                    script);
    return RUN(.program = "sh", .way = WAY_NONE, .arguments = LIST("-c", whole),
               .directory = own_path("."), .prepare = become_ordinary);
}

Test(sessions, of_an_ordinary_user_get_a_private_daemon_that_leaves_nothing)
{
    struct run *run = run_as_ordinary_user("bin/cltrack --trace=trace sh -c "
                                           "'ls -d $LTTNG_HOME >home; ./observed leak'; ls -A");
    assert_printed(run, "trace\n");
    assert_run(run, !strstr(run->out, "cltrack-") && !strstr(run->out, ".lttng"));
    cr_assert(strstr(file_text(own_path("home")), "/cltrack-"));
    cr_assert_not(has_process());
    assert_finding(replay(own_path("trace"), NULL), "leak", "buffer");
}

/* This also shows the provider as a plain plug-in, in buffers that a user's processes share. */
Test(sessions, of_the_user_go_on_beside_a_recording_and_can_hold_cltracks_events)
{
    struct run *run = run_as_ordinary_user(
        "exec 2>&1; lttng-sessiond --no-kernel --daemonize --pidfile=$PWD/pid;"
        "trap 'kill $(cat pid); while test -e .lttng/client-lttng-sessiond; do sleep .1; done' "
        "EXIT;"
        "lttng create mine --output=$PWD/mine; lttng enable-event --userspace 'cltrack:*';"
        "lttng start; bin/cltrack --trace=trace ./observed leak;"
        "bin/cltrack --observer=$(ls lib*/cltrack/lttng.so) ./observed leak;"
        "lttng list; lttng destroy mine");
    assert_printed(run, "mine [active]");
    assert_run(run, !strstr(run->out, ") cltrack-"));
    cr_assert_eq(count_objects(replay(own_path("trace"), NULL), "leak", "buffer"), 1);
    cr_assert_eq(count_objects(replay(own_path("mine"), NULL), "leak", "buffer"), 2);
}

Test(sessions, that_have_no_daemon_to_start_say_what_to_install)
{
    struct run *run =
        run_as_ordinary_user("PATH=/absent bin/cltrack --trace=trace ./observed leak");
    assert_status(run, 2);
    assert_reported(run, "install lttng-tools");
}
