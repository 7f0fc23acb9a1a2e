/*
 * The explainers of a failed call, and what they share.
 *
 * Each writes a cause only if it finds a broken rule whose error the driver returned. It finds
 * arguments by the specification's names for them, so it serves extensions too.
 */
#ifndef CLT_INTERCEPT_FAILURES_CAUSES_H
#define CLT_INTERCEPT_FAILURES_CAUSES_H

#include "observers/calls/signature.h"
#include "registry/checks/finding.h"
#include "wrappers/intercept/driver_query.h"

struct clt_failed_call {
    const clt_call_event *arguments;
    unsigned slot;
    cl_int status;
};

typedef void clt_explainer(const struct clt_failed_call *failed, struct clt_cause *cause);

clt_explainer clt_explain_handles, clt_explain_events, clt_explain_allocation,
    clt_explain_sub_buffer, clt_explain_accesses, clt_explain_arguments, clt_explain_range,
    clt_explain_program;

/* Remembers a call that made no object, for a later one that is given none. */
void clt_remember_failed_creation(struct clt_call call, const struct clt_failed_call *failed);

/* Whether the call asked for the times of a command whose queue does not take them. */
bool clt_is_unprofiled(const struct clt_failed_call *failed);

/* NULL if the call has no parameter of this name. Its argument then reads as 0 or NULL. */
const struct clt_parameter *clt_parameter_named(const struct clt_failed_call *failed,
                                                const char *name);
uint64_t clt_number_named(const struct clt_failed_call *failed, const char *name);
const void *clt_pointer_named(const struct clt_failed_call *failed, const char *name);

/* `handle` if the program holds it, and only then may the driver be asked about it; else NULL. */
const void *clt_if_held(const void *handle, enum clt_handle_type type);

/* The kernel that the call launches or gives an argument, if that is held. */
const void *clt_kernel_of(const struct clt_failed_call *failed);

/* The device of the call's queue, if that is held. */
cl_device_id clt_device_of(const struct clt_failed_call *failed);

#define CLT_QUERY(failed, function, handle, name)                                                  \
    ((struct clt_query){(failed)->slot, CLT_FN_##function, handle, name})

#endif
