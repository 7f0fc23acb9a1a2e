/* clLinkProgram, whose callback may use the new program before the call has returned it. */
#include <cltrack/registry.h>

#include "core/lock.h"
#include "wrappers/intercept/calls/callbacks.h"
#include "wrappers/intercept/calls/special_calls.h"

enum progress {
    NOT_RECORDED,
    RECORDING,
    RECORDED,
};

struct link {
    struct clt_call call;
    cl_context context;
    struct clt_callback callback;
    clt_cl_program_callback function;
    void *user_data;
    enum progress progress;
    cl_program program;
    clt_object_id pin;
};

/* Whichever of the callback and the return comes first records the program; the other waits. */
static void record_once(struct link *link, cl_program program)
{
    enum progress expected = NOT_RECORDED;
    if (clt_cas(link->progress, &expected, RECORDING)) {
        link->program = program;
        clt_track_create(link->call, CLT_PROGRAM, program, link->context, 0, 0);
        clt_store(link->pin, clt_track_pin(program));
        clt_store_release(link->progress, RECORDED);
    }
    for (unsigned tries = 0; clt_load_acquire(link->progress) != RECORDED;)
        clt_back_off(&tries);
}

static void CL_CALLBACK on_link(cl_program program, void *data)
{
    struct link *link = data;
    record_once(link, program);
    clt_run_program_callback(&link->callback, link->function, program, link->user_data, &link->pin);
}

/* The driver showed a program to the callback, then failed the link and took the program back. */
static void withdraw(struct link *link)
{
    if (clt_lookup(link->program, NULL) == CLT_STATE_HELD)
        clt_track_release_end(clt_track_release_begin(link->call, link->program, CLT_TYPE_PROGRAM),
                              true);
}

cl_program clt_forward_link_program(struct clt_call call, unsigned slot, cl_context context,
                                    cl_uint device_count, const cl_device_id *devices,
                                    const char *options, cl_uint input_count,
                                    const cl_program *inputs, clt_cl_program_callback callback,
                                    void *user_data, cl_int *error)
{
    cl_int spare = CL_SUCCESS;
    error = error ? error : &spare;
    struct link *link = callback ? clt_callback_memory(sizeof *link) : NULL;
    if (link) {
        *link =
            (struct link){clt_call_keep(call), context, clt_track_callback(call, NULL), callback,
                          user_data,           .pin = 0};
        clt_store_release(link->progress, NOT_RECORDED);
        callback = on_link;
        user_data = link;
    } else if (callback) {
        clt_ledger_note_gap(CLT_GAP_MEMORY);
    }

    /* A failed link may return a program too, for the sake of its log. */
    cl_program program = CLT_NEXT(slot, clLinkProgram)(
        context, device_count, devices, options, input_count, inputs, callback, user_data, error);
    if (!link) {
        /* An unseen callback may have released it already. */
        if (!callback)
            clt_track_create(call, CLT_PROGRAM, program, context, 0, 0);
        return program;
    }
    record_once(link, program);
    if (!program)
        withdraw(link);
    if (!program || *error != CL_SUCCESS)
        clt_track_unpin(clt_exchange(link->pin, 0));
    return program;
}
