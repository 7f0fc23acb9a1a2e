/* Every finding, and its absence from correct programs, on the test driver. */
#include "tests/e2e/expectations.h"

#include <cltrack/kinds.h>
#include <signal.h>

/* Runs every scenario under each way in. Returns the last run. */
static struct run *check_program(const char *program, const char *variable)
{
    struct run *run = NULL;
    EACH_WAY (way) {
        run = RUN(.program = program, .way = way, .environment = LIST(variable));
        assert_announced_outcome(run, way);
        assert_run(run, !strstr(run->out, "unsupported"));
    }
    return run;
}

/* For programs that fail a few calls on purpose, and announce those. */
static void assert_only_failed_calls(const struct run *run)
{
    assert_run(run, count_findings(run, NULL, NULL) == count_findings(run, "failed-call", NULL));
}

Test(correct_programs, have_no_finding_whether_or_not_addresses_are_reused)
{
    assert_only_failed_calls(check_program("correct_handles", "TEST_DRIVER_REUSE=always"));
    assert_only_failed_calls(check_program("correct_handles", "TEST_DRIVER_REUSE=never"));
}

Test(correct_programs, have_no_finding_wherever_callbacks_run)
{
    assert_only_failed_calls(check_program("correct_callbacks", "TEST_DRIVER_CALLBACKS=inline"));
    assert_only_failed_calls(check_program("correct_callbacks", "TEST_DRIVER_CALLBACKS=thread"));
}

Test(correct_programs, have_no_finding_when_eight_threads_share_a_context)
{
    EACH_WAY (way)
        assert_clean(RUN(.program = "churn", .arguments = LIST("4000"), .way = way));
}

Test(correct_programs, print_the_summary_at_zero)
{
    struct run *run = RUN(.program = "correct_handles");
    assert_reported(run, "SUMMARY: 0 objects leaked");
}

Test(leaks, of_every_kind_name_their_lines)
{
    struct run *core = check_program("leaks", "TEST_DRIVER_CALLBACKS=inline");
    struct run *others = check_program("extensions", "TEST_DRIVER_COMMAND_BUFFER=0.9.0");
    for (clt_kind kind = CLT_SUB_DEVICE; kind < CLT_KIND_COUNT; kind++) {
        const char *name = clt_kind_name(kind);
        cr_expect_gt(count_findings(core, "leak", name) + count_findings(others, "leak", name), 0,
                     "no program leaks a %s", name);
    }
}

Test(leaks, show_what_they_keep_alive)
{
    struct run *run = RUN(.program = "leaks", .arguments = LIST("leak_sub_buffer"));
    const json_t *leak = assert_finding(run, NULL, NULL);
    cr_assert_eq(number_at(leak, "kept_alive_bytes"), 8192);
    cr_assert_str_eq(text_at(leak, "keeps_alive.0.kind"), "buffer");
    cr_assert_str_eq(text_at(leak, "keeps_alive.0.stack.0.function"), "make_buffer");
    cr_assert_str_eq(text_at(leak, "keeps_alive.0.keeps_alive.0.kind"), "context");
    cr_assert_eq(number_at(leak, "regions.0.origin"), 4096);
    assert_reported(run, "keeps alive: a released buffer (8 KiB) from make_buffer");
}

Test(leaks, show_each_retaining_site)
{
    struct run *run = RUN(.program = "leaks", .arguments = LIST("leak_by_retaining"));
    cr_assert_eq(json_array_size(json_at(assert_finding(run, "leak", NULL), "retained_sites")), 2);
}

Test(leaks, name_the_kernel_and_the_command)
{
    struct run *run = RUN(.program = "leaks", .arguments = LIST("leak_event_of_a_launch"));
    const json_t *leak = assert_finding(run, "leak", "event");
    cr_assert_str_eq(text_at(leak, "kernels.0"), "add");
    cr_assert_str_eq(text_at(leak, "command_type"), "CL_COMMAND_NDRANGE_KERNEL");
}

Test(stacks, have_inlined_and_demangled_frames)
{
    EACH_WAY (way) {
        struct run *run = RUN(.program = "bindings", .way = way);
        const json_t *leak = assert_finding(run, NULL, NULL);
        assert_frame(run, leak, "created.0", "inlined");
        assert_frame(run, leak, "created.1", "caller");
        assert_frame(run, leak, "created.2", "outer");
        assert_reported(run, "volume::Tile<double>::make");
        assert_reported(run, "volume::load");
    }
}

Test(misuse, of_every_kind_names_its_lines)
{
    struct run *run = check_program("misuse", "TEST_DRIVER_REUSE=always");
    check_program("misuse", "TEST_DRIVER_REUSE=never");
    assert_run(run, count_findings(run, "double-release", NULL) == 4);
    assert_run(run, count_findings(run, "use-after-release", NULL) == 5);
    assert_run(run, count_findings(run, "bad-pointer", NULL) == 2);
    assert_run(run, count_findings(run, "wrong-kind", NULL) == 2);
    assert_run(run, count_findings(run, "stale-argument", NULL) == 1);
}

Test(misuse, calls_no_mapping_uninitialised)
{
    struct run *run = RUN(.program = "misuse", .arguments = LIST("unmap_twice"));
    assert_run(run, !json_at(assert_finding(run, "double-release", "mapping"), "cause"));
}

Test(misuse, is_printed_once_for_each_site)
{
    EACH_WAY (way) {
        struct run *run =
            RUN(.program = "misuse", .arguments = LIST("use_again_and_again"), .way = way);
        assert_run(run, text_count(run->err, "used by clFlush") == 1);
        assert_reported(run, "5 misuses");
    }
}

Test(misuse, is_printed_before_the_driver_crashes)
{
    EACH_WAY (way) {
        struct run *run = RUN(.program = "misuse", .arguments = LIST("release_twice"), .way = way,
                              .environment = LIST("TEST_DRIVER_STALE=crash"));
        assert_run(run, run->signal == SIGSEGV);
        assert_reported(run, "double-release");
        assert_reported(run, text_format("misuse.c:%lld", marked_line(run, "used")));
    }
}

Test(misuse, that_is_refused_never_reaches_the_driver)
{
    EACH_WAY (way) {
        struct run *run = RUN(.program = "misuse", .way = way, .options = LIST("on-misuse=refuse"),
                              .environment = LIST("TEST_DRIVER_STALE=crash"));
        assert_announced_outcome(run, way);
    }
}

Test(twins, are_found_at_their_lines_and_their_corrections_are_not)
{
    check_program("twins", "TEST_DRIVER_COMMAND_BUFFER=0.9.5");
}

Test(twins, are_refused_with_the_right_code_and_say_why)
{
    struct run *run = RUN(.program = "twins", .options = LIST("on-misuse=refuse"),
                          .environment = LIST("TEST_DRIVER_STALE=crash", "REFUSING=1"));
    assert_announced_outcome(run, WAY_COMMAND);
    assert_run(run, !strstr(run->out, "unsupported"));
    assert_reported(run, "buffer was made in one context, and command_queue in another");
    assert_reported(run, "set it with clSetKernelArgSVMPointer");
    assert_reported(run, "reads 993 bytes from offset 8, and the allocation has 1000");
    assert_reported(run, "lies 24 bytes past its start");
    assert_reported(run, "this thread set argument 1, and thread");
}

Test(notes, name_their_lines_and_leave_the_status_alone)
{
    struct run *run = check_program("notes", "TEST_DRIVER_STALE=crash");
    assert_run(run, number_at(run->report, "summary.errors") == 0);
    assert_run(run, count_findings(run, "kept-alive-use", NULL) == 6);
    assert_run(run, count_findings(run, "unknown-handle", NULL) == 2);
    assert_reported(run, "clCreateBufferUnlistedTEST");
}

Test(notes, about_portability_are_errors_when_strict)
{
    struct run *run = RUN(.program = "notes", .options = LIST("strict"));
    assert_status(run, 23);
    cr_assert_eq(number_at(run->report, "summary.errors"), 7);
}

Test(extensions, follow_the_revised_command_buffer_signatures)
{
    check_program("extensions", "TEST_DRIVER_COMMAND_BUFFER=0.9.5");
}

/* The test driver aborts on a call that its version does not promise. */
Test(old_platforms, get_no_call_that_they_lack)
{
    for (const char *const *program = announcing_programs; *program; program++)
        for (const char *const *version = LIST("1.1", "1.2"); *version; version++) {
            const char *variable = text_format("TEST_DRIVER_VERSION=%s", *version);
            assert_announced_outcome(RUN(.program = *program, .environment = LIST(variable)),
                                     WAY_COMMAND);
        }
}

Test(suppressions, that_were_generated_silence_the_same_run)
{
    const char *path = scratch_path("generated.supp");
    for (const char *const *program = LIST("leaks", "misuse"); *program; program++) {
        RUN(.program = *program, .options = LIST(text_format("gen-suppressions=%s", path)));
        EACH_WAY (way) {
            struct run *run =
                RUN(.program = *program, .way = way,
                    .options = LIST(text_format("suppressions=%s", path), "exitcode=9"));
            assert_status(run, 0);
            assert_only_failed_calls(run); /* a note gets no rule */
            cr_assert_gt(number_at(run->report, "summary.suppressed"), 10);
        }
    }
}
