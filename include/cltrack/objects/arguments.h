/*
 * Kernel arguments, set by their types in one call:
 *
 *     clt_kernel_bind(kernel, buffer, 2, CLT_LOCAL(256), sampler);
 *
 * An argument is a buffer, image, sampler, SVM or device queue; a raw cl_mem, cl_sampler or
 * cl_command_queue; CLT_LOCAL(bytes); NULL, for no buffer; a pointer into SVM; a number;
 * CLT_BYTES(pointer, size); or any other value, such as a vector or struct, whose bytes are passed.
 * In C, put parentheses around a compound literal that has commas.
 *
 * One that does not suit its parameter is refused. That sticky error fails the kernel's launches.
 * As in OpenCL, the kernel holds no reference to its arguments.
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

typedef struct clt_bytes {
    const void *start;
    size_t size;
} clt_bytes;

/* Bytes that go to the driver as they are, whatever the parameter is. */
#define CLT_BYTES(start, size) clt_bytes_of(start, (size_t)(size))

static inline clt_bytes clt_bytes_of(const void *start, size_t size)
{
    clt_bytes bytes = {start, size};
    return bytes;
}

/* What clt_arg.value points at. */
enum clt_arg_type {
    CLT_ARG_BYTES,   /* `size` bytes to pass */
    CLT_ARG_HANDLE,  /* a raw handle */
    CLT_ARG_POINTER, /* a pointer into SVM, or NULL */
    CLT_ARG_LOCAL,   /* a clt_local_memory */
    CLT_ARG_RAW,     /* a clt_bytes */
    CLT_ARG_SIGNED,  /* an integer of `size` bytes */
    CLT_ARG_UNSIGNED,
    CLT_ARG_REAL,       /* a float, double or long double */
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

/*
 * Sets all of a kernel's arguments, up to 32 of them in C, and forgets an earlier failure. Each
 * number is converted to its parameter's type, as C does for a prototype, and is refused if it does
 * not fit. Where that type is unknown, as for a typedef, the number is passed as it is.
 */
#define clt_kernel_bind(kernel, ...) clt_kernel_bind_list(kernel, CLT_ARG_LIST_(__VA_ARGS__))
CLT_API cl_int clt_kernel_bind_list(clt_kernel kernel, clt_arg_list arguments);

/* The same for the first few or all, but nothing is converted: 2 is an int and 2.0 a double. */
#define clt_kernel_args(kernel, ...) clt_kernel_set_args(kernel, CLT_ARG_LIST_(__VA_ARGS__))
CLT_API cl_int clt_kernel_set_args(clt_kernel kernel, clt_arg_list arguments);

/* Sets one, which is not converted. */
#define clt_kernel_arg(kernel, index, ...)                                                         \
    clt_kernel_set_arg(kernel, index, CLT_TYPED_ARG((__VA_ARGS__)))
CLT_API cl_int clt_kernel_set_arg(clt_kernel kernel, cl_uint index, clt_arg argument);

CLT_END_DECLS

/* Applies X(type, arg_type) to each type of number. */
#define CLT_EACH_NUMBER_(X)                                                                        \
    X(char, (char)-1 > 0 ? CLT_ARG_UNSIGNED : CLT_ARG_SIGNED)                                      \
    X(signed char, CLT_ARG_SIGNED)                                                                 \
    X(short, CLT_ARG_SIGNED)                                                                       \
    X(int, CLT_ARG_SIGNED)                                                                         \
    X(long, CLT_ARG_SIGNED)                                                                        \
    X(long long, CLT_ARG_SIGNED)                                                                   \
    X(bool, CLT_ARG_UNSIGNED)                                                                      \
    X(unsigned char, CLT_ARG_UNSIGNED)                                                             \
    X(unsigned short, CLT_ARG_UNSIGNED)                                                            \
    X(unsigned, CLT_ARG_UNSIGNED)                                                                  \
    X(unsigned long, CLT_ARG_UNSIGNED)                                                             \
    X(unsigned long long, CLT_ARG_UNSIGNED)                                                        \
    X(float, CLT_ARG_REAL)                                                                         \
    X(double, CLT_ARG_REAL)                                                                        \
    X(long double, CLT_ARG_REAL)

/*
 * CLT_TYPED_ARG(x) describes `x`, for a list. It lasts to the end of the block in C, and of the
 * expression in C++. CLT_ARG(x) is the same, but takes a number for mere bytes.
 */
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
CLT_ARG_TRAITS_(clt_bytes, CLT_ARG_RAW)

template <typename T, bool = __is_enum(T)> struct clt_number_traits : clt_arg_traits<T> {
};

template <typename T> struct clt_number_traits<T, true> : clt_number_traits<__underlying_type(T)> {
};

#define CLT_NUMBER_TRAITS_(value_type, arg_type)                                                   \
    template <> struct clt_number_traits<value_type> {                                             \
        static const uint32_t type = arg_type;                                                     \
    };
CLT_EACH_NUMBER_(CLT_NUMBER_TRAITS_)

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

template <typename T> inline clt_arg clt_typed_arg_from(const T &value)
{
    clt_arg argument = clt_arg_from(value);
    if (argument.type == CLT_ARG_BYTES)
        argument.type = clt_number_traits<T>::type;
    return argument;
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
    return {{clt_typed_arg_from(values)...}};
}

#define CLT_ARG(...) clt_arg_from(__VA_ARGS__)
#define CLT_TYPED_ARG(...) clt_typed_arg_from(__VA_ARGS__)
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
        clt_bytes: CLT_ARG_RAW,                                                                    \
        default: CLT_IS_POINTER_(x) ? CLT_ARG_POINTER : CLT_ARG_BYTES)
#define CLT_NUMBER_CASE_(type, arg_type) type: (arg_type),
#define CLT_NUMBER_TYPE_(x)                                                                        \
    _Generic(CLT_LIKE_(x), CLT_EACH_NUMBER_(CLT_NUMBER_CASE_) default: CLT_ARG_TYPE_(x))
/* clang-format on */
#define CLT_IS_POINTER_(x) (__builtin_classify_type(CLT_LIKE_(x)) == __builtin_classify_type(""))

#define CLT_ARG_AS_(x, type) ((clt_arg){(CLT_TYPE_OF_(x)[1]){x}, sizeof(CLT_TYPE_OF_(x)), type})
#define CLT_ARG(x) CLT_ARG_AS_(x, CLT_ARG_TYPE_(x))
#define CLT_TYPED_ARG(x) CLT_ARG_AS_(x, CLT_NUMBER_TYPE_(x))
#define CLT_ARG_LIST_(...)                                                                         \
    ((clt_arg_list){(const clt_arg[]){CLT_EACH_ARG_(__VA_ARGS__)}, CLT_COUNT_ARGS_(__VA_ARGS__)})

#endif

#endif
