/* What the host learns: from a wait, a query, or the start of a callback. */
#ifndef CLT_REGISTRY_COMMANDS_WAITS_H
#define CLT_REGISTRY_COMMANDS_WAITS_H

#include "registry/commands/order.h"

/* The call at `site` has shown that all of `clock` has ended, but for `running`. */
void clt_waits_learn(const struct clt_clock *clock, struct clt_stamp running, clt_ref site);

/* After a call that `polls` has succeeded. */
void clt_waits_poll(const clt_call_event *call, clt_ref site);

/* Before a memory object is given a destructor callback, which may outlast its shadow. */
void clt_waits_expect_destructor(clt_object_id id);

/* A callback that `function` set on `object`, at `site`, is about to be told `status`. */
void clt_waits_call_back(unsigned function, clt_object_id object, clt_ref site, cl_int status);

#endif
