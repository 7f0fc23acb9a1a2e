/* The model's `record` helpers: objects whose parent or size is more than one argument. */
#ifndef CLT_INTERCEPT_CALLS_DESCRIBE_CREATED_H
#define CLT_INTERCEPT_CALLS_DESCRIBE_CREATED_H

#include <cltrack/types.h>

#include "registry/lifetime/create.h"

/* What a successful call has returned. */
struct clt_created {
    struct clt_call call;
    unsigned slot;
    clt_kind kind;
    const void *handle;
    uintptr_t host; /* the memory that it was told to use, or 0 */
};

/* A platform, or a root device of `platform`, which may be NULL. */
void clt_record_root(struct clt_created made, cl_platform_id platform);

/* The answer of a query, at `made.handle`: an array of handles that come without a reference. */
void clt_record_borrowed(struct clt_created made, size_t capacity, size_t size);

/* An object that keeps several parents alive. */
void clt_record_shared(struct clt_created made, const void *parents, size_t count);

void clt_record_remap(struct clt_created made, const void *source, const void *queues, size_t count,
                      size_t handle_count, const void *handles, const void *new_handles);
void clt_record_svm(struct clt_created made, cl_context context, cl_bitfield flags, size_t size);
void clt_record_context(struct clt_created made, cl_uint count, const cl_device_id *devices);
void clt_record_context_from_type(struct clt_created made);

/* Programs make these as often as buffers. */
static CLT_ALWAYS_INLINE void clt_record_sub_buffer(struct clt_created made, cl_mem buffer,
                                                    cl_buffer_create_type type, const void *info)
{
    cl_buffer_region region = {0};
    if (type == CL_BUFFER_CREATE_TYPE_REGION && info)
        region = *(const cl_buffer_region *)info;
    clt_track_create_inline(made.call, CLT_SUB_BUFFER, made.handle, buffer, region.size,
                            region.origin);
}

void clt_record_image(struct clt_created made, cl_context context,
                      const cl_image_desc *description);
void clt_record_plain_image(struct clt_created made, cl_context context, size_t width,
                            size_t height, size_t depth);
void clt_record_image_mapping(struct clt_created made, cl_mem image, const size_t *region);

/* A memory object made from another API's memory. */
void clt_record_import(struct clt_created made, cl_context context);

void clt_record_source(struct clt_created made, cl_context context, cl_uint count,
                       const char **strings, const size_t *lengths);

void clt_record_kernel(struct clt_created made, cl_program program, const char *name);
void clt_record_unnamed_kernel(struct clt_created made, cl_program program);
void clt_record_clone(struct clt_created made, cl_kernel source);

void clt_record_user_event(struct clt_created made, cl_context context);

#endif
