/* What only a real driver can show of the quarantine. */
#include "tests/intercept/fixture.h"

static void write_to_a_stale_handle(enum driver driver)
{
    start(driver, "quarantine");
    cl_mem stale = new_buffer(64);
    OK(clReleaseMemObject(stale));
    cr_assert_neq(new_buffer(64), stale);
    clEnqueueWriteBuffer(queue, stale, CL_TRUE, 0, 4, "abc", 0, NULL, NULL);
    cr_assert_eq(findings[CLT_FINDING_USE_AFTER_RELEASE], 1);
}

Test(quarantine, reveals_a_stale_handle_on_pocl)
{
    write_to_a_stale_handle(DRIVER_POCL);
}

Test(quarantine, reveals_a_stale_handle_on_rusticl)
{
    write_to_a_stale_handle(DRIVER_RUSTICL);
}

Test(quarantine, lets_pocl_rebuild_a_program)
{
    start(DRIVER_POCL, "quarantine");
    cl_program program;
    OK(clReleaseKernel(new_kernel(&program)));
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
}
