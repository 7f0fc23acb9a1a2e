/* Events. One is complete from the start unless it is a user event or waits for one. */
#include <sched.h>
#include <utlist.h>

#include "tests/driver/driver.h"

typedef void (*event_callback)(cl_event, cl_int, void *);

/* The program's callbacks run where the settings say, and the driver's own at once. */
static void fire(struct callback *callback)
{
    if (callback->function) {
        callback_post(callback);
    } else {
        callback->run(callback);
        free(callback);
    }
}

static void fire_when_complete(struct object *event, struct callback callback)
{
    struct callback *copy = duplicate(&callback, sizeof callback);
    driver_lock();
    bool waits = event->event.status > CL_COMPLETE;
    if (waits)
        LL_APPEND(event->event.callbacks, copy);
    driver_unlock();
    if (!waits)
        fire(copy);
}

static void complete(struct object *event, cl_int status)
{
    driver_lock();
    event->event.status = status;
    struct callback *due = event->event.callbacks;
    event->event.callbacks = NULL;
    driver_unlock();

    struct callback *callback, *following;
    LL_FOREACH_SAFE (due, callback, following)
        fire(callback);
}

static void end_one_wait(struct callback *callback)
{
    if (--callback->object->event.waiting == 0)
        complete(callback->object, CL_COMPLETE);
    object_drop(callback->object);
}

static bool all_complete(cl_uint count, const cl_event *events)
{
    for (cl_uint i = 0; i < count; i++)
        if (object_of(events[i])->event.status > CL_COMPLETE)
            return false;
    return true;
}

void event_for_command(cl_command_queue queue, cl_command_type type, cl_uint wait_count,
                       const cl_event *wait_list, cl_event *event)
{
    if (!event)
        return;
    struct object *created = object_create(CLT_EVENT, queue);
    created->event.type = type;
    if (!all_complete(wait_count, wait_list)) {
        created->event.status = CL_QUEUED;
        created->event.waiting = wait_count;
        for (cl_uint i = 0; i < wait_count; i++) {
            object_keep(created);
            fire_when_complete(object_of(wait_list[i]),
                               (struct callback){.run = end_one_wait, .object = created});
        }
    }
    /* Last, since it may be an element of the wait list. */
    *event = (cl_event)created;
}

cl_event driver_clCreateUserEvent(cl_context context, cl_int *errcode_ret)
{
    struct object *event = object_create(CLT_EVENT, context);
    event->event.type = CL_COMMAND_USER;
    event->event.status = CL_SUBMITTED;
    return (cl_event)event;
}

cl_int driver_clSetUserEventStatus(cl_event handle, cl_int status)
{
    struct object *event = object_of(handle);
    if (event->event.type != CL_COMMAND_USER)
        return CL_INVALID_EVENT;
    if (status > CL_COMPLETE)
        return CL_INVALID_VALUE;
    if (event->event.status <= CL_COMPLETE)
        return CL_INVALID_OPERATION;
    complete(event, status);
    return CL_SUCCESS;
}

static void run_event_callback(struct callback *callback)
{
    cl_int status = callback->object->event.status;
    ((event_callback)callback->function)((cl_event)callback->object,
                                         status < 0 ? status : callback->status, callback->user);
    object_drop(callback->object);
}

cl_int driver_clSetEventCallback(cl_event event, cl_int status, event_callback notify, void *user)
{
    if (!notify || status < CL_COMPLETE || status > CL_SUBMITTED)
        return CL_INVALID_VALUE;
    object_keep(object_of(event));
    fire_when_complete(object_of(event), (struct callback){.run = run_event_callback,
                                                           .function = (void (*)(void))notify,
                                                           .user = user,
                                                           .object = object_of(event),
                                                           .status = status});
    return CL_SUCCESS;
}

cl_int driver_clWaitForEvents(cl_uint count, const cl_event *events)
{
    if (count == 0)
        return CL_INVALID_VALUE;
    while (!all_complete(count, events))
        sched_yield();
    for (cl_uint i = 0; i < count; i++)
        if (object_of(events[i])->event.status < 0)
            return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    return CL_SUCCESS;
}

cl_int driver_clGetEventInfo(cl_event handle, cl_event_info name, size_t size, void *value,
                             size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    struct object *event = object_of(handle);
    switch (name) {
    case CL_EVENT_COMMAND_QUEUE:
        return answer_handle(query, object_ancestor(event, CLT_QUEUE));
    case CL_EVENT_CONTEXT:
        return answer_handle(query, object_ancestor(event, CLT_CONTEXT));
    case CL_EVENT_COMMAND_TYPE:
        return answer_uint(query, event->event.type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
        return answer_uint(query, event->event.status);
    case CL_EVENT_REFERENCE_COUNT:
        return answer_uint(query, event->references);
    default:
        return CL_INVALID_VALUE;
    }
}

/* Each stage of every command takes a microsecond. */
cl_int driver_clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size,
                                      void *value, size_t *size_ret)
{
    const struct object *queue = object_ancestor(event, CLT_QUEUE);
    if (!queue || !(queue->queue.properties & CL_QUEUE_PROFILING_ENABLE))
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    if (name < CL_PROFILING_COMMAND_QUEUED || name > CL_PROFILING_COMMAND_COMPLETE)
        return CL_INVALID_VALUE;
    cl_ulong stage = name - CL_PROFILING_COMMAND_QUEUED + 1;
    return answer_ulong((struct query){size, value, size_ret}, stage * 1000);
}
