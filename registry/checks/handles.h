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
cl_int clt_check_properties(struct clt_call call, const void *properties);
cl_int clt_check_image_source(struct clt_call call, const cl_image_desc *description);
cl_int clt_check_image(struct clt_call call, const void *properties,
                       const cl_image_desc *description);

/* Untyped bytes as a handle, or NULL if they cannot be one. */
static inline const void *clt_handle_in(const void *value, size_t size)
{
    const void *handle = NULL;
    if (value && size == sizeof handle)
        memcpy(&handle, value, sizeof handle);
    return handle;
}

/* Entry `index` of an array of handles or pointers, perhaps unaligned. */
static inline const void *clt_handle_at(const void *array, size_t index)
{
    return clt_handle_in((const char *)array + index * sizeof array, sizeof array);
}

#endif
