/*
 * Kernel arguments, set by their types in one call:
 *
 *     clt_kernel_args(kernel, buffer, (cl_float)2, CLT_LOCAL(256), sampler);
 *
 * An argument is a buffer, image, sampler, SVM or device queue; a raw cl_mem, cl_sampler or
 * cl_command_queue; CLT_LOCAL(bytes); NULL, for no buffer; a pointer into SVM; or any other value,
 * such as a scalar, vector or struct, whose bytes are passed. Nothing is converted: 2 is an int and
 * 2.0 a double. In C, put parentheses around a compound literal that has commas.
 *
 * If one cannot be set, that sticky error fails the kernel's launches. As in OpenCL, the kernel
 * holds no reference to its arguments.
 */
#ifndef CLTRACK_OBJECTS_ARGUMENTS_H
#define CLTRACK_OBJECTS_ARGUMENTS_H

#include <cltrack/objects/each.h>
#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

typedef struct clt_local_memory {
    size_t bytes;
} clt_local_memory;

#define CLT_LOCAL(bytes) clt_local_memory_of((size_t)(bytes))

static inline clt_local_memory clt_local_memory_of(size_t bytes)
{
    clt_local_memory memory = {bytes};
    return memory;
}

/* What clt_arg.value points at. */
enum clt_arg_type {
    CLT_ARG_BYTES,      /* `size` bytes to pass */
    CLT_ARG_HANDLE,     /* a raw handle */
    CLT_ARG_POINTER,    /* a pointer into SVM, or NULL */
    CLT_ARG_LOCAL,      /* a clt_local_memory */
    CLT_ARG_OBJECT = 16 /* plus its clt_kind: an object */
};

/* One argument, for lists that are made at run time. */
typedef struct clt_arg {
    const void *value;
    uint32_t size;
    uint32_t type;
} clt_arg;

typedef struct clt_arg_list {
    const clt_arg *items;
    size_t count;
} clt_arg_list;

/* Sets the arguments from index 0 on, up to 32 of them in C, and forgets an earlier failure. */
#define clt_kernel_args(kernel, ...) clt_kernel_set_args(kernel, CLT_ARG_LIST_(__VA_ARGS__))
CLT_API cl_int clt_kernel_set_args(clt_kernel kernel, clt_arg_list arguments);

#define clt_kernel_arg(kernel, index, ...) clt_kernel_set_arg(kernel, index, CLT_ARG((__VA_ARGS__)))
CLT_API cl_int clt_kernel_set_arg(clt_kernel kernel, cl_uint index, clt_arg argument);

CLT_END_DECLS

/* CLT_ARG(x) describes `x`. It lasts to the end of the block in C, and of the expression in C++. */
#ifdef __cplusplus

template <typename T> struct clt_arg_traits {
    static_assert(__is_trivially_copyable(T), "a kernel argument must be plain data");
    static const uint32_t type = CLT_ARG_BYTES;
};

/* An array has no pointer to point at: pass &array[0]. */
template <typename T, size_t N> struct clt_arg_traits<T[N]>;

template <typename T> struct clt_arg_traits<T *> {
    static const uint32_t type = CLT_ARG_POINTER;
};

#define CLT_ARG_TRAITS_(value_type, arg_type)                                                      \
    template <> struct clt_arg_traits<value_type> {                                                \
        static const uint32_t type = arg_type;                                                     \
    };
#define CLT_ARG_OBJECT_TRAITS_(type, kind) CLT_ARG_TRAITS_(type, uint32_t(CLT_ARG_OBJECT) + (kind))
CLT_EACH_CLASS(CLT_ARG_OBJECT_TRAITS_)
CLT_ARG_TRAITS_(cl_mem, CLT_ARG_HANDLE)
CLT_ARG_TRAITS_(cl_sampler, CLT_ARG_HANDLE)
CLT_ARG_TRAITS_(cl_command_queue, CLT_ARG_HANDLE)
CLT_ARG_TRAITS_(clt_local_memory, CLT_ARG_LOCAL)

template <typename T> inline clt_arg clt_arg_from(const T &value)
{
    return {&value, sizeof value, clt_arg_traits<T>::type};
}

/* The bytes of a nullptr_t are not specified. */
inline clt_arg clt_arg_from(decltype(nullptr))
{
    static const void *const none = nullptr;
    return {&none, sizeof none, CLT_ARG_POINTER};
}

template <size_t N> struct clt_arg_array {
    clt_arg items[N];

    operator clt_arg_list() const
    {
        return {items, N};
    }
};

template <typename... T> inline clt_arg_array<sizeof...(T)> clt_args_from(const T &...values)
{
    return {{clt_arg_from(values)...}};
}

#define CLT_ARG(...) clt_arg_from(__VA_ARGS__)
#define CLT_ARG_LIST_(...) clt_args_from(__VA_ARGS__)

#else

/* clang-format off */
#define CLT_ARG_OBJECT_CASE_(type, kind) type: CLT_ARG_OBJECT + (kind),
#define CLT_ARG_TYPE_(x)                                                                           \
    _Generic(CLT_LIKE_(x),                                                                         \
        CLT_EACH_CLASS(CLT_ARG_OBJECT_CASE_)                                                       \
        cl_mem: CLT_ARG_HANDLE,                                                                    \
        cl_sampler: CLT_ARG_HANDLE,                                                                \
        cl_command_queue: CLT_ARG_HANDLE,                                                          \
        clt_local_memory: CLT_ARG_LOCAL,                                                           \
        default: CLT_IS_POINTER_(x) ? CLT_ARG_POINTER : CLT_ARG_BYTES)
/* clang-format on */
#define CLT_IS_POINTER_(x) (__builtin_classify_type(CLT_LIKE_(x)) == __builtin_classify_type(""))

#define CLT_ARG(x) ((clt_arg){(CLT_TYPE_OF_(x)[1]){x}, sizeof(CLT_TYPE_OF_(x)), CLT_ARG_TYPE_(x)})
#define CLT_ARG_LIST_(...)                                                                         \
    ((clt_arg_list){(const clt_arg[]){CLT_EACH_ARG_(__VA_ARGS__)}, CLT_COUNT_ARGS_(__VA_ARGS__)})

#endif

#endif
