/* Each finding of --check=commands on the test driver, and what a report says of the option. */
#include "tests/commands/scenarios.h"

#define HINT "--check=commands finds missing waits"

static struct run *run_one(const char *program, const char *scenario)
{
    return RUN(program, LIST(scenario), .options = LIST(CHECKED));
}

static void assert_cause(const struct run *run, const char *id, const char *const *parts)
{
    const char *cause = text_at(assert_finding(run, id, NULL), "cause");
    for (; *parts; parts++)
        cr_assert(strstr(cause, *parts), "\"%s\" is not in: %s", *parts, cause);
}

Test(scenarios, are_found_under_each_way_in_and_their_twins_are_not)
{
    EACH_WAY (way)
        cr_assert_eq(check_scenarios(DRIVER_TEST, way), 30);
}

Test(scenarios, are_clean_with_callbacks_on_a_thread)
{
    assert_clean(RUN("correct_commands", .options = LIST(CHECKED),
                     .environment = LIST("TEST_DRIVER_CALLBACKS=thread")));
}

Test(random_programs, agree_with_their_transitive_closure)
{
    struct run *run = RUN(.program = "random_commands", .arguments = LIST("5000"), .way = WAY_NONE,
                          .no_report = true);
    assert_status(run, 0);
    assert_printed(run, "programs=5000 racy=");
    long racy = strtol(strstr(run->out, "racy=") + strlen("racy="), NULL, 10);
    assert_run(run, racy > 1000 && racy < 4000);
}

Test(race, names_both_commands_the_bytes_and_the_event)
{
    struct run *run = run_one("races", "two_queues");
    assert_status(run, 23);
    assert_cause(run, "race",
                 LIST("clEnqueueReadBuffer on queue 0x", " reads bytes 32 to 63 of buffer 0x",
                      "which clEnqueueWriteBuffer on queue 0x", "Put its event 0x"));
}

Test(race, of_a_kernel_is_a_note_with_its_name)
{
    struct run *run = run_one("races", "launch_and_fill");
    assert_status(run, 0);
    assert_cause(run, "race", LIST("kernel \"add\" on queue", "may write"));
}

Test(race, is_a_note_once_something_unseen_can_order_commands)
{
    struct run *run =
        RUN(.program = "races", .arguments = LIST("two_queues"), .options = LIST(CHECKED),
            .environment = LIST("SHARE_ATOMICS=1", "TEST_DRIVER_SVM_ATOMICS=1"));
    assert_status(run, 0);
    assert_finding(run, "race", "buffer");
}

Test(mapped_use, is_an_error_but_for_a_launch)
{
    cr_assert_eq(run_one("missing_waits", "write_to_mapped")->status, 23);
    cr_assert_eq(run_one("missing_waits", "launch_on_mapped")->status, 0);
}

Test(host_changed, tells_memory_that_is_gone)
{
    assert_cause(run_one("missing_waits", "source_unmapped"), "host-changed", LIST("vanished"));
}

Test(backlog, counts_in_the_peak)
{
    struct run *run = run_one("missing_waits", "released_buffers_pile_up");
    cr_assert_eq(number_at(run->report, "processes.0.peak.bytes"), 96 << 20);
    cr_assert_eq(number_at(run->report, "processes.0.peak.sites.0.bytes"), 96 << 20);
    run = RUN(.program = "missing_waits", .arguments = LIST("released_buffers_pile_up"),
              .options = LIST(CHECKED), .environment = LIST("FIXED=1"));
    cr_assert_eq(number_at(run->report, "processes.0.peak.bytes"), 32 << 20);
}

Test(option, is_suggested_only_where_it_could_help)
{
    struct run *run = RUN(.program = "races", .arguments = LIST("migration"));
    assert_clean(run);
    assert_reported(run, HINT);
    cr_assert_null(json_at(run->report, "processes.0.checks"));
    run = RUN(.program = "correct_commands", .arguments = LIST("destructor_callback"));
    assert_reported(run, HINT);
    cr_assert_null(strstr(
        RUN(.program = "missing_waits", .arguments = LIST("buffers_on_one_array"))->err, HINT));
    cr_assert_null(strstr(
        RUN(.program = "races", .arguments = LIST("migration"), .options = LIST("quiet"))->err,
        HINT));
    cr_assert_null(strstr(run_one("races", "migration")->err, HINT));
}

Test(option, and_its_findings_pass_through_a_trace)
{
    const char *trace = scratch_path("trace"), *json = scratch_path("replayed.json");
    struct run *live = RUN(.program = "races", .arguments = LIST("two_queues"),
                           .options = LIST(CHECKED, text_format("trace=%s", trace)));
    cr_assert_str_eq(text_at(live->report, "processes.0.checks.0"), "commands");
    struct run *run = RUN(command_path(), LIST("replay", text_format("--json=%s", json), trace),
                          .way = WAY_NONE, .no_report = true);
    run->report = json_load_file(json, 0, NULL);
    cr_assert_str_eq(text_at(run->report, "processes.0.checks.0"), "commands");
    assert_as_announced(&(struct run){.out = live->out,
                                      .err = run->err,
                                      .report = run->report,
                                      .command_line = run->command_line});
}

Test(limits, are_told_and_make_no_finding)
{
    struct run *run = run_one("correct_commands", "more_at_once_than_are_followed");
    assert_clean(run);
    cr_assert_str_eq(text_at(run->report, "processes.0.gaps.0"), "commands");
    cr_assert_null(
        json_at(run_one("correct_commands", "read_then_send")->report, "processes.0.gaps"));
}

Test(allocations, that_fail_make_no_finding)
{
    for (int nth = 1; nth < 400; nth += 29) {
        struct run *run = RUN("races", .options = LIST(CHECKED, text_format("fail-alloc=%d", nth)),
                              .environment = LIST("FIXED=1"));
        assert_status(run, 0);
        assert_run(run, count_findings(run, "race", NULL) == 0);
    }
}
