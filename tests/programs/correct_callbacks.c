/* Correct programs whose callbacks use OpenCL, inside the call or on a driver thread. */
#include "tests/programs/fixture.h"

static void use_event(cl_event event, cl_int status, void *user)
{
    CHECK(status == CL_COMPLETE && user == &queue);
    cl_command_type type;
    OK(clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    signal_done();
}

static void released_event_is_valid_in_its_callback(void)
{
    cl_event gate = clCreateUserEvent(context, NULL);
    cl_mem buffer = make_buffer();
    static char byte;
    cl_event event;
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 1, &byte, 1, &gate, &event));
    OK(clSetEventCallback(event, CL_COMPLETE, use_event, &queue));
    OK(clReleaseEvent(event));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(queue));
    wait_until_done();
    OK(clReleaseEvent(gate));
    OK(clReleaseMemObject(buffer));
}

static void release_event(cl_event event, cl_int status, void *user)
{
    (void)status, (void)user;
    OK(clReleaseEvent(event));
    signal_done();
}

static void callback_of_a_complete_event_releases_it(void)
{
    REQUIRE(!on_platform("Oclgrind")); /* which never calls back */
    cl_event event = make_event(queue);
    /* Real drivers still use the event after a callback that they run inside this call. */
    OK(clRetainEvent(event));
    OK(clSetEventCallback(event, CL_COMPLETE, release_event, NULL));
    OK(clReleaseEvent(event));
    wait_until_done();
}

static void note_destruction(cl_mem buffer, void *expected)
{
    CHECK(buffer == expected);
    signal_done();
}

static void destructor_callback_is_not_delayed(void)
{
    cl_mem buffer = make_buffer();
    cl_mem part = make_sub_buffer(buffer);
    OK(clSetMemObjectDestructorCallback(buffer, note_destruction, buffer));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseMemObject(part));
    wait_until_done();
}

static void release_companion(cl_mem buffer, void *companion)
{
    (void)buffer;
    OK(clReleaseProgram(companion));
    signal_done();
}

static void release_inside_a_release(void)
{
    cl_mem buffer = make_buffer();
    cl_program companion = clCreateProgramWithSource(context, 1, &kernel_source, NULL, NULL);
    OK(clSetMemObjectDestructorCallback(buffer, release_companion, companion));
    OK(clReleaseMemObject(buffer));
    wait_until_done();
}

static void use_program(cl_program program, void *user)
{
    CHECK(user == &context);
    cl_uint count;
    if (program)
        OK(clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, NULL));
    signal_done();
}

static void build_callback_uses_the_program(void)
{
    REQUIRE(shared_program());
    cl_program program = clCreateProgramWithSource(context, 1, &kernel_source, NULL, NULL);
    OK(clBuildProgram(program, 1, &device, NULL, use_program, &context));
    wait_until_done();
    OK(clReleaseProgram(program));
}

static cl_program compile(const char *source)
{
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clCompileProgram(program, 1, &device, NULL, 0, NULL, NULL, NULL, NULL));
    return program;
}

static void link_callback_uses_the_new_program(void)
{
    REQUIRE(has_version(120) && shared_program());
    cl_program part = compile(kernel_source);
    cl_program whole = clLinkProgram(context, 1, &device, "", 1, &part, use_program, &context, 0);
    CHECK(whole != NULL);
    wait_until_done();
    OK(clReleaseProgram(part));
    OK(clReleaseProgram(whole));
}

static void failed_link_may_return_a_program(void)
{
    REQUIRE(has_version(120) && shared_program());
    cl_program part = compile("void unresolved(void); kernel void run() { unresolved(); }");
    cl_int status;
    cl_program whole = clLinkProgram(context, 1, &device, "", 1, &part, NULL, NULL, &status);
    if (status != CL_SUCCESS)
        EXPECT("failed-call", "", "clLinkProgram", 1, 0);
    if (whole)
        OK(clReleaseProgram(whole));
    OK(clReleaseProgram(part));
}

static void free_pointers(cl_command_queue on, cl_uint count, void **pointers, void *user)
{
    (void)on, (void)user;
    clSVMFree(context, pointers[0]);
    if (count > 1)
        free(pointers[1]);
    signal_done();
}

static void svm_free_callback_does_the_freeing(void)
{
    REQUIRE(has_svm());
    /* Not every driver takes a pointer from malloc, as the specification allows. */
    bool with_malloc = on_test_driver();
    static void *pointers[2];
    pointers[0] = clSVMAlloc(context, CL_MEM_READ_WRITE, 256, 0);
    pointers[1] = with_malloc ? malloc(16) : NULL;
    OK(clEnqueueSVMFree(queue, 1 + with_malloc, pointers, free_pointers, NULL, 0, NULL, NULL));
    OK(clFinish(queue));
    wait_until_done();
}

const struct scenario program_scenarios[] = {
    SCENARIO(released_event_is_valid_in_its_callback),
    SCENARIO(callback_of_a_complete_event_releases_it),
    SCENARIO(destructor_callback_is_not_delayed),
    SCENARIO(release_inside_a_release),
    SCENARIO(build_callback_uses_the_program),
    SCENARIO(link_callback_uses_the_new_program),
    SCENARIO(failed_link_may_return_a_program),
    SCENARIO(svm_free_callback_does_the_freeing),
    {0},
};
