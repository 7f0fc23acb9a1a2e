/* Programs that are killed as they begin to wait, on the test driver. Run one scenario at a time.
 */
#include "tests/programs/fixture.h"

#include <signal.h>

#include "tests/driver/control.h"

static void die_in(const char *function, void *fatal)
{
    if (strcmp(function, fatal) == 0)
        raise(SIGKILL);
}

#define HANG(function, ...)                                                                        \
    (test_driver()->on_call(die_in, (void *)#function), function(__VA_ARGS__))

static cl_command_queue make_queue(cl_command_queue_properties properties)
{
    return clCreateCommandQueue(context, device, properties, NULL);
}

static cl_event make_gate(void)
{
    MARK("gate");
    return clCreateUserEvent(context, NULL);
}

/* `awaited` may be NULL. */
static cl_event enqueue(cl_command_queue on, cl_event awaited)
{
    cl_event event;
    OK(clEnqueueMarkerWithWaitList(on, awaited != NULL, awaited ? &awaited : NULL, &event));
    return event;
}

static void read_from(cl_command_queue on)
{
    cl_mem buffer = make_buffer();
    char byte;
    HANG(clEnqueueReadBuffer, on, buffer, CL_TRUE, 0, 1, &byte, 0, NULL, NULL);
}

/* --- An unset user event --- */

static void wait_for_a_user_event(void)
{
    cl_event gate = make_gate();
    HANG(clWaitForEvents, 1, &gate);
}

static void read_behind_a_user_event(void)
{
    enqueue(queue, make_gate());
    read_from(queue);
}

static void finish_behind_the_last_of_many(void)
{
    cl_event others[20];
    for (int i = 0; i < 20; i++)
        enqueue(queue, others[i] = clCreateUserEvent(context, NULL));
    enqueue(queue, make_gate());
    for (int i = 0; i < 20; i++)
        OK(clSetUserEventStatus(others[i], CL_COMPLETE));
    HANG(clFinish, queue);
}

static void finish_a_queue_that_is_out_of_order(void)
{
    cl_command_queue any_order = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    enqueue(any_order, make_gate());
    HANG(clFinish, any_order);
}

static void wait_through_three_queues(void)
{
    cl_command_queue second = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_command_queue third = make_queue(0);
    enqueue(queue, make_gate());
    enqueue(third, enqueue(second, enqueue(queue, NULL)));
    cl_event last = enqueue(third, NULL);
    HANG(clWaitForEvents, 1, &last);
}

static void finish_behind_a_released_event(void)
{
    cl_event gate = make_gate();
    OK(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL));
    OK(clReleaseEvent(gate));
    HANG(clFinish, queue);
}

static void end_a_context_after_an_unset_event(void)
{
    OK(clReleaseEvent(make_gate()));
    OK(clReleaseCommandQueue(queue));
    HANG(clReleaseContext, context);
}

static void end_the_last_child_after_an_unset_event(void)
{
    OK(clReleaseEvent(make_gate()));
    OK(clReleaseContext(context));
    HANG(clReleaseCommandQueue, queue);
}

/* --- An unflushed queue --- */

static void finish_behind_an_unflushed_queue(void)
{
    cl_command_queue second = make_queue(0);
    enqueue(queue, NULL);
    OK(clFlush(queue));
    cl_event event;
    MARK("gate");
    OK(clEnqueueMarker(queue, &event));
    enqueue(second, event);
    HANG(clFinish, second);
}

/* --- Nothing that is known --- */

static void finish_behind_flushed_commands(void)
{
    cl_command_queue second = make_queue(0), third = make_queue(0), fourth = make_queue(0);
    cl_event event = enqueue(queue, NULL);
    OK(clFlush(queue));
    enqueue(queue, NULL);
    enqueue(second, event);

    char byte;
    OK(clEnqueueReadBuffer(queue, make_buffer(), CL_TRUE, 0, 1, &byte, 0, NULL, &event));
    enqueue(second, event);

    enqueue(second, enqueue(third, NULL));
    OK(clReleaseCommandQueue(third));

    enqueue(second, event = enqueue(fourth, NULL));
    OK(clWaitForEvents(1, &event));
    HANG(clFinish, second);
}

static void finish_after_the_event_is_set(void)
{
    cl_event gate = make_gate();
    enqueue(queue, gate);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    enqueue(make_queue(0), make_gate());
    HANG(clFinish, queue);
}

static void finish_after_the_enqueue_failed(void)
{
    cl_event gate = make_gate();
    test_driver()->fail("clEnqueueBarrierWithWaitList", 1, CL_OUT_OF_RESOURCES);
    CHECK(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL) != CL_SUCCESS);
    HANG(clFinish, queue);
}

static void wait_for_an_earlier_command(void)
{
    cl_event gate = make_gate();
    cl_event earlier = enqueue(queue, NULL);
    enqueue(queue, gate);
    HANG(clWaitForEvents, 1, &earlier);
}

static void read_from_a_queue_that_is_out_of_order(void)
{
    cl_command_queue any_order = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    enqueue(any_order, make_gate());
    read_from(any_order);
}

static void end_a_context_after_a_set_event(void)
{
    cl_event gate = make_gate();
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clReleaseEvent(gate));
    OK(clReleaseCommandQueue(queue));
    HANG(clReleaseContext, context);
}

static void release_a_context_after_another_has_ended(void)
{
    cl_context other = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    OK(clReleaseEvent(clCreateUserEvent(other, NULL)));
    OK(clReleaseContext(other));
    OK(clReleaseCommandQueue(queue));
    HANG(clReleaseContext, context);
}

static void release_a_child_of_a_held_context(void)
{
    OK(clReleaseEvent(make_gate()));
    HANG(clReleaseCommandQueue, queue);
}

const struct scenario program_scenarios[] = {
    SCENARIO(wait_for_a_user_event),
    SCENARIO(read_behind_a_user_event),
    SCENARIO(finish_behind_the_last_of_many),
    SCENARIO(finish_a_queue_that_is_out_of_order),
    SCENARIO(wait_through_three_queues),
    SCENARIO(finish_behind_a_released_event),
    SCENARIO(end_a_context_after_an_unset_event),
    SCENARIO(end_the_last_child_after_an_unset_event),
    SCENARIO(finish_behind_an_unflushed_queue),
    SCENARIO(finish_behind_flushed_commands),
    SCENARIO(finish_after_the_event_is_set),
    SCENARIO(finish_after_the_enqueue_failed),
    SCENARIO(wait_for_an_earlier_command),
    SCENARIO(read_from_a_queue_that_is_out_of_order),
    SCENARIO(end_a_context_after_a_set_event),
    SCENARIO(release_a_context_after_another_has_ended),
    SCENARIO(release_a_child_of_a_held_context),
    {0},
};
