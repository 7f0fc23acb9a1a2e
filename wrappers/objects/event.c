/* Events: user events, waiting, callbacks and profiling. */
#include "core/alloc.h"
#include "wrappers/objects/context.h"
#include "wrappers/objects/support/command.h"

clt_event clt_event_create(clt_context context)
{
    const enum clt_function function = CLT_FN_clCreateUserEvent;
    if (CLT_USE(context, function) != CL_SUCCESS ||
        clt_context_need(context.generation, (clt_cl_version){1, 1}, function) != CL_SUCCESS)
        return CLT_FAILED(clt_event);
    cl_int status;
    cl_event handle = clCreateUserEvent(context.id, &status);
    return CLT_AS(clt_event, clt_own(CLT_EVENT, handle, status, function));
}

cl_int clt_event_set_status(clt_event event, cl_int status)
{
    const enum clt_function function = CLT_FN_clSetUserEventStatus;
    CLT_TRY(CLT_USE(event, function));
    if (clt_ancestor_at(event.generation, CLT_QUEUE))
        return clt_fail(CL_INVALID_EVENT, function,
                        "the event is a command's: only one from clt_event_create can be set");
    return clt_driver(clSetUserEventStatus(event.id, status), function);
}

clt_event clt_event_wrap(cl_event id)
{
    return CLT_AS(clt_event, clt_wrap(CLT_EVENT, id));
}

clt_queue clt_event_queue(clt_event event)
{
    if (CLT_USE(event, CLT_FN_clGetEventInfo) != CL_SUCCESS)
        return CLT_FAILED(clt_queue);
    clt_object_id queue = clt_ancestor_at(event.generation, CLT_QUEUE);
    return queue ? clt_queue_wrap(clt_object_at(queue).id) : (clt_queue){0};
}

static cl_int wait_for(const struct clt_wait_list *list)
{
    cl_int status = list->count ? clWaitForEvents(list->count, list->handles) : CL_SUCCESS;
    if (status == CL_SUCCESS || status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        CLT_TRY(clt_wait_list_check(list, CLT_FN_clWaitForEvents, status != CL_SUCCESS));
    return clt_driver(status, CLT_FN_clWaitForEvents);
}

cl_int clt_event_wait_all(const clt_event *events, size_t count)
{
    struct clt_wait_list list;
    cl_int status = clt_wait_list_open(&list, events, count, CLT_FN_clWaitForEvents);
    status = status ? status : wait_for(&list);
    clt_wait_list_close(&list);
    return status;
}

cl_int clt_event_wait(clt_event event)
{
    return clt_event_wait_all(&event, 1);
}

struct pending_call {
    clt_event event;
    clt_event_callback callback;
    void *user;
};

static void CL_CALLBACK call_back(cl_event handle, cl_int status, void *data)
{
    (void)handle;
    struct pending_call call = *(struct pending_call *)data;
    clt_free(data);
    call.callback(call.event, status, call.user);
}

cl_int clt_event_on_status(clt_event event, cl_int status, clt_event_callback callback, void *user)
{
    const enum clt_function function = CLT_FN_clSetEventCallback;
    CLT_TRY(CLT_USE(event, function));
    clt_cl_version needed = {1, status == CL_COMPLETE ? 1 : 2};
    CLT_TRY(clt_context_need(event.generation, needed, function));
    if (!callback)
        return clt_fail(CL_INVALID_VALUE, function, "the callback is NULL");
    struct pending_call *call = clt_alloc(sizeof *call);
    if (!call)
        return clt_fail_for_memory(function);
    *call = (struct pending_call){event, callback, user};
    cl_int result = clSetEventCallback(event.id, status, call_back, call);
    if (result != CL_SUCCESS)
        clt_free(call);
    return clt_driver(result, function);
}

cl_int clt_event_profile(clt_event event, clt_event_times *times)
{
    *times = (clt_event_times){0};
    /*
     * A callback may not wait, even for an event that is over. Elsewhere, to ask first would poll a
     * command that may never have been flushed.
     */
    cl_int status = CL_QUEUED;
    if (clt_api_is_in_callback())
        CLT_TRY(clt_info_int(event, CL_EVENT_COMMAND_EXECUTION_STATUS, &status));
    if (status != CL_COMPLETE)
        CLT_TRY(clt_event_wait(event));
    CLT_TRY(clt_info_ulong(event, CL_PROFILING_COMMAND_QUEUED, &times->queued));
    CLT_TRY(clt_info_ulong(event, CL_PROFILING_COMMAND_SUBMIT, &times->submitted));
    CLT_TRY(clt_info_ulong(event, CL_PROFILING_COMMAND_START, &times->started));
    return clt_info_ulong(event, CL_PROFILING_COMMAND_END, &times->ended);
}
