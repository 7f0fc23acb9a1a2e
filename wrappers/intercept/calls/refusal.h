/* Checks of arguments that the wrappers share, and the errors of a refused call. */
#ifndef CLT_INTERCEPT_CALLS_REFUSAL_H
#define CLT_INTERCEPT_CALLS_REFUSAL_H

#include <cltrack/types.h>
#include <string.h>

#include "registry/track.h"

/* clt_track_use, out of line. */
bool clt_check_handle(struct clt_call call, const void *handle, enum clt_handle_type expect);

/* `pointers` is an array of `count` pointers into SVM or USM, or NULL. */
bool clt_check_pointers(struct clt_call call, const void *pointers, size_t count);

/* The model's `check` helpers: handles inside other arguments. Each gives the error to refuse with.
 */
cl_int clt_check_context_platform(struct clt_call call, const cl_context_properties *properties);
cl_int clt_check_image_source(struct clt_call call, const cl_image_desc *description);
cl_int clt_check_exec_info(struct clt_call call, cl_uint name, size_t size, const void *value);

/* The bytes of a kernel argument as a handle, or NULL if they cannot be one. */
static inline const void *clt_handle_in(const void *value, size_t size)
{
    const void *handle = NULL;
    if (value && size == sizeof handle)
        memcpy(&handle, value, sizeof handle);
    return handle;
}

/* The error for a refused call that is wrong in either its kernel or that kernel's arguments. */
cl_int clt_kernel_error(cl_kernel kernel, cl_int for_arguments);

/* What a function that returns a handle does when it fails. */
static inline void *clt_give_error(cl_int *errcode_ret, cl_int error)
{
    if (errcode_ret)
        *errcode_ret = error;
    return NULL;
}

#endif
