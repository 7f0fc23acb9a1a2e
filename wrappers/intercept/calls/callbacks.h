/* Keeps an object usable, in the registry's eyes, inside the callback that receives it. */
#ifndef CLT_INTERCEPT_CALLS_CALLBACKS_H
#define CLT_INTERCEPT_CALLS_CALLBACKS_H

#include <cltrack/types.h>

#include "registry/track.h"

struct clt_pending;

/*
 * Each pins its handle, and replaces the callback and its data with a trampoline. They return NULL,
 * and change nothing, if there is no callback, the object is not live or there is no memory.
 */
struct clt_pending *clt_pend_event_callback(cl_event event, clt_cl_event_callback *callback,
                                            void **user_data);
struct clt_pending *clt_pend_program_callback(cl_program program, clt_cl_program_callback *callback,
                                              void **user_data);
struct clt_pending *clt_pend_svm_free_callback(cl_command_queue queue,
                                               clt_cl_svm_free_callback *callback,
                                               void **user_data);

/* The driver has failed the call that was given the trampoline. Accepts NULL. */
void clt_pending_cancel(struct clt_pending *pending);

/* Calls a build's callback with its program pinned, and then gives up `*pin`, if that is not 0. */
void clt_run_program_callback(clt_cl_program_callback callback, cl_program program, void *user_data,
                              clt_object_id *pin);

/*
 * Zeroed memory for a build's trampoline, or NULL. It is never freed: drivers differ in whether a
 * failed build calls back, and some call back once for each device.
 */
void *clt_callback_memory(size_t size);

#endif
