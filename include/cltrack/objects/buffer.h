/* Buffers, sub-buffers and views. All sizes and origins are in bytes. */
#ifndef CLTRACK_OBJECTS_BUFFER_H
#define CLTRACK_OBJECTS_BUFFER_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

/*
 * `host` is NULL, or `size` bytes of the caller's that reads and writes use by default, whatever
 * the flags. CL_MEM_COPY_HOST_PTR and CL_MEM_USE_HOST_PTR need it.
 */
CLT_API clt_buffer clt_buffer_create(clt_context context, cl_mem_flags flags, size_t size,
                                     void *host);

/*
 * A buffer with zeroed host memory of its own, aligned to a page and for every device, so fit for
 * CL_MEM_USE_HOST_PTR. That memory is freed when the driver destroys the buffer: after its last
 * reference, sub-buffer and pending command. OpenCL 1.1.
 */
CLT_API clt_buffer clt_buffer_allocate(clt_context context, cl_mem_flags flags, size_t size);

/*
 * A region of `parent`, whose host memory is the same region of the parent's. It is refused on
 * every driver if it is empty or out of range, if `origin` is no multiple of clt_context_alignment,
 * or if `parent` is a sub-buffer. OpenCL 1.1.
 */
CLT_API clt_buffer clt_buffer_sub(clt_buffer parent, cl_mem_flags flags, size_t origin,
                                  size_t size);

/*
 * A view: the same device buffer with other host memory, which the caller owns. It holds no
 * reference, so releasing it, however often, never releases the buffer. It ends with the buffer.
 */
CLT_API clt_buffer clt_buffer_clone_with(clt_buffer buffer, void *host);

/* Takes a buffer or a sub-buffer. If it was made with CL_MEM_USE_HOST_PTR, that is its host memory.
 */
CLT_API clt_buffer clt_buffer_wrap(cl_mem id);

/* NULL if it has none, and on failure. */
CLT_API void *clt_buffer_host(clt_buffer buffer);

/* 0 on failure. */
CLT_API size_t clt_buffer_size(clt_buffer buffer);

/* Where a sub-buffer starts in its parent; 0 for a buffer, and SIZE_MAX on failure. */
CLT_API size_t clt_buffer_origin(clt_buffer buffer);

/* Empty unless `buffer` is a sub-buffer. */
CLT_API clt_buffer clt_buffer_parent(clt_buffer buffer);

/* The sub-buffers that the program holds, raw ones too, by origin. */
CLT_API clt_buffer *clt_buffer_children(clt_buffer buffer, size_t *count);

CLT_END_DECLS

#endif
