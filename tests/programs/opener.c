/*
 * Reaches OpenCL only through dlopen, and leaks one buffer each time. For each argument, it opens
 * that library, runs it and closes it. A library is a loader, or a plug-in with a `plugin_run`.
 */
#include <dlfcn.h>

#include "tests/programs/program.h"

#define FROM(library, function) ((__typeof__(function) *)dlsym(library, #function))

static void use_loader(void *loader)
{
    cl_platform_id platform;
    cl_device_id device;
    OK(FROM(loader, clGetPlatformIDs)(1, &platform, NULL));
    OK(FROM(loader, clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = FROM(loader, clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    OK(FROM(loader, clReleaseMemObject)(FROM(loader, clCreateBuffer)(context, 0, 32, NULL, NULL)));
    MARK("created");
    FROM(loader, clCreateBuffer)(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    OK(FROM(loader, clReleaseContext)(context));
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        void *library = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
        if (!library) {
            puts(dlerror());
            return STATUS_FAILED;
        }
        void (*plugin_run)(void) = (void (*)(void))dlsym(library, "plugin_run");
        if (plugin_run)
            plugin_run();
        else
            use_loader(library);
        dlclose(library);
    }
    return 0;
}
