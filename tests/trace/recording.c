/* A recorded run and its replay agree. */
#include <signal.h>

#include "tests/trace/traces.h"

#define TOUR(...) "on-misuse=refuse", trace_option(), __VA_ARGS__

/*
 * Where a run's samples fall depends on the scheduler, but the last is of the final state. So this
 * keeps that one's objects and bytes, and drops all times.
 */
static void keep_what_is_certain(json_t *process)
{
    json_t *timeline = json_at(process, "timeline");
    cr_assert_gt(json_array_size(timeline), 0);
    while (json_array_size(timeline) > 1)
        json_array_remove(timeline, 0);
    json_array_remove(json_array_get(timeline, 0), 0);
    json_object_del(json_at(process, "peak"), "seconds");
    json_object_del(process, "started_ms");
}

static void assert_same_report(const struct run *live, const struct run *replayed)
{
    const struct run *runs[] = {live, replayed};
    for (size_t i = 0; i < 2; i++) {
        assert_run(runs[i], runs[i]->report);
        size_t index;
        json_t *process;
        json_array_foreach (json_at(runs[i]->report, "processes"), index, process)
            keep_what_is_certain(process);
    }
    cr_assert(json_equal(live->report, replayed->report), "%s\n%s", run_describe(live),
              run_describe(replayed));
}

Test(recording, on_pocl_is_read_by_babeltrace2_and_replays_to_the_same_report_and_calls)
{
    struct run *live = RUN(.program = "observed", .arguments = LIST("tour"), .driver = DRIVER_POCL,
                           .options = LIST(TOUR(observer("call_logger"))));
    assert_status(live, 23);
    cr_assert_str_eq(text_at(assert_finding(live, "leak", "sub-buffer"), "names.0"), "tile <1>");
    cr_assert_eq(count_objects(live, "double-release", "buffer"), 2);

    struct run *text = shell("babeltrace2 trace");
    assert_printed(text, "cltrack:clEnqueueNDRangeKernel_entry");
    assert_printed(text, "global_work_size_values = [ [0] = 8, [1] = 2 ]");
    assert_printed(text, "kind = ( \"sub-buffer\"");

    struct run *replayed = replay(trace_folder(), LIST(observer_flag("call_logger")));
    assert_status(replayed, 23);
    assert_run(replayed, !strstr(replayed->err, "cltrack: "));
    assert_same_report(live, replayed);
    /* The tour ends with ignored and kept-alive objects, which count only by their memory. */
    cr_assert_eq(number_at(replayed->report, "processes.0.timeline.0.0"),
                 number_at(replayed->report, "summary.leaked_objects"));
    cr_assert_eq(number_at(replayed->report, "processes.0.timeline.0.1"), 65536 + 32);
    assert_reported(replayed, "launches fill over 16 items");
    cr_assert_str_eq(lines_starting(replayed->err, "call "), lines_starting(live->err, "call "));
}

Test(recording, gives_a_plug_in_the_same_events_and_answers_as_the_run)
{
    struct run *live =
        RUN(.program = "observed", .arguments = LIST("tour"),
            .options = LIST(TOUR(observer("narrator"))), .environment = LIST("NARRATOR=details"));
    setenv("NARRATOR", "details", 1);
    struct run *replayed = replay(trace_folder(), LIST(observer_flag("narrator")));
    assert_printed(replayed, "finding wrong-kind context\n");
    cr_assert_str_eq(replayed->out, strstr(live->out, "start\n"));
}

Test(recording, a_check_of_the_model_reaches_every_format_observers_and_replay)
{
    const char *html = scratch_path("report.html");
    struct run *live =
        RUN(.program = "misuse", .arguments = LIST("unmap_with_a_moved_pointer"),
            .options = LIST(TOUR(observer("narrator"), text_format("html=%s", html))));
    struct run *sarif = shell(
        text_format("'%s' report --format=sarif '%s' || true", command_path(), live->report_path));
    struct run *replayed = replay(trace_folder(), LIST(observer_flag("narrator")));
    assert_same_report(live, replayed);
    assert_frame(live, assert_finding(live, "bad-pointer", "buffer"), "used.0", "used");
    const char *headline = "used with a pointer or a range that does not fit it";
    assert_reported(live, headline);
    assert_reported(replayed, headline);
    assert_printed(live, "finding bad-pointer buffer\n");
    assert_printed(replayed, "finding bad-pointer buffer\n");
    cr_assert_str_eq(text_at(kept(json_loads(sarif->out, 0, NULL)), "runs.0.results.0.ruleId"),
                     "bad-pointer");
    cr_assert(strstr(file_text(html), headline));
}

/* Among them are repeated maps, and objects that a terminated command excuses. */
Test(recording, of_every_kind_of_leak_and_of_correct_programs_replays_to_the_same_report)
{
    for (const char *const *program = LIST("leaks", "correct_handles"); *program; program++) {
        shell("rm -rf trace");
        struct run *live = RUN(.program = *program, .options = LIST(trace_option()));
        assert_same_report(live, replay(trace_folder(), NULL));
    }
}

Test(recording, survives_sigkill)
{
    struct run *live =
        RUN(.program = "observed", .arguments = LIST("killed"), .options = LIST(TOUR("strict")));
    assert_run(live, live->signal == SIGKILL);
    struct run *replayed = replay(trace_folder(), LIST("--strict", observer_flag("narrator")));
    assert_finding(replayed, "live", "sub-buffer");
    assert_printed(replayed, "end, abrupt\n");
    /* Only the command sees the signal. */
    cr_assert_eq(json_object_del(json_at(live->report, "processes.0"), "signal"), 0);
    assert_same_report(live, replayed);
}

Test(recording, follows_fork_and_exec)
{
    struct run *live =
        RUN(.program = "observed", .arguments = LIST("family"), .options = LIST(trace_option()));
    struct run *replayed = replay(trace_folder(), NULL);
    cr_assert_eq(json_array_size(json_at(replayed->report, "processes")), 3);
    cr_assert_eq(count_objects(replayed, "leak", "buffer"), 3);
    cr_assert_eq(count_findings(replayed, NULL, NULL), count_findings(live, NULL, NULL));
}

Test(recording, has_the_releases_of_the_last_destructors)
{
    struct run *live = RUN(.program = "observed", .options = LIST(trace_option()),
                           .arguments = LIST("late", program_path("liblate_releaser.so")));
    assert_clean(live);
    struct run *replayed = replay(trace_folder(), NULL);
    assert_clean(replayed);
    assert_same_report(live, replayed);
}

Test(recording, has_what_another_plug_in_did_and_does_not_tell_of_it)
{
    struct run *live = RUN(.program = "observed", .arguments = LIST("leak"),
                           .environment = LIST("NARRATOR=meddles"),
                           .options = LIST(trace_option(), observer("narrator")));
    assert_finding(live, "leak", "sampler");
    struct run *replayed = replay(trace_folder(), LIST(observer_flag("narrator")));
    assert_same_report(live, replayed);
    assert_run(replayed, !strstr(replayed->out, "created sampler"));
}

Test(recording, has_an_injected_failure)
{
    struct run *live = RUN(.program = "observed", .arguments = LIST("leak"),
                           .options = LIST(trace_option(), "fail=clCreateBuffer@1"));
    struct run *replayed = replay(trace_folder(), NULL);
    assert_run(replayed, json_at(replayed->report, "processes.0.injected"));
    assert_same_report(live, replayed);
}

Test(recording, shows_growth)
{
    RUN(.program = "observed", .arguments = LIST("grow"), .options = LIST(trace_option()));
    json_t *growth = assert_finding(replay(trace_folder(), NULL), "growth", "buffer");
    cr_assert_eq(number_at(growth, "count"), 60);
}

Test(recording, loses_nothing_of_a_flood_from_four_threads)
{
    struct run *live =
        RUN(.program = "observed", .arguments = LIST("flood"), .options = LIST(trace_option()));
    assert_clean(live);
    struct run *replayed = replay(trace_folder(), LIST("--calls"));
    assert_clean(replayed);
    assert_run(replayed, !*replayed->err && text_count(replayed->out, " 40000 ") == 2);
    cr_assert_eq(number_at(replayed->report, "summary.objects_created"), 40004);
}

Test(recording, cuts_a_long_source_and_replay_says_so)
{
    assert_clean(
        RUN(.program = "observed", .arguments = LIST("long"), .options = LIST(trace_option())));
    struct run *replayed = replay(trace_folder(), LIST(observer_flag("call_logger")));
    assert_reported(replayed, "lengths=[300000]");
    assert_reported(replayed, "in 1 call an array or a text was too long to record");
}
