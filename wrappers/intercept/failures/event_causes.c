/* An awaited event whose command failed, and times asked of a queue that takes none. */
#include "observers/calls/effects.h"
#include "wrappers/intercept/failures/causes.h"

bool clt_is_unprofiled(const struct clt_failed_call *failed)
{
    if (failed->status != CL_PROFILING_INFO_NOT_AVAILABLE)
        return false;
    const void *event = clt_if_held(clt_pointer_named(failed, "event"), CLT_TYPE_EVENT);
    const void *queue = clt_if_held(
        clt_query_handle(CLT_QUERY(failed, clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE)),
        CLT_TYPE_QUEUE);
    cl_command_queue_properties properties = CL_QUEUE_PROFILING_ENABLE;
    clt_query_value(CLT_QUERY(failed, clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES),
                    &properties, sizeof properties);
    return !(properties & CL_QUEUE_PROFILING_ENABLE);
}

void clt_explain_events(const struct clt_failed_call *failed, struct clt_cause *cause)
{
    if (clt_is_unprofiled(failed))
        clt_line_add(&cause->line, "the event's queue was made without CL_QUEUE_PROFILING_ENABLE");
    if (failed->status != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        return;
    struct clt_wait_list list = clt_call_wait_list(failed->arguments);
    for (size_t i = 0; i < list.count; i++) {
        const void *event = clt_if_held(list.events[i], CLT_TYPE_EVENT);
        cl_int status = CL_COMPLETE;
        clt_query_value(CLT_QUERY(failed, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS),
                        &status, sizeof status);
        if (status < CL_COMPLETE) {
            clt_line_add(&cause->line, "entry %zu of the wait list ended with status %d", i,
                         status);
            return;
        }
    }
}
