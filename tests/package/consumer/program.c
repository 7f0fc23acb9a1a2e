/* Makes a buffer, and leaks it if it is given an argument. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#ifdef WITH_CLTRACK
#include <cltrack/cltrack.h>
#endif

static cl_mem make_buffer(cl_context context)
{
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 4096, NULL, NULL);
#ifdef WITH_CLTRACK
    clt_set_name(buffer, "samples");
#endif
    return buffer;
}

int main(int argc, char **argv)
{
    (void)argv;
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS)
        return 1;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_mem buffer = make_buffer(context);
    if (!buffer)
        return 1;
    if (argc == 1)
        clReleaseMemObject(buffer);
    clReleaseContext(context);
    return 0;
}
