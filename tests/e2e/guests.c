/* A library on the object API, inside a host that knows only the loader. */
#include "tests/support/findings.h"

static void assert_guest_worked(const struct run *run, enum driver driver)
{
    assert_status(run, 0);
    for (size_t half = 4096; half <= 16384; half *= 2)
        assert_printed(run, text_format("guest: %zu bytes at %zu\n", half, half));
    /* The test driver runs no kernel. */
    assert_run(run, driver == DRIVER_TEST || text_count(run->out, "host: 14 7\n") == 3);
}

static void guests_wrap_their_hosts_handles(enum driver driver)
{
    const char *const *late = LIST(program_path("libguest.so"));
    struct run *run;
    for (int is_late = 0; is_late < 2; is_late++) {
        const char *report = scratch_path("report.json");
        run = RUN(.program = is_late ? "host" : "host-linked", .driver = driver, .way = WAY_NONE,
                  .arguments = is_late ? late : NULL,
                  .environment = LIST(text_format("CLTRACK_OPTIONS=strict:json=%s", report)));
        assert_guest_worked(run, driver);
        run->report = kept(json_load_file(report, 0, NULL));
        assert_clean(run);
        cr_expect_str_eq(text_at(run->report, "processes.0.gaps.0"), "hidden-calls");
    }
#ifdef HAS_STATIC_LIBRARY
    late = LIST(program_path("libguest_static.so"));
    run = RUN(.program = "host", .driver = driver, .way = WAY_NONE, .arguments = late,
              .environment = LIST("CLTRACK_OPTIONS=quiet:strict:error=unknown-handle"));
    assert_guest_worked(run, driver);
    cr_expect_str_empty(run->err);
#endif
    run = RUN(.program = "host", .driver = driver, .arguments = late);
    assert_guest_worked(run, driver);
    assert_clean(run);
    assert_run(run, json_array_size(json_at(run->report, "processes")) == 1 &&
                        !strstr(run->err, "warning"));
}

Test(guests, wrap_their_hosts_handles_on_the_test_driver)
{
    guests_wrap_their_hosts_handles(DRIVER_TEST);
}

Test(guests, wrap_their_hosts_handles_on_pocl)
{
    guests_wrap_their_hosts_handles(DRIVER_POCL);
}

Test(guests, wrap_their_hosts_handles_on_rusticl)
{
    guests_wrap_their_hosts_handles(DRIVER_RUSTICL);
}
