/* Kernels. Their arguments are in arguments.h, and launches in queue.h. */
#ifndef CLTRACK_OBJECTS_KERNEL_H
#define CLTRACK_OBJECTS_KERNEL_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

/* If there is no such kernel, the message lists those that there are. */
CLT_API clt_kernel clt_kernel_create(clt_program program, const char *name);

/* Makes one of each kernel of the program. */
CLT_API clt_kernel *clt_kernel_create_all(clt_program program, size_t *count);

/* A copy with the same arguments, as for another thread. OpenCL 2.1. */
CLT_API clt_kernel clt_kernel_clone(clt_kernel kernel);

CLT_API clt_kernel clt_kernel_wrap(cl_kernel id);
CLT_API clt_program clt_kernel_program(clt_kernel kernel);

CLT_END_DECLS

#endif
