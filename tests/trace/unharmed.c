/* A recorded program runs and ends as it does alone, and what it did is in the trace. */
#include <signal.h>

#include "tests/trace/traces.h"

static struct run *record(const char *scenario)
{
    return RUN(.program = "traced", .arguments = LIST(scenario), .directory = scratch_path("."),
               .options = LIST(trace_option(), "exitcode=0"));
}

static void assert_recorded_whole(const char *scenario, long long leaked_buffers)
{
    struct run *live = record(scenario);
    assert_status(live, 0);
    struct run *replayed = replay(trace_folder(), NULL);
    assert_run(replayed, !strstr(replayed->err, "cltrack: "));
    cr_assert_eq(count_objects(replayed, "leak", "buffer"), leaked_buffers);
    cr_assert_eq(count_objects(replayed, "leak", NULL), count_objects(live, "leak", NULL));
    cr_assert_eq(number_at(replayed->report, "summary.objects_created"),
                 number_at(live->report, "summary.objects_created"));
}

Test(unharmed, has_no_more_threads_or_descriptors)
{
    struct run *untraced = RUN(.program = "traced", .arguments = LIST("census"));
    assert_printed(untraced, " descriptors\n");
    cr_assert_str_eq(record("census")->out, untraced->out);
}

Test(unharmed, closes_all_descriptors)
{
    assert_recorded_whole("close_all", 1);
}

Test(unharmed, closes_all_descriptors_in_a_forked_child)
{
    assert_recorded_whole("close_all_in_a_child", 2);
}

Test(unharmed, ends_with_its_last_thread)
{
    assert_recorded_whole("last_thread", 1);
}

Test(unharmed, exits_from_a_signal_handler_in_the_middle_of_an_event)
{
    for (int i = 0; i < 5; i++) {
        shell("rm -rf trace");
        assert_recorded_whole("exit_from_a_handler", 1);
    }
}

Test(unharmed, is_killed_while_its_threads_write)
{
    struct run *live = record("killed_among_threads");
    assert_run(live, live->signal == SIGKILL && !strstr(live->err, "cltrack: "));
    struct run *replayed = replay(trace_folder(), LIST("--calls"));
    assert_run(replayed, !*replayed->err);
    assert_printed(replayed, "clFlush\n");
}
