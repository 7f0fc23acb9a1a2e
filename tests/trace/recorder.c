/* The recorder: kept apart from others, gone afterwards, and never in the program's way. */
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/trace/traces.h"

/* The process whose command line ends in this folder, or 0. */
static pid_t recorder_of(const char *folder)
{
    const char *script =
        text_format("grep -lzxF '%s' /proc/[0-9]*/cmdline 2>/dev/null | cut -d/ -f3 | while read p;"
                    "do if grep -sqz '/record$' /proc/$p/cmdline; then echo $p; fi; done",
                    folder);
    return (pid_t)strtol(shell(script)->out, NULL, 10);
}

static struct run *start_obeying(const char *folder)
{
    struct run *run = START(.program = "traced", .arguments = LIST("obey"),
                            .options = LIST(text_format("trace=%s", folder), "exitcode=0"));
    run_await(run, "ready");
    return run;
}

static pid_t signal_recorder(int signal)
{
    pid_t recorder = recorder_of(trace_folder());
    cr_assert(recorder > 0 && kill(recorder, signal) == 0);
    return recorder;
}

static void churn(struct run *run)
{
    run_send(run, "\n");
    run_await(run, "churned");
}

static void assert_cut_short(const char *folder)
{
    struct run *replayed = replay(folder, NULL);
    assert_reported(replayed, "was cut short");
    assert_finding(replayed, "live", "context");
    cr_assert_eq(count_findings(replayed, "leak", NULL), 0);
}

Test(recorder, of_each_of_two_runs_at_once_has_its_own_events)
{
    const char *folders[] = {scratch_path("first"), scratch_path("second")};
    struct run *runs[] = {start_obeying(folders[0]), start_obeying(folders[1])};
    for (size_t i = 0; i < 2; i++) {
        assert_status(run_finish(runs[i]), 0);
        cr_assert_eq(recorder_of(folders[i]), 0);
        struct run *replayed = replay(folders[i], NULL);
        cr_assert_eq(json_array_size(json_at(replayed->report, "processes")), 1);
        cr_assert_eq(number_at(replayed->report, "processes.0.pid"),
                     number_at(runs[i]->report, "processes.0.pid"));
    }
}

Test(recorder, closes_the_trace_when_the_command_is_killed)
{
    struct run *run = start_obeying(trace_folder());
    kill(-run->pid, SIGKILL);
    assert_reported(run_finish(run), "since the command has died");
    assert_cut_short(trace_folder());
}

Test(recorder, ends_when_the_program_cannot_run)
{
    assert_status(RUN(.program = "/absent", .options = LIST(trace_option())), 127);
    cr_assert_eq(recorder_of(trace_folder()), 0);
}

Test(recorder, does_not_start_in_a_folder_that_is_in_use)
{
    shell("mkdir trace; echo precious >trace/notes");
    struct run *run =
        RUN(.program = "observed", .arguments = LIST("leak"), .options = LIST(trace_option()));
    assert_status(run, 2);
    assert_reported(run, "name a new or empty folder");
    cr_assert_str_eq(file_text(scratch_path("trace/notes")), "precious\n");
}

Test(recorder, that_is_killed_lets_the_program_go_on_and_leaves_its_closed_parts)
{
    struct run *run = start_obeying(trace_folder());
    shell("until test -s trace/*/metadata; do sleep .1; done");
    signal_recorder(SIGKILL);
    churn(run);
    assert_status(run_finish(run), 1);
    assert_reported(run, "the recorder died");
    assert_cut_short(trace_folder());
}

Test(recorder, that_is_stopped_lets_the_program_go_on_and_counts_the_loss)
{
    struct run *run = start_obeying(trace_folder());
    /* Its writers go on until the thread that takes the signal has had the processor. */
    shell(text_format("until grep -q '^State:.T' /proc/%d/status; do sleep .01; done",
                      signal_recorder(SIGSTOP)));
    churn(run);
    assert_status(run_finish(run), 1);
    assert_reported(run, "are lost: it went on while the recorder was stopped");
    assert_cut_short(trace_folder());
}

Test(recorder, that_is_terminated_closes_the_trace)
{
    struct run *run = start_obeying(trace_folder());
    signal_recorder(SIGTERM);
    run_await(run, "stops here, on SIGTERM");
    churn(run);
    assert_status(run_finish(run), 1);
    assert_run(run, !strstr(run->err, "died"));
    assert_cut_short(trace_folder());
}

static void require_namespaces(void)
{
    if (RUN(.program = "unshare", .way = WAY_NONE, .arguments = LIST("-rmn", "true"))->status != 0)
        cr_skip_test("this system refuses user namespaces");
}

Test(recorder, is_reached_from_another_user_and_network_namespace)
{
    require_namespaces();
    assert_status(RUN(.program = "unshare", .options = LIST(trace_option(), "exitcode=0"),
                      .arguments = LIST("-Un", program_path("traced"), "obey")),
                  0);
    assert_finding(replay(trace_folder(), NULL), "leak", "buffer");
}

Test(recorder, stops_before_the_disk_is_full)
{
    require_namespaces();
    const char *script = "mkdir disk; mount -t tmpfs -o size=2m none disk;"
                         "yes '' | head | \"$0\" --exitcode=0 --trace=disk/trace \"$1\" obey;"
                         "status=$?; cp -r disk/trace .; exit $status";
    struct run *run =
        RUN(.program = "unshare", .way = WAY_NONE, .directory = scratch_path("."),
            .arguments = LIST("-rm", "sh", "-c", script, command_path(), program_path("traced")));
    assert_status(run, 1);
    assert_reported(run, "is nearly full");
    cr_assert_eq(text_count(run->out, "churned"), 10);
    assert_cut_short(trace_folder());
}

Test(recorder, says_so_when_a_write_fails)
{
    struct run *run = start_obeying(trace_folder());
    const struct rlimit limit = {64 << 10, 64 << 10};
    cr_assert(prlimit(recorder_of(trace_folder()), RLIMIT_FSIZE, &limit, NULL) == 0);
    churn(run);
    assert_status(run_finish(run), 1);
    assert_reported(run, "is lost, and recording stops here");
    assert_run(run, !strstr(run->err, "died"));
}

Test(recorder, fails_the_run_if_a_process_could_not_be_recorded)
{
    struct run *run = RUN(.program = "sh", .options = LIST(trace_option(), "exitcode=0"),
                          .arguments = LIST("-c", "\"$0\" obey; ulimit -f 2048; \"$0\" obey",
                                            program_path("traced")));
    assert_status(run, 1);
    assert_reported(run, "KiB of shared memory: File too large");
    assert_reported(run, "1 of 2 processes could not be recorded");
}

Test(recorder, leaves_a_stream_that_is_read_as_far_as_it_goes_when_it_is_truncated)
{
    RUN(.program = "traced", .arguments = LIST("census"), .options = LIST(trace_option()));
    shell("truncate -s -20 trace/*/stream");
    struct run *replayed = replay(trace_folder(), NULL);
    assert_reported(replayed, "stream' is truncated");
    assert_finding(replayed, "live", "context");
}
