/* The test driver keeps the promises of control.h, on which other suites rest. */
#include <criterion/criterion.h>
#include <pthread.h>

#include "tests/driver/control.h"
#include "tests/programs/fixture.h"
#include "tests/support/drivers.h"

static const struct test_driver *driver;

static void open_driver(void)
{
    driver_select(DRIVER_TEST);
    driver = test_driver();
    fixture_open();
}

TestSuite(driver, .init = open_driver);

Test(driver, keeps_a_released_parent_until_its_last_child_goes)
{
    cl_mem buffer = make_buffer();
    cl_mem part = make_sub_buffer(buffer);
    clReleaseMemObject(buffer);
    fixture_close();
    cr_assert(driver->is_live(buffer) && driver->is_live(context) && !driver->is_live(queue));
    cr_assert_eq(driver->references(buffer), 0);
    cr_assert_eq(driver->live_total(), 3);
    clReleaseMemObject(part);
    cr_assert_eq(driver->live_total(), 0);
    cr_assert_eq(driver->stale_calls(), 0);
}

Test(driver, rejects_and_counts_stale_handles)
{
    cl_mem buffer = make_buffer();
    clReleaseMemObject(buffer);
    cr_assert_eq(clReleaseMemObject(buffer), CL_INVALID_MEM_OBJECT);
    cl_event foreign = (cl_event)0x1234;
    cr_assert_eq(clEnqueueBarrierWithWaitList(queue, 1, &foreign, NULL),
                 CL_INVALID_EVENT_WAIT_LIST);
    cr_assert_eq(driver->stale_calls(), 2);
}

Test(driver, reuses_an_address_across_kinds_unless_told_not_to)
{
    cl_mem buffer = make_buffer();
    clReleaseMemObject(buffer);
    cl_event event = make_event(queue);
    cr_assert_eq((void *)event, (void *)buffer);
    driver->reuse_addresses(false);
    clReleaseEvent(event);
    cr_assert_neq(make_buffer(), buffer);
}

Test(driver, fails_the_chosen_call_only)
{
    driver->fail("clFlush", 2, CL_OUT_OF_RESOURCES);
    cr_assert_eq(clFlush(queue), CL_SUCCESS);
    cr_assert_eq(clFinish(queue), CL_SUCCESS);
    cr_assert_eq(clFlush(queue), CL_OUT_OF_RESOURCES);
    cr_assert_eq(clFlush(queue), CL_SUCCESS);
    cr_assert_eq(driver->calls("clFlush"), 3);
}

Test(driver, backs_buffers_with_memory_that_sub_buffers_share)
{
    cl_mem buffer = make_buffer(), copy = make_buffer();
    int value = 7;
    clEnqueueFillBuffer(queue, make_sub_buffer(buffer), &value, sizeof value, 0, 64, 0, NULL, NULL);
    clEnqueueCopyBuffer(queue, buffer, copy, 60, 0, 8, 0, NULL, NULL);
    const int *mapped = map_buffer(copy);
    cr_assert(mapped[0] == 7 && mapped[1] == 0);
    cr_assert_eq(driver->live(CLT_MAPPING), 1);
}

static void note_thread(cl_mem buffer, void *thread)
{
    (void)buffer;
    *(pthread_t *)thread = pthread_self();
}

static void destroy_a_buffer(enum test_callbacks where, pthread_t *thread)
{
    cl_mem buffer = make_buffer();
    driver->run_callbacks(where);
    clSetMemObjectDestructorCallback(buffer, note_thread, thread);
    clReleaseMemObject(buffer);
    clFinish(queue);
}

Test(driver, calls_back_where_it_is_told_to)
{
    pthread_t at_once = 0, on_thread = 0, held = 0;
    destroy_a_buffer(TEST_CALLBACKS_INLINE, &at_once);
    destroy_a_buffer(TEST_CALLBACKS_THREAD, &on_thread);
    destroy_a_buffer(TEST_CALLBACKS_HELD, &held);
    cr_assert(at_once == pthread_self() && on_thread && on_thread != pthread_self() && !held);
    driver->drain();
    cr_assert_eq(held, pthread_self());
}

Test(driver, knows_the_arguments_of_a_kernel)
{
    cl_kernel kernel = make_kernel(make_buffer());
    char type[32];
    clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_TYPE_NAME, sizeof type, type, NULL);
    cr_assert_str_eq(type, "int*");
    cl_ulong amount = 0;
    cr_assert_eq(driver->argument(kernel, 1, &amount, sizeof amount), sizeof amount);
    cr_assert_eq(amount, 3);
}
