/* Queues: making, flushing and finishing them. */
#include "wrappers/objects/context.h"
#include "wrappers/objects/support/command.h"

clt_queue clt_queue_create(clt_context context, clt_device device,
                           cl_command_queue_properties properties)
{
    const enum clt_function function = CLT_FN_clCreateCommandQueue;
    if (CLT_USE(context, function) != CL_SUCCESS || CLT_USE(device, function) != CL_SUCCESS)
        return CLT_FAILED(clt_queue);
    cl_int status;
    cl_command_queue handle = clCreateCommandQueue(context.id, device.id, properties, &status);
    clt_object queue = clt_own(CLT_QUEUE, handle, status, function);
    return CLT_AS(clt_queue, clt_keep_if(queue, clt_sticky_error_prepare(queue, function)));
}

clt_queue clt_queue_wrap(cl_command_queue id)
{
    return CLT_AS(clt_queue, clt_sticky_error_wrap(CLT_QUEUE, id));
}

clt_device clt_queue_device(clt_queue queue)
{
    cl_device_id handle;
    if (clt_info_value(queue, CL_QUEUE_DEVICE, &handle) != CL_SUCCESS)
        return CLT_FAILED(clt_device);
    return clt_device_wrap(handle);
}

static cl_int first_failure(clt_queue queue, cl_int status)
{
    if (status != CL_SUCCESS)
        clt_sticky_error_mark(queue.generation, 0);
    cl_int sticky = clt_sticky_error_check(queue.generation);
    return sticky != CL_SUCCESS ? sticky : status;
}

cl_int clt_queue_flush(clt_queue queue)
{
    CLT_TRY(CLT_USE(queue, CLT_FN_clFlush));
    return first_failure(queue, clt_driver(clFlush(queue.id), CLT_FN_clFlush));
}

cl_int clt_queue_finish(clt_queue queue)
{
    CLT_TRY(CLT_USE(queue, CLT_FN_clFinish));
    return first_failure(queue, clt_driver(clFinish(queue.id), CLT_FN_clFinish));
}
