/* Samplers. */
#include "wrappers/objects/context.h"

clt_sampler clt_sampler_create(clt_context context, bool normalized_coordinates,
                               cl_addressing_mode addressing, cl_filter_mode filter)
{
    if (clt_context_need_images(context, CLT_FN_clCreateSampler) != CL_SUCCESS)
        return CLT_FAILED(clt_sampler);
    cl_int status;
    cl_sampler handle =
        clCreateSampler(context.id, normalized_coordinates, addressing, filter, &status);
    return CLT_AS(clt_sampler, clt_own(CLT_SAMPLER, handle, status, CLT_FN_clCreateSampler));
}

clt_sampler clt_sampler_wrap(cl_sampler id)
{
    return CLT_AS(clt_sampler, clt_wrap(CLT_SAMPLER, id));
}
