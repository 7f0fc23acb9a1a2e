/* The commands that free several objects or take no queue, and the setting of user events. */
#include <cltrack/registry.h>

#include "core/alloc.h"
#include "core/options/options.h"
#include "registry/checks/context_mismatch.h"
#include "registry/lifetime/command_buffer.h"
#include "wrappers/intercept/calls/callbacks.h"
#include "wrappers/intercept/calls/special_calls.h"
#include "wrappers/intercept/quarantine.h"

/* Returns how many frees it began, which is less than `count` if the next one was refused. */
static cl_uint begin_frees(struct clt_call call, void **pointers, cl_uint count,
                           struct clt_release_ticket *tickets)
{
    for (cl_uint i = 0; i < count; i++) {
        struct clt_release_ticket ticket =
            clt_track_enqueued_release_begin(call, pointers[i], CLT_TYPE_ALLOCATION);
        if (ticket.step == CLT_RELEASE_REFUSED)
            return i;
        if (ticket.step == CLT_RELEASE_UNTRACKED && clt_options.quarantine)
            clt_quarantine_forget(pointers[i]);
        /* Without memory for tickets, a free that fails cannot be rolled back. */
        if (tickets)
            tickets[i] = ticket;
        else
            clt_track_release_end(ticket, true);
    }
    return count;
}

cl_int clt_forward_enqueue_svm_free(struct clt_call call, unsigned slot, cl_command_queue queue,
                                    cl_uint count, void **pointers,
                                    clt_cl_svm_free_callback callback, void *user_data,
                                    cl_uint wait_count, const cl_event *wait_list, cl_event *event)
{
    /* With a callback the command frees nothing itself, and the pointers may be anything. */
    cl_uint to_free = pointers && !callback ? count : 0;
    if (!clt_check_freed_on(call, queue, pointers, to_free))
        return CL_INVALID_CONTEXT;
    struct clt_release_ticket *tickets = to_free ? clt_alloc(to_free * sizeof *tickets) : NULL;
    if (to_free && !tickets)
        clt_ledger_note_gap(CLT_GAP_MEMORY);
    cl_uint begun = begin_frees(call, pointers, to_free, tickets);

    struct clt_pending *pending = clt_pend_svm_free_callback(call, queue, &callback, &user_data);
    clt_pointer_clEnqueueSVMFree next = (clt_pointer_clEnqueueSVMFree)clt_next(slot, call.function);
    cl_int status = CL_INVALID_VALUE;
    if (begun == to_free)
        status = next(queue, count, pointers, callback, user_data, wait_count, wait_list, event);

    for (cl_uint i = 0; tickets && i < begun; i++)
        clt_track_release_end(tickets[i], status == CL_SUCCESS);
    clt_free(tickets);
    if (status != CL_SUCCESS)
        clt_pending_cancel(pending);
    else if (event)
        clt_track_event(call, *event, queue, 0);
    return status;
}

cl_int clt_forward_enqueue_command_buffer(struct clt_call call, unsigned slot, cl_uint queue_count,
                                          cl_command_queue *queues, cl_command_buffer_khr commands,
                                          cl_uint wait_count, const cl_event *wait_list,
                                          cl_event *event)
{
    cl_int status = clt_track_enqueue_commands(call, commands);
    if (status == CL_SUCCESS)
        status = CLT_NEXT(slot, clEnqueueCommandBufferKHR)(queue_count, queues, commands,
                                                           wait_count, wait_list, event);
    if (status != CL_SUCCESS || !event)
        return status;
    /* Without a list of queues, it runs on those that it was recorded for. */
    clt_object_info recorded = {.size = sizeof recorded};
    clt_lookup(commands, &recorded);
    clt_track_event(call, *event, queues && queue_count ? queues[0] : recorded.parent, 0);
    return status;
}

cl_int clt_forward_set_user_event(struct clt_call call, unsigned slot, cl_event event,
                                  cl_int execution_status)
{
    (void)call;
    clt_track_user_event_setting(event, execution_status < 0);
    cl_int status = CLT_NEXT(slot, clSetUserEventStatus)(event, execution_status);
    if (status == CL_SUCCESS)
        clt_track_user_event_set();
    return status;
}
