/* What buffers and images share. */
#ifndef CLT_OBJECTS_BUFFER_H
#define CLT_OBJECTS_BUFFER_H

#include "wrappers/objects/support/object.h"

#define CLT_HOST_POINTER_FLAGS (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)

/* Fails if the flags need a host pointer and there is none. */
cl_int clt_validate_host(cl_mem_flags flags, const void *host, enum clt_function function);

/* Remembers the host memory of a new object, which may be a failed one. */
clt_object clt_with_host(clt_object memory, void *host, enum clt_function function);

/* A view of `memory`, which may itself be one. `call` is named if that fails. */
clt_object clt_view_create(clt_object memory, void *host, const char *name);

#endif
