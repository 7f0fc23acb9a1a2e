/* Objects inside the callbacks that receive them. */
#include "tests/intercept/fixture.h"

static unsigned fired;

static void use_event(cl_event event, cl_int status, void *expected)
{
    cr_assert_eq(expected, &fired);
    OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    fired++;
}

static void use_program(cl_program program, void *release)
{
    cl_uint count;
    OK(clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, NULL));
    if (release)
        OK(clReleaseProgram(program));
    fired++;
}

static cl_program new_program(const char *source)
{
    return clCreateProgramWithSource(context, 1, &source, NULL, NULL);
}

static cl_program link_source(const char *source, bool callback_releases, cl_int *error)
{
    cl_program input = new_program(source);
    OK(clCompileProgram(input, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    return clLinkProgram(context, 0, NULL, NULL, 1, &input, use_program,
                         callback_releases ? &fired : NULL, error);
}

static void assert_dies_with_its_callback(const void *handle)
{
    cr_assert_eq(info_of(handle).state, CLT_STATE_KEPT_ALIVE);
    test_driver()->drain();
    cr_assert_eq(fired, 1);
    cr_assert_eq(info_of(handle).state, CLT_STATE_DEAD);
    cr_assert_eq(all_findings(), 0);
}

Test(event_callback, may_use_its_released_event)
{
    start(DRIVER_TEST, "");
    test_driver()->run_callbacks(TEST_CALLBACKS_HELD);
    cl_event event;
    OK(clEnqueueMarker(queue, &event));
    OK(clSetEventCallback(event, CL_COMPLETE, use_event, &fired));
    OK(clReleaseEvent(event));
    assert_dies_with_its_callback(event);
}

Test(event_callback, that_the_driver_rejects_keeps_nothing_alive)
{
    start(DRIVER_TEST, "");
    cl_event event = clCreateUserEvent(context, NULL);
    test_driver()->fail("clSetEventCallback", 1, CL_OUT_OF_RESOURCES);
    cr_assert_eq(clSetEventCallback(event, CL_COMPLETE, use_event, &fired), CL_OUT_OF_RESOURCES);
    OK(clReleaseEvent(event));
    cr_assert_eq(info_of(event).state, CLT_STATE_DEAD);
}

Test(build_callback, may_use_its_released_program)
{
    start(DRIVER_TEST, "");
    test_driver()->run_callbacks(TEST_CALLBACKS_HELD);
    cl_program program = new_program("kernel void k() {}");
    OK(clBuildProgram(program, 0, NULL, NULL, use_program, NULL));
    OK(clReleaseProgram(program));
    assert_dies_with_its_callback(program);
}

Test(link_callback, may_come_after_the_release)
{
    start(DRIVER_TEST, "");
    test_driver()->run_callbacks(TEST_CALLBACKS_HELD);
    cl_program program = link_source("kernel void k() {}", false, NULL);
    OK(clReleaseProgram(program));
    assert_dies_with_its_callback(program);
}

Test(link_callback, may_release_the_program_before_the_call_returns)
{
    start(DRIVER_TEST, "");
    cl_program program = link_source("kernel void k() {}", true, NULL);
    cr_assert_eq(fired, 1);
    cr_assert_eq(info_of(program).state, CLT_STATE_DEAD);
    cr_assert_eq(all_findings(), 0);
}

Test(link, that_fails_may_still_give_a_program)
{
    start(DRIVER_TEST, "");
    cl_int error;
    cl_program program = link_source("unresolved", false, &error);
    cr_assert_eq(error, CL_LINK_PROGRAM_FAILURE);
    cr_assert_eq(info_of(program).references, 1);
}

static void free_pointer(cl_command_queue released, cl_uint count, void **pointers, void *user)
{
    (void)user;
    OK(clGetCommandQueueInfo(released, CL_QUEUE_REFERENCE_COUNT, sizeof count, &count, NULL));
    clSVMFree(context, pointers[0]);
    fired++;
}

Test(svm_free_callback, does_the_freeing_and_may_use_its_released_queue)
{
    start(DRIVER_TEST, "");
    test_driver()->run_callbacks(TEST_CALLBACKS_HELD);
    void *pointer = clSVMAlloc(context, 0, 8, 0);
    OK(clEnqueueSVMFree(queue, 1, &pointer, free_pointer, NULL, 0, NULL, NULL));
    cr_assert_eq(info_of(pointer).state, CLT_STATE_HELD);
    OK(clReleaseCommandQueue(queue));
    assert_dies_with_its_callback(queue);
    cr_assert_eq(info_of(pointer).state, CLT_STATE_DEAD);
}

static void CL_CALLBACK use_memory(cl_mem memory, void *expected)
{
    cr_assert_eq(expected, &fired);
    size_t size;
    cr_assert_neq(clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof size, &size, NULL), CL_SUCCESS);
    fired++;
}

Test(destructor, keeps_nothing_alive_and_may_not_use_its_object)
{
    start(DRIVER_TEST, "on-misuse=refuse");
    test_driver()->run_callbacks(TEST_CALLBACKS_HELD);
    cl_mem buffer = new_buffer(8);
    OK(clSetMemObjectDestructorCallback(buffer, use_memory, &fired));
    OK(clReleaseMemObject(buffer));
    cr_assert_eq(info_of(buffer).state, CLT_STATE_DEAD);
    test_driver()->drain();
    cr_assert_eq(fired, 1);
    cr_assert_eq(findings[CLT_FINDING_USE_AFTER_RELEASE], 1);
}
