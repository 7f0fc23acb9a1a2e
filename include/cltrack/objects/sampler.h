/* Samplers. */
#ifndef CLTRACK_OBJECTS_SAMPLER_H
#define CLTRACK_OBJECTS_SAMPLER_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

/* It fails with CL_INVALID_OPERATION if no device of the context supports images. */
CLT_API clt_sampler clt_sampler_create(clt_context context, bool normalized_coordinates,
                                       cl_addressing_mode addressing, cl_filter_mode filter);
CLT_API clt_sampler clt_sampler_wrap(cl_sampler id);

CLT_END_DECLS

#endif
