/* Collects the scenarios of the files beside this one. */
#include "tests/programs/twins/twins.h"

#define SCENARIOS_MAX 100

bool fixed;
static struct scenario all[SCENARIOS_MAX + 1];

void add_scenario(const char *name, void (*run)(void))
{
    static size_t count;
    CHECK(count < SCENARIOS_MAX);
    all[count++] = (struct scenario){name, run};
}

bool is_due(cl_int status, cl_int error)
{
    if (fixed)
        return status == CL_SUCCESS;
    return status == error || !getenv("REFUSING");
}

cl_context make_context(void)
{
    cl_context made = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    CHECK(made != NULL);
    return made;
}

char *make_svm(cl_context owner)
{
    char *bytes = clSVMAlloc(owner, CL_MEM_READ_WRITE, SVM_BYTES, 0);
    CHECK(bytes != NULL);
    return bytes;
}

cl_kernel make_idle_kernel(void)
{
    cl_kernel kernel = clCreateKernel(shared_program(), "idle", NULL);
    OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &(cl_mem){NULL}));
    return kernel;
}

int main(int argc, char **argv)
{
    (void)argc;
    return fixture_main(all, argv);
}
