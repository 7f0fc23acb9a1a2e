/* The run command: status, streams, environment and report paths. */
#include "tests/cli/cli.h"

Test(run, errors_give_23_or_the_chosen_status)
{
    struct run *run = RUN(STEPS("leak"));
    assert_status(run, 23);
    run = RUN(STEPS("leak"), .options = LIST("exitcode=0"));
    assert_status(run, 0);
    run = RUN(STEPS("leak", "fail"), .options = LIST("exitcode=9"));
    assert_status(run, 7);
}

Test(run, a_failure_that_was_never_injected_is_said_even_when_quiet)
{
    EACH_WAY (way) {
        struct run *run =
            RUN(STEPS("clean"), .way = way, .options = LIST("quiet", "fail=clCreateBuffer@2"));
        assert_reported(run, "was never reached");
        cr_expect_str_eq(text_at(run->report, "processes.0.gaps.0"), "fail-unreached");
        run = RUN(STEPS("clean"), .way = way, .options = LIST("quiet", "fail=clCreateBuffer@1"));
        assert_run(run, !*run->err);
        run = RUN(STEPS("clean"), .way = way,
                  .options = LIST("fail=clCreateBuffer@1", "fail-site=1"));
        assert_reported(run, "was never reached");
    }
    struct run *run =
        SCRIPT("$0 --quiet --fail=clCreateBuffer@2 sh -c '$0 clean; $0 clean clean' $1");
    assert_run(run, !*run->err);
}

Test(run, quiet_keeps_the_warnings_that_nothing_was_checked)
{
    struct run *run = CLTRACK("--quiet", "true");
    assert_reported(run, "no OpenCL call seen");
    run = RUN(STEPS("clean"), .driver = DRIVER_NONE, .options = LIST("quiet"));
    assert_reported(run, "found no driver");
    assert_run(run, !strstr(run->err, "SUMMARY"));
}

Test(run, flags_beat_the_environment)
{
    struct run *run = RUN(STEPS("leak"), .environment = LIST("CLTRACK_OPTIONS=exitcode=5"));
    assert_status(run, 5);
    run = RUN(STEPS("leak"), .options = LIST("exitcode=6"),
              .environment = LIST("CLTRACK_OPTIONS=exitcode=5"));
    assert_status(run, 6);
}

Test(run, passes_on_input_and_arguments)
{
    struct run *run =
        SCRIPT("$0 --quiet sh -c 'cat; echo \"[$0] [$1]\"' --help '' ", .input = "in");
    assert_status(run, 0);
    cr_expect_str_eq(run->out, "in[--help] []\n");
}

Test(run, the_program_starts_as_it_would_alone)
{
    struct run *run = SCRIPT("trap '' CHLD HUP; ulimit -Sn 200;"
                             "show='grep ^Sig[BI] /proc/self/status; ulimit -n; ls /proc/self/fd';"
                             "bash -c \"$show\" >alone <&-; $0 bash -c \"$show\" >under <&-");
    assert_status(run, 0);
    cr_expect_str_eq(file_text(scratch_path("under")), file_text(scratch_path("alone")));
}

Test(run, keeps_other_layers_and_search_paths)
{
    struct run *run =
        RUN(.program = "env", .environment = LIST("OPENCL_LAYERS=/a.so", "LD_LIBRARY_PATH=/b::/c"));
    assert_printed(run, "OPENCL_LAYERS=/a.so:/");
    assert_printed(run, "/cltrack/loader:/b::/c\n");
    run = RUN(.program = "env", .environment = LIST("LD_LIBRARY_PATH="));
    assert_printed(run, "/cltrack/loader\n");
}

Test(run, the_pid_in_a_path_is_the_launched_program)
{
    struct run *run = SCRIPT("$0 --json=%p.json sh -c 'echo $$; \"$0\" chdir leak; true' $1");
    assert_status(run, 23);
    with_report(run, scratch_path(text_format("%ld.json", strtol(run->out, NULL, 10))));
    assert_finding(run, "leak", "buffer");
}

Test(run, misuse_is_printed_before_the_call_goes_on)
{
    struct run *run = RUN(STEPS("misuse"), .options = LIST("on-misuse=refuse"));
    assert_reported(run, "double-release");
    assert_run(run, strstr(run->err, "double-release") < strstr(run->err, "after the misuse"));
}

Test(run, the_log_has_misuse_and_then_the_report)
{
    for (enum way way = WAY_COMMAND; way <= WAY_DROP_IN; way++) {
        char *path = scratch_file("log", "an old report\n");
        struct run *run =
            RUN(STEPS("misuse", "leak"), .way = way,
                .options = LIST("on-misuse=refuse", text_format("log-path=%s", path)));
        cr_expect_str_eq(run->err, "after the misuse\n");
        char *log = file_text(path);
        cr_assert(strstr(log, "released by") && strstr(log, "SUMMARY"), "%s", log);
        cr_expect(strstr(log, "double-release") < strstr(log, "leak:"), "%s", log);
        cr_expect_null(strstr(log, "an old report"));
    }
}

Test(run, a_log_that_is_the_output_file_loses_nothing)
{
    SCRIPT("(echo before; $0 --log-path=/dev/stdout $1 leak; echo after) >out");
    char *text = file_text(scratch_path("out"));
    cr_expect(strstr(text, "before\n") == text && strstr(text, "leak:") && strstr(text, "\nafter"),
              "%s", text);
}

Test(run, a_report_that_cannot_be_written_is_no_success)
{
    struct run *run = SCRIPT("mkdir gone; $0 --json=gone/report.json rmdir gone");
    assert_status(run, 2);
    assert_reported(run, "gone/report.json");
}

Test(run, works_with_closed_standard_descriptors)
{
    struct run *run = SCRIPT("$0 --json=report.json $1 leak <&- >&- 2>&-");
    assert_status(run, 23);
    assert_finding(with_report(run, scratch_path("report.json")), "leak", "buffer");
}

Test(run, works_from_a_path_with_spaces_and_colons)
{
    struct run *run = SCRIPT(
        "prefix=$(dirname $0)/..; mkdir 'a b' && cp -a $prefix/bin $prefix/lib* 'a b' &&"
        "'a b/bin/cltrack' $1 leak; echo $?; mv 'a b' 'c:d;$LIB'; 'c:d;$LIB/bin/cltrack' $1 leak;"
        "echo $?; rm -r c*/lib*; c*/bin/cltrack true; echo $?");
    cr_expect_str_eq(run->out, "23\n23\n2\n", "%s", run_describe(run));
    assert_reported(run, "install cltrack again");
}
