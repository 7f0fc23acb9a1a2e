/* Where the wrappers hand the entry and the exit of a call to observers. */
#ifndef CLT_OBSERVERS_CALLS_CALLS_H
#define CLT_OBSERVERS_CALLS_CALLS_H

#include <cltrack/calls.h>

#include "observers/events.h"

/* The head of the event of a call to `name`, at its entry. */
#define CLT_CALL_EVENT(name) {.function = #name, .reserved = CLT_FN_##name}

static inline unsigned clt_function_of(const clt_call_event *call)
{
    return call->reserved;
}

/* Runs the observers of `event`, which is the call's entry or its exit. */
void clt_call_emit(const struct clt_chain *event, uint64_t key, const clt_call_event *call);

/* These two are reached only while the function has some observer. */
static CLT_ALWAYS_INLINE void clt_call_enter(const clt_call_event *call, unsigned function)
{
    if (clt_likely(clt_load(clt_chains[CLT_EVENT_ENTRY + function].version)))
        clt_call_emit(&clt_chains[CLT_EVENT_ENTRY + function], CLT_KEY_PLAIN, call);
}

static CLT_ALWAYS_INLINE void clt_call_exit(clt_call_event *call, unsigned function, cl_int status)
{
    if (clt_unlikely(!clt_load(clt_chains[CLT_EVENT_EXIT + function].version)))
        return;
    call->status = status;
    call->is_exit = true;
    clt_call_emit(&clt_chains[CLT_EVENT_EXIT + function],
                  status == CL_SUCCESS ? CLT_KEY_PLAIN : CLT_KEY_FAILED, call);
}

#endif
