/* doctor and sweep on a real driver. */
#include "tests/cli/cli.h"

#define ON_POCL(...)                                                                               \
    RUN(.program = command_path(), .way = WAY_NONE, .driver = DRIVER_POCL,                         \
        .directory = scratch_path("."), .arguments = LIST(__VA_ARGS__))

Test(on_pocl, doctor_finds_the_driver_well)
{
    struct run *run = ON_POCL("doctor");
    assert_status(run, 0);
    assert_printed(run, "Portable Computing Language");
}

Test(on_pocl, a_sweep_finds_a_planted_leak)
{
    struct run *run = ON_POCL("sweep", program_path("error_paths"), "leak");
    assert_status(run, 23);
    assert_reported(run, "SUMMARY: 1 object leaked (64 B)");
}

static void expect_clean_sweep(const char *example)
{
    struct run *run = ON_POCL("sweep", "--strict", program_path(example));
    assert_status(run, 0);
    assert_run(run, text_count(run->err, ": ok\n") >= 5);
    assert_run(run, !strstr(run->err, "incomplete"));
}

Test(on_pocl, a_sweep_finds_nothing_in_vector_add)
{
    expect_clean_sweep("swept_vector_add");
}

Test(on_pocl, a_sweep_finds_nothing_in_the_tiled_pipeline)
{
    expect_clean_sweep("swept_tiled_pipeline");
}

Test(on_pocl, a_sweep_finds_nothing_in_the_image_filter)
{
    expect_clean_sweep("swept_image_filter");
}
