/* Finds the handles among a call's arguments, and has each one judged. */
#include "registry/checks/handles.h"

#include "observers/calls/signature.h"
#include "registry/checks/verdict.h"

/* The properties whose value is a handle, or a list that 0 ends. Any other has one plain value. */
static const struct property {
    uint16_t name;
    uint8_t type; /* clt_handle_type */
    bool is_list;
} known_properties[] = {
    {CL_CONTEXT_PLATFORM, CLT_TYPE_PLATFORM, false},
    {0x203F, CLT_TYPE_NONE, true},    /* CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR */
    {0x2051, CLT_TYPE_DEVICE, true},  /* CL_MEM_DEVICE_HANDLE_LIST_KHR */
    {0x2053, CLT_TYPE_DEVICE, true},  /* CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR */
    {0x2078, CLT_TYPE_DEVICE, false}, /* CL_SVM_ALLOC_ASSOCIATED_DEVICE_HANDLE_KHR */
    {0x4219, CLT_TYPE_DEVICE, false}, /* CL_MEM_DEVICE_ID_INTEL */
    {0},
};

/* `handles` is an array of `count` handles, perhaps unaligned, or NULL. So may its `name` be. */
static bool check_list(struct clt_call call, const void *handles, size_t count,
                       enum clt_handle_type type, const char *name)
{
    bool allowed = true;
    for (size_t i = 0; handles && i < count; i++) {
        const void *handle = clt_handle_at(handles, i);
        if (type == CLT_TYPE_INSIDE)
            allowed &= clt_check_pointer(call, handle, NULL);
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

cl_int clt_check_properties(struct clt_call call, const void *properties)
{
    for (const cl_ulong *list = properties; list && *list;) {
        const struct property *property = known_properties;
        while (property->name && property->name != *list)
            property++;
        const cl_ulong *values = ++list;
        while (property->is_list && *list)
            list++;
        size_t count = property->is_list ? (size_t)(list - values) : 1;
        if (property->type && !check_all(call, values, count, property->type))
            return property->type == CLT_TYPE_DEVICE ? CL_INVALID_DEVICE : CL_INVALID_PLATFORM;
        list++;
    }
    return CL_SUCCESS;
}

cl_int clt_check_image_source(struct clt_call call, const cl_image_desc *description)
{
    bool allowed = !description || check_all(call, &description->buffer, 1, CLT_TYPE_MEM);
    return allowed ? CL_SUCCESS : CL_INVALID_IMAGE_DESCRIPTOR;
}

cl_int clt_check_image(struct clt_call call, const void *properties,
                       const cl_image_desc *description)
{
    cl_int refusal = clt_check_properties(call, properties);
    return refusal ? refusal : clt_check_image_source(call, description);
}
