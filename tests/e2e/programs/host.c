/*
 * Knows only the loader, and lends its objects to a guest: one that it is linked to, or else the
 * one that its argument names, which it opens late and closes. Later rounds reuse the addresses.
 */
#include <dlfcn.h>
#include <stdio.h>

#include "tests/e2e/programs/guest.h"

#pragma weak guest_run

static const char *source = "kernel void twice(global int *x) { x[0] *= 2; }";

static void lend(const struct host_objects *host, const char *path)
{
    void *library = path ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    __typeof__(guest_run) *run = library ? (__typeof__(run))dlsym(library, "guest_run") : guest_run;
    run(host);
    if (library)
        dlclose(library);
}

static void play_round(cl_device_id device, size_t half, const char *path)
{
    struct host_objects host = {.context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL)};
    host.queue = clCreateCommandQueue(host.context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(host.context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    host.kernel = clCreateKernel(program, "twice", NULL);
    host.buffer = clCreateBuffer(host.context, 0, 2 * half, NULL, NULL);
    host.part = clCreateSubBuffer(host.buffer, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                  &(cl_buffer_region){half, half}, NULL);
    clEnqueueMarkerWithWaitList(host.queue, 0, NULL, &host.event);

    lend(&host, path);

    /* The guest is not told that the first queue is gone. */
    cl_command_queue second = clCreateCommandQueue(host.context, device, 0, NULL);
    clReleaseEvent(host.event);
    clReleaseCommandQueue(host.queue);
    host.queue = second;
    clEnqueueMarkerWithWaitList(host.queue, 0, NULL, &host.event);
    lend(&host, path);

    cl_int first[2] = {0};
    clEnqueueReadBuffer(host.queue, host.part, CL_TRUE, 0, sizeof first, first, 0, NULL, NULL);
    printf("host: %d %d\n", first[0], first[1]);

    clReleaseEvent(host.event);
    clReleaseMemObject(host.part);
    clReleaseMemObject(host.buffer);
    clReleaseKernel(host.kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(host.queue);
    clReleaseContext(host.context);
}

int main(int argc, char **argv)
{
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS)
        return 1;
    for (size_t half = 4096; half <= 16384; half *= 2)
        play_round(device, half, argc > 1 ? argv[1] : NULL);
    return 0;
}
