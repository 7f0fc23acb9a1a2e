/* Kernels: their names, and the objects that they were given as arguments. */
#ifndef CLT_REGISTRY_KERNEL_H
#define CLT_REGISTRY_KERNEL_H

#include "registry/layout.h"

/* Frees what a kernel that is being destroyed knows of its arguments. */
void clt_kernel_forget_arguments(struct clt_record *kernel);

#endif
