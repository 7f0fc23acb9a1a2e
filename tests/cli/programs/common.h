/* What the programs of the command's tests share. */
#ifndef TESTS_CLI_PROGRAMS_COMMON_H
#define TESTS_CLI_PROGRAMS_COMMON_H

#include "tests/programs/program.h"

/* They leak on purpose. */
const char *__asan_default_options(void)
{
    return "detect_leaks=0";
}

/* NULL if it cannot be made. */
static inline cl_context open_context(void)
{
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS)
        return NULL;
    return clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
}

#endif
