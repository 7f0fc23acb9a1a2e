/* The classes of the object API, and the conversion that lets one macro take any of them. */
#ifndef CLTRACK_OBJECTS_TYPES_H
#define CLTRACK_OBJECTS_TYPES_H

#include <cltrack/base.h>
#include <cltrack/kinds.h>

/*
 * An object is a value: copy it freely. `id` is the raw handle, for any cl* call. `generation` is
 * private, and tells it from other objects that had the same address. A failed object has a NULL
 * `id` and names its cause. One that is all zeroes is empty: releasing it does nothing.
 */
typedef struct clt_platform {
    cl_platform_id id;
    uint64_t generation;
} clt_platform;

typedef struct clt_device {
    cl_device_id id;
    uint64_t generation;
} clt_device;

typedef struct clt_context {
    cl_context id;
    uint64_t generation;
} clt_context;

typedef struct clt_queue {
    cl_command_queue id;
    uint64_t generation;
} clt_queue;

typedef struct clt_buffer {
    cl_mem id;
    uint64_t generation;
} clt_buffer;

typedef struct clt_image {
    cl_mem id;
    uint64_t generation;
} clt_image;

typedef struct clt_sampler {
    cl_sampler id;
    uint64_t generation;
} clt_sampler;

typedef struct clt_program {
    cl_program id;
    uint64_t generation;
} clt_program;

typedef struct clt_kernel {
    cl_kernel id;
    uint64_t generation;
} clt_kernel;

typedef struct clt_event {
    cl_event id;
    uint64_t generation;
} clt_event;

/* Shared virtual memory: `id` is its address. */
typedef struct clt_svm {
    void *id;
    uint64_t generation;
} clt_svm;

/* An object of any class. A sub-buffer's `kind` is CLT_BUFFER, and a sub-device's CLT_DEVICE. */
typedef struct clt_object {
    void *id;
    uint64_t generation;
    clt_kind kind;
} clt_object;

/* Applies X(type, kind) to every class. */
#define CLT_EACH_CLASS(X)                                                                          \
    X(clt_platform, CLT_PLATFORM)                                                                  \
    X(clt_device, CLT_DEVICE)                                                                      \
    X(clt_context, CLT_CONTEXT)                                                                    \
    X(clt_queue, CLT_QUEUE)                                                                        \
    X(clt_buffer, CLT_BUFFER)                                                                      \
    X(clt_image, CLT_IMAGE)                                                                        \
    X(clt_sampler, CLT_SAMPLER)                                                                    \
    X(clt_program, CLT_PROGRAM)                                                                    \
    X(clt_kernel, CLT_KERNEL)                                                                      \
    X(clt_event, CLT_EVENT)                                                                        \
    X(clt_svm, CLT_SVM)

/* CLT_OBJECT(x) is `x`, an object of any class or a clt_object, as a clt_object. */
#ifdef __cplusplus
#define CLT_CONVERTER_(type) clt_object_from
#define CLT_OBJECT(x) clt_object_from(x)
#else
#define CLT_CONVERTER_(type) type##_as_object
#define CLT_CONVERTER_CASE_(type, kind)                                                            \
    type:                                                                                          \
    CLT_CONVERTER_(type),
/* The type of `x` after decay. _Generic gets a stand-in, as clang warns of side effects in it. */
#define CLT_TYPE_OF_(x) __typeof__(((void)0, (x)))
#define CLT_LIKE_(x) (*(CLT_TYPE_OF_(x) *)0)
#define CLT_OBJECT(x)                                                                              \
    _Generic(CLT_LIKE_(x),                                                                         \
        CLT_EACH_CLASS(CLT_CONVERTER_CASE_) clt_object: CLT_CONVERTER_(clt_object))(x)
#endif

#define CLT_DEFINE_CONVERTER_(type, kind)                                                          \
    static inline clt_object CLT_CONVERTER_(type)(type value)                                      \
    {                                                                                              \
        clt_object object = {value.id, value.generation, kind};                                    \
        return object;                                                                             \
    }
CLT_EACH_CLASS(CLT_DEFINE_CONVERTER_)
CLT_DEFINE_CONVERTER_(clt_object, value.kind)

/*
 * Every struct of options starts with `size`, so that later versions can add fields: set it to the
 * struct's sizeof, or leave it 0 for the fields of version 0.1. In C this macro makes one in place:
 *
 *     clt_queue_run(queue, kernel, CLT_RANGE(n), CLT_WITH(clt_run_options, .event = &done));
 */
#ifndef __cplusplus
#define CLT_WITH(type, ...) (&(const type){.size = sizeof(type), __VA_ARGS__})
#endif

#endif
