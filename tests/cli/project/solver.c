/* A third party's library, with one-time objects and a leak. */
#include "solver.h"

static cl_context context;
static cl_command_queue queue;

cl_context solver_context(void)
{
    if (!context) {
        cl_platform_id platform;
        cl_device_id device;
        clGetPlatformIDs(1, &platform, NULL);
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
        context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
        queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    }
    return context;
}

cl_mem solver_allocate(size_t bytes)
{
    return clCreateBuffer(solver_context(), CL_MEM_READ_WRITE, bytes, NULL, NULL);
}

void solver_clear(cl_mem buffer, size_t bytes)
{
    cl_event done;
    clEnqueueFillBuffer(queue, buffer, &(char){0}, 1, 0, bytes, 0, NULL, &done);
    clWaitForEvents(1, &done);
}
