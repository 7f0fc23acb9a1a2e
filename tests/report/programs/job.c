/* Scenarios for reports of real runs: leaks on some ranks, with markup, or of shared memory. */
#include <cltrack/registry.h>
#include <signal.h>

#include "tests/programs/program.h"

static cl_context make_context(void)
{
    cl_platform_id platform;
    cl_device_id device;
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    return clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
}

static void exchange_halo(void)
{
    const char *rank = getenv("OMPI_COMM_WORLD_RANK");
    CHECK(rank != NULL);
    cl_context context = make_context();
    cl_mem halo = clCreateBuffer(context, CL_MEM_READ_WRITE, 4096, NULL, NULL);
    CHECK(halo != NULL);
    if (strtol(rank, NULL, 10) % 2 == 0)
        OK(clReleaseMemObject(halo));
    OK(clReleaseContext(context));
}

/* Present only where the program is linked to the library. */
#pragma weak clt_set_name

static void leak_named_tile(void)
{
    cl_context context = make_context();
    cl_mem volume = clCreateBuffer(context, CL_MEM_READ_WRITE, 1 << 20, NULL, NULL);
    cl_buffer_region region = {0, 128};
    cl_mem tile = clCreateSubBuffer(volume, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    CHECK(clt_set_name != NULL);
    OK(clt_set_name(tile, "</script><img src=x onerror=\"document.title='owned'\">"));
    OK(clt_set_name(volume, "<b>volume</b>"));
    OK(clReleaseMemObject(volume));
    OK(clReleaseContext(context));
}

static void leak_three_tiles_of_a_volume(void)
{
    cl_context context = make_context();
    cl_mem volume = clCreateBuffer(context, CL_MEM_READ_WRITE, 4 << 20, NULL, NULL);
    cl_buffer_region region = {0, 1 << 20};
    CHECK(clCreateSubBuffer(volume, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL) != NULL);
    CHECK(clCreateSubBuffer(volume, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL) != NULL);
    cl_image_format format = {CL_R, CL_UNSIGNED_INT8};
    cl_image_desc row = {
        .image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = 1 << 20, .buffer = volume};
    CHECK(clCreateImage(context, 0, &format, &row, NULL, NULL) != NULL);
    CHECK(clCreateBuffer(context, CL_MEM_READ_WRITE, 10 << 20, NULL, NULL) != NULL);
    OK(clReleaseMemObject(volume));
    OK(clReleaseContext(context));
}

static void die_with_three_tiles(void)
{
    leak_three_tiles_of_a_volume();
    raise(SIGKILL);
}

static void leak_nothing(void)
{
    OK(clReleaseContext(make_context()));
}

static void skip_the_exit_code(void)
{
    leak_nothing();
    _exit(0);
}

int main(int argc, char **argv)
{
    static const struct scenario scenarios[] = {{"halo", exchange_halo},
                                                {"markup", leak_named_tile},
                                                {"tiles", leak_three_tiles_of_a_volume},
                                                {"killed", die_with_three_tiles},
                                                {"clean", leak_nothing},
                                                {"abrupt", skip_the_exit_code},
                                                {0}};
    CHECK(argc == 2);
    run_scenario(scenarios, argv[1]);
    return 0;
}
