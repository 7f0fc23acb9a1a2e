/* shared-kernel: another thread changes an argument between one thread's set and its launch. */
#ifndef CLT_REGISTRY_CHECKS_SHARED_KERNEL_H
#define CLT_REGISTRY_CHECKS_SHARED_KERNEL_H

#include "registry/checks/verdict.h"
#include "registry/store/arguments.h"

/* This thread has set an argument to `id`, whose slot still tells of another thread's set. */
CLT_COLD void clt_kernel_changes_hands(struct clt_call call, struct clt_arguments *arguments,
                                       unsigned index, clt_object_id id);

/* For a launch, while some thread's argument has been overwritten. */
bool clt_check_shared_kernel(struct clt_call call, struct clt_arguments *arguments);

#endif
