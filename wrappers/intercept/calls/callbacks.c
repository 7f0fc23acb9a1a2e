/* The trampolines of event, build and SVM free callbacks. */
#include "wrappers/intercept/calls/callbacks.h"

#include "core/alloc.h"
#include "wrappers/intercept/forward_tables.h"

struct clt_pending {
    clt_pointer callback;
    void *user_data;
    clt_object_id pin;
    bool fires_once;
};

struct kept_memory {
    struct kept_memory *next;
    uint64_t bytes[];
};

/* Linked, so that a heap checker in the program does not call it a leak. */
static struct kept_memory *kept;

void *clt_callback_memory(size_t size)
{
    struct kept_memory *memory = clt_alloc(sizeof *memory + size);
    if (!memory)
        return NULL;
    memory->next = clt_exchange(kept, memory);
    return memory->bytes;
}

static struct clt_pending *pend(const void *handle, clt_pointer callback, void **user_data,
                                bool fires_once)
{
    clt_object_id pin = callback ? clt_track_pin(handle) : 0;
    if (!pin)
        return NULL;
    struct clt_pending *pending =
        fires_once ? clt_alloc(sizeof *pending) : clt_callback_memory(sizeof *pending);
    if (!pending) {
        /* The pin stays for ever, which hides findings and makes none. */
        clt_ledger_note_gap(CLT_GAP_MEMORY);
        return NULL;
    }
    pending->callback = callback;
    pending->user_data = *user_data;
    pending->fires_once = fires_once;
    clt_store_release(pending->pin, pin);
    *user_data = pending;
    return pending;
}

void clt_pending_cancel(struct clt_pending *pending)
{
    if (!pending)
        return;
    bool fires_once = pending->fires_once;
    clt_track_unpin(clt_exchange(pending->pin, 0));
    if (fires_once)
        clt_free(pending);
}

static void CL_CALLBACK on_event(cl_event event, cl_int status, void *data)
{
    struct clt_pending *pending = data;
    clt_object_id outer = clt_track_callback_begin(clt_load_acquire(pending->pin));
    ((clt_cl_event_callback)pending->callback)(event, status, pending->user_data);
    clt_track_callback_end(outer);
    clt_pending_cancel(pending);
}

static void CL_CALLBACK on_svm_free(cl_command_queue queue, cl_uint count, void **pointers,
                                    void *data)
{
    struct clt_pending *pending = data;
    clt_object_id outer = clt_track_callback_begin(clt_load_acquire(pending->pin));
    ((clt_cl_svm_free_callback)pending->callback)(queue, count, pointers, pending->user_data);
    clt_track_callback_end(outer);
    clt_pending_cancel(pending);
}

void clt_run_program_callback(clt_cl_program_callback callback, cl_program program, void *user_data,
                              clt_object_id *pin)
{
    clt_object_id own_pin = clt_track_pin(program);
    clt_object_id outer = clt_track_callback_begin(own_pin);
    callback(program, user_data);
    clt_track_callback_end(outer);
    clt_track_unpin(own_pin);
    clt_track_unpin(clt_exchange(*pin, 0));
}

static void CL_CALLBACK on_build(cl_program program, void *data)
{
    struct clt_pending *pending = data;
    (void)clt_load_acquire(pending->pin); /* pairs with the store in pend */
    clt_run_program_callback((clt_cl_program_callback)pending->callback, program,
                             pending->user_data, &pending->pin);
}

struct clt_pending *clt_pend_event_callback(cl_event event, clt_cl_event_callback *callback,
                                            void **user_data)
{
    struct clt_pending *pending = pend(event, (clt_pointer)*callback, user_data, true);
    if (pending)
        *callback = on_event;
    return pending;
}

struct clt_pending *clt_pend_program_callback(cl_program program, clt_cl_program_callback *callback,
                                              void **user_data)
{
    struct clt_pending *pending = pend(program, (clt_pointer)*callback, user_data, false);
    if (pending)
        *callback = on_build;
    return pending;
}

struct clt_pending *clt_pend_svm_free_callback(cl_command_queue queue,
                                               clt_cl_svm_free_callback *callback, void **user_data)
{
    struct clt_pending *pending = pend(queue, (clt_pointer)*callback, user_data, true);
    if (pending)
        *callback = on_svm_free;
    return pending;
}
