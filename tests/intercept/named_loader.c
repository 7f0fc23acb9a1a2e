/* Opens the loader that its argument names, leaks a context, and lists the loaders in the process.
 */
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_context leaked;

int main(int argc, char **argv)
{
    void *loader = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    __typeof__(clCreateContextFromType) *create =
        loader ? dlsym(loader, "clCreateContextFromType") : NULL;
    leaked = create ? create(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL) : NULL;

    char line[4096];
    FILE *maps = fopen("/proc/self/maps", "r");
    if (!maps)
        return 1;
    while (fgets(line, sizeof line, maps))
        if (strstr(line, "libOpenCL"))
            fputs(line, stdout);
    fclose(maps);
    printf("layers %s.\n", getenv("OPENCL_LAYERS"));
    return leaked ? 0 : 1;
}
