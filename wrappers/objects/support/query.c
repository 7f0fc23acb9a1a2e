/* Asks the driver about an object, and checks the size of the answer. */
#include "wrappers/objects/support/query.h"

#include <stdlib.h>

/* Each query function has its own block of names. */
#define NAMES_IN_BLOCK 16

enum clt_function clt_query_function(const clt_subject *subject, cl_uint name)
{
    clt_kind kind = subject->object.kind;
    if (subject->part == CLT_PART_PARAMETER)
        return CLT_FN_clGetKernelArgInfo;
    if (subject->part == CLT_PART_ON_DEVICE)
        return kind == CLT_KERNEL ? CLT_FN_clGetKernelWorkGroupInfo : CLT_FN_clGetProgramBuildInfo;
    if (kind == CLT_IMAGE && name - CL_IMAGE_FORMAT < NAMES_IN_BLOCK)
        return CLT_FN_clGetImageInfo;
    if (kind == CLT_EVENT && name - CL_PROFILING_COMMAND_QUEUED < NAMES_IN_BLOCK)
        return CLT_FN_clGetEventProfilingInfo;
    return clt_class_of(kind)->info;
}

static cl_int query(const clt_subject *subject, cl_uint name, size_t size, void *value,
                    size_t *actual)
{
    cl_int status =
        clt_raw_query(clt_query_function(subject, name), subject, name, size, value, actual);
    if (status == CL_SUCCESS)
        return status;
    const char *hint = status == CL_PROFILING_INFO_NOT_AVAILABLE
                           ? ": it needs a finished command and CL_QUEUE_PROFILING_ENABLE"
                           : "";
    return clt_fail_quietly(status, clt_query_function(subject, name),
                            "the %s did not answer query %#x%s",
                            clt_kind_name(subject->object.kind), name, hint);
}

cl_int clt_ask(const clt_subject *subject, cl_uint name, void *value, size_t size)
{
    size_t actual = 0;
    CLT_TRY(query(subject, name, 0, NULL, &actual));
    if (actual != size)
        return clt_fail(CL_INVALID_VALUE, clt_query_function(subject, name),
                        "query %#x gives %zu bytes, not %zu: use the getter for its type", name,
                        actual, size);
    return query(subject, name, size, value, NULL);
}

void *clt_ask_array(const clt_subject *subject, cl_uint name, size_t element_size, size_t *count)
{
    enum clt_function function = clt_query_function(subject, name);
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
