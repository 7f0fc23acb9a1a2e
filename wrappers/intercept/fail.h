/* Failure on demand: the `fail` and `fail-site` options. */
#ifndef CLT_INTERCEPT_FAIL_H
#define CLT_INTERCEPT_FAIL_H

#include "registry/track.h"

/* Sets CLT_CALL_FLAG_FAIL on the functions that the options may make fail. */
void clt_fail_start(void);

/* Counts a call, and says whether it is the one to fail. */
bool clt_fail_now(struct clt_call call);

#endif
