/* The entry and the exit of calls: typed arguments, lengths, results and text. */
#include <CL/cl_ext.h>

#include "tests/driver/control.h"
#include "tests/observers/fixture.h"
#include "tests/support/files.h"

TestSuite(calls, .init = open_test_driver);

static void tell_call(const clt_call_event *call, void *user)
{
    (void)user;
    tell("%s %s", call->is_exit ? "exit" : "entry", call->function);
}

static void tell_text(const clt_call_event *call, void *user)
{
    (void)user;
    char text[CLT_CALL_TEXT_SIZE];
    tell("%s", clt_call_format(call, text, sizeof text));
}

static void keep_creation(const clt_clCreateBuffer_event *event, void *copy)
{
    *(clt_clCreateBuffer_event *)copy = *event;
}

Test(calls, have_typed_arguments_and_the_result_at_exit)
{
    clt_clCreateBuffer_event entry, exit;
    clt_on_clCreateBuffer_entry(keep_creation, &entry, NULL);
    clt_on_clCreateBuffer_exit(keep_creation, &exit, NULL);
    cl_mem buffer = make_buffer(640);
    cr_assert_eq(entry.context, context);
    cr_assert_eq(entry.flags, CL_MEM_READ_WRITE);
    cr_assert_eq(entry.size, 640);
    cr_assert_null(entry.result);
    cr_assert_eq(exit.result, buffer);
    cr_assert_eq(exit.call.status, CL_SUCCESS);

    /* The error is known though the program did not ask for it. */
    make_buffer(0);
    cr_assert_null(exit.errcode_ret);
    cr_assert_eq(exit.call.status, CL_INVALID_BUFFER_SIZE);
}

Test(calls, enclose_their_lifetime_events)
{
    tell_lifetimes();
    clt_on_call_entry(tell_call, NULL, NULL);
    clt_on_call_exit(tell_call, NULL, NULL);
    clReleaseMemObject(make_buffer(64));
    assert_story("entry clCreateBuffer; created buffer; exit clCreateBuffer; "
                 "entry clReleaseMemObject; released buffer; destroyed buffer; "
                 "exit clReleaseMemObject");
}

static void tell_typed(const clt_clFinish_event *event, void *word)
{
    tell("%s %s", (const char *)word, event->call.function);
}

Test(calls, order_general_and_typed_observers_by_priority_and_stop_with_the_last)
{
    clt_observer *observers[] = {
        clt_on_clFinish_entry(tell_typed, "low", &(clt_observer_options){.priority = -1}),
        clt_on_call_entry(tell_call, NULL, NULL),
        clt_on_clFinish_entry(tell_typed, "high", &(clt_observer_options){.priority = 1}),
    };
    clt_on_clFinish_exit(tell_typed, "after", NULL);
    clFinish(queue);
    assert_story("high clFinish; entry clFinish; low clFinish; after clFinish");
    for (size_t i = 0; i < 3; i++)
        clt_observer_remove(observers[i]);
    clFlush(queue);
    clFinish(queue);
    assert_story("after clFinish");
}

Test(calls, can_be_guarded_by_failure)
{
    clt_on_call_exit(tell_call, NULL, &(clt_observer_options){.failed_only = true});
    test_driver()->fail("clFinish", 1, CL_OUT_OF_RESOURCES);
    clFlush(queue);
    clFinish(queue);
    clFinish(queue);
    assert_story("exit clFinish");
}

static void tell_devices(const clt_clGetDeviceIDs_event *event, void *user)
{
    (void)user;
    tell("%zu", clt_call_length(&event->call, &event->devices));
}

Test(calls, count_only_the_elements_that_the_driver_wrote)
{
    cl_device_id devices[5];
    cl_uint count;
    clt_on_clGetDeviceIDs_entry(tell_devices, NULL, NULL);
    clt_on_clGetDeviceIDs_exit(tell_devices, NULL, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 5, devices, &count);
    assert_story("0; 2");
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, devices, &count);
    assert_story("0; 1");
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count);
    assert_story("0; 0");
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 5, devices, &count);
    assert_story("0; 0");
}

static void tell_sizes(const clt_clEnqueueNDRangeKernel_event *event, void *user)
{
    (void)user;
    tell("%zu", clt_call_length(&event->call, &event->global_work_size));
}

Test(calls, do_not_follow_an_impossible_number_of_dimensions)
{
    const size_t sizes[] = {4, 4};
    clt_on_clEnqueueNDRangeKernel_entry(tell_sizes, NULL, NULL);
    clEnqueueNDRangeKernel(queue, NULL, 2, NULL, sizes, NULL, 0, NULL, NULL);
    clEnqueueNDRangeKernel(queue, NULL, 1000000, NULL, sizes, NULL, 0, NULL, NULL);
    assert_story("2; 0");
}

Test(calls, print_arrays_properties_strings_and_errors)
{
    cl_event event = clCreateUserEvent(context, NULL);
    clSetUserEventStatus(event, CL_COMPLETE);
    clt_on_call_exit(tell_text, NULL, NULL);

    clWaitForEvents(2, (cl_event[]){event, event});
    assert_story(text_format("clWaitForEvents(num_events=2, event_list=[%p, %p]) = CL_SUCCESS",
                             (void *)event, (void *)event));

    cl_int error;
    const cl_queue_properties profiling[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    clCreateCommandQueueWithProperties(context, NULL, profiling, &error);
    assert_story(
        text_format("clCreateCommandQueueWithProperties(context=%p, device=NULL, properties="
                    "[0x1093, 0x2, 0], errcode_ret=[-33]) = NULL (CL_INVALID_DEVICE)",
                    (void *)context));

    const char unterminated[] = {'a', '\n', '\033'};
    cl_program program = clCreateProgramWithSource(
        context, 2, (const char *[]){unterminated, "\"b"}, (size_t[]){3, 0}, NULL);
    assert_story(
        text_format("clCreateProgramWithSource(context=%p, count=2, strings=[\"a\\n\\x1b\", "
                    "\"\\\"b\"], lengths=[3, 0], errcode_ret=NULL) = %p",
                    (void *)context, (void *)program));
}

static void tell_allocation(const clt_clHostMemAllocINTEL_event *event, void *user)
{
    (void)user;
    tell("%zu bytes, %s", event->size, event->result ? "given" : "refused");
}

Test(calls, include_extension_functions_fetched_before_the_observer_came)
{
    clHostMemAllocINTEL_fn allocate =
        clGetExtensionFunctionAddressForPlatform(platform, "clHostMemAllocINTEL");
    clt_on_clHostMemAllocINTEL_exit(tell_allocation, NULL, NULL);
    allocate(context, NULL, 96, 0, NULL);
    assert_story("96 bytes, given");
}
