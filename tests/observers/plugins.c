/* Plug-ins in unmodified programs, under every way in. */
#include "tests/support/findings.h"

static const char *observer(const char *name)
{
    return text_format("observer=%s", program_path(text_format("lib%s.so", name)));
}

Test(plugins, see_the_whole_process_under_every_way_in)
{
    EACH_WAY (way) {
        struct run *run = RUN(.program = "observed", .arguments = LIST("leak"), .way = way,
                              .options = LIST(observer("narrator"), observer("memory_meter")));
        assert_printed(run, "start\ncreated platform\ncreated device\ncreated context\n"
                            "created buffer\n");
        assert_printed(run, "released context\nfinding leak buffer\nend\n");
        assert_reported(run, "peak 4.0 KiB, 4.0 KiB at the end");
    }
}

Test(plugins, find_the_api_without_its_becoming_visible_to_other_code)
{
    const struct request requests[] = {
        {.way = WAY_LAYER}, {.way = WAY_COMMAND}, {.way = WAY_COMMAND, .plain_loader = true}};
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        struct run *run = RUN(.program = "observed_unlinked", .way = requests[i].way,
                              .plain_loader = requests[i].plain_loader,
                              .options = LIST(observer("narrator"), observer("call_logger")));
        assert_status(run, 0);
        assert_printed(run, "created platform\n");
        assert_reported(run, "< clGetPlatformIDs(");
        assert_printed(run, "global: nothing\n");
    }
}

Test(plugins, may_call_opencl_as_they_start)
{
    EACH_WAY (way) {
        struct run *run =
            RUN(.program = "observed", .arguments = LIST("leak"), .way = way,
                .options = LIST(observer("narrator")), .environment = LIST("NARRATOR=calls"));
        assert_printed(run, "1 platforms\n");
        assert_finding(run, "leak", "buffer");
    }
}

Test(plugins, miss_no_call_of_threads_that_start_together)
{
    struct run *run =
        RUN(.program = "observed", .arguments = LIST("rush"), .options = LIST(observer("narrator")),
            .environment = LIST("NARRATOR=slow"));
    assert_status(run, 0);
    assert_run(run, text_count(run->out, "created context\n") == 4);
}

Test(plugins, that_keep_other_threads_waiting_too_long_leave_a_gap)
{
    struct run *run =
        RUN(.program = "observed", .arguments = LIST("rush"), .options = LIST(observer("narrator")),
            .environment = LIST("NARRATOR=stuck"));
    assert_status(run, 0);
    assert_reported(run, "gave up waiting for the plug-ins");
    cr_assert_str_eq(text_at(run->report, "processes.0.gaps.0"), "plugins-late");
}

Test(plugins, start_again_in_a_forked_child)
{
    struct run *run = RUN(.program = "observed", .arguments = LIST("family"),
                          .options = LIST(observer("narrator")));
    assert_run(run, text_count(run->out, "start\n") == 3);
    assert_run(run, text_count(run->out, "finding leak buffer\nend\n") == 3);
}

Test(plugins, that_cannot_start_are_named_and_the_program_goes_on)
{
    const char *cases[][2] = {
        {text_format("observer=%s", scratch_path("absent.so")), "absent.so: No such file"},
        {text_format("observer=%s", scratch_file("text.so", "words")), "must be a shared library"},
        {text_format("observer=%s", test_driver_path()), "does not export clt_plugin_init"},
        {observer("narrator"), "its clt_plugin_init returned 5"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct run *run = RUN(.program = "observed", .arguments = LIST("leak"), .way = WAY_LAYER,
                              .options = LIST(cases[i][0]), .environment = LIST("NARRATOR=fails"));
        assert_status(run, 0);
        assert_reported(run, cases[i][1]);
        assert_finding(run, "leak", "buffer");
    }
}

Test(plugins, the_trace_option_says_that_it_needs_the_command)
{
    struct run *run = RUN(.program = "observed", .arguments = LIST("leak"), .way = WAY_DROP_IN,
                          .options = LIST(text_format("trace=%s", scratch_path("trace"))));
    assert_status(run, 0);
    assert_reported(run, "trace= needs the command");
    assert_run(run, !file_exists(scratch_path("trace")));
}
