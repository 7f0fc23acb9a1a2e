/* Every handle of every function is checked: a dead one is refused, and never reaches the driver.
 */
#include "tests/intercept/fixture.h"
#include "tests/intercept/misuses.h"

Test(refuse, every_dead_handle_of_every_function)
{
    setenv("TEST_DRIVER_REUSE", "never", 1);
    setenv("TEST_DRIVER_COMMAND_BUFFER", "0.9.5", 1);
    start(DRIVER_TEST, "on-misuse=refuse");
    cl_mem dead = new_buffer(8);
    OK(clReleaseMemObject(dead));
    void *freed = clSVMAlloc(context, CL_MEM_READ_WRITE, 8, 0);
    clSVMFree(context, freed);

    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    unsigned made = 0;
    for (const struct misuse *misuse = misuses; misuse->function; misuse++) {
        void *function = dlsym(loader, misuse->function) ? dlsym(RTLD_DEFAULT, misuse->function)
                                                         : fetch(misuse->function);
        unsigned long calls = test_driver()->calls(NULL);
        cl_int error = misuse->make(function, misuse->wants_pointer ? freed : dead);
        cr_assert(error == misuse->error && all_findings() == ++made &&
                      test_driver()->calls(NULL) == calls,
                  "%s of %s gave %d", misuse->parameter, misuse->function, error);
    }
    cr_assert_gt(made, CLT_FUNCTION_COUNT);
}
