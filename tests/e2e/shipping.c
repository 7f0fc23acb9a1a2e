/* What a product on cltrack does at its customers': clt_configure, silence, and plain lines. */
#include <errno.h>

#include "tests/support/findings.h"

static const char *const products[] = {
    "shipped",
#ifdef HAS_STATIC_LIBRARY
    "shipped-static",
#endif
    NULL,
};

#define ALONE(name, ...)                                                                           \
    RUN(.program = (name), .way = WAY_NONE, .no_report = true, .directory = scratch_path("."),     \
        __VA_ARGS__)
#define OPTIONS(text) .environment = LIST("CLTRACK_OPTIONS=" text)
/* From the warning of calls that are hidden. */
#define HIDDEN "calls the OpenCL loader directly"

Test(configure, sets_options_under_those_of_the_environment)
{
    for (const char *const *name = products; *name; name++) {
        assert_status(ALONE(*name, .arguments = LIST("=exitcode=5", "=quiet", "leak")), 5);
        assert_status(ALONE(*name, .arguments = LIST("=exitcode=5", "leak"), OPTIONS("exitcode=6")),
                      6);
    }
}

Test(configure, can_ignore_the_environment)
{
    for (const char *const *name = products; *name; name++) {
        struct run *run = ALONE(*name, .arguments = LIST("=ignore-environment:quiet", "clean"),
                                OPTIONS("bad:json=report:log-path=log:observer=none.so:trace=t"));
        assert_run(run, !*run->err && !file_exists(scratch_path("report")) &&
                            !file_exists(scratch_path("log")));
    }
}

Test(configure, changes_nothing_if_any_part_is_bad)
{
    for (const char *const *bad =
             LIST("=silent:exitcode=5:bad", "=silent:exitcode=5:json=%q{UNSET}",
                  "=silent:exitcode=5:json='open");
         *bad; bad++) {
        struct run *run = ALONE("shipped", .arguments = LIST(*bad, "leak"));
        assert_printed(run, text_format("configured %d", EINVAL));
        assert_run(run, strstr(run->err, "cltrack: ") == run->err);
        assert_reported(run, "leak: 3 buffers");
        assert_status(run, 0);
    }
}

Test(configure, changes_nothing_after_the_first_call)
{
    for (const char *const *name = products; *name; name++) {
        struct run *run = ALONE(*name, .arguments = LIST("leak", "=silent"));
        assert_printed(run, text_format("configured %d", EBUSY));
        assert_reported(run, "before any OpenCL call");
        assert_reported(run, "leak: 3 buffers");
    }
}

Test(silent, leaves_no_mark_while_the_registry_and_observers_work)
{
    for (const char *const *name = products; *name; name++) {
        struct run *run =
            ALONE(*name, .arguments = LIST("observe", "misuse", "leak", "check", "=late"),
                  OPTIONS("bad:json=report:exitcode=5:silent"));
        assert_run(run, run->status == 0 && !*run->err && !file_exists(scratch_path("report")));
        assert_printed(run, "observed double-release\n4 held\n");
        assert_run(run, text_count(run->out, "observed leak") == 3);
    }
}

Test(silent, has_no_effect_under_the_command)
{
    for (const char *const *name = products; *name; name++) {
        for (int plain = 0; plain < 2; plain++) {
            struct run *run =
                RUN(.program = *name, .plain_loader = plain,
                    .arguments = LIST("=silent:ignore-environment", "misuse", "leak"));
            assert_status(run, 23);
            assert_run(run, json_array_size(json_at(run->report, "processes")) == 1);
            assert_run(run, number_at(run->report, "summary.objects_created") == 5);
            assert_run(run, count_objects(run, "double-release", NULL) == 1);
            assert_run(run, !strstr(run->err, HIDDEN) && !strstr(run->err, "cltrack: "));
            cr_expect_str_eq(text_at(assert_finding(run, "leak", "buffer"), "site.function"),
                             "make_buffer");
        }
    }
}

/* How often a run starts a process or sets a signal's handler, which the test driver never does. */
static size_t count_intrusions(const char *name, const char *options, const char *step)
{
#ifdef TEST_SANITIZED
    cr_skip_test("LeakSanitizer does not run under strace");
#endif
    const char *calls = scratch_path("calls");
    struct run *run =
        ALONE("strace", .arguments = LIST("-o", calls, "-e", "trace=%process,rt_sigaction",
                                          program_path(name), options, step));
    assert_run(run, run->status == 0 && strstr(file_text(calls), "exit_group"));
    return text_count(file_text(calls), "clone") + text_count(file_text(calls), "fork(") +
           text_count(file_text(calls), "rt_sigaction(");
}

Test(silent, starts_no_process_and_handles_no_signal)
{
    cr_expect_gt(count_intrusions("shipped", "=", "leak"), 0);
    for (const char *const *name = products; *name; name++) {
        cr_expect_eq(count_intrusions(*name, "=silent:no-error=reachable", "leak"), 0);
        cr_expect_eq(count_intrusions(*name, "=silent", "misuse"), 0);
    }
}

Test(quiet, starts_a_process_only_to_say_something)
{
    cr_expect_eq(count_intrusions("shipped", "=quiet", "clean"), 0);
    cr_expect_eq(count_intrusions("shipped", "=quiet:no-error=leak", "leak"), 0);
    cr_expect_gt(count_intrusions("shipped", "=quiet", "leak"), 0);
    ALONE("shipped", .arguments = LIST("=quiet:json=report", "clean"));
    cr_expect(file_exists(scratch_path("report")));
    assert_reported(ALONE("shipped", .arguments = LIST("=quiet", "clean"), .driver = DRIVER_NONE),
                    "found no driver");
}

/* Runs a product with a copy of the library that has no command beside it. */
static struct run *run_without_command(const char *name, const char *const *steps)
{
    ALONE("cp", .arguments = LIST(library_path(), "libcltrack.so.0"));
    return ALONE(name, .arguments = steps,
                 .environment = LIST(text_format("LD_LIBRARY_PATH=%s", scratch_path("."))));
}

/* The function of the first frame that follows `start`, by its module and offset. */
static const char *function_after(const struct run *run, const char *start)
{
    assert_reported(run, start);
    char *module = text_format("%s", strstr(run->err, start) + strlen(start));
    module[strcspn(module, ",\n")] = '\0';
    char *plus = strrchr(module, '+');
    *plus = '\0';
    char *name = ALONE("addr2line", .arguments = LIST("-f", "-e", module, plus + 1))->out;
    return text_format("%.*s", (int)strcspn(name, "\n"), name);
}

Test(plain_lines, give_module_and_offset_without_the_command)
{
    for (const char *const *name = products; *name; name++) {
        struct run *run = run_without_command(*name, LIST("=quiet:exitcode=5", "misuse", "leak"));
        assert_status(run, 5);
        assert_reported(run, "cltrack: double-release: buffer");
        cr_expect_str_eq(function_after(run, " in clReleaseMemObject at "), "take_step");
        cr_expect_str_eq(
            function_after(run, "leak: 3 buffers (12288 bytes) created by clCreateBuffer at "),
            "make_buffer");
        assert_run(run, !strstr(run->err, "command") && !strstr(run->err, "report"));
    }
}

Test(plain_lines, end_with_the_totals)
{
    assert_reported(run_without_command(*products, LIST("misuse", "leak")),
                    "cltrack: 3 objects leaked and 1 misuse\n");
}

Test(plain_lines, are_none_for_a_clean_quiet_run)
{
    for (const char *const *name = products; *name; name++) {
        cr_expect_str_empty(run_without_command(*name, LIST("=quiet", "clean"))->err);
        cr_expect_str_eq(run_without_command(*name, LIST("clean"))->err,
                         "cltrack: 0 objects leaked and 0 misuses\n");
        assert_reported(run_without_command(*name, LIST("=quiet:json=report", "clean")),
                        "need the cltrack command");
    }
}

Test(link_order, that_hides_raw_calls_gets_a_warning_at_once)
{
    struct run *run =
        ALONE("shipped-late", .arguments = LIST("=quiet:no-error=leak", "raw-release"));
    assert_reported(run, "libOpenCL comes before libcltrack");
    run = RUN(.program = "shipped-late", .arguments = LIST("raw-release"));
    assert_run(run, strstr(run->out, "held 0") && !strstr(run->err, HIDDEN) &&
                        !strstr(run->err, "link order"));
}

#ifdef HAS_STATIC_LIBRARY
Test(static_library, tracks_raw_calls_in_any_link_order)
{
    struct run *run = ALONE("shipped-static-late", .arguments = LIST("raw-release"));
    assert_run(run, strstr(run->out, "held 0") && !strstr(run->err, HIDDEN) &&
                        !strstr(run->err, "link order"));
}

Test(static_library, has_only_the_public_symbols)
{
    const char *script =
        "names() { nm -gj --defined-only \"$@\" | sed -n 's/@.*//; /^cl/p' | sort; }; "
        "diff <(names -D \"$0\" | grep -v Layer) <(names \"${0%.so*}.a\") && "
        "nm -gj --defined-only \"${0%.so*}.a\" | grep -v -e '^cl' -e ':$' -e '^$'";
    cr_expect_str_eq(ALONE("bash", .arguments = LIST("-c", script, library_path()))->out,
                     "DW.ref.__gcc_personality_v0\n");
}
#endif
