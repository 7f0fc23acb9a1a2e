/* `cltrack devices`, on the test driver. */
#include <string.h>

#include "tests/support/findings.h"

#define DEVICES(...)                                                                               \
    RUN(.program = command_path(), .way = WAY_NONE, .no_report = true,                             \
        .arguments = LIST("devices", __VA_ARGS__),                                                 \
        .environment = LIST("TEST_DRIVER_PLATFORMS=2,0", "CLTRACK_OPTIONS=fail=clGetDeviceIDs@1"))

Test(devices_command, lists_everything_and_reports_nothing)
{
    struct run *run = DEVICES("--");
    assert_status(run, 0);
    assert_printed(run, "Test platform (cltrack), OpenCL 3.0\n  Test GPU (cltrack)\n    gpu, ");
    assert_printed(run, "Empty test platform (cltrack), OpenCL 3.0\n  no device\n");
    assert_run(run, !*run->err);
}

Test(devices_command, filters_combine)
{
    struct run *run =
        DEVICES("--json", "--type=CPU,accelerator", "--vendor=TRACK", "--name=test",
                "--platform=test", "--min-version=1.2", "--extension=cl_khr_fp64,cl_khr_icd");
    assert_status(run, 0);
    json_t *root = kept(json_loads(run->out, 0, NULL));
    cr_assert_str_eq(text_at(root, "format"), "cltrack-devices");
    cr_assert_str_eq(text_at(root, "platforms.0.devices.0.name"), "Test CPU");
    cr_assert(!json_at(root, "platforms.1") && !json_at(root, "platforms.0.devices.1"));

    run = DEVICES("--best");
    assert_run(run, strstr(run->out, "Test GPU") && !strstr(run->out, "Test CPU"));
}

Test(devices_command, says_when_nothing_matches)
{
    const char *filters[] = {"--type=custom", "--extension=cl_khr_fp", "--min-version=3.1",
                             "--name=none",   "--vendor=none",         "--platform=none"};
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++) {
        struct run *run = DEVICES(filters[i]);
        assert_run(run, run->status == 1 && !*run->out && strstr(run->err, "no device matches"));
    }
}

Test(devices_command, names_bad_usage)
{
    const char *cases[][2] = {{"--type=gpu,tpu", "'tpu' is not"},
                              {"--min-version=two", "'two' is not a version"},
                              {"--colour", "unknown option '--colour'"},
                              {"gpu", "no operand"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct run *run = DEVICES(cases[i][0]);
        assert_run(run, run->status == 2 && !*run->out && strstr(run->err, cases[i][1]));
    }
}

Test(devices_command, says_what_to_do_without_a_driver)
{
    struct run *run = RUN(.program = command_path(), .way = WAY_NONE, .no_report = true,
                          .arguments = LIST("devices", "--json"), .driver = DRIVER_NONE);
    assert_status(run, 1);
    assert_printed(run, "\"platforms\": []");
    assert_reported(run, "install a driver");
}

Test(devices_command, goes_on_past_a_platform_that_fails)
{
    struct run *run =
        RUN(.program = command_path(), .way = WAY_NONE, .no_report = true,
            .arguments = LIST("devices"),
            .environment = LIST("TEST_DRIVER_PLATFORMS=1,1", "TEST_DRIVER_FAIL=clGetDeviceInfo@9"));
    assert_status(run, 1);
    assert_reported(run, "cannot list the devices of 'Test platform': clGetDeviceInfo");
    assert_run(run, text_count(run->out, "Test GPU") == 1);
}
