/* A loader of a few functions. Like the Khronos one it shuts its layer down, then fails every call.
 */
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <stdlib.h>

typedef cl_int init_layer(cl_uint, const cl_icd_dispatch *, cl_uint *, const cl_icd_dispatch **,
                          const cl_ulong *);

static cl_platform_id platform;
static cl_icd_dispatch driver_table;
static const cl_icd_dispatch *first;
static void *layer;
static int is_closed;

static cl_int list_platforms(cl_uint capacity, cl_platform_id *platforms, cl_uint *count)
{
    if (platforms && capacity)
        *platforms = platform;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

static const cl_icd_dispatch *table(void)
{
    if (first)
        return first;
    void *driver = dlopen(getenv("OCL_ICD_VENDORS"), RTLD_NOW);
    void *(*fetch)(const char *) = dlsym(driver, "clGetExtensionFunctionAddress");
    ((__typeof__(list_platforms) *)fetch("clIcdGetPlatformIDsKHR"))(1, &platform, NULL);
    driver_table = **(const cl_icd_dispatch **)platform;
    driver_table.clGetPlatformIDs = list_platforms;
    first = &driver_table;

    cl_uint size;
    layer = dlopen(getenv("OPENCL_LAYERS"), RTLD_NOW);
    init_layer *initialize = dlsym(layer, "clInitLayerWithProperties");
    initialize(sizeof driver_table / sizeof(void *), &driver_table, &size, &first, NULL);
    return first;
}

void shut_down(void)
{
    ((cl_int(*)(void))dlsym(layer, "clDeinitLayer"))();
    is_closed = 1;
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms)
{
    return table()->clGetPlatformIDs(num_entries, platforms, num_platforms);
}

cl_context clCreateContextFromType(const cl_context_properties *properties,
                                   cl_device_type device_type,
                                   void (*pfn_notify)(const char *, const void *, size_t, void *),
                                   void *user_data, cl_int *errcode_ret)
{
    return table()->clCreateContextFromType(properties, device_type, pfn_notify, user_data,
                                            errcode_ret);
}

cl_int clReleaseContext(cl_context context)
{
    return is_closed ? CL_INVALID_OPERATION : table()->clReleaseContext(context);
}
