/* Every later version must replay the stored trace of version 1, and copes when it is damaged. */
#include "tests/trace/traces.h"

static const char *stored(void)
{
    return build_path("tests/trace/version-1");
}

/* Replays a copy after `script` has changed it. */
static struct run *replay_changed(const char *script, const char *const *flags)
{
    shell(text_format("rm -rf trace; cp -r '%s' trace; cd trace; %s", stored(), script));
    return replay(trace_folder(), flags);
}

Test(stored, gives_its_report)
{
    struct run *run = replay(stored(), NULL);
    assert_status(run, 23);
    assert_run(run, !strstr(run->err, "cltrack: "));
    cr_assert_str_eq(text_at(run->report, "processes.0.end"), "exit");
    cr_assert_str_eq(text_at(run->report, "processes.0.command.1"), "tour");
    cr_assert_eq(count_objects(run, "leak", NULL), 4);
    cr_assert_eq(count_objects(run, "double-release", "buffer"), 2);
    assert_finding(run, "wrong-kind", "context");

    json_t *tile = assert_finding(run, "leak", "sub-buffer");
    cr_assert_eq(number_at(tile, "kept_alive_bytes"), 65536);
    cr_assert_str_eq(text_at(tile, "names.0"), "tile <1>");
    cr_assert_str_eq(text_at(tile, "stacks.created.0.module"), "/example/app");
    assert_reported(run, "a released sub-device");
}

Test(stored, gives_every_shape_of_argument)
{
    struct run *run = replay(stored(), LIST(observer_flag("call_logger")));
    assert_reported(run, "properties=[0x1087, 0x1, 0], num_devices=1, out_devices=[0x");
    assert_reported(run, "strings=[\"kernel void fill(global int *out, int value)\", \"\\n{ out");
    assert_reported(run, "options=\"-DUNUSED=1\", pfn_notify=NULL");
    assert_reported(run, "arg_index=1, arg_size=4, arg_value=<f9ffffff>) = CL_SUCCESS");
    assert_reported(run, "global_work_offset=NULL, global_work_size=[8, 2]");
    assert_reported(run, "region=[16, 2, 1]");
    assert_reported(run,
                    "size=0, host_ptr=NULL, errcode_ret=NULL) = NULL (CL_INVALID_BUFFER_SIZE)");
}

Test(stored, fails_a_plug_ins_opencl_calls_and_takes_its_names)
{
    setenv("NARRATOR", "meddles", 1);
    struct run *run = replay(stored(), LIST(observer_flag("narrator")));
    assert_printed(run, "sampler: CL_INVALID_OPERATION\n");
    assert_reported(run, "meddled with");
}

Test(stored, names_no_second_object)
{
    json_t *finding = assert_finding(replay(stored(), NULL), "wrong-kind", "context");
    cr_assert_null(json_at(finding, "other_kind"));
    cr_assert_null(json_at(finding, "stacks.other"));
}

Test(stored, takes_suppressions)
{
    const char *file = scratch_file("all", "leak:app\ndouble-release:app\nwrong-kind:app\n");
    struct run *run = replay(stored(), LIST(text_format("--suppressions=%s", file)));
    assert_status(run, 0);
    cr_assert_eq(number_at(run->report, "summary.suppressed"), 7);
}

Test(stored, gives_the_history_of_an_object_by_name_or_by_handle)
{
    struct run *named = replay(stored(), LIST("--object=tile <1>"));
    assert_status(named, 0);
    const char *handle = strstr(named->out, "created: sub-buffer 0x");
    assert_run(named, handle);
    assert_printed(named, "retained: 3 references held at (/example/app+0x");
    assert_printed(named, "clEnqueueMapBuffer(");
    assert_printed(named, "error: leak");
    assert_run(named, !strstr(named->out, "clBuildProgram"));

    handle = strstr(handle, "0x");
    struct run *numbered =
        replay(stored(), LIST(text_format("--object=%.*s", (int)strcspn(handle, " "), handle)));
    cr_assert_str_eq(numbered->out, named->out);

    struct run *absent = replay(stored(), LIST("--object=nothing"));
    assert_status(absent, 2);
    assert_reported(absent, "no object 'nothing'");
}

Test(stored, gives_a_table_of_calls)
{
    struct run *run = replay(stored(), LIST("--calls"));
    assert_status(run, 0);
    const char *row = strstr(run->out, "clCreateBuffer\n");
    assert_run(run, row);
    while (row[-1] != '\n')
        row--;
    char *rest;
    cr_assert_eq(strtol(row, &rest, 10), 4);
    cr_assert_eq(strtol(rest, &rest, 10), 1);
    cr_assert_gt(strtod(rest, NULL), 0);
}

Test(stored, skips_and_counts_events_and_fields_that_it_does_not_know)
{
    struct run *run = replay_changed("sed -i 's/cltrack:clRetainMemObject_e/cltrack:clNewer_e/;"
                                     "s/ _kernel_name;/ _newer_field;/' metadata",
                                     NULL);
    assert_reported(run, "skipped 4 unknown events and 2 unknown fields");
    cr_assert_eq(count_objects(run, "leak", NULL), 4);
}

Test(stored, calls_nothing_a_leak_when_releases_are_missing)
{
    struct run *run = replay_changed("sed -i s/cltrack:released/cltrack:other/ metadata", NULL);
    assert_reported(run, "shown as live, not leaked");
    cr_assert_eq(count_findings(run, "leak", NULL), 0);
    assert_finding(run, "live", "sub-buffer");
}

Test(stored, gives_what_is_whole_when_it_is_truncated)
{
    long long before = 0;
    for (int size = 1500; size <= 7500; size += 2000) {
        struct run *run = replay_changed(text_format("truncate -s %d cltrack_0", size), NULL);
        assert_reported(run, "cltrack_0' is truncated");
        cr_assert_str_eq(text_at(run->report, "processes.0.end"), "abrupt");
        cr_assert_eq(count_findings(run, "leak", NULL), 0);
        long long created = number_at(run->report, "summary.objects_created");
        cr_assert_gt(created, before, "%d bytes", size);
        before = created;
    }
}

Test(stored, is_read_though_another_beside_it_is_cut_in_an_event)
{
    /* babeltrace2 2.0 never frees the event that it was decoding. */
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    for (int size = 1500; size <= 7500; size += 1000) {
        struct run *run = replay_changed(
            text_format(
                "mkdir cut; sed 's/hostname = .*/hostname = \"other\";/' metadata >cut/metadata;"
                "head -c %d cltrack_0 >cut/cltrack_0",
                size),
            NULL);
        assert_status(run, 23);
        cr_assert_eq(count_objects(run, "leak", NULL), 4);
    }
}

Test(stored, is_read_though_another_beside_it_is_damaged)
{
    struct run *run = replay_changed("mkdir broken; cp cltrack_0 broken;"
                                     "head -c 5000 metadata >broken/metadata",
                                     NULL);
    assert_reported(run, "broken' is left out");
    cr_assert_eq(count_objects(run, "leak", NULL), 4);
}

/* A babeltrace2 that reads CTF 2 finds that this metadata describes no stream. */
Test(stored, is_read_though_another_beside_it_is_in_ctf_2)
{
    struct run *run =
        replay_changed("mkdir new; cp cltrack_0 new;"
                       "printf '\\036{\"type\": \"preamble\", \"version\": 2}\\n' >new/metadata",
                       NULL);
    bool is_too_old = strstr(shell("babeltrace2 --version")->out, "Babeltrace 2.0.");
    assert_reported(run,
                    is_too_old ? "new' is left out, since it is in CTF 2" : "new' is left out");
    cr_assert_eq(count_objects(run, "leak", NULL), 4);
}

Test(stored, is_not_confused_with_a_folder_that_has_no_trace)
{
    struct run *run = replay(scratch_path("absent"), NULL);
    assert_status(run, 2);
    assert_reported(run, "absent': No such file");
    run = replay(scratch_path("."), NULL);
    assert_status(run, 2);
    assert_reported(run, "there is no trace in");
}
