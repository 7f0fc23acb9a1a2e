/* The check of a kernel argument whose bytes are a handle, but not that of a fit and held object.
 */
#ifndef CLT_REGISTRY_CHECKS_KERNEL_ARGUMENT_H
#define CLT_REGISTRY_CHECKS_KERNEL_ARGUMENT_H

#include "registry/checks/verdict.h"
#include "registry/store/arguments.h"

CLT_COLD bool clt_check_set_argument(struct clt_call call, struct clt_argument_place place,
                                     const void *value);

struct clt_launch {
    clt_ref label;  /* the kernel's name, for the launch's event */
    cl_int refusal; /* the error to refuse the call with, or CL_SUCCESS */
    int released;   /* the first argument that the program no longer holds, or -1 */
};

/* For a launch with a released argument, or of a kernel without `arguments`: perhaps not a held
 * one. */
CLT_COLD struct clt_launch clt_check_launch(struct clt_call call, const void *kernel,
                                            struct clt_arguments *arguments);

#endif
