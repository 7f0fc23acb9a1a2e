/* Opens the loader privately, makes a call, and says which symbols other code can then see. */
#include <dlfcn.h>

#include "tests/programs/program.h"

int main(void)
{
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    CHECK(loader);
    __typeof__(clGetPlatformIDs) *get_platforms = dlsym(loader, "clGetPlatformIDs");
    cl_platform_id platform;
    OK(get_platforms(1, &platform, NULL));
    bool is_visible = dlsym(RTLD_DEFAULT, "clFinish") || dlsym(RTLD_DEFAULT, "clt_on_created");
    dprintf(STDOUT_FILENO, "global: %s\n", is_visible ? "cltrack" : "nothing");
    return 0;
}
