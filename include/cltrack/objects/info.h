/* Typed getters for the clGet*Info queries of every class. */
#ifndef CLTRACK_OBJECTS_INFO_H
#define CLTRACK_OBJECTS_INFO_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

/*
 * What a getter asks about. The macros below take an object of any class but SVM, or the result of
 * one of the next three functions. An image answers CL_MEM_* and CL_IMAGE_* names, and an event
 * CL_EVENT_* and CL_PROFILING_* ones. The fields are private.
 */
typedef struct clt_subject {
    clt_object object;
    clt_device device;
    cl_uint part;
    cl_uint index;
} clt_subject;

/* For CL_PROGRAM_BUILD_* names. */
CLT_API clt_subject clt_program_on(clt_program program, clt_device device);
/* For the names of clGetKernelWorkGroupInfo. */
CLT_API clt_subject clt_kernel_on(clt_kernel kernel, clt_device device);
/* For CL_KERNEL_ARG_* names. OpenCL 1.2. */
CLT_API clt_subject clt_kernel_parameter(clt_kernel kernel, cl_uint index);
CLT_API clt_subject clt_subject_of(clt_object object);

/*
 * Each returns CL_SUCCESS and stores the value, or returns the error and leaves `*value` alone. A
 * value whose size is not that of the type is an error. Bit fields are ulongs.
 */
#define clt_info_int(subject, name, value) clt_subject_int(CLT_SUBJECT(subject), name, value)
#define clt_info_uint(subject, name, value) clt_subject_uint(CLT_SUBJECT(subject), name, value)
#define clt_info_ulong(subject, name, value) clt_subject_ulong(CLT_SUBJECT(subject), name, value)
#define clt_info_size(subject, name, value) clt_subject_size(CLT_SUBJECT(subject), name, value)
#define clt_info_bool(subject, name, value) clt_subject_bool(CLT_SUBJECT(subject), name, value)
CLT_API cl_int clt_subject_int(clt_subject subject, cl_uint name, cl_int *value);
CLT_API cl_int clt_subject_uint(clt_subject subject, cl_uint name, cl_uint *value);
CLT_API cl_int clt_subject_ulong(clt_subject subject, cl_uint name, cl_ulong *value);
CLT_API cl_int clt_subject_size(clt_subject subject, cl_uint name, size_t *value);
CLT_API cl_int clt_subject_bool(clt_subject subject, cl_uint name, bool *value);

/* The same for any other type, such as a handle or a cl_image_format. */
#define clt_info_value(subject, name, value)                                                       \
    clt_subject_value(CLT_SUBJECT(subject), name, value, sizeof *(value))
CLT_API cl_int clt_subject_value(clt_subject subject, cl_uint name, void *value, size_t size);

/* The text, terminated exactly once whatever the driver wrote, or NULL. */
#define clt_info_string(subject, name) clt_subject_string(CLT_SUBJECT(subject), name)
CLT_API char *clt_subject_string(clt_subject subject, cl_uint name);

/* Whether the text is exactly `text`. False after a failure too. */
#define clt_info_equals(subject, name, text) clt_subject_equals(CLT_SUBJECT(subject), name, text)
CLT_API bool clt_subject_equals(clt_subject subject, cl_uint name, const char *text);

/* An array of `type`, as in clt_info_array(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, size_t, &n). */
#define clt_info_array(subject, name, type, count)                                                 \
    ((type *)clt_subject_array(CLT_SUBJECT(subject), name, sizeof(type), count))
CLT_API void *clt_subject_array(clt_subject subject, cl_uint name, size_t element_size,
                                size_t *count);

CLT_END_DECLS

#ifdef __cplusplus
#define CLT_SUBJECT_CONVERTER_(type) clt_subject_from
#define CLT_SUBJECT(x) clt_subject_from(x)
#else
#define CLT_SUBJECT_CONVERTER_(type) type##_as_subject
#define CLT_SUBJECT_CASE_(type, kind)                                                              \
    type:                                                                                          \
    CLT_SUBJECT_CONVERTER_(type),
#define CLT_SUBJECT(x)                                                                             \
    _Generic(CLT_LIKE_(x),                                                                         \
        CLT_EACH_CLASS(CLT_SUBJECT_CASE_) CLT_SUBJECT_CASE_(clt_object, 0)                         \
            clt_subject: CLT_SUBJECT_CONVERTER_(clt_subject))(x)
#endif

#define CLT_DEFINE_SUBJECT_(type, kind)                                                            \
    static inline clt_subject CLT_SUBJECT_CONVERTER_(type)(type value)                             \
    {                                                                                              \
        return clt_subject_of(CLT_CONVERTER_(type)(value));                                        \
    }
CLT_EACH_CLASS(CLT_DEFINE_SUBJECT_)
CLT_DEFINE_SUBJECT_(clt_object, 0)

static inline clt_subject CLT_SUBJECT_CONVERTER_(clt_subject)(clt_subject subject)
{
    return subject;
}

#endif
