/* failed-call: the driver has returned an error. */
#ifndef CLT_INTERCEPT_FAILURES_FAILED_CALL_H
#define CLT_INTERCEPT_FAILURES_FAILED_CALL_H

#include "observers/calls/signature.h"
#include "registry/track.h"

/* The wrappers call it last, and not for a call that was made to fail. */
void clt_call_failed(struct clt_call call, unsigned slot, const clt_call_event *arguments,
                     cl_int status);

#endif
