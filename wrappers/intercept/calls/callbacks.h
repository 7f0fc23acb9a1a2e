/* Tells the registry when a callback of the program's runs, and keeps its object usable there. */
#ifndef CLT_INTERCEPT_CALLS_CALLBACKS_H
#define CLT_INTERCEPT_CALLS_CALLBACKS_H

#include <cltrack/types.h>

#include "registry/track.h"

struct clt_pending;

/*
 * Each replaces a callback and its data with a trampoline. They return NULL, and change nothing, if
 * there is no callback or no memory. clt_pend_TYPE pins the handle until the callback has run.
 * clt_watch_TYPE is for a destructor, which may not use its object.
 */
#define CLT_PEND(name, type)                                                                       \
    struct clt_pending *clt_##name##_##type(struct clt_call call, const void *handle,              \
                                            clt_cl_##type *function, void **user_data)
CLT_PEND(pend, event_callback);
CLT_PEND(pend, program_callback);
CLT_PEND(pend, svm_free_callback);
CLT_PEND(watch, mem_callback);
CLT_PEND(watch, context_callback);
CLT_PEND(watch, program_callback);

/* The driver has failed the call that was given the trampoline. Accepts NULL. */
void clt_pending_cancel(struct clt_pending *pending);

/* Calls a build's callback with its program pinned, and then gives up `*pin`, if that is not 0. */
void clt_run_program_callback(const struct clt_callback *callback, clt_cl_program_callback function,
                              cl_program program, void *user_data, clt_object_id *pin);

/*
 * Zeroed memory for a build's trampoline, or NULL. It is never freed: drivers differ in whether a
 * failed build calls back, and some call back once for each device.
 */
void *clt_callback_memory(size_t size);

#endif
