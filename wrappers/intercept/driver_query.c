/* Asks the driver, and makes no call that the platform's version does not promise. */
#include "wrappers/intercept/driver_query.h"

#include <stdio.h>
#include <string.h>

#include "core/alloc.h"

#define DEVICES_MAX 64

enum {
    DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL = 0x4194,
};

typedef cl_int(CL_API_CALL *get_info)(const void *handle, cl_uint name, size_t size, void *value,
                                      size_t *size_ret);

typedef cl_int(CL_API_CALL *get_device_info)(const void *handle, cl_device_id device, cl_uint name,
                                             size_t size, void *value, size_t *size_ret);

static clt_pointer find(unsigned slot, unsigned function)
{
    int loader = clt_slot_for_queries(slot);
    return loader < 0 ? NULL : clt_next(loader, function);
}

static bool ask(struct clt_query query, size_t size, void *value, size_t *size_ret)
{
    get_info get = (get_info)find(query.slot, query.function);
    return get && query.handle &&
           get(query.handle, query.name, size, value, size_ret) == CL_SUCCESS;
}

bool clt_query_value(struct clt_query query, void *value, size_t size)
{
    return ask(query, size, value, NULL);
}

void *clt_query_handle(struct clt_query query)
{
    void *handle = NULL;
    return ask(query, sizeof handle, &handle, NULL) ? handle : NULL;
}

bool clt_query_on_device(struct clt_query query, cl_device_id device, void *value, size_t size,
                         size_t *size_ret)
{
    get_device_info get = (get_device_info)find(query.slot, query.function);
    return get && query.handle && device &&
           get(query.handle, device, query.name, size, value, size_ret) == CL_SUCCESS;
}

void *clt_query_all(struct clt_query query, size_t *size)
{
    size_t length = 0;
    if (!ask(query, 0, NULL, &length) || !length)
        return NULL;
    char *answer = clt_alloc(length + 1);
    if (!answer) {
        clt_ledger_note_gap(CLT_GAP_MEMORY);
    } else if (!ask(query, length, answer, NULL)) {
        clt_free(answer);
        return NULL;
    }
    if (size)
        *size = answer ? length : 0;
    return answer;
}

bool clt_query_platform_has(unsigned slot, cl_platform_id platform, cl_version version)
{
    struct clt_query query = {slot, CLT_FN_clGetPlatformInfo, platform, CL_PLATFORM_VERSION};
    char *text = clt_query_all(query, NULL);
    unsigned major = 0;
    unsigned minor = 0;
    bool parsed = text && sscanf(text, "OpenCL %3u.%3u", &major, &minor) == 2;
    clt_free(text);
    return parsed && CL_MAKE_VERSION(major, minor, 0) >= version;
}

bool clt_query_system_pointers(unsigned slot, cl_platform_id platform, cl_device_id device)
{
    cl_bitfield svm = 0;
    struct clt_query query = {slot, CLT_FN_clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES};
    if (!clt_query_platform_has(slot, platform, CL_MAKE_VERSION(2, 0, 0)))
        return false;
    clt_query_value(query, &svm, sizeof svm);

    cl_bitfield usm = 0;
    query.name = CL_DEVICE_EXTENSIONS;
    char *extensions = clt_query_all(query, NULL);
    query.name = DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL;
    if (extensions && strstr(extensions, "cl_intel_unified_shared_memory"))
        clt_query_value(query, &usm, sizeof usm);
    clt_free(extensions);
    return (svm & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) || usm;
}

static cl_version version_on_device(unsigned slot, cl_device_id device, const char *name)
{
    size_t size = 0;
    struct clt_query query = {slot, CLT_FN_clGetDeviceInfo, device,
                              CL_DEVICE_EXTENSIONS_WITH_VERSION};
    cl_name_version *extensions = clt_query_all(query, &size);
    cl_version version = 0;
    for (size_t i = 0; i < size / sizeof *extensions; i++)
        if (strncmp(extensions[i].name, name, sizeof extensions[i].name) == 0)
            version = extensions[i].version;
    clt_free(extensions);
    return version;
}

cl_version clt_query_extension_version(unsigned slot, cl_platform_id platform, const char *name)
{
    clt_pointer_clGetDeviceIDs list = (clt_pointer_clGetDeviceIDs)find(slot, CLT_FN_clGetDeviceIDs);
    cl_device_id devices[DEVICES_MAX];
    cl_uint count = 0;
    if (!list || list(platform, CL_DEVICE_TYPE_ALL, DEVICES_MAX, devices, &count) != CL_SUCCESS)
        return 0;
    cl_version version = 0;
    for (cl_uint i = 0; !version && i < count && i < DEVICES_MAX; i++)
        version = version_on_device(slot, devices[i], name);
    return version;
}

static cl_platform_id platform_of_kernel(unsigned slot, const void *kernel)
{
    cl_context context = clt_query_handle(
        (struct clt_query){slot, CLT_FN_clGetKernelInfo, kernel, CL_KERNEL_CONTEXT});
    cl_device_id *devices = clt_query_all(
        (struct clt_query){slot, CLT_FN_clGetContextInfo, context, CL_CONTEXT_DEVICES}, NULL);
    cl_platform_id platform = clt_query_handle((struct clt_query){
        slot, CLT_FN_clGetDeviceInfo, devices ? devices[0] : NULL, CL_DEVICE_PLATFORM});
    clt_free(devices);
    return platform;
}

bool clt_query_describes_parameters(unsigned slot, const void *kernel)
{
    return clt_query_platform_has(slot, platform_of_kernel(slot, kernel), CL_MAKE_VERSION(1, 2, 0));
}

bool clt_query_parameter(unsigned slot, const void *kernel, unsigned index, cl_uint name,
                         void *value, size_t size)
{
    clt_pointer_clGetKernelArgInfo get =
        (clt_pointer_clGetKernelArgInfo)find(slot, CLT_FN_clGetKernelArgInfo);
    return get && get((cl_kernel)kernel, index, name, size, value, NULL) == CL_SUCCESS;
}

bool clt_query_is_in_order(const void *queue)
{
    cl_command_queue_properties properties = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    struct clt_query query = {CLT_FIRST_DRIVER_SLOT, CLT_FN_clGetCommandQueueInfo, queue,
                              CL_QUEUE_PROPERTIES};
    clt_query_value(query, &properties, sizeof properties);
    return !(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}
