/* Leaks a context from a function that is inlined into its caller. */
#include <CL/cl.h>

static inline __attribute__((always_inline)) cl_context make_context(void)
{
    return clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL); // the leak
}

int main(void)
{
    return make_context() == NULL;
}
