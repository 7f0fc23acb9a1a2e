/* Finds the handles among a call's arguments, and has each one judged. */
#include "registry/checks/handles.h"

#include "observers/calls/signature.h"
#include "registry/checks/verdict.h"

enum {
    EXEC_INFO_SVM_POINTERS_ARM = 0x40B8,
    EXEC_INFO_USM_POINTERS_INTEL = 0x4203,
};

/* `handles` is an array of `count` handles, perhaps unaligned, or NULL. So may its `name` be. */
static bool check_list(struct clt_call call, const void *handles, size_t count,
                       enum clt_handle_type type, const char *name)
{
    bool allowed = true;
    for (size_t i = 0; handles && i < count; i++) {
        const void *handle =
            clt_handle_in((const char *)handles + i * sizeof handle, sizeof handle);
        if (type == CLT_TYPE_INSIDE)
            allowed &= clt_check_pointer(call, handle);
        else if (!clt_index_says_held(handle, type))
            allowed &= clt_check_entry(call, handle, type, name, i);
    }
    return allowed;
}

static bool check_all(struct clt_call call, const void *handles, size_t count,
                      enum clt_handle_type type)
{
    return check_list(call, handles, count, type, NULL);
}

cl_int clt_check_handles(struct clt_call call, const clt_call_event *arguments)
{
    const struct clt_parameter *parameter = clt_parameters_of(arguments);
    for (unsigned left = clt_signatures[call.function].count; left > 0; left--, parameter++) {
        if (!parameter->handle_type)
            continue;
        const void *value = clt_argument_pointer(arguments, parameter);
        bool is_list = parameter->extent != CLT_EXTENT_NONE;
        if (!check_list(call, is_list ? value : &value,
                        is_list ? clt_argument_length(arguments, parameter) : 1,
                        parameter->handle_type, is_list ? parameter->name : NULL))
            return parameter->invalid;
    }
    return CL_SUCCESS;
}

cl_int clt_check_context_platform(struct clt_call call, const cl_context_properties *properties)
{
    for (; properties && properties[0]; properties += 2)
        if (properties[0] == CL_CONTEXT_PLATFORM &&
            !check_all(call, &properties[1], 1, CLT_TYPE_PLATFORM))
            return CL_INVALID_PLATFORM;
    return CL_SUCCESS;
}

cl_int clt_check_image_source(struct clt_call call, const cl_image_desc *description)
{
    bool allowed = !description || check_all(call, &description->buffer, 1, CLT_TYPE_MEM);
    return allowed ? CL_SUCCESS : CL_INVALID_IMAGE_DESCRIPTOR;
}

cl_int clt_check_exec_info(struct clt_call call, cl_uint name, size_t size, const void *value)
{
    bool has_pointers = name == CL_KERNEL_EXEC_INFO_SVM_PTRS ||
                        name == EXEC_INFO_SVM_POINTERS_ARM || name == EXEC_INFO_USM_POINTERS_INTEL;
    bool allowed = !has_pointers || check_all(call, value, size / sizeof(void *), CLT_TYPE_INSIDE);
    return allowed ? CL_SUCCESS : CL_INVALID_VALUE;
}
