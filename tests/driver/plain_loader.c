/* Loads the one driver that OCL_ICD_VENDORS names, as a library or as an .icd file. */
#include "tests/driver/plain_loader.h"

#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static cl_int (*list_platforms)(cl_uint capacity, cl_platform_id *found, cl_uint *count);
static void **dispatch;

static void *open_driver(const char *path)
{
    const char *extension = strrchr(path, '.');
    if (!extension || strcmp(extension, ".icd") != 0)
        return dlopen(path, RTLD_NOW);

    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char name[4096];
    void *library = fscanf(file, "%4095[^\n]", name) == 1 ? dlopen(name, RTLD_NOW) : NULL;
    fclose(file);
    return library;
}

static void load_driver(void)
{
    const char *path = getenv("OCL_ICD_VENDORS");
    void *library = path ? open_driver(path) : NULL;
    if (!library)
        return;
    void *(*find)(const char *) = dlsym(library, "clGetExtensionFunctionAddress");
    list_platforms = find("clIcdGetPlatformIDsKHR");
    cl_platform_id platform = NULL;
    if (list_platforms(1, &platform, NULL) == CL_SUCCESS && platform)
        dispatch = *(void ***)platform;
}

void *plain_loader_entry(unsigned slot)
{
    pthread_once(&once, load_driver);
    if (!dispatch) {
        fputs("plain loader: OCL_ICD_VENDORS names no driver\n", stderr);
        abort();
    }
    return dispatch[slot];
}

cl_int clGetPlatformIDs(cl_uint capacity, cl_platform_id *found, cl_uint *count)
{
    pthread_once(&once, load_driver);
    if (dispatch)
        return list_platforms(capacity, found, count);
    if (count)
        *count = 0;
    return CL_PLATFORM_NOT_FOUND_KHR;
}
