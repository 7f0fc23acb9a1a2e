/* Events, wait lists and callbacks. */
#include "tests/objects/fixture.h"

static cl_int status_of(clt_event event)
{
    cl_int status = CL_QUEUED;
    assert_ok(clt_info_int(event, CL_EVENT_COMMAND_EXECUTION_STATUS, &status));
    return status;
}

static clt_event marker_after(const clt_event *events, size_t count)
{
    clt_event marker;
    assert_ok(clt_queue_marker(queue, CLT_WITH(clt_command_options, .wait = events,
                                               .wait_count = count, .event = &marker)));
    return marker;
}

OBJECT_TEST(events, exist_only_when_asked_for)
{
    clt_kernel kernel = new_scale_kernel();
    clt_buffer buffer = new_buffer(8);
    clt_kernel_args(kernel, buffer, 1.f);
    clt_queue_write(queue, buffer, CLT_WITH(clt_transfer_options, .async = true));
    assert_ok(clt_queue_run(queue, kernel, CLT_RANGE(2), NULL));
    cr_assert_eq(clt_usage_of(CLT_EVENT).peak_count, 0);

    clt_event event;
    assert_ok(
        clt_queue_run(queue, kernel, CLT_RANGE(2), CLT_WITH(clt_run_options, .event = &event)));
    cr_assert(clt_same(clt_event_queue(event), queue) && clt_same(clt_event_wrap(event.id), event));
    assert_fails(clt_event_set_status(event, CL_COMPLETE), CL_INVALID_EVENT, "clSetUserEventStatus",
                 "clt_event_create");
    assert_ok(clt_release(event));
    cr_assert_eq(test_driver()->live(CLT_EVENT), 0);
}

OBJECT_TEST(events, a_long_wait_list_holds_a_command_back_and_may_have_gaps)
{
    clt_event gates[50] = {0};
    for (int i = 1; i < 50; i += 2)
        gates[i] = clt_event_create(context);
    clt_event marker = marker_after(gates, 50);
    for (int i = 1; i < 50; i += 2) {
        cr_assert_gt(status_of(marker), CL_COMPLETE);
        assert_ok(clt_event_set_status(gates[i], CL_COMPLETE));
    }
    assert_ok(clt_event_wait_all(gates, 50));
    assert_ok(clt_event_wait(marker));
    assert_ok(clt_event_wait((clt_event){0}));
}

OBJECT_TEST(events, the_event_may_replace_the_one_waited_for)
{
    clt_event chain = {0};
    for (int i = 0; i < 3; i++)
        assert_ok(clt_queue_barrier(queue, CLT_WITH(clt_command_options, .wait = &chain,
                                                    .wait_count = 1, .event = &chain)));
    cr_assert_eq(test_driver()->live(CLT_EVENT), 3);
}

OBJECT_TEST(events, a_read_after_a_failed_event_fails_whatever_the_driver_says)
{
    const cl_int code = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    clt_event gate = clt_event_create(context);
    clt_event_set_status(gate, -42);
    assert_fails(clt_event_wait(gate), code, "clWaitForEvents", "ended with status -42");
    cr_assert_eq(clt_queue_read(queue, new_buffer(8),
                                CLT_WITH(clt_transfer_options, .wait = &gate, .wait_count = 1)),
                 code);
    cr_assert_eq(clt_status(queue), code);
    expect_failures(1);
}

OBJECT_TEST(events, an_abandoned_user_event_ends_what_waits_for_it)
{
    clt_event gate = clt_event_create(context);
    clt_event marker = marker_after(&gate, 1);
    clt_retain(gate);
    clt_release(gate);
    cr_assert_gt(status_of(marker), CL_COMPLETE);
    assert_ok(clt_release(gate));
    cr_assert_leq(status_of(marker), CL_COMPLETE);
}

static void read_times(clt_event event, cl_int status, void *result)
{
    clt_event_times times;
    *(cl_int *)result = status == CL_COMPLETE ? clt_event_profile(event, &times) : status;
}

OBJECT_TEST(events, a_callback_may_ask_about_its_released_event)
{
    queue = clt_queue_create(context, device, CL_QUEUE_PROFILING_ENABLE);
    test_driver()->run_callbacks(TEST_CALLBACKS_HELD);
    clt_event marker = marker_after(NULL, 0);
    cl_int result = CL_QUEUED;
    assert_ok(clt_event_on_status(marker, CL_COMPLETE, read_times, &result));
    clt_release(marker);
    cr_assert_eq(result, CL_QUEUED);
    test_driver()->drain();
    assert_ok(result);
}

static void open_checking_commands(void)
{
    cr_assert_eq(clt_configure("check=commands"), 0);
    open_on_test_driver();
}

TEST_BETWEEN(open_checking_commands, events, profiling_needs_no_flush)
{
    queue = clt_queue_create(context, device, CL_QUEUE_PROFILING_ENABLE);
    clt_event_times times;
    assert_ok(clt_event_profile(marker_after(NULL, 0), &times));
    status_of(marker_after(NULL, 0));
    expect_findings(1, CLT_FINDING_MISSING_FLUSH);
}

OBJECT_TEST(events, profiling_names_the_flag_that_it_needs)
{
    clt_event_times times;
    assert_fails(clt_event_profile(marker_after(NULL, 0), &times), CL_PROFILING_INFO_NOT_AVAILABLE,
                 "clGetEventProfilingInfo", "CL_QUEUE_PROFILING_ENABLE");
}
