/* Callbacks for when the driver destroys an object. */
#ifndef CLTRACK_OBJECTS_DESTRUCTOR_H
#define CLTRACK_OBJECTS_DESTRUCTOR_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

/*
 * `object` is gone, and is only good for clt_same. The function may run inside a release, or later
 * on a driver's thread, and must not block.
 */
typedef void (*clt_destroy_callback)(clt_object object, void *user);

/*
 * Calls back once, after the last reference, child and pending command of a buffer or image (OpenCL
 * 1.1) or of a context (3.0): the time to free memory that CL_MEM_USE_HOST_PTR lent. The latest
 * callback runs first. A view stands for the object that it shows.
 */
#define clt_on_destroy(object, callback, user)                                                     \
    clt_object_on_destroy(CLT_OBJECT(object), callback, user)
CLT_API cl_int clt_object_on_destroy(clt_object object, clt_destroy_callback callback, void *user);

CLT_END_DECLS

#endif
