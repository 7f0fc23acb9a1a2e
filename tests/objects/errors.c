/* The last error, and sticky errors. */
#include "tests/objects/fixture.h"

static void fail_a_write(clt_buffer buffer, const clt_transfer_options *options)
{
    test_driver()->fail("clEnqueueWriteBuffer", 1, CL_OUT_OF_RESOURCES);
    cr_assert_eq(clt_queue_write(queue, buffer, options), CL_OUT_OF_RESOURCES);
}

#define assert_write_failed(status)                                                                \
    assert_fails(status, CL_OUT_OF_RESOURCES, "clEnqueueWriteBuffer", "CL_OUT_OF_RESOURCES")

OBJECT_TEST(errors, there_is_none_at_first_and_success_keeps_the_last)
{
    assert_error(CL_SUCCESS, "", "");
    clt_buffer failed = clt_buffer_create(context, 0, 0, NULL);
    cr_assert_null(failed.id);
    assert_ok(clt_release(failed));
    assert_ok(clt_release((clt_buffer){0}));
    assert_ok(clt_release((clt_event){0}));
    new_buffer(8);
    assert_error(CL_INVALID_BUFFER_SIZE, "clCreateBuffer",
                 "clCreateBuffer: CL_INVALID_BUFFER_SIZE: ");
    clt_clear_last_error();
    assert_error(CL_SUCCESS, "", "");
}

OBJECT_TEST(errors, the_first_cause_passes_through_every_object_made_from_it)
{
    clt_device none = clt_device_best(CLT_WITH(clt_device_filter, .name = "no such"));
    unsigned long calls = test_driver()->calls(NULL);
    clt_context failed = clt_context_create(&none, 1);
    clt_kernel kernel = clt_kernel_create(clt_program_build(failed, SCALE_SOURCE, NULL), "scale");
    clt_buffer part = clt_buffer_sub(clt_buffer_allocate(failed, 0, 8), 0, 0, 1);
    clt_kernel_args(kernel, part, 1.f);
    assert_fails(clt_queue_run(queue, kernel, CLT_RANGE(1), NULL), CL_DEVICE_NOT_FOUND,
                 "clGetDeviceIDs", "no available device matches");
    assert_fails(clt_queue_read(clt_queue_create(failed, none, 0), part, NULL), CL_DEVICE_NOT_FOUND,
                 "clGetDeviceIDs", "no available device matches");
    cr_assert_eq(test_driver()->calls(NULL), calls);
}

OBJECT_TEST(errors, a_queue_keeps_its_first_failure_until_it_is_cleared)
{
    clt_buffer buffer = new_buffer(8);
    clt_buffer other = new_buffer(8);
    fail_a_write(buffer, NULL);
    assert_write_failed(clt_queue_read(queue, other, NULL));
    assert_write_failed(clt_queue_read(queue, (clt_buffer){0}, NULL));
    assert_write_failed(clt_queue_finish(queue));
    cr_assert(test_driver()->calls("clFinish") == 1 &&
              !test_driver()->calls("clEnqueueReadBuffer"));
    assert_ok(clt_clear_error(queue));
    assert_ok(clt_queue_read(queue, buffer, NULL));
}

OBJECT_TEST(errors, a_failed_write_fails_a_read_on_another_queue)
{
    clt_buffer buffer = new_buffer(256);
    clt_queue second = clt_queue_create(context, device, 0);
    fail_a_write(clt_buffer_sub(buffer, 0, 128, 8), NULL);
    clt_release(queue);
    assert_ok(clt_queue_read(second, new_buffer(8), NULL));
    assert_write_failed(clt_queue_read(second, buffer, NULL));
    clt_clear_error(second);
    assert_write_failed(clt_status(buffer));
    clt_clear_error(buffer);
    assert_ok(clt_queue_read(second, buffer, NULL));
}

OBJECT_TEST(errors, a_refused_launch_fails_its_outputs_but_not_its_inputs)
{
    const char *source = "kernel void copy(global int *in, global int *out) {}";
    clt_kernel kernel = clt_kernel_create(clt_program_build(context, source, NULL), "copy");
    clt_buffer spoiled = new_buffer(8);
    clt_buffer in = clt_buffer_allocate(context, CL_MEM_READ_ONLY, 8);
    clt_buffer out = new_buffer(8);
    fail_a_write(spoiled, NULL);
    clt_kernel_args(kernel, in, spoiled);
    clt_queue second = clt_queue_create(context, device, 0);
    assert_write_failed(clt_queue_run(second, kernel, CLT_RANGE(1), NULL));
    clt_kernel_args(kernel, in, out);
    assert_write_failed(clt_queue_run(second, kernel, CLT_RANGE(1), NULL));
    assert_write_failed(clt_status(out));
    assert_ok(clt_status(in));
}

OBJECT_TEST(errors, a_failed_command_gives_a_failed_event)
{
    clt_event written;
    fail_a_write(new_buffer(8), CLT_WITH(clt_transfer_options, .event = &written));
    assert_write_failed(clt_event_wait(written));
    assert_write_failed(
        clt_queue_barrier(clt_queue_create(context, device, 0),
                          CLT_WITH(clt_command_options, .wait = &written, .wait_count = 1)));
}

OBJECT_TEST(errors, code_and_call_outlast_any_number_of_later_failures)
{
    clt_buffer oldest = clt_buffer_create(context, CL_MEM_COPY_HOST_PTR, 8, NULL);
    clt_queue_read(queue, oldest, NULL);
    for (int i = 0; i < 1000; i++)
        clt_buffer_create(context, 0, 0, NULL);
    assert_fails(clt_status(oldest), CL_INVALID_HOST_PTR, "clCreateBuffer", "failed earlier");
    assert_fails(clt_status(queue), CL_INVALID_HOST_PTR, "clCreateBuffer", "needs host memory");
}

OBJECT_TEST(errors, an_unchecked_failure_of_the_driver_is_one_finding_however_far_it_is_passed)
{
    clt_kernel kernel = clt_kernel_create(clt_program_build(context, "#error oops", NULL), "a");
    clt_queue_run(queue, kernel, CLT_RANGE(1), NULL);
    clt_queue_finish(queue);
    cr_assert_str_eq(expect_failures(1), "the build log begins: #error oops");
}

OBJECT_TEST(errors, an_unchecked_refusal_is_one_finding_however_far_it_is_passed)
{
    clt_queue_read(queue, clt_buffer_allocate(context, 0, 0), NULL);
    clt_queue_finish(queue);
    cr_assert_str_eq(expect_failures(1), "the object API refused it: a buffer cannot have 0 bytes");
}

OBJECT_TEST(errors, a_wait_that_the_driver_and_the_api_both_fail_is_one_finding)
{
    clt_event event = clt_event_create(context);
    assert_ok(clt_event_set_status(event, -7));
    cr_assert_neq(clt_event_wait(event), CL_SUCCESS);
    expect_failures(1);
}

OBJECT_TEST(errors, asking_and_misuse_are_no_failed_call)
{
    cr_assert_neq(clt_status((clt_buffer){0}), CL_SUCCESS);
    cr_assert_null(clt_device_best(&(clt_device_filter){.type = CL_DEVICE_TYPE_CUSTOM}).id);
    clt_buffer buffer = new_buffer(8);
    assert_ok(clt_release(buffer));
    cr_assert_neq(clt_queue_read(queue, buffer, NULL), CL_SUCCESS);
    expect_findings(1, CLT_FINDING_USE_AFTER_RELEASE);
    expect_failures(0);
}

OBJECT_TEST(errors, a_huge_message_is_cut)
{
    char *name = kept(calloc(1, 1 << 20));
    memset(name, 'k', (1 << 20) - 1);
    clt_kernel_create(clt_program_build(context, SCALE_SOURCE, NULL), name);
    assert_error(CL_INVALID_KERNEL_NAME, "clCreateKernel", "kk[cut]");
    cr_assert_lt(strlen(clt_last_error()->message), 300000);
}
