/* Contexts. Releasing one releases everything that the object API made in it. */
#ifndef CLTRACK_OBJECTS_CONTEXT_H
#define CLTRACK_OBJECTS_CONTEXT_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

/* The devices must share a platform. */
CLT_API clt_context clt_context_create(const clt_device *devices, size_t count);

/* `properties` is as for clCreateContext, or NULL. The platform is added unless it names one. */
CLT_API clt_context clt_context_create_with(const clt_device *devices, size_t count,
                                            const cl_context_properties *properties);

/*
 * Gets the driver's words on an error in the context, and `size` bytes of `details` in the driver's
 * own form. It may run on any thread until the context is destroyed, and must not block.
 */
typedef void (*clt_context_error_callback)(const char *message, const void *details, size_t size,
                                           void *user);

typedef struct clt_context_options {
    size_t size;
    const cl_context_properties *properties; /* as for clt_context_create_with */
    clt_context_error_callback on_error;
    void *user; /* for `on_error` */
} clt_context_options;

CLT_API clt_context clt_context_create_with_options(const clt_device *devices, size_t count,
                                                    const clt_context_options *options);

/* On all of the platform's devices of `type`. */
CLT_API clt_context clt_context_create_for(clt_platform platform, cl_device_type type);

/*
 * Like every wrap function, this borrows: raw code keeps its reference. It fails for a handle that
 * is dead, of another kind, or whose creation cltrack did not see.
 */
CLT_API clt_context clt_context_wrap(cl_context id);

CLT_API clt_platform clt_context_platform(clt_context context);
CLT_API clt_device *clt_context_devices(clt_context context, size_t *count);

/* The multiple, in bytes, that a sub-buffer's origin must be to suit every device. 0 on failure. */
CLT_API size_t clt_context_alignment(clt_context context);

/* The formats of images of `type`, such as CL_MEM_OBJECT_IMAGE2D. Empty without image support. */
CLT_API cl_image_format *clt_context_image_formats(clt_context context, cl_mem_flags flags,
                                                   cl_mem_object_type type, size_t *count);

/* The context of a queue, or of anything else that is made in one. */
#define clt_context_of(object) clt_object_context(CLT_OBJECT(object))
CLT_API clt_context clt_object_context(clt_object object);

CLT_END_DECLS

#endif
