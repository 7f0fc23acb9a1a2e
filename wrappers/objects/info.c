/* Typed getters over the clGet*Info functions. */
#include <stdlib.h>
#include <string.h>

#include "wrappers/objects/context.h"
#include "wrappers/objects/support/query.h"

clt_subject clt_subject_of(clt_object object)
{
    return (clt_subject){.object = object};
}

clt_subject clt_program_on(clt_program program, clt_device device)
{
    return (clt_subject){
        .object = CLT_OBJECT(program), .device = device, .part = CLT_PART_ON_DEVICE};
}

clt_subject clt_kernel_on(clt_kernel kernel, clt_device device)
{
    return (clt_subject){
        .object = CLT_OBJECT(kernel), .device = device, .part = CLT_PART_ON_DEVICE};
}

clt_subject clt_kernel_parameter(clt_kernel kernel, cl_uint index)
{
    return (clt_subject){.object = CLT_OBJECT(kernel), .part = CLT_PART_PARAMETER, .index = index};
}

static cl_int open_subject(clt_subject *subject, cl_uint name)
{
    enum clt_function function = clt_query_function(subject, name);
    CLT_TRY(clt_object_open(&subject->object, function, CLT_INTENT_USE));
    if (subject->object.kind == CLT_SVM)
        return clt_fail_in(CL_INVALID_OPERATION, (struct clt_api_call){"clt_info", function},
                           "OpenCL has no query about SVM");
    /* The driver would write through whatever the array held. */
    if (function == CLT_FN_clGetProgramInfo && name == CL_PROGRAM_BINARIES)
        return clt_fail(CL_INVALID_VALUE, function, "get binaries with clt_program_binaries");
    if (subject->part == CLT_PART_ON_DEVICE)
        return CLT_USE(subject->device, function);
    if (subject->part == CLT_PART_PARAMETER)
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
