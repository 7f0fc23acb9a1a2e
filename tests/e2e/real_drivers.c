/*
 * The same programs on real drivers. It needs no tool but cltrack, so it runs from a copied tree.
 *
 * With CLTRACK_TEST_DRIVER=given it runs only on the driver and loader that its own environment
 * selects. CLTRACK_TEST_DRIVER=given-without-layers says that this loader ignores OPENCL_LAYERS.
 */
#include "tests/e2e/expectations.h"

#define EXPOSE_REUSE "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.arena_max=1"

static bool has_layers(void)
{
    const char *given = getenv("CLTRACK_TEST_DRIVER");
    return !given || strcmp(given, "given-without-layers") != 0;
}

/* The tests of PoCL, which are the fullest, serve for a given driver. */
static enum driver choose(enum driver driver)
{
    if (!getenv("CLTRACK_TEST_DRIVER"))
        return driver;
    if (driver != DRIVER_POCL)
        cr_skip_test("CLTRACK_TEST_DRIVER selects another driver");
    return DRIVER_GIVEN;
}

static void check_programs(enum driver driver, enum way way)
{
    if (way == WAY_LAYER && !has_layers())
        cr_skip_test("the given loader has no layers");
    size_t findings = 0;
    for (const char *const *program = announcing_programs; *program; program++) {
        struct run *run =
            RUN(.program = *program, .way = way, .driver = driver,
                .options = LIST("on-misuse=refuse"), .environment = LIST("REFUSING=1"));
        findings += assert_announced_outcome(run, way);
        for (const char *line = run->out; (line = strstr(line, "unsupported ")); line++)
            cr_log_info("%s: %.*s", driver_name(driver), (int)strcspn(line, "\n"), line);
    }
    if (way == WAY_COMMAND)
        findings += assert_announced_outcome(
            RUN(.program = "processes", .driver = driver,
                .arguments = LIST("child_uses_the_driver", "child_starts_afresh")),
            way);
    /* What OpenCL 1.1 without images or a compiler must show. */
    cr_assert_geq(findings, 19);
}

static void check_threads(enum driver driver)
{
    assert_clean(RUN(.program = "churn", .arguments = LIST("10000"), .driver = driver,
                     .environment = LIST(EXPOSE_REUSE)));
}

static void check_failures(enum driver driver, size_t least)
{
    size_t causes = 0;
    for (const char *const *program = LIST("failed_memory", "failed_kernels"); *program;
         program++) {
        struct run *run = RUN(.program = *program, .driver = driver);
        assert_announced_outcome(run, WAY_COMMAND);
        causes += text_count(run->out, "\ncause ");
    }
    cr_assert_geq(causes, least);
}

Test(pocl, failed_calls_have_their_causes)
{
    check_failures(choose(DRIVER_POCL), 20);
}

Test(rusticl, failed_calls_have_their_causes)
{
    check_failures(choose(DRIVER_RUSTICL), 15);
}

Test(oclgrind, failed_calls_have_their_causes)
{
    check_failures(choose(DRIVER_OCLGRIND), 15);
}

Test(clover, failed_calls_have_their_causes)
{
    check_failures(choose(DRIVER_CLOVER), 15);
}

Test(pocl, findings_under_the_command)
{
    check_programs(choose(DRIVER_POCL), WAY_COMMAND);
}

Test(pocl, findings_as_a_drop_in)
{
    check_programs(choose(DRIVER_POCL), WAY_DROP_IN);
}

Test(pocl, findings_as_a_layer)
{
    check_programs(choose(DRIVER_POCL), WAY_LAYER);
}

Test(pocl, eight_threads_that_reuse_addresses_give_no_finding)
{
    check_threads(choose(DRIVER_POCL));
}

Test(pocl, dlopen_is_tracked_with_and_without_layers)
{
    enum driver driver = choose(DRIVER_POCL);
    for (int plain = 0; plain <= (driver == DRIVER_POCL); plain++) {
        struct run *run = RUN(.program = "opener", .arguments = LIST("libOpenCL.so.1"),
                              .driver = driver, .plain_loader = plain);
        assert_frame(run, assert_finding(run, NULL, NULL), "created.0", "created");
    }
}

Test(pocl, a_double_release_is_printed_whatever_the_driver_then_does)
{
    struct run *run =
        RUN(.program = "misuse", .arguments = LIST("release_twice"), .driver = choose(DRIVER_POCL));
    assert_run(run, run->status != 0);
    assert_frame(run, assert_finding(run, "double-release", "buffer"), "used.0", "used");
}

Test(pocl, statics_of_the_cpp_bindings_are_no_leak)
{
    struct run *run = RUN(.program = "bindings", .driver = choose(DRIVER_POCL));
    assert_status(run, 23);
    assert_frame(run, assert_finding(run, NULL, NULL), "created.0", "inlined");
}

Test(pocl, a_crash_leaves_a_report)
{
    struct run *run =
        RUN(.program = "endings", .arguments = LIST("crash"), .driver = choose(DRIVER_POCL));
    assert_frame(run, assert_finding(run, "live", "buffer"), "created.0", "created");
}

Test(rusticl, findings_and_threads)
{
    check_programs(choose(DRIVER_RUSTICL), WAY_COMMAND);
    check_threads(DRIVER_RUSTICL);
}

Test(clover, findings_and_threads)
{
    check_programs(choose(DRIVER_CLOVER), WAY_COMMAND);
    check_threads(DRIVER_CLOVER);
}

Test(oclgrind, findings)
{
    check_programs(choose(DRIVER_OCLGRIND), WAY_COMMAND);
}
