/* Samplers. */
#include "tests/driver/driver.h"

cl_sampler driver_clCreateSampler(cl_context context, cl_bool normalized,
                                  cl_addressing_mode addressing, cl_filter_mode filter,
                                  cl_int *errcode_ret)
{
    struct object *sampler = object_create(CLT_SAMPLER, context);
    sampler->sampler.normalized = normalized;
    sampler->sampler.addressing = addressing;
    sampler->sampler.filter = filter;
    return (cl_sampler)sampler;
}

static cl_uint property(const cl_sampler_properties *list, cl_sampler_info name, cl_uint otherwise)
{
    for (; list && *list; list += 2)
        if (*list == name)
            return list[1];
    return otherwise;
}

cl_sampler driver_clCreateSamplerWithProperties(cl_context context,
                                                const cl_sampler_properties *list,
                                                cl_int *errcode_ret)
{
    return driver_clCreateSampler(context, property(list, CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE),
                                  property(list, CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_CLAMP),
                                  property(list, CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST),
                                  errcode_ret);
}

cl_int driver_clGetSamplerInfo(cl_sampler handle, cl_sampler_info name, size_t size, void *value,
                               size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    struct object *sampler = object_of(handle);
    switch (name) {
    case CL_SAMPLER_REFERENCE_COUNT:
        return answer_uint(query, sampler->references);
    case CL_SAMPLER_CONTEXT:
        return answer_handle(query, sampler->parent);
    case CL_SAMPLER_NORMALIZED_COORDS:
        return answer_uint(query, sampler->sampler.normalized);
    case CL_SAMPLER_ADDRESSING_MODE:
        return answer_uint(query, sampler->sampler.addressing);
    case CL_SAMPLER_FILTER_MODE:
        return answer_uint(query, sampler->sampler.filter);
    default:
        return CL_INVALID_VALUE;
    }
}
