/* Queues and synchronisation. */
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

/* Before OpenCL 1.2, waiting, holding back and marking are three calls. */
static cl_int synchronize_in_steps(struct clt_command *command)
{
    cl_command_queue queue = command->queue.id;
    if (command->wait.count)
        CLT_TRY(
            clt_driver(clEnqueueWaitForEvents(queue, command->wait.count, command->wait.handles),
                       CLT_FN_clEnqueueWaitForEvents));
    else if (command->function == CLT_FN_clEnqueueBarrierWithWaitList)
        CLT_TRY(clt_driver(clEnqueueBarrier(queue), CLT_FN_clEnqueueBarrier));
    if (!command->result)
        return CL_SUCCESS;
    return clt_driver(clEnqueueMarker(queue, &command->event), CLT_FN_clEnqueueMarker);
}

static cl_int enqueue_synchronization(struct clt_command *command)
{
    const struct clt_context_facts *facts =
        clt_context_facts_at(command->queue.generation, command->function);
    if (!facts)
        return clt_failure_code();
    if (!clt_cl_version_at_least(facts->promised, 1, 2))
        return synchronize_in_steps(command);
    cl_int status = command->function == CLT_FN_clEnqueueBarrierWithWaitList
                        ? clEnqueueBarrierWithWaitList(command->queue.id, CLT_EVENTS_OF(command))
                        : clEnqueueMarkerWithWaitList(command->queue.id, CLT_EVENTS_OF(command));
    return clt_driver(status, command->function);
}

static cl_int synchronize(clt_queue queue, enum clt_function function,
                          const clt_command_options *options)
{
    struct clt_command command;
    cl_int status = CLT_COMMAND_BEGIN(&command, queue, function, options);
    return clt_command_end(&command, status ? status : enqueue_synchronization(&command));
}

cl_int clt_queue_marker(clt_queue queue, const clt_command_options *options)
{
    return synchronize(queue, CLT_FN_clEnqueueMarkerWithWaitList, options);
}

cl_int clt_queue_barrier(clt_queue queue, const clt_command_options *options)
{
    return synchronize(queue, CLT_FN_clEnqueueBarrierWithWaitList, options);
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
