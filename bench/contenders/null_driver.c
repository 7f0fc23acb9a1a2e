/* An OpenCL driver that does nothing, as fast as it can. It answers what trackers ask of it. */
#include <string.h>

#include "null_objects.h"

/* Most of OpenCL's parameters are of no interest here. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

#define QUERY cl_uint name, size_t capacity, void *value, size_t *size
#define ANSWER(type, content) answer(&(type){content}, sizeof(type), capacity, value, size)
#define ANSWER_TEXT(text) answer(text, sizeof(text), capacity, value, size)

static const cl_icd_dispatch dispatch;
static struct null_object platform = {.dispatch = &dispatch};
static struct null_object device = {.dispatch = &dispatch};

static inline cl_int answer(const void *content, size_t length, size_t capacity, void *value,
                            size_t *size)
{
    if (value && capacity < length)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, content, length);
    if (size)
        *size = length;
    return CL_SUCCESS;
}

static cl_int list_one(void *handle, cl_uint capacity, void **handles, cl_uint *count)
{
    if (handles && capacity)
        *handles = handle;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

static cl_int get_platforms(cl_uint capacity, void **platforms, cl_uint *count)
{
    return list_one(&platform, capacity, platforms, count);
}

static cl_int get_devices(void *owner, cl_device_type type, cl_uint capacity, void **devices,
                          cl_uint *count)
{
    return list_one(&device, capacity, devices, count);
}

static cl_int get_info(struct null_object *object, QUERY)
{
    switch (name) {
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR:
    case CL_PLATFORM_ICD_SUFFIX_KHR:
    case CL_DEVICE_NAME:
    case CL_DEVICE_VENDOR:
        return ANSWER_TEXT("null");
    case CL_PLATFORM_VERSION:
    case CL_DEVICE_VERSION:
        return ANSWER_TEXT("OpenCL 1.2 null");
    case CL_DEVICE_OPENCL_C_VERSION:
        return ANSWER_TEXT("OpenCL C 1.2 null");
    case CL_DRIVER_VERSION:
        return ANSWER_TEXT("1");
    case CL_PLATFORM_PROFILE:
    case CL_DEVICE_PROFILE:
        return ANSWER_TEXT("FULL_PROFILE");
    case CL_PLATFORM_EXTENSIONS:
    case CL_DEVICE_EXTENSIONS:
        return ANSWER_TEXT("cl_khr_icd");
    case CL_KERNEL_FUNCTION_NAME:
        return ANSWER_TEXT("scale");
    case CL_DEVICE_TYPE:
        return ANSWER(cl_device_type, CL_DEVICE_TYPE_CPU);
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN:
        return ANSWER(cl_uint, 8);
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_MAX_COMPUTE_UNITS:
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:
    case CL_DEVICE_VENDOR_ID:
    case CL_CONTEXT_NUM_DEVICES:
    case CL_PROGRAM_NUM_DEVICES:
        return ANSWER(cl_uint, 1);
    case CL_KERNEL_NUM_ARGS:
        return ANSWER(cl_uint, 3);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return ANSWER(cl_ulong, CL_UINT_MAX);
    case CL_DEVICE_IMAGE_SUPPORT:
    case CL_DEVICE_PARTITION_MAX_SUB_DEVICES:
        return ANSWER(cl_uint, 0);
    case CL_DEVICE_LOCAL_MEM_SIZE:
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    case CL_DEVICE_QUEUE_PROPERTIES:
    case CL_MEM_FLAGS:
        return ANSWER(cl_ulong, 1);
    case CL_DEVICE_PLATFORM:
        return ANSWER(void *, &platform);
    case CL_CONTEXT_DEVICES:
    case CL_QUEUE_DEVICE:
    case CL_PROGRAM_DEVICES:
        return ANSWER(void *, &device);
    case CL_QUEUE_CONTEXT:
    case CL_MEM_CONTEXT:
    case CL_PROGRAM_CONTEXT:
    case CL_KERNEL_CONTEXT:
    case CL_EVENT_CONTEXT:
        return ANSWER(void *, object->context);
    case CL_DEVICE_PARENT_DEVICE:
    case CL_MEM_ASSOCIATED_MEMOBJECT:
    case CL_KERNEL_PROGRAM:
        return ANSWER(void *, object->parent);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int get_memory_info(struct null_object *object, QUERY)
{
    return name == CL_MEM_SIZE ? ANSWER(size_t, 0) : get_info(object, name, capacity, value, size);
}

static void *create(void *context, void *parent, cl_int *status)
{
    if (status)
        *status = CL_SUCCESS;
    return null_object_new(&dispatch, context, parent);
}

static void *create_context(const void *properties, cl_uint count, const void *devices,
                            void *notify, void *user, cl_int *status)
{
    return create(NULL, NULL, status);
}

static void *create_queue(void *context, void *owner, cl_bitfield properties, cl_int *status)
{
    return create(context, NULL, status);
}

static void *create_buffer(void *context, cl_mem_flags flags, size_t size, void *host,
                           cl_int *status)
{
    return create(context, NULL, status);
}

static void *create_sub_buffer(struct null_object *buffer, cl_mem_flags flags, cl_uint type,
                               const void *region, cl_int *status)
{
    return create(buffer->context, buffer, status);
}

static void *create_program(void *context, cl_uint count, const char **texts, const size_t *lengths,
                            cl_int *status)
{
    return create(context, NULL, status);
}

static void *create_kernel(struct null_object *program, const char *name, cl_int *status)
{
    return create(program->context, program, status);
}

static cl_int launch(struct null_object *queue, void *kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local,
                     cl_uint wait_count, const void *wait_list, void **event)
{
    if (event)
        *event = create(queue->context, NULL, NULL);
    return CL_SUCCESS;
}

static cl_int succeed(void)
{
    return CL_SUCCESS;
}

/* Every kernel has two buffers and a number. */
static cl_int describe_parameter(void *kernel, cl_uint index, QUERY)
{
    if (name == CL_KERNEL_ARG_ADDRESS_QUALIFIER)
        return ANSWER(cl_uint,
                      index < 2 ? CL_KERNEL_ARG_ADDRESS_GLOBAL : CL_KERNEL_ARG_ADDRESS_PRIVATE);
    if (name == CL_KERNEL_ARG_TYPE_NAME)
        return index < 2 ? ANSWER_TEXT("float*") : ANSWER_TEXT("float");
    return CL_INVALID_VALUE;
}

static void *find_function(const char *name)
{
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return get_platforms;
    return strcmp(name, "clGetPlatformInfo") == 0 ? get_info : NULL;
}

static void *find_platform_function(void *owner, const char *name)
{
    return find_function(name);
}

// NOLINTEND(misc-unused-parameters)

void *clGetExtensionFunctionAddress(const char *name)
{
    return find_function(name);
}

/* One function serves every kind of handle, so the types are cast away. */
#define SERVE(slot, function) .slot = (void *)(function)
#define COUNTED(kind)                                                                              \
    SERVE(clRetain##kind, null_object_retain), SERVE(clRelease##kind, null_object_release)

static const cl_icd_dispatch dispatch = {
    SERVE(clGetPlatformIDs, get_platforms),
    SERVE(clGetDeviceIDs, get_devices),
    SERVE(clGetExtensionFunctionAddress, find_function),
    SERVE(clGetExtensionFunctionAddressForPlatform, find_platform_function),
    SERVE(clGetPlatformInfo, get_info),
    SERVE(clGetDeviceInfo, get_info),
    SERVE(clGetContextInfo, get_info),
    SERVE(clGetCommandQueueInfo, get_info),
    SERVE(clGetMemObjectInfo, get_memory_info),
    SERVE(clGetProgramInfo, get_info),
    SERVE(clGetKernelInfo, get_info),
    SERVE(clGetKernelArgInfo, describe_parameter),
    SERVE(clGetEventInfo, get_info),
    SERVE(clCreateContext, create_context),
    SERVE(clCreateCommandQueue, create_queue),
    SERVE(clCreateCommandQueueWithProperties, create_queue),
    SERVE(clCreateBuffer, create_buffer),
    SERVE(clCreateSubBuffer, create_sub_buffer),
    SERVE(clCreateProgramWithSource, create_program),
    SERVE(clCreateKernel, create_kernel),
    SERVE(clEnqueueNDRangeKernel, launch),
    SERVE(clBuildProgram, succeed),
    SERVE(clEnqueueWriteBuffer, succeed),
    SERVE(clSetKernelArg, succeed),
    SERVE(clWaitForEvents, succeed),
    SERVE(clFlush, succeed),
    SERVE(clFinish, succeed),
    SERVE(clRetainDevice, succeed),
    SERVE(clReleaseDevice, succeed),
    COUNTED(Context),
    COUNTED(CommandQueue),
    COUNTED(MemObject),
    COUNTED(Program),
    COUNTED(Kernel),
    COUNTED(Event),
};
