/* The check of a launch: what its kernel was given must still be held. */
#ifndef CLT_REGISTRY_CHECKS_LAUNCH_H
#define CLT_REGISTRY_CHECKS_LAUNCH_H

#include "registry/checks/verdict.h"
#include "registry/store/arguments.h"

struct clt_launch {
    clt_ref label;  /* the kernel's name, for the launch's event */
    cl_int refusal; /* the error to refuse the call with, or CL_SUCCESS */
    int released;   /* the first argument that the program no longer holds, or -1 */
};

/* `arguments` are those of `kernel`, or NULL: then it is perhaps not a held one. */
struct clt_launch clt_check_launch(struct clt_call call, const void *kernel,
                                   struct clt_arguments *arguments);

/* The same for the arguments alone, also those that a command buffer has recorded. */
struct clt_launch clt_check_arguments_held(struct clt_call call,
                                           const struct clt_arguments *arguments);

#endif
