/* The check of the handles that a call takes. Each function gives the error to refuse it with. */
#ifndef CLT_REGISTRY_CHECKS_HANDLES_H
#define CLT_REGISTRY_CHECKS_HANDLES_H

#include <cltrack/call_event.h>
#include <string.h>

#include "registry/store/call.h"

/* Every argument that is a handle, a shared pointer or a list of either, but one that is released.
 */
cl_int clt_check_handles(struct clt_call call, const clt_call_event *arguments);

/* The model's `inside` helpers: handles inside other arguments. */
cl_int clt_check_context_platform(struct clt_call call, const cl_context_properties *properties);
cl_int clt_check_image_source(struct clt_call call, const cl_image_desc *description);
cl_int clt_check_exec_info(struct clt_call call, cl_uint name, size_t size, const void *value);

/* Untyped bytes as a handle, or NULL if they cannot be one. */
static inline const void *clt_handle_in(const void *value, size_t size)
{
    const void *handle = NULL;
    if (value && size == sizeof handle)
        memcpy(&handle, value, sizeof handle);
    return handle;
}

#endif
