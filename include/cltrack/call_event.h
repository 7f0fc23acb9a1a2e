/* What the events of all OpenCL calls share, and observers of every call at once. */
#ifndef CLTRACK_CALL_EVENT_H
#define CLTRACK_CALL_EVENT_H

#include <cltrack/events.h>

CLT_BEGIN_DECLS

/* The first member of each function's event type, to which a pointer to it may be cast. */
typedef struct clt_call_event {
    const char *function; /* its name, never freed */
    cl_int status;        /* at exit, CL_SUCCESS or the error, whichever way the call gives it */
    uint16_t reserved;
    bool is_exit;
} clt_call_event;

typedef void (*clt_call_callback)(const clt_call_event *call, void *user);

/* One observer for the entry, or the exit, of every function. It joins each function's chain. */
CLT_API clt_observer *clt_on_call_entry(clt_call_callback callback, void *user,
                                        const clt_observer_options *options);
CLT_API clt_observer *clt_on_call_exit(clt_call_callback callback, void *user,
                                       const clt_observer_options *options);

/*
 * How many elements may be read behind a pointer argument, live and on replay. `argument` is the
 * address of that member of the event:
 *
 *     size_t count = clt_call_length(&event->call, &event->event_wait_list);
 *
 * Strings, structs and untyped memory count in bytes, and a property list with its end. An output
 * has none at entry and after a failure, but for errcode_ret; else as many as the driver says that
 * it wrote, or all of them if the program did not ask how many. The result is 0 for NULL, and for
 * pointers whose extent the call does not give, such as host_ptr: on replay those are only numbers.
 */
CLT_API size_t clt_call_length(const clt_call_event *call, const void *argument);

/*
 * Writes the call as one line without a newline, the same live and on replay:
 *
 *     clWaitForEvents(num_events=2, event_list=[0x5583e0, 0x5584a0]) = CL_SUCCESS
 *
 * Long arrays and strings end in "...", and control characters are escaped. The line is cut to
 * `size` with its NUL; CLT_CALL_TEXT_SIZE is always enough. Returns `text`.
 */
#define CLT_CALL_TEXT_SIZE 4096
CLT_API char *clt_call_format(const clt_call_event *call, char *text, size_t size);

CLT_END_DECLS

#endif
