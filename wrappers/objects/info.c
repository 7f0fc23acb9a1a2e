/* Typed getters over the clGet*Info functions. */
#include "wrappers/objects/support/query.h"

#include <stdlib.h>
#include <string.h>

#include "wrappers/objects/context.h"

enum part {
    WHOLE,
    ON_DEVICE,
    PARAMETER,
};

/* Each query function has its own block of names. */
#define NAMES_IN_BLOCK 16

clt_subject clt_subject_of(clt_object object)
{
    return (clt_subject){.object = object};
}

clt_subject clt_program_on(clt_program program, clt_device device)
{
    return (clt_subject){.object = CLT_OBJECT(program), .device = device, .part = ON_DEVICE};
}

clt_subject clt_kernel_on(clt_kernel kernel, clt_device device)
{
    return (clt_subject){.object = CLT_OBJECT(kernel), .device = device, .part = ON_DEVICE};
}

clt_subject clt_kernel_parameter(clt_kernel kernel, cl_uint index)
{
    return (clt_subject){.object = CLT_OBJECT(kernel), .part = PARAMETER, .index = index};
}

static enum clt_function function_for(const clt_subject *subject, cl_uint name)
{
    clt_kind kind = subject->object.kind;
    if (subject->part == PARAMETER)
        return CLT_FN_clGetKernelArgInfo;
    if (subject->part == ON_DEVICE)
        return kind == CLT_KERNEL ? CLT_FN_clGetKernelWorkGroupInfo : CLT_FN_clGetProgramBuildInfo;
    if (kind == CLT_IMAGE && name - CL_IMAGE_FORMAT < NAMES_IN_BLOCK)
        return CLT_FN_clGetImageInfo;
    if (kind == CLT_EVENT && name - CL_PROFILING_COMMAND_QUEUED < NAMES_IN_BLOCK)
        return CLT_FN_clGetEventProfilingInfo;
    return clt_class_of(kind)->info;
}

static cl_int call_driver(const clt_subject *subject, cl_uint name, size_t size, void *value,
                          size_t *actual)
{
    void *id = subject->object.id;
    switch (function_for(subject, name)) {
    case CLT_FN_clGetPlatformInfo:
        return clGetPlatformInfo(id, name, size, value, actual);
    case CLT_FN_clGetDeviceInfo:
        return clGetDeviceInfo(id, name, size, value, actual);
    case CLT_FN_clGetContextInfo:
        return clGetContextInfo(id, name, size, value, actual);
    case CLT_FN_clGetCommandQueueInfo:
        return clGetCommandQueueInfo(id, name, size, value, actual);
    case CLT_FN_clGetMemObjectInfo:
        return clGetMemObjectInfo(id, name, size, value, actual);
    case CLT_FN_clGetImageInfo:
        return clGetImageInfo(id, name, size, value, actual);
    case CLT_FN_clGetSamplerInfo:
        return clGetSamplerInfo(id, name, size, value, actual);
    case CLT_FN_clGetProgramInfo:
        return clGetProgramInfo(id, name, size, value, actual);
    case CLT_FN_clGetProgramBuildInfo:
        return clGetProgramBuildInfo(id, subject->device.id, name, size, value, actual);
    case CLT_FN_clGetKernelInfo:
        return clGetKernelInfo(id, name, size, value, actual);
    case CLT_FN_clGetKernelWorkGroupInfo:
        return clGetKernelWorkGroupInfo(id, subject->device.id, name, size, value, actual);
    case CLT_FN_clGetKernelArgInfo:
        return clGetKernelArgInfo(id, subject->index, name, size, value, actual);
    case CLT_FN_clGetEventInfo:
        return clGetEventInfo(id, name, size, value, actual);
    case CLT_FN_clGetEventProfilingInfo:
        return clGetEventProfilingInfo(id, name, size, value, actual);
    default:
        return CL_INVALID_OPERATION;
    }
}

static cl_int query(const clt_subject *subject, cl_uint name, size_t size, void *value,
                    size_t *actual)
{
    cl_int status = call_driver(subject, name, size, value, actual);
    if (status == CL_SUCCESS)
        return status;
    const char *hint = status == CL_PROFILING_INFO_NOT_AVAILABLE
                           ? ": it needs a finished command and CL_QUEUE_PROFILING_ENABLE"
                           : "";
    return clt_fail(status, function_for(subject, name), "the %s did not answer query %#x%s",
                    clt_kind_name(subject->object.kind), name, hint);
}

cl_int clt_ask(const clt_subject *subject, cl_uint name, void *value, size_t size)
{
    size_t actual = 0;
    CLT_TRY(query(subject, name, 0, NULL, &actual));
    if (actual != size)
        return clt_fail(CL_INVALID_VALUE, function_for(subject, name),
                        "query %#x gives %zu bytes, not %zu: use the getter for its type", name,
                        actual, size);
    return query(subject, name, size, value, NULL);
}

void *clt_ask_array(const clt_subject *subject, cl_uint name, size_t element_size, size_t *count)
{
    enum clt_function function = function_for(subject, name);
    size_t size = 0;
    if (query(subject, name, 0, NULL, &size) != CL_SUCCESS)
        return clt_array_result(NULL, 0, count);
    if (!element_size || size % element_size || size == SIZE_MAX) {
        clt_fail(CL_INVALID_VALUE, function,
                 "query %#x gives %zu bytes, which is no array of %zu-byte elements", name, size,
                 element_size);
        return clt_array_result(NULL, 0, count);
    }
    void *array = clt_array_new(size + 1, 1, function);
    if (array && size && query(subject, name, size, array, NULL) != CL_SUCCESS) {
        free(array);
        array = NULL;
    }
    return clt_array_result(array, size / element_size, count);
}

cl_int clt_ask_text(const clt_subject *subject, cl_uint name, const char **text)
{
    *text = clt_text_simplify(clt_ask_array(subject, name, 1, NULL));
    return *text ? CL_SUCCESS : clt_failure_code();
}

cl_int clt_ask_bool(const clt_subject *subject, cl_uint name, bool *value)
{
    cl_bool answer = CL_FALSE;
    CLT_TRY(CLT_ASK(subject, name, &answer));
    *value = answer;
    return CL_SUCCESS;
}

static cl_int open_subject(clt_subject *subject, cl_uint name)
{
    enum clt_function function = function_for(subject, name);
    CLT_TRY(clt_object_open(&subject->object, function, CLT_INTENT_USE));
    if (subject->object.kind == CLT_SVM)
        return clt_fail_in(CL_INVALID_OPERATION, "clt_info", "OpenCL has no query about SVM");
    /* The driver would write through whatever the array held. */
    if (function == CLT_FN_clGetProgramInfo && name == CL_PROGRAM_BINARIES)
        return clt_fail(CL_INVALID_VALUE, function, "get binaries with clt_program_binaries");
    if (subject->part == ON_DEVICE)
        return CLT_USE(subject->device, function);
    if (subject->part == PARAMETER)
        return clt_context_need(subject->object.generation, (clt_cl_version){1, 2}, function);
    return CL_SUCCESS;
}

cl_int clt_subject_value(clt_subject subject, cl_uint name, void *value, size_t size)
{
    CLT_TRY(open_subject(&subject, name));
    return clt_ask(&subject, name, value, size);
}

cl_int clt_subject_int(clt_subject subject, cl_uint name, cl_int *value)
{
    return clt_info_value(subject, name, value);
}

cl_int clt_subject_uint(clt_subject subject, cl_uint name, cl_uint *value)
{
    return clt_info_value(subject, name, value);
}

cl_int clt_subject_ulong(clt_subject subject, cl_uint name, cl_ulong *value)
{
    return clt_info_value(subject, name, value);
}

cl_int clt_subject_size(clt_subject subject, cl_uint name, size_t *value)
{
    return clt_info_value(subject, name, value);
}

cl_int clt_subject_bool(clt_subject subject, cl_uint name, bool *value)
{
    CLT_TRY(open_subject(&subject, name));
    return clt_ask_bool(&subject, name, value);
}

void *clt_subject_array(clt_subject subject, cl_uint name, size_t element_size, size_t *count)
{
    if (open_subject(&subject, name) != CL_SUCCESS)
        return clt_array_result(NULL, 0, count);
    return clt_ask_array(&subject, name, element_size, count);
}

char *clt_subject_string(clt_subject subject, cl_uint name)
{
    return clt_subject_array(subject, name, 1, NULL);
}

bool clt_subject_equals(clt_subject subject, cl_uint name, const char *text)
{
    char *value = clt_subject_string(subject, name);
    bool equals = value && text && strcmp(value, text) == 0;
    free(value);
    return equals;
}
