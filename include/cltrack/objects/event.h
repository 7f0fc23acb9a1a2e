/* Events. A command makes one only when its options ask; releasing its queue releases it. */
#ifndef CLTRACK_OBJECTS_EVENT_H
#define CLTRACK_OBJECTS_EVENT_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

/* A user event. OpenCL 1.1. */
CLT_API clt_event clt_event_create(clt_context context);

/* Ends a user event, with CL_COMPLETE or a negative error code. */
CLT_API cl_int clt_event_set_status(clt_event event, cl_int status);

CLT_API clt_event clt_event_wrap(cl_event id);

/* Empty for a user event. */
CLT_API clt_queue clt_event_queue(clt_event event);

/*
 * Waits for the events, passing over empty ones. If a command ended in an error, that is the
 * failure, and becomes its queue's sticky error.
 */
CLT_API cl_int clt_event_wait(clt_event event);
CLT_API cl_int clt_event_wait_all(const clt_event *events, size_t count);

/*
 * `status` is the one waited for, or negative if the command failed. The function may run on a
 * driver's thread, or before clt_event_on_status returns, and must not block. It may ask about
 * `event` even if that has been released.
 */
typedef void (*clt_event_callback)(clt_event event, cl_int status, void *user);

/* Calls back once, at CL_COMPLETE (OpenCL 1.1), or at CL_SUBMITTED or CL_RUNNING (1.2). */
CLT_API cl_int clt_event_on_status(clt_event event, cl_int status, clt_event_callback callback,
                                   void *user);

/* In nanoseconds of the device's clock. */
typedef struct clt_event_times {
    cl_ulong queued;
    cl_ulong submitted;
    cl_ulong started;
    cl_ulong ended;
} clt_event_times;

/* Waits for the command if need be. Its queue must have CL_QUEUE_PROFILING_ENABLE. */
CLT_API cl_int clt_event_profile(clt_event event, clt_event_times *times);

CLT_END_DECLS

#endif
