/* The ways in, alone and together, and the kinds of program that the command must reach. */
#include "tests/e2e/expectations.h"

#include <dlfcn.h>

#define ONE_LEAK LIST("leak_sub_buffer")

/* One process, whose context, queue, buffer and sub-buffer were each counted once. */
static void assert_tracked_once(const struct run *run)
{
    assert_run(run, assert_as_announced(run) == 1);
    assert_run(run, json_array_size(json_at(run->report, "processes")) == 1);
    assert_run(run, number_at(run->report, "summary.objects_created") == 4);
    assert_run(run, text_count(run->err, "SUMMARY") == 1);
}

/* A loader that is closed leaks its own heap. */
#define OPENER(...)                                                                                \
    RUN(.program = "opener", .environment = LIST("LSAN_OPTIONS=detect_leaks=0"), __VA_ARGS__)

static void assert_opener_tracked(const struct run *run, long long leaks)
{
    assert_run(run, count_objects(run, "leak", "buffer") == leaks);
    assert_run(run, count_objects(run, NULL, NULL) == leaks);
    assert_frame(run, json_at(run->report, "findings.0"), "created.0", "created");
}

static const char *layers(const char *first, const char *second)
{
    return text_format("OPENCL_LAYERS=%s%s%s", first, second ? ":" : "", second ? second : "");
}

Test(ways, each_tracks_once)
{
    EACH_WAY (way)
        assert_tracked_once(RUN(.program = "leaks", .arguments = ONE_LEAK, .way = way));
}

Test(ways, together_share_one_registry)
{
    const char *layer = layers(library_path(), NULL);
    assert_tracked_once(RUN(.program = "leaks-drop-in", .arguments = ONE_LEAK));
    assert_tracked_once(RUN(.program = "leaks-drop-in", .arguments = ONE_LEAK, .way = WAY_LAYER));
    assert_tracked_once(RUN(.program = "leaks", .arguments = ONE_LEAK, .environment = LIST(layer)));
    assert_tracked_once(
        RUN(.program = "leaks-drop-in", .arguments = ONE_LEAK, .environment = LIST(layer)));
}

Test(ways, a_layer_listed_twice_tracks_once)
{
    assert_tracked_once(RUN(.program = "leaks", .arguments = ONE_LEAK, .way = WAY_LAYER,
                            .environment = LIST(layers(library_path(), library_path()))));
}

Test(ways, only_the_command_changes_the_status_unasked)
{
    EACH_WAY (way) {
        assert_status(RUN(.program = "leaks", .way = way), way == WAY_COMMAND ? 23 : 0);
        assert_status(RUN(.program = "leaks", .way = way, .options = LIST("exitcode=9")), 9);
    }
}

Test(ways, leave_the_output_of_the_program_alone)
{
    struct run *alone = RUN(.program = "misuse", .way = WAY_NONE);
    assert_run(alone, alone->status == 0 && alone->err[0] == '\0');
    EACH_WAY (way)
        cr_assert_str_eq(RUN(.program = "misuse", .way = way)->out, alone->out);
}

Test(plain_loader, defeats_the_layer_alone)
{
    struct run *run = RUN(.program = "leaks", .way = WAY_LAYER, .plain_loader = true);
    assert_run(run, run->status == 0 && !run->report);
}

Test(plain_loader, serves_the_command_and_the_drop_in)
{
    for (const char *const *program = announcing_programs; *program; program++)
        for (enum way way = WAY_COMMAND; way <= WAY_DROP_IN; way++)
            assert_announced_outcome(RUN(.program = *program, .way = way, .plain_loader = true),
                                     way);
}

Test(dlopen, by_name_is_tracked_on_both_loaders)
{
    for (const char *const *name = LIST("libOpenCL.so.1", "libOpenCL.so"); *name; name++) {
        assert_opener_tracked(OPENER(.arguments = LIST(*name)), 1);
        assert_opener_tracked(OPENER(.arguments = LIST(*name), .plain_loader = true), 1);
    }
}

static const char *system_loader_path(void)
{
    Dl_info info = {0};
    void *loader = dlopen("libOpenCL.so.1", RTLD_LAZY);
    cr_assert(loader && dladdr(dlsym(loader, "clGetPlatformIDs"), &info));
    return info.dli_fname;
}

Test(dlopen, by_path_is_tracked_through_the_layer)
{
    assert_opener_tracked(OPENER(.arguments = LIST(system_loader_path())), 1);
}

Test(dlopen, of_a_loader_that_was_closed_is_tracked_again)
{
    const char *path = system_loader_path();
    const char *const *names = LIST(path, "libOpenCL.so.1", path, "libOpenCL.so.1", path);
    assert_opener_tracked(OPENER(.arguments = names), 5);
    assert_opener_tracked(OPENER(.arguments = names, .way = WAY_LAYER), 5);
}

Test(plugins, that_were_unloaded_keep_their_source_lines)
{
    const char *const *plugin = LIST(program_path("libplugin.so"));
    struct run *run = OPENER(.arguments = plugin);
    assert_opener_tracked(run, 1);
    assert_reported(run, "plugin_run");
    assert_opener_tracked(OPENER(.arguments = plugin, .plain_loader = true), 1);
    assert_opener_tracked(OPENER(.arguments = plugin, .way = WAY_LAYER), 1);
}

static void assert_both_layers_ran(const struct run *run)
{
    assert_tracked_once(run);
    assert_run(run, text_count(run->out, "other layer: 8192 bytes") == 1);
}

Test(other_layers, run_beside_each_way_in)
{
    const char *other = program_path("libother_layer.so");
    for (enum way way = WAY_COMMAND; way <= WAY_DROP_IN; way++)
        assert_both_layers_ran(RUN(.program = "leaks", .arguments = ONE_LEAK, .way = way,
                                   .environment = LIST(layers(other, NULL))));
    assert_both_layers_ran(RUN(.program = "leaks", .arguments = ONE_LEAK, .way = WAY_LAYER,
                               .environment = LIST(layers(other, library_path()))));
    assert_both_layers_ran(RUN(.program = "leaks", .arguments = ONE_LEAK, .way = WAY_LAYER,
                               .environment = LIST(layers(library_path(), other))));
}

/* ocl-icd cuts the list at its first colon, in the environment that children inherit. */
Test(other_layers, do_not_hide_a_child_process)
{
    const char *const *environment = LIST(layers(program_path("libother_layer.so"), NULL),
                                          text_format("NEXT_PROGRAM=%s", program_path("leaks")));
    struct run *run = RUN(.program = "processes", .arguments = LIST("child_runs_another_program"),
                          .environment = environment);
    assert_finding(run, "leak", "buffer");
    assert_finding(run, "leak", "sub-buffer");
    assert_printed(run, "other layer: 20 bytes");
    assert_printed(run, "other layer: 8192 bytes");
}

Test(shells, give_one_report_for_all_descendants)
{
    const char *script = "\"$0\" leak_queue | cat; (cd / && \"$0\" leak_queue) & wait; \"$1\"";
    struct run *run = RUN(.program = "sh", .arguments = LIST("-c", script, program_path("leaks"),
                                                             program_path("correct_handles")));
    assert_status(run, 23);
    assert_run(run, json_array_size(json_at(run->report, "processes")) == 3);
    assert_run(run, number_at(assert_finding(run, "leak", "queue"), "count") == 2);
    assert_run(run, text_count(run->err, "SUMMARY") == 1);
}

Test(blindness, is_admitted_when_no_process_calls_opencl)
{
    struct run *run = RUN(.program = "true");
    assert_status(run, 0);
    assert_reported(run, "no OpenCL call");
    assert_reported(run, "--attach=audit");
}

Test(blindness, is_admitted_when_there_is_no_driver)
{
    assert_reported(RUN(.program = "leaks", .driver = DRIVER_NONE), "driver");
    assert_reported(RUN(.program = "leaks", .driver = DRIVER_NONE, .plain_loader = true), "driver");
}

Test(platforms, without_a_device_are_passed_over)
{
    const char *const *environment =
        LIST("TEST_DRIVER_PLATFORMS=0,1", "OCL_ICD_PLATFORM_SORT=none");
    EACH_WAY (way)
        assert_tracked_once(
            RUN(.program = "leaks", .arguments = ONE_LEAK, .way = way, .environment = environment));
}
