/* Waits that may never end: user events that nobody can set, and callbacks that block. */
#include "tests/programs/fixture.h"

#include <CL/cl_icd.h>

static char byte;

/* The driver keeps a reference that no tracker sees, by which the waiting commands are let go. */
static void abandon(cl_event gate)
{
    const cl_icd_dispatch *driver = *(const cl_icd_dispatch **)context;
    OK(driver->clRetainEvent(gate));
    MARK("used");
    bool is_refused = clReleaseEvent(gate) != CL_SUCCESS;
    OK((is_refused ? clSetUserEventStatus : driver->clSetUserEventStatus)(gate, CL_COMPLETE));
    OK(clFinish(queue));
    if (is_refused)
        OK(clReleaseEvent(gate));
    OK(driver->clReleaseEvent(gate));
}

static void awaited_event_is_released_unset(void)
{
    cl_mem buffer = make_buffer();
    MARK("created");
    cl_event gate = clCreateUserEvent(context, NULL);
    cl_event list[] = {make_event(queue), gate};
    MARK("other");
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 1, &byte, 2, list, NULL));
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 1, &byte, 1, &gate, NULL));
    OK(clRetainEvent(gate));
    OK(clReleaseEvent(gate));
    abandon(gate);
    EXPECT("abandoned-event", "event", "clReleaseEvent", 1, 0);
    OK(clReleaseEvent(list[0]));
    OK(clReleaseMemObject(buffer));
}

static void awaited_event_is_set_and_released(void)
{
    cl_mem buffer = make_buffer();
    cl_event gate = clCreateUserEvent(context, NULL);
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 1, &byte, 1, &gate, NULL));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(queue));
    OK(clReleaseEvent(gate));
    OK(clReleaseMemObject(buffer));
}

static void event_that_nothing_awaits_is_released_unset(void)
{
    REQUIRE(!on_platform("NVIDIA")); /* whose clReleaseContext would wait for it */
    OK(clReleaseEvent(clCreateUserEvent(context, NULL)));
}

/* --- Callbacks. They use a queue with nothing in it, so that none really hangs. --- */

static cl_command_queue idle_queue;
static cl_mem source;

static void on_event(cl_event event, cl_int status, void *work)
{
    (void)event, (void)status;
    ((void (*)(void))work)();
    signal_done();
}

static void on_destruction(cl_mem buffer, void *work)
{
    (void)buffer;
    on_event(NULL, CL_COMPLETE, work);
}

static void on_free(cl_command_queue on, cl_uint count, void **pointers, void *work)
{
    (void)on, (void)count;
    clSVMFree(context, pointers[0]);
    on_event(NULL, CL_COMPLETE, work);
}

static void on_build(cl_program program, void *work)
{
    (void)program;
    on_event(NULL, CL_COMPLETE, work);
}

static void open_idle_queue(void)
{
    idle_queue = clCreateCommandQueue(context, device, 0, NULL);
    source = make_buffer();
}

/* It blocks on the thread that may just have run the callback. */
static void close_idle_queue(void)
{
    wait_until_done();
    OK(clFinish(idle_queue));
    OK(clReleaseMemObject(source));
    OK(clReleaseCommandQueue(idle_queue));
}

static void in_event_callback(void (*work)(void), bool is_wrong)
{
    open_idle_queue();
    cl_event event = clCreateUserEvent(context, NULL);
    if (is_wrong)
        MARK("other");
    OK(clSetEventCallback(event, CL_COMPLETE, on_event, (void *)work));
    OK(clSetUserEventStatus(event, CL_COMPLETE));
    close_idle_queue();
    OK(clReleaseEvent(event));
}

static void finish(void)
{
    MARK("used");
    OK(clFinish(idle_queue));
    EXPECT("blocking-callback", "", "clFinish", 1, 0);
}

static void read_and_wait(void)
{
    MARK("used");
    OK(clEnqueueReadBuffer(idle_queue, source, CL_TRUE, 0, 1, &byte, 0, NULL, NULL));
    EXPECT("blocking-callback", "", "clEnqueueReadBuffer", 1, 0);
}

static void read_and_flush(void)
{
    OK(clEnqueueReadBuffer(idle_queue, source, CL_FALSE, 0, 1, &byte, 0, NULL, NULL));
    OK(clFlush(idle_queue));
    OK(clReleaseMemObject(make_buffer()));
}

static void create_queue(void)
{
    MARK("used");
    OK(clReleaseCommandQueue(clCreateCommandQueue(context, device, 0, NULL)));
    EXPECT("blocking-callback", "", "clCreateCommandQueue", 1, 0);
}

static void create_context(void)
{
    MARK("used");
    OK(clReleaseContext(clCreateContext(NULL, 1, &device, NULL, NULL, NULL)));
    EXPECT("blocking-callback", "", "clCreateContext", 1, 0);
}

static void build_twice(void)
{
    cl_program program = clCreateProgramWithSource(context, 1, &kernel_source, NULL, NULL);
    OK(clBuildProgram(program, 1, &device, "-DFIRST", on_build, (void *)read_and_flush));
    MARK("used");
    OK(clBuildProgram(program, 1, &device, "-DSECOND", NULL, NULL));
    EXPECT("blocking-callback", "", "clBuildProgram", 1, 0);
    OK(clReleaseProgram(program));
}

static void event_callback_blocks(void)
{
    in_event_callback(finish, true);
    in_event_callback(read_and_wait, true);
}

static void event_callback_does_not_block(void)
{
    in_event_callback(read_and_flush, false);
}

static void destructor_creates_a_queue(void)
{
    open_idle_queue();
    cl_mem buffer = make_buffer();
    MARK("other");
    OK(clSetMemObjectDestructorCallback(buffer, on_destruction, (void *)create_queue));
    OK(clReleaseMemObject(buffer));
    close_idle_queue();
}

static void destructor_does_not_block(void)
{
    open_idle_queue();
    cl_mem buffer = make_buffer();
    OK(clSetMemObjectDestructorCallback(buffer, on_destruction, (void *)read_and_flush));
    OK(clReleaseMemObject(buffer));
    close_idle_queue();
}

static void svm_free_callback_creates_a_context(void)
{
    REQUIRE(has_svm());
    open_idle_queue();
    static void *pointer;
    pointer = clSVMAlloc(context, CL_MEM_READ_WRITE, 256, 0);
    MARK("other");
    OK(clEnqueueSVMFree(queue, 1, &pointer, on_free, (void *)create_context, 0, NULL, NULL));
    OK(clFinish(queue));
    close_idle_queue();
}

static void build_callback_waits_for_a_build(void)
{
    REQUIRE(on_test_driver()); /* a real compiler may hold its lock meanwhile */
    open_idle_queue();
    cl_program program = clCreateProgramWithSource(context, 1, &kernel_source, NULL, NULL);
    MARK("other");
    OK(clBuildProgram(program, 1, &device, NULL, on_build, (void *)build_twice));
    wait_until_done();
    close_idle_queue();
    OK(clReleaseProgram(program));
}

const struct scenario program_scenarios[] = {
    SCENARIO(awaited_event_is_released_unset),
    SCENARIO(awaited_event_is_set_and_released),
    SCENARIO(event_that_nothing_awaits_is_released_unset),
    SCENARIO(event_callback_blocks),
    SCENARIO(event_callback_does_not_block),
    SCENARIO(destructor_creates_a_queue),
    SCENARIO(destructor_does_not_block),
    SCENARIO(svm_free_callback_creates_a_context),
    SCENARIO(build_callback_waits_for_a_build),
    {0},
};
