/*
 * Criterion tests that fail if they leak an OpenCL object. The second does, on purpose:
 *
 *     ./leak_test --filter 'scratch/is_released'
 *     ./leak_test --filter 'scratch/is_forgotten'
 */
#include <cltrack/registry.h>
#include <criterion/criterion.h>

static cl_context context;

static void open_context(void)
{
    cl_platform_id platform;
    cl_device_id device;
    cr_assert_eq(clGetPlatformIDs(1, &platform, NULL), CL_SUCCESS);
    cr_assert_eq(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), CL_SUCCESS);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cr_assert_not_null(context);
}

static void close_context(void)
{
    clReleaseContext(context);
}

TestSuite(scratch, .init = open_context, .fini = close_context);

/* The code under test. */
static void work_in_scratch_memory(bool give_up_early)
{
    cl_mem scratch = clCreateBuffer(context, CL_MEM_READ_WRITE, 4096, NULL, NULL);
    clt_set_name(scratch, "scratch");
    if (give_up_early)
        return;
    clReleaseMemObject(scratch);
}

Test(scratch, is_released)
{
    clt_mark start = clt_mark_now();
    work_in_scratch_memory(false);
    cr_assert_eq(clt_check_leaks(start), 0, "the test leaked OpenCL objects");
}

Test(scratch, is_forgotten)
{
    clt_mark start = clt_mark_now();
    work_in_scratch_memory(true);
    cr_assert_eq(clt_check_leaks(start), 0, "the test leaked OpenCL objects");
}
