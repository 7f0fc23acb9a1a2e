/* Makes and releases the scene, with calls that every driver and peer knows. */
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "scene.h"

#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

static const char *source = "kernel void scale(global float *to, global float *from, float by)\n"
                            "{ to[get_global_id(0)] = by * from[get_global_id(0)]; }\n";

void scene_open(struct bench_thread *shared)
{
    cl_platform_id platform;
    cl_int status;
    BENCH_CHECK(clGetPlatformIDs(1, &platform, NULL));
    BENCH_CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &shared->device, NULL));
    shared->context = clCreateContext(NULL, 1, &shared->device, NULL, NULL, &status);
    bench_check(status, "clCreateContext");
    shared->program = clCreateProgramWithSource(shared->context, 1, &source, NULL, &status);
    bench_check(status, "clCreateProgramWithSource");
    BENCH_CHECK(clBuildProgram(shared->program, 1, &shared->device, NULL, NULL, NULL));
}

void scene_close(const struct bench_thread *shared)
{
    BENCH_CHECK(clReleaseProgram(shared->program));
    BENCH_CHECK(clReleaseContext(shared->context));
}

static cl_mem create_buffer(cl_context context)
{
    cl_int status;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, BENCH_BUFFER_SIZE, NULL, &status);
    bench_check(status, "clCreateBuffer");
    return buffer;
}

void scene_join(struct bench_thread *thread)
{
    cl_int status;
    thread->queue = clCreateCommandQueue(thread->context, thread->device, 0, &status);
    bench_check(status, "clCreateCommandQueue");
    thread->kernel = clCreateKernel(thread->program, "scale", &status);
    bench_check(status, "clCreateKernel");
    thread->buffer = create_buffer(thread->context);
    thread->second_buffer = create_buffer(thread->context);
}

void scene_leave(const struct bench_thread *thread)
{
    BENCH_CHECK(clFinish(thread->queue));
    BENCH_CHECK(clReleaseKernel(thread->kernel));
    BENCH_CHECK(clReleaseMemObject(thread->buffer));
    BENCH_CHECK(clReleaseMemObject(thread->second_buffer));
    BENCH_CHECK(clReleaseCommandQueue(thread->queue));
}

void scene_announce(const struct bench_thread *shared)
{
    char name[256];
    char version[256];
    Dl_info loader = {.dli_fname = ""};
    BENCH_CHECK(clGetDeviceInfo(shared->device, CL_DEVICE_NAME, sizeof name, name, NULL));
    BENCH_CHECK(clGetDeviceInfo(shared->device, CL_DRIVER_VERSION, sizeof version, version, NULL));
    dladdr(dlsym(RTLD_NEXT, "clGetPlatformIDs"), &loader);
    printf("ready\t%d\t%s\t%s\t%s\n", getpid(), loader.dli_fname, name, version);
}
