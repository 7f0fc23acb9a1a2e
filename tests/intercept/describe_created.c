/* What the wrappers work out, or ask the driver, about new objects. */
#include "tests/intercept/fixture.h"

static const cl_image_format four_bytes = {CL_RGBA, CL_UNORM_INT8};

Test(image, size_counts_only_the_dimensions_of_its_type)
{
    static const struct {
        cl_mem_object_type type;
        size_t pixels;
    } shapes[] = {
        {CL_MEM_OBJECT_IMAGE1D, 2},         {CL_MEM_OBJECT_IMAGE1D_ARRAY, 2 * 7},
        {CL_MEM_OBJECT_IMAGE2D, 2 * 3},     {CL_MEM_OBJECT_IMAGE2D_ARRAY, 2 * 3 * 7},
        {CL_MEM_OBJECT_IMAGE3D, 2 * 3 * 5},
    };
    start(DRIVER_TEST, "");
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        cl_image_desc shape = {shapes[i].type, 2, 3, 5, 7, .buffer = NULL};
        cl_mem image = clCreateImage(context, 0, &four_bytes, &shape, NULL, NULL);
        cr_assert_eq(info_of(image).bytes, shapes[i].pixels * 4);
    }
    cl_mem plain = clCreateImage3D(context, 0, &four_bytes, 2, 3, 5, 0, 0, NULL, NULL);
    cr_assert_eq(info_of(plain).bytes, 2 * 3 * 5 * 4);
}

Test(image, of_a_buffer_is_that_buffers_child)
{
    start(DRIVER_TEST, "");
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE1D_BUFFER, 16, .buffer = new_buffer(64)};
    cl_mem image = clCreateImage(context, 0, &four_bytes, &shape, NULL, NULL);
    cr_assert_eq(info_of(image).parent, shape.buffer);
    cr_assert_eq(clt_usage_of_memory().live_bytes, 64);
}

Test(kernels, made_together_get_their_names_and_spare_slots_are_ignored)
{
    start(DRIVER_TEST, "");
    cl_program program;
    new_kernel(&program);
    cl_kernel kernels[2] = {NULL, (cl_kernel)&program};
    OK(clCreateKernelsInProgram(program, 2, kernels, NULL));
    cr_assert_str_eq(info_of(kernels[0]).label, "k");
    cr_assert_eq(clt_usage_of(CLT_KERNEL).live_count, 2);
}

Test(devices, met_only_through_a_context_are_recorded_with_their_platform)
{
    configure(DRIVER_TEST, "");
    context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
    cr_assert_eq(clt_usage_of(CLT_DEVICE).live_count, 2);
    OK(clGetPlatformIDs(1, &platform, NULL));
    cr_assert_eq(clt_each_child(platform, NULL, NULL), 2);
}

/* Passes the bytes of a dead buffer's handle as a number. */
static unsigned findings_for_a_number(void)
{
    start(DRIVER_TEST, "");
    const char *source = "kernel void k(ulong number) {}";
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    cl_mem dead = new_buffer(8);
    OK(clReleaseMemObject(dead));
    OK(clSetKernelArg(kernel, 0, sizeof dead, &dead));
    return all_findings();
}

Test(argument, that_the_driver_calls_a_scalar_is_no_handle)
{
    cr_assert_eq(findings_for_a_number(), 0);
}

Test(argument, is_not_asked_about_on_opencl_1_1)
{
    setenv("TEST_DRIVER_VERSION", "1.1", 1);
    cr_assert_eq(findings_for_a_number(), 1);
    cr_assert_eq(test_driver()->calls("clGetKernelArgInfo"), 0);
}

Test(freed_pointer, proves_nothing_where_any_host_pointer_is_shared)
{
    setenv("TEST_DRIVER_SYSTEM_SVM", "1", 1);
    start(DRIVER_TEST, "");
    cl_program program;
    cl_kernel kernel = new_kernel(&program);
    void *freed = clSVMAlloc(context, 0, 8, 0);
    clSVMFree(context, freed);
    clSetKernelArgSVMPointer(kernel, 0, freed);
    cr_assert_eq(all_findings(), 0);
}
