/* Failed calls with their causes, and repeated builds, on the test driver. */
#include "tests/e2e/expectations.h"

static const char *const programs[] = {"failed_memory", "failed_kernels", NULL};

Test(failed_calls, have_their_lines_and_causes_and_their_twins_have_none)
{
    for (const char *const *program = programs; *program; program++)
        EACH_WAY (way) {
            struct run *run = RUN(.program = *program, .way = way);
            assert_announced_outcome(run, way);
            assert_run(run, !strstr(run->out, "unsupported"));
        }
}

/* The test driver aborts on a call that its version does not promise. */
Test(failed_calls, are_explained_on_an_old_platform)
{
    for (const char *const *program = programs; *program; program++)
        assert_announced_outcome(
            RUN(.program = *program, .environment = LIST("TEST_DRIVER_VERSION=1.1")), WAY_COMMAND);
}

Test(failed_calls, come_in_their_order_and_show_where_a_null_handle_came_from)
{
    struct run *run =
        RUN(.program = "failed_memory", .arguments = LIST("empty_buffer_and_its_null_handle"));
    assert_status(run, 0);
    const json_t *first = json_at(run->report, "findings.0");
    const json_t *second = json_at(run->report, "findings.1");
    cr_assert_str_eq(text_at(first, "error_name"), "CL_INVALID_BUFFER_SIZE");
    cr_assert_str_eq(text_at(second, "call"), "clEnqueueWriteBuffer");
    cr_assert_eq(number_at(second, "stacks.other.0.line"), number_at(first, "stacks.used.0.line"));
    assert_reported(run, "after the earlier failure of clCreateBuffer");
}

Test(failed_calls, have_no_code_where_the_function_gives_none)
{
    struct run *run = RUN(.program = "failed_memory", .arguments = LIST("svm_flags_and_alignment"));
    assert_reported(run, "failed-call: clSVMAlloc returned NULL (a note)");
    cr_assert_null(json_at(run->report, "findings.0.error_code"));
}

Test(failed_calls, have_no_cause_where_no_rule_is_broken)
{
    struct run *run = RUN(.program = "failed_kernels", .arguments = LIST("required_size"),
                          .environment = LIST("TEST_DRIVER_FAIL=clEnqueueNDRangeKernel"));
    const json_t *failure = assert_finding(run, "failed-call", NULL);
    cr_assert_str_eq(text_at(failure, "error_name"), "CL_OUT_OF_RESOURCES");
    cr_assert_str_eq(text_at(failure, "kernels.0"), "four");
    cr_assert_null(json_at(failure, "cause"));
}
