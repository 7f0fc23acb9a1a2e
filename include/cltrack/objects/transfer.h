/* Commands on a run of bytes in a buffer or in SVM. */
#ifndef CLTRACK_OBJECTS_TRANSFER_H
#define CLTRACK_OBJECTS_TRANSFER_H

#include <cltrack/objects/queue.h>

CLT_BEGIN_DECLS

/* A range that passes the end of its object is refused on every driver. */
typedef struct clt_transfer_options {
    size_t size;
    const clt_event *wait; /* these three are as in clt_command_options */
    size_t wait_count;
    clt_event *event;
    size_t origin;        /* of the first byte; for a copy, in the source */
    size_t bytes;         /* 0 means up to the end */
    size_t target_origin; /* for a copy */
    void *host;           /* where that first byte is; by default, in the buffer's host memory */
    bool async;           /* a read, write or map returns at once; copies and fills always do */
} clt_transfer_options;

CLT_API cl_int clt_queue_read(clt_queue queue, clt_buffer buffer,
                              const clt_transfer_options *options);
CLT_API cl_int clt_queue_write(clt_queue queue, clt_buffer buffer,
                               const clt_transfer_options *options);
CLT_API cl_int clt_queue_copy(clt_queue queue, clt_buffer source, clt_buffer target,
                              const clt_transfer_options *options);

/*
 * Exactly `bytes`, from or to a buffer or SVM. With 0 nothing is moved, and `host` may be NULL, but
 * the command still waits, blocks and gives its event. The options' `host` and `bytes` are not
 * used.
 */
#define clt_queue_read_bytes(queue, memory, host, bytes, ...)                                      \
    clt_queue_read_object(queue, CLT_OBJECT(memory), host, bytes, __VA_ARGS__)
#define clt_queue_write_bytes(queue, memory, host, bytes, ...)                                     \
    clt_queue_write_object(queue, CLT_OBJECT(memory), host, bytes, __VA_ARGS__)
CLT_API cl_int clt_queue_read_object(clt_queue queue, clt_object memory, void *host, size_t bytes,
                                     const clt_transfer_options *options);
CLT_API cl_int clt_queue_write_object(clt_queue queue, clt_object memory, const void *host,
                                      size_t bytes, const clt_transfer_options *options);

/* Repeats a pattern of 1, 2, 4, ... or 128 bytes, which is copied at once. OpenCL 1.2. */
CLT_API cl_int clt_queue_fill(clt_queue queue, clt_buffer buffer, const void *pattern,
                              size_t pattern_size, const clt_transfer_options *options);

/* `flags` are CL_MAP_* bits. Returns the mapped bytes, or NULL. */
CLT_API void *clt_queue_map(clt_queue queue, clt_buffer buffer, cl_map_flags flags,
                            const clt_transfer_options *options);

/* The same for SVM, which has no host memory of its own: a read or write needs `host`. */
CLT_API cl_int clt_queue_read_svm(clt_queue queue, clt_svm svm,
                                  const clt_transfer_options *options);
CLT_API cl_int clt_queue_write_svm(clt_queue queue, clt_svm svm,
                                   const clt_transfer_options *options);
CLT_API cl_int clt_queue_copy_svm(clt_queue queue, clt_svm source, clt_svm target,
                                  const clt_transfer_options *options);
CLT_API cl_int clt_queue_fill_svm(clt_queue queue, clt_svm svm, const void *pattern,
                                  size_t pattern_size, const clt_transfer_options *options);
CLT_API void *clt_queue_map_svm(clt_queue queue, clt_svm svm, cl_map_flags flags,
                                const clt_transfer_options *options);

/*
 * Ends a mapping of a buffer, an image or SVM, and does not wait. It acts even on a queue that has
 * failed, and then returns that failure. A pointer that is not mapped is refused.
 */
#define clt_queue_unmap(queue, memory, pointer, ...)                                               \
    clt_queue_unmap_object(queue, CLT_OBJECT(memory), pointer, __VA_ARGS__)
CLT_API cl_int clt_queue_unmap_object(clt_queue queue, clt_object memory, void *pointer,
                                      const clt_command_options *options);

CLT_END_DECLS

#endif
