/* The trampolines of event, build, SVM free and destructor callbacks. */
#include "wrappers/intercept/calls/callbacks.h"

#include "core/alloc.h"
#include "wrappers/intercept/forward_tables.h"

struct clt_pending {
    clt_pointer function;
    void *user_data;
    struct clt_callback callback;
    clt_object_id pin;
    bool fires_once;
};

/*
 * The rest of the block is the program's callback. It also ends if that throws or its thread exits,
 * since the thread's state goes on to another.
 */
#define IN_CALLBACK(callback, pin, status)                                                         \
    struct clt_callback_scope outer __attribute__((cleanup(clt_track_callback_end), unused)) =     \
        clt_track_callback_begin(callback, pin, status)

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

enum life {
    PINS_ONCE,
    PINS_MANY_TIMES,
    DESTRUCTOR, /* it fires once, and a pin would keep the record alive until then */
};

static struct clt_pending *pend(struct clt_call call, const void *handle, clt_pointer function,
                                void **user_data, enum life life)
{
    if (!function)
        return NULL;
    clt_object_id pin = life == DESTRUCTOR ? 0 : clt_track_pin(handle);
    bool fires_once = life != PINS_MANY_TIMES;
    struct clt_pending *pending =
        fires_once ? clt_alloc(sizeof *pending) : clt_callback_memory(sizeof *pending);
    if (!pending) {
        /* The pin stays for ever, which hides findings and makes none. */
        clt_ledger_note_gap(CLT_GAP_MEMORY);
        return NULL;
    }
    pending->function = function;
    pending->user_data = *user_data;
    pending->callback = clt_track_callback(call, handle);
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

static void finish(struct clt_pending **pending)
{
    clt_pending_cancel(*pending);
}

/* Declares `pending`, for a callback that fires once. The load pairs with the store in pend. */
#define IN_ONLY_CALLBACK(data, status)                                                             \
    struct clt_pending *pending __attribute__((cleanup(finish), unused)) = (data);                 \
    IN_CALLBACK(&pending->callback, clt_load_acquire(pending->pin), status)

static void CL_CALLBACK on_event(cl_event event, cl_int status, void *data)
{
    IN_ONLY_CALLBACK(data, status);
    ((clt_cl_event_callback)pending->function)(event, status, pending->user_data);
}

static void CL_CALLBACK on_svm_free(cl_command_queue queue, cl_uint count, void **pointers,
                                    void *data)
{
    IN_ONLY_CALLBACK(data, CL_COMPLETE);
    ((clt_cl_svm_free_callback)pending->function)(queue, count, pointers, pending->user_data);
}

static void CL_CALLBACK on_memory_end(cl_mem memory, void *data)
{
    IN_ONLY_CALLBACK(data, CL_COMPLETE);
    ((clt_cl_mem_callback)pending->function)(memory, pending->user_data);
}

static void CL_CALLBACK on_context_end(cl_context context, void *data)
{
    IN_ONLY_CALLBACK(data, CL_COMPLETE);
    ((clt_cl_context_callback)pending->function)(context, pending->user_data);
}

static void CL_CALLBACK on_program_end(cl_program program, void *data)
{
    IN_ONLY_CALLBACK(data, CL_COMPLETE);
    ((clt_cl_program_callback)pending->function)(program, pending->user_data);
}

void clt_run_program_callback(const struct clt_callback *callback, clt_cl_program_callback function,
                              cl_program program, void *user_data, clt_object_id *pin)
{
    clt_object_id own_pin = clt_track_pin(program);
    {
        IN_CALLBACK(callback, own_pin, CL_COMPLETE);
        function(program, user_data);
    }
    clt_track_unpin(own_pin);
    clt_track_unpin(clt_exchange(*pin, 0));
}

static void CL_CALLBACK on_build(cl_program program, void *data)
{
    struct clt_pending *pending = data;
    (void)clt_load_acquire(pending->pin); /* pairs with the store in pend */
    clt_run_program_callback(&pending->callback, (clt_cl_program_callback)pending->function,
                             program, pending->user_data, &pending->pin);
}

#define DEFINE_PEND(name, type, trampoline, life)                                                  \
    CLT_PEND(name, type)                                                                           \
    {                                                                                              \
        struct clt_pending *pending =                                                              \
            pend(call, handle, (clt_pointer) * function, user_data, life);                         \
        if (pending)                                                                               \
            *function = trampoline;                                                                \
        return pending;                                                                            \
    }

DEFINE_PEND(pend, event_callback, on_event, PINS_ONCE)
DEFINE_PEND(pend, program_callback, on_build, PINS_MANY_TIMES)
DEFINE_PEND(pend, svm_free_callback, on_svm_free, PINS_ONCE)
DEFINE_PEND(watch, mem_callback, on_memory_end, DESTRUCTOR)
DEFINE_PEND(watch, context_callback, on_context_end, DESTRUCTOR)
DEFINE_PEND(watch, program_callback, on_program_end, DESTRUCTOR)
