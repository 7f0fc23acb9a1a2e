/* Calls that are made to fail. */
#include "tests/intercept/fixture.h"

Test(fail, only_the_nth_call_and_before_the_driver)
{
    start(DRIVER_TEST, "fail=clCreateBuffer@3");
    for (int call = 1; call <= 5; call++) {
        cl_int error = 1;
        cl_mem buffer = clCreateBuffer(context, 0, 8, NULL, &error);
        cr_assert_eq(buffer == NULL, call == 3);
        cr_assert_eq(error, call == 3 ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_SUCCESS);
    }
    cr_assert_eq(test_driver()->calls("clCreateBuffer"), 4);
    cr_assert_eq(clt_usage_of(CLT_BUFFER).live_count, 4);
}

Test(fail, a_command_leaves_its_event_untouched)
{
    use_layer();
    start(DRIVER_TEST, "fail=clEnqueueMarker@1");
    cl_event event = (cl_event)queue;
    cr_assert_eq(clEnqueueMarker(queue, &event), CL_OUT_OF_RESOURCES);
    cr_assert_eq(event, (cl_event)queue);
    cr_assert_eq(clt_usage_of(CLT_EVENT).live_count, 0);
}

Test(fail, a_call_without_an_error_code_gives_null)
{
    start(DRIVER_TEST, "fail=clSVMAlloc@1");
    cr_assert_null(clSVMAlloc(context, 0, 8, 0));
    cr_assert_not_null(clSVMAlloc(context, 0, 8, 0));
}

Test(fail, a_release_keeps_its_reference)
{
    start(DRIVER_TEST, "fail=clReleaseMemObject@1");
    cl_mem buffer = new_buffer(8);
    cr_assert_eq(clReleaseMemObject(buffer), CL_OUT_OF_HOST_MEMORY);
    cr_assert_eq(info_of(buffer).references, 1);
    OK(clReleaseMemObject(buffer));
    cr_assert_eq(all_findings(), 0);
}

Test(fail, a_fetched_function)
{
    start(DRIVER_TEST, "fail=clHostMemAllocINTEL@1");
    cl_int error = CL_SUCCESS;
    cr_assert_null(FETCH(clHostMemAllocINTEL)(context, NULL, 8, 0, &error));
    cr_assert_eq(error, CL_OUT_OF_RESOURCES);
}

Test(fail, counts_none_of_the_trackers_own_calls)
{
    use_layer();
    start(DRIVER_TEST, "fail=clGetPlatformIDs@2");
    cr_assert_eq(clGetPlatformIDs(1, &platform, NULL), CL_OUT_OF_HOST_MEMORY);
}
