/* Contexts and command queues. */
#include "tests/driver/driver.h"

typedef void (*error_callback)(const char *, const void *, size_t, void *);

cl_context driver_clCreateContext(const cl_context_properties *properties, cl_uint count,
                                  const cl_device_id *devices, error_callback notify, void *user,
                                  cl_int *errcode_ret)
{
    if (count == 0)
        return refuse(errcode_ret, CL_INVALID_VALUE);
    struct object *context = object_create(CLT_CONTEXT, NULL);
    object_set_members(context, devices, count);
    context->context.notify = notify;
    context->context.user = user;
    return (cl_context)context;
}

cl_context driver_clCreateContextFromType(const cl_context_properties *properties,
                                          cl_device_type type, error_callback notify, void *user,
                                          cl_int *errcode_ret)
{
    cl_platform_id platform = NULL;
    for (const cl_context_properties *pair = properties; pair && *pair; pair += 2)
        if (*pair == CL_CONTEXT_PLATFORM)
            platform = (cl_platform_id)pair[1];

    cl_device_id devices[8];
    cl_uint count = 0;
    cl_int status = driver_clGetDeviceIDs(platform, type, COUNT_OF(devices), devices, &count);
    if (status != CL_SUCCESS)
        return refuse(errcode_ret, status);
    return driver_clCreateContext(properties, count, devices, notify, user, errcode_ret);
}

cl_int driver_clGetContextInfo(cl_context handle, cl_context_info name, size_t size, void *value,
                               size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    struct object *context = object_of(handle);
    switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT:
        return answer_uint(query, context->references);
    case CL_CONTEXT_NUM_DEVICES:
        return answer_uint(query, context->member_count);
    case CL_CONTEXT_DEVICES:
        return answer_bytes(query, context->members, context->member_count * sizeof(void *));
    case CL_CONTEXT_PROPERTIES:
        return answer_bytes(query, NULL, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

static bool has_device(const struct object *context, cl_device_id device)
{
    for (unsigned i = 0; i < context->member_count; i++)
        if (context->members[i] == object_of(device))
            return true;
    return false;
}

static void forget_default_queue(struct object *queue)
{
    queue->parent->context.default_queue = NULL;
}

cl_command_queue driver_clCreateCommandQueue(cl_context handle, cl_device_id device,
                                             cl_command_queue_properties properties,
                                             cl_int *errcode_ret)
{
    struct object *context = object_of(handle);
    if (!has_device(context, device)) {
        if (context->context.notify)
            context->context.notify("foreign device", &device, sizeof device,
                                    context->context.user);
        return refuse(errcode_ret, CL_INVALID_DEVICE);
    }

    bool is_default = properties & CL_QUEUE_ON_DEVICE_DEFAULT;
    if (is_default && context->context.default_queue) {
        object_retain(context->context.default_queue);
        return (cl_command_queue)context->context.default_queue;
    }
    struct object *queue = object_create(CLT_QUEUE, context);
    queue->queue.device = object_of(device);
    queue->queue.properties = properties;
    if (is_default) {
        context->context.default_queue = queue;
        queue->finalize = forget_default_queue;
    }
    return (cl_command_queue)queue;
}

cl_command_queue driver_clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                           const cl_queue_properties *properties,
                                                           cl_int *errcode_ret)
{
    cl_command_queue_properties bits = 0;
    for (const cl_queue_properties *pair = properties; pair && *pair; pair += 2)
        if (*pair == CL_QUEUE_PROPERTIES)
            bits = pair[1];
    return driver_clCreateCommandQueue(context, device, bits, errcode_ret);
}

cl_int driver_clGetCommandQueueInfo(cl_command_queue handle, cl_command_queue_info name,
                                    size_t size, void *value, size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    struct object *queue = object_of(handle);
    switch (name) {
    case CL_QUEUE_REFERENCE_COUNT:
        return answer_uint(query, queue->references);
    case CL_QUEUE_CONTEXT:
        return answer_handle(query, queue->parent);
    case CL_QUEUE_DEVICE:
        return answer_handle(query, queue->queue.device);
    case CL_QUEUE_PROPERTIES:
        return answer_ulong(query, queue->queue.properties);
    case CL_QUEUE_DEVICE_DEFAULT:
        return answer_handle(query, queue->parent->context.default_queue);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int driver_clFinish(cl_command_queue queue)
{
    callback_drain(false);
    return CL_SUCCESS;
}

SAME_AS(clCreateCommandQueueWithPropertiesKHR, clCreateCommandQueueWithProperties);
