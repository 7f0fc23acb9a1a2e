/*
 * A plain OpenCL program with two leaks, for cltrack to find.
 *
 *     cc -g leaky.c -o leaky -lOpenCL
 *     cltrack ./leaky
 */
#define CL_TARGET_OPENCL_VERSION 110
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#define VOLUME_BYTES ((size_t)64 << 20)
#define TILE_BYTES ((size_t)4096)
#define TILES 4
#define NO_DEVICE 3

static void check(cl_int status, const char *what)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "leaky: cannot %s: OpenCL error %d\n", what, status);
        exit(EXIT_FAILURE);
    }
}

static cl_device_id find_device(void)
{
    cl_platform_id platforms[16];
    cl_uint count = 0;
    clGetPlatformIDs(16, platforms, &count);
    for (cl_uint i = 0; i < count && i < 16; i++) {
        cl_device_id device;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS)
            return device;
    }
    fputs("leaky: there is no OpenCL device; install a driver, such as pocl-opencl-icd\n", stderr);
    exit(NO_DEVICE);
}

static cl_mem load_volume(cl_context context)
{
    cl_int status;
    cl_mem volume = clCreateBuffer(context, CL_MEM_READ_WRITE, VOLUME_BYTES, NULL, &status);
    check(status, "create the volume");
    return volume;
}

static cl_mem make_tile(cl_mem volume, size_t index)
{
    cl_int status;
    cl_buffer_region region = {.origin = index * TILE_BYTES, .size = TILE_BYTES};
    cl_mem tile = clCreateSubBuffer(volume, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    check(status, "create a tile");
    return tile;
}

static void clear_tile(cl_command_queue queue, cl_mem tile)
{
    static const char zeros[TILE_BYTES];
    cl_event done;
    cl_int status = clEnqueueWriteBuffer(queue, tile, CL_FALSE, 0, TILE_BYTES, zeros, 0, 0, &done);
    check(status, "write a tile");
    /* The first leak: waiting for an event does not release it. */
    check(clWaitForEvents(1, &done), "wait for the write");
}

int main(void)
{
    cl_int status;
    cl_device_id device = find_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "create a context");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "create a queue");

    cl_mem volume = load_volume(context);
    cl_mem tiles[TILES];
    for (size_t i = 0; i < TILES; i++) {
        tiles[i] = make_tile(volume, i);
        clear_tile(queue, tiles[i]);
    }
    printf("cleared %d tiles\n", TILES);

    /* The second leak: the first tile is left out, and keeps the whole volume alive. */
    for (size_t i = 1; i < TILES; i++)
        clReleaseMemObject(tiles[i]);
    clReleaseMemObject(volume);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return 0;
}
