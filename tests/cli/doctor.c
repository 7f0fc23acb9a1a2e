/* doctor tells a working set-up from a broken one. */
#include "tests/cli/cli.h"

#define DOCTOR(...)                                                                                \
    RUN(.program = command_path(), .way = WAY_NONE, .arguments = LIST("doctor"), __VA_ARGS__)

Test(doctor, proves_that_tracking_works)
{
    struct run *run = DOCTOR(.driver = DRIVER_TEST);
    assert_status(run, 0);
    assert_printed(run, "layers:   supported");
    assert_printed(run, "  device:   ");
    assert_printed(run, "tracking: works");
}

Test(doctor, notices_a_loader_without_layers)
{
    struct run *run = DOCTOR(.plain_loader = true);
    assert_status(run, 0);
    assert_printed(run, "layers:   not supported");
    assert_printed(run, "tracking: works");
}

Test(doctor, says_what_to_install_without_a_driver)
{
    struct run *run = DOCTOR(.driver = DRIVER_NONE);
    assert_status(run, 1);
    assert_printed(run, "driver:   none: install one");
}
