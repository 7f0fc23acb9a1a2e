/* Markers and barriers. */
#include "wrappers/objects/commands/marker.h"

#include "wrappers/objects/context.h"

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

cl_int clt_enqueue_nothing(struct clt_command *command, bool blocks)
{
    command->function = CLT_FN_clEnqueueMarkerWithWaitList;
    command->blocks = blocks;
    if (!blocks)
        return command->result || command->wait.count ? enqueue_synchronization(command)
                                                      : CL_SUCCESS;
    /* To block takes an event, which the user need not have asked for. */
    clt_event *wanted = command->result, unwanted;
    command->result = &unwanted;
    cl_int status = enqueue_synchronization(command);
    command->result = wanted;
    CLT_TRY(status);
    status = clt_driver(clWaitForEvents(1, &command->event), CLT_FN_clWaitForEvents);
    if (!wanted || status != CL_SUCCESS)
        clReleaseEvent(command->event);
    return status;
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
