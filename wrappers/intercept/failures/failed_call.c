/* Where every failed call arrives. */
#include "wrappers/intercept/failures/failed_call.h"

void clt_call_failed(struct clt_call call, unsigned slot, const clt_call_event *arguments,
                     cl_int status)
{
    (void)call;
    (void)slot;
    (void)arguments;
    (void)status;
}
