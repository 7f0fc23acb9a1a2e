/* The ways in which a clGet*Info call answers. */
#include "tests/driver/driver.h"

cl_int answer_bytes(struct query query, const void *bytes, size_t size)
{
    if (query.value && query.size < size)
        return CL_INVALID_VALUE;
    if (query.value && size > 0)
        memcpy(query.value, bytes, size);
    if (query.size_ret)
        *query.size_ret = size;
    return CL_SUCCESS;
}

cl_int answer_text(struct query query, const char *text)
{
    return text ? answer_bytes(query, text, strlen(text) + 1) : answer_bytes(query, "", 1);
}

cl_int answer_handle(struct query query, const void *handle)
{
    return answer_bytes(query, &handle, sizeof handle);
}

cl_int answer_uint(struct query query, cl_uint value)
{
    return answer_bytes(query, &value, sizeof value);
}

cl_int answer_ulong(struct query query, cl_ulong value)
{
    return answer_bytes(query, &value, sizeof value);
}

void *refuse(cl_int *errcode_ret, cl_int error)
{
    *errcode_ret = error;
    return NULL;
}
