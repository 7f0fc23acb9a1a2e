/* A tiny OpenCL program. It opens the loader itself, so that it also runs where there is none. */
#include "cli/probe/probe.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <CL/cl.h>

#define LOADER "libOpenCL.so.1"
#define LIST_MAX 64
#define TEXT_MAX 1024

static void *loader;
#define CALL(function) ((__typeof__(&(function)))dlsym(loader, #function))

/* A driver's words reach a terminal, so they are kept to printable ASCII. */
static const char *printable(char *text)
{
    for (char *at = text; *at; at++) {
        if (!isprint((unsigned char)*at))
            *at = '?';
    }
    return text;
}

static const char *platform_text(cl_platform_id platform, cl_platform_info what, char *text)
{
    memset(text, 0, TEXT_MAX);
    CALL(clGetPlatformInfo)(platform, what, TEXT_MAX - 1, text, NULL);
    return printable(text);
}

static void print_loader(void)
{
    Dl_info found;
    char *path = dladdr(CALL(clGetPlatformIDs), &found) ? realpath(found.dli_fname, NULL) : NULL;
    printf("loader:   %s\n", path ? printable(path) : LOADER);
    free(path);
}

static void describe(cl_platform_id platform, const cl_device_id *devices, cl_uint count)
{
    char name[TEXT_MAX];
    char version[TEXT_MAX];
    printf("driver:   %s (%s)\n", platform_text(platform, CL_PLATFORM_NAME, name),
           platform_text(platform, CL_PLATFORM_VERSION, version));
    for (cl_uint index = 0; index < count && index < LIST_MAX; index++) {
        memset(name, 0, sizeof name);
        CALL(clGetDeviceInfo)(devices[index], CL_DEVICE_NAME, sizeof name - 1, name, NULL);
        printf("  device:   %s\n", printable(name));
    }
}

static int leak_one_buffer(cl_device_id device)
{
    cl_context context = CALL(clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    if (!context)
        return CLT_PROBE_DRIVER_FAILED;
    cl_mem leaked = CALL(clCreateBuffer)(context, 0, CLT_PROBE_LEAKED_BYTES, NULL, NULL);
    cl_mem released = CALL(clCreateBuffer)(context, 0, CLT_PROBE_LEAKED_BYTES / 2, NULL, NULL);
    if (released)
        CALL(clReleaseMemObject)(released);
    CALL(clReleaseContext)(context);
    return leaked && released ? CLT_PROBE_OK : CLT_PROBE_DRIVER_FAILED;
}

/* The leak is the point, and no leak checker of a sanitizer build should object to it. */
const char *__asan_default_options(void)
{
    return "detect_leaks=0";
}

int main(int argc, char **argv)
{
    const char *task = argc > 1 ? argv[1] : "loader";
    unsigned long index = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;

    loader = dlopen(LOADER, RTLD_NOW);
    if (!loader || !CALL(clGetPlatformIDs))
        return CLT_PROBE_NO_LOADER;
    if (strcmp(task, "loader") == 0) {
        print_loader();
        fflush(stdout);
    }

    cl_platform_id platforms[LIST_MAX];
    cl_uint count = 0;
    CALL(clGetPlatformIDs)(LIST_MAX, platforms, &count);
    if (index >= count || index >= LIST_MAX)
        return CLT_PROBE_NO_PLATFORM;
    if (strcmp(task, "loader") == 0)
        return CLT_PROBE_OK;

    cl_device_id devices[LIST_MAX];
    if (CALL(clGetDeviceIDs)(platforms[index], CL_DEVICE_TYPE_ALL, LIST_MAX, devices, &count))
        count = 0;
    if (strcmp(task, "describe") == 0)
        describe(platforms[index], devices, count);
    if (count == 0)
        return CLT_PROBE_NO_DEVICE;
    return strcmp(task, "leak") == 0 ? leak_one_buffer(devices[0]) : CLT_PROBE_OK;
}
