/* What the wrappers tell the check of commands. Nothing here is called without the option. */
#ifndef CLT_REGISTRY_COMMANDS_FOLLOW_H
#define CLT_REGISTRY_COMMANDS_FOLLOW_H

#include "observers/calls/signature.h"
#include "registry/store/call.h"

/* What lasts from the entry of a call to its exit. */
struct clt_followed {
    struct clt_node *node;     /* of a command that had to be placed before the driver saw it */
    struct clt_memory *memory; /* that the call may let go of */
    cl_event overwritten;      /* the element of the wait list that `event` points to */
    unsigned ledger;           /* its serial, which differs in a child forked meanwhile */
};

/* Before the driver. False if the call must be refused. clt_follow_exit comes after either. */
bool clt_follow_enter(struct clt_call call, const clt_call_event *arguments,
                      struct clt_followed *followed);
void clt_follow_exit(struct clt_call call, const clt_call_event *arguments, cl_int status,
                     struct clt_followed *followed);

/* Before a callback of the program's, which `function` set on `object` at `site`. */
void clt_follow_callback(unsigned function, clt_object_id object, clt_ref site, cl_int status);

#endif
