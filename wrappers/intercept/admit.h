/* What the generated wrappers share on their way into a call, and out of it. */
#ifndef CLT_INTERCEPT_ADMIT_H
#define CLT_INTERCEPT_ADMIT_H

#include "observers/calls/calls.h"
#include "registry/checks/handles.h"
#include "registry/commands/follow.h"
#include "wrappers/intercept/attach/start.h"
#include "wrappers/intercept/call_flags.h"
#include "wrappers/intercept/commands/new_objects.h"
#include "wrappers/intercept/commands/suggest.h"
#include "wrappers/intercept/fail.h"
#include "wrappers/intercept/failures/failed_call.h"

/* A function's flags, once the tracker has started. */
static inline unsigned clt_admit_flags(unsigned function)
{
    clt_fork_notice();
    if (clt_unlikely(clt_load_acquire(clt_call_flags[function]) & CLT_CALL_FLAG_START))
        clt_start_now();
    return clt_load_acquire(clt_call_flags[function]);
}

/* Of the reasons to take the general entry, an observer is the one that must be cheap. */
static CLT_ALWAYS_INLINE void clt_admit_enter(unsigned flags, const clt_call_event *call,
                                              unsigned function)
{
    if (clt_likely(flags & CLT_CALL_FLAG_OBSERVED))
        clt_call_enter(call, function);
}

static CLT_ALWAYS_INLINE void clt_admit_exit(unsigned flags, clt_call_event *call,
                                             unsigned function, cl_int status)
{
    if (clt_likely(flags & CLT_CALL_FLAG_OBSERVED))
        clt_call_exit(call, function, status);
}

/* As clt_call_failed, for a fast entry, whose event has only the arguments. */
static CLT_COLD __attribute__((unused)) void
clt_admit_fast_failure(unsigned function, clt_call_event *arguments, cl_int status)
{
    *arguments =
        (clt_call_event){.function = clt_function_name(function), .reserved = (uint16_t)function};
    clt_call_failed(CLT_CALL(function), 0, arguments, status);
}

/* What a function that returns a handle does when it fails. */
static inline void *clt_give_error(cl_int *errcode_ret, cl_int error)
{
    if (errcode_ret)
        *errcode_ret = error;
    return NULL;
}

#endif
