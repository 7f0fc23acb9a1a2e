/* Delayed releases: what they reveal, their bounds, and what they must not change. */
#include <sys/wait.h>
#include <unistd.h>

#include "tests/intercept/fixture.h"

#define MIB ((size_t)1 << 20)

static bool is_delayed(const void *handle)
{
    return info_of(handle).state == CLT_STATE_DEAD && test_driver()->is_live(handle);
}

static cl_mem released_buffer(size_t size)
{
    cl_mem buffer = new_buffer(size);
    OK(clReleaseMemObject(buffer));
    return buffer;
}

static cl_mem new_sub_buffer(cl_mem buffer)
{
    cl_buffer_region region = {0, 8};
    return clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
}

static void note_destruction(cl_mem buffer, void *destroyed)
{
    (void)buffer;
    *(bool *)destroyed = true;
}

static void assert_all_goes_with_the_context(void)
{
    OK(clReleaseContext(context));
    cr_assert_eq(test_driver()->live_total(), 0);
    cr_assert_eq(test_driver()->stale_calls(), 0);
}

Test(quarantine, is_what_reveals_a_reused_address)
{
    start(DRIVER_TEST, "");
    cl_mem stale = released_buffer(8);
    cr_assert_eq(new_buffer(8), stale);
}

Test(quarantine, keeps_a_stale_handle_recognizable)
{
    start(DRIVER_TEST, "quarantine=8");
    cl_mem stale = released_buffer(8);
    void *freed = clSVMAlloc(context, 0, 8, 0);
    clSVMFree(context, freed);
    cr_assert_neq(new_buffer(8), stale);
    cr_assert_neq(clSVMAlloc(context, 0, 8, 0), freed);
    clEnqueueWriteBuffer(queue, stale, CL_TRUE, 0, 4, "abc", 0, NULL, NULL);
    clEnqueueSVMMemFill(queue, freed, "", 1, 8, 0, NULL, NULL);
    cr_assert_eq(findings[CLT_FINDING_USE_AFTER_RELEASE], 2);
}

Test(quarantine, lets_the_oldest_go_past_its_count)
{
    start(DRIVER_TEST, "quarantine=3");
    cl_mem buffers[5];
    for (int i = 0; i < 5; i++)
        buffers[i] = new_buffer(8);
    for (int i = 0; i < 5; i++)
        OK(clReleaseMemObject(buffers[i]));
    for (int i = 0; i < 5; i++)
        cr_assert_eq(is_delayed(buffers[i]), i >= 2);
}

Test(quarantine, lets_the_oldest_go_past_its_bytes)
{
    start(DRIVER_TEST, "quarantine=100");
    cl_mem first = released_buffer(100 * MIB);
    cl_mem second = released_buffer(100 * MIB);
    cl_mem third = released_buffer(100 * MIB);
    cr_assert(!is_delayed(first) && is_delayed(second) && is_delayed(third));
}

Test(quarantine, ends_with_a_context)
{
    start(DRIVER_TEST, "quarantine=8");
    released_buffer(8);
    clSVMFree(context, clSVMAlloc(context, 0, 8, 0));
    OK(clReleaseCommandQueue(queue));
    cr_assert_eq(test_driver()->live_total(), 4);
    assert_all_goes_with_the_context();
}

Test(quarantine, keeps_the_flush_of_a_queues_release)
{
    start(DRIVER_TEST, "quarantine=8");
    OK(clReleaseCommandQueue(queue));
    cr_assert(is_delayed(queue));
    cr_assert_eq(test_driver()->calls("clFlush"), 1);
}

Test(quarantine, leaves_out_a_host_pointer_and_what_keeps_it_alive)
{
    start(DRIVER_TEST, "quarantine=8");
    static char host[64];
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof host, host, NULL);
    cl_mem part = new_sub_buffer(buffer);
    OK(clReleaseMemObject(buffer));
    OK(clReleaseMemObject(part));
    cr_assert_not(test_driver()->is_live(buffer));
}

Test(quarantine, delays_no_destructor_that_is_set_after_a_child_was_delayed)
{
    start(DRIVER_TEST, "quarantine=8");
    cl_mem buffer = new_buffer(64);
    cl_mem part = new_sub_buffer(buffer);
    OK(clReleaseMemObject(part));
    cr_assert(is_delayed(part));
    bool destroyed = false;
    OK(clSetMemObjectDestructorCallback(buffer, note_destruction, &destroyed));
    OK(clReleaseMemObject(buffer));
    cr_assert(destroyed);
}

Test(quarantine, leaves_out_kernels_once_a_buffer_is_watched)
{
    start(DRIVER_TEST, "quarantine=8");
    cl_program program;
    cl_kernel kernel = new_kernel(&program);
    bool destroyed = false;
    OK(clSetMemObjectDestructorCallback(new_buffer(8), note_destruction, &destroyed));
    OK(clReleaseKernel(kernel));
    cr_assert_not(test_driver()->is_live(kernel));
}

Test(quarantine, drains_before_a_rebuild)
{
    start(DRIVER_TEST, "quarantine=8");
    cl_program program;
    cl_kernel kernel = new_kernel(&program);
    OK(clReleaseKernel(kernel));
    cr_assert(is_delayed(kernel));
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cr_assert_not(test_driver()->is_live(kernel));
}

Test(quarantine, drains_before_a_reference_count_is_read)
{
    start(DRIVER_TEST, "quarantine=8");
    cl_mem buffer = released_buffer(8);
    cl_uint value;
    OK(clGetContextInfo(context, CL_CONTEXT_NUM_DEVICES, sizeof value, &value, NULL));
    cr_assert(is_delayed(buffer));
    OK(clGetContextInfo(context, CL_CONTEXT_REFERENCE_COUNT, sizeof value, &value, NULL));
    cr_assert_not(is_delayed(buffer));
}

Test(quarantine, drains_and_retries_when_an_allocation_fails)
{
    start(DRIVER_TEST, "quarantine=8");
    released_buffer(8);
    cl_int error = 1;
    test_driver()->fail("clCreateBuffer", 1, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    cr_assert(clCreateBuffer(context, 0, 8, NULL, &error));
    cr_assert_eq(error, CL_SUCCESS);
    cr_assert_eq(test_driver()->live(CLT_BUFFER), 1);

    released_buffer(8);
    test_driver()->fail("clCreateBuffer", 0, CL_OUT_OF_RESOURCES);
    cr_assert_null(clCreateBuffer(context, 0, 8, NULL, &error));
    cr_assert_eq(error, CL_OUT_OF_RESOURCES);
}

Test(quarantine, does_not_repeat_a_double_release)
{
    start(DRIVER_TEST, "quarantine=8");
    clReleaseMemObject(released_buffer(8));
    cr_assert_eq(findings[CLT_FINDING_DOUBLE_RELEASE], 1);
    cl_mem innocent = new_buffer(8);
    OK(clReleaseContext(context));
    cr_assert(test_driver()->is_live(innocent));
    cr_assert_eq(test_driver()->stale_calls(), 0);
}

Test(quarantine, balances_a_parent_that_is_taken_back_from_its_child)
{
    start(DRIVER_TEST, "quarantine=8");
    cl_mem buffer = new_buffer(64);
    cl_mem part = new_sub_buffer(buffer);
    OK(clReleaseMemObject(buffer));
    OK(clRetainMemObject(buffer));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseMemObject(part));
    OK(clReleaseCommandQueue(queue));
    assert_all_goes_with_the_context();
}

Test(quarantine, of_the_parent_is_not_released_by_a_forked_child)
{
    start(DRIVER_TEST, "quarantine=1");
    cl_mem inherited = released_buffer(8);
    pid_t child = fork();
    if (child == 0) {
        clReleaseContext(clCreateContext(NULL, 1, &device, NULL, NULL, NULL));
        _exit(test_driver()->is_live(inherited) ? 0 : 1);
    }
    int status;
    waitpid(child, &status, 0);
    cr_assert_eq(status, 0);
}
