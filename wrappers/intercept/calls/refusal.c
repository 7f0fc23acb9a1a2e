/* Checks of handles that lie in lists, structs and untyped values. */
#include "wrappers/intercept/calls/refusal.h"

#include <cltrack/registry.h>

enum {
    EXEC_INFO_SVM_POINTERS_ARM = 0x40B8,
    EXEC_INFO_USM_POINTERS_INTEL = 0x4203,
};

bool clt_check_handle(struct clt_call call, const void *handle, enum clt_handle_type expect)
{
    return clt_track_use(call, handle, expect);
}

bool clt_check_pointers(struct clt_call call, const void *pointers, size_t count)
{
    const size_t size = sizeof(void *);
    for (size_t i = 0; pointers && i < count; i++)
        if (!clt_track_use_pointer(call, clt_handle_in((const char *)pointers + i * size, size)))
            return false;
    return true;
}

cl_int clt_check_context_platform(struct clt_call call, const cl_context_properties *properties)
{
    for (; properties && properties[0]; properties += 2)
        if (properties[0] == CL_CONTEXT_PLATFORM &&
            !clt_check_handle(call, (const void *)properties[1], CLT_TYPE_PLATFORM))
            return CL_INVALID_PLATFORM;
    return CL_SUCCESS;
}

cl_int clt_check_image_source(struct clt_call call, const cl_image_desc *description)
{
    bool allowed = !description || clt_check_handle(call, description->buffer, CLT_TYPE_MEM);
    return allowed ? CL_SUCCESS : CL_INVALID_IMAGE_DESCRIPTOR;
}

cl_int clt_check_exec_info(struct clt_call call, cl_uint name, size_t size, const void *value)
{
    bool has_pointers = name == CL_KERNEL_EXEC_INFO_SVM_PTRS ||
                        name == EXEC_INFO_SVM_POINTERS_ARM || name == EXEC_INFO_USM_POINTERS_INTEL;
    bool allowed = !has_pointers || clt_check_pointers(call, value, size / sizeof(void *));
    return allowed ? CL_SUCCESS : CL_INVALID_VALUE;
}

cl_int clt_kernel_error(cl_kernel kernel, cl_int for_arguments)
{
    clt_object_info info = {.size = sizeof info};
    bool is_good = clt_lookup(kernel, &info) == CLT_STATE_HELD && info.kind == CLT_KERNEL;
    return is_good ? for_arguments : CL_INVALID_KERNEL;
}
