/* The OpenCL call under way, as the registry knows it: a function, and a way to its stack. */
#ifndef CLT_REGISTRY_STORE_CALL_H
#define CLT_REGISTRY_STORE_CALL_H

#include "core/stack/stack.h"
#include "registry/store/thread_state.h"

/* It is passed by value, in two registers. */
struct clt_call {
    const void *frame; /* of a function of ours that is running on this thread, or NULL */
    clt_ref site;      /* used when there is no frame */
    uint32_t function; /* clt_function */
};

/* Lets the address of a local escape, so that no tail call can end the frame while it is in use. */
static CLT_ALWAYS_INLINE const void *clt_frame_kept(const void *frame, const char *local)
{
    __asm__("" : "+r"(frame) : "r"(local));
    if (!frame)
        __builtin_unreachable();
    return frame;
}

#define CLT_CALL(function)                                                                         \
    ((struct clt_call){clt_frame_kept(CLT_THIS_FRAME(), &(char){0}), 0, (function)})

/* The site of `call`, for a thread that has its state. */
static CLT_ALWAYS_INLINE clt_ref clt_call_capture(struct clt_call call)
{
    return clt_likely(call.frame)
               ? clt_stack_capture_inline(clt_thread_current, call.frame, call.function)
               : call.site;
}

/* The same for any thread. */
static inline clt_ref clt_call_site(struct clt_call call)
{
    if (!clt_thread_state_self())
        return 0;
    return call.frame ? clt_stack_capture(clt_thread_current, call.frame, call.function)
                      : call.site;
}

/* A call that may outlive its frame, or go to another thread. */
static inline struct clt_call clt_call_keep(struct clt_call call)
{
    return (struct clt_call){NULL, clt_call_site(call), call.function};
}

#endif
