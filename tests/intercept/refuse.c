/* on-misuse=refuse, for handles that are not plain arguments. */
#include "tests/intercept/fixture.h"

Test(refuse, handles_inside_structs_and_lists)
{
    start(DRIVER_TEST, "on-misuse=refuse");
    cl_program program;
    cl_kernel kernel = new_kernel(&program);
    void *freed = clSVMAlloc(context, CL_MEM_READ_WRITE, 8, 0);
    cl_mem dead = new_buffer(64);
    OK(clReleaseMemObject(dead));
    clSVMFree(context, freed);

    cl_int error = CL_SUCCESS;
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    cl_image_desc image = {CL_MEM_OBJECT_IMAGE1D_BUFFER, 4, .buffer = dead};
    cr_assert_null(clCreateImage(context, 0, &format, &image, NULL, &error));
    cr_assert_eq(error, CL_INVALID_IMAGE_DESCRIPTOR);
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)device, 0};
    cr_assert_null(clCreateContextFromType(properties, CL_DEVICE_TYPE_ALL, NULL, NULL, &error));
    cr_assert_eq(error, CL_INVALID_PLATFORM);
    cr_assert_eq(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof freed, &freed),
                 CL_INVALID_VALUE);
    cr_assert_eq(clSetKernelArg(kernel, 0, sizeof dead, &dead), CL_INVALID_MEM_OBJECT);
    cr_assert_eq(all_findings(), 4);
    cr_assert_eq(test_driver()->stale_calls(), 0);
}

Test(refuse, a_launch_with_a_released_argument)
{
    start(DRIVER_TEST, "on-misuse=refuse");
    cl_program program;
    cl_kernel kernel = new_kernel(&program);
    cl_mem buffer = new_buffer(4);
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    OK(clReleaseMemObject(buffer));
    cl_event event = NULL;
    cr_assert_eq(clEnqueueTask(queue, kernel, 0, NULL, &event), CL_INVALID_KERNEL_ARGS);
    cr_assert_null(event);
    cr_assert_eq(test_driver()->calls("clEnqueueTask"), 0);
}

Test(refuse, of_one_pointer_in_a_list_frees_none)
{
    start(DRIVER_TEST, "on-misuse=refuse");
    void *pointers[] = {clSVMAlloc(context, 0, 8, 0), clSVMAlloc(context, 0, 8, 0)};
    clSVMFree(context, pointers[1]);
    cr_assert_eq(clEnqueueSVMFree(queue, 2, pointers, NULL, NULL, 0, NULL, NULL), CL_INVALID_VALUE);
    cr_assert_eq(info_of(pointers[0]).state, CLT_STATE_HELD);
    cr_assert(test_driver()->is_live(pointers[0]));
}

Test(pass, reports_and_then_forwards)
{
    start(DRIVER_TEST, "");
    cl_mem dead = new_buffer(8);
    OK(clReleaseMemObject(dead));
    clEnqueueCopyBuffer(queue, dead, dead, 0, 4, 4, 0, NULL, NULL);
    cr_assert_eq(findings[CLT_FINDING_USE_AFTER_RELEASE], 2);
    cr_assert_eq(test_driver()->calls("clEnqueueCopyBuffer"), 1);
}
