/* The calls that enqueue a command or wait for some. */
#ifndef CLT_REGISTRY_COMMANDS_ENQUEUE_H
#define CLT_REGISTRY_COMMANDS_ENQUEUE_H

#include "observers/calls/signature.h"
#include "registry/commands/order.h"

/* A call, as far as placing it needs. */
struct clt_enqueue {
    const clt_call_event *call;
    clt_ref site;
    cl_event
        overwritten; /* what its `event` pointed to at the entry, if that was in its wait list */
};

/* Whether clt_enqueue_begin has anything to do, as it has not for a launch. */
static inline bool clt_enqueue_needs_begin(const struct clt_signature *signature)
{
    const uint8_t *offsets = signature->offsets;
    return signature->blocks || signature->writes.is_pointer ||
           offsets[CLT_MEANING_UNMAPS_POINTER] || offsets[CLT_MEANING_FREES] ||
           offsets[CLT_MEANING_SIGNALS] || offsets[CLT_MEANING_REPLAYS_OBJECT];
}

/* Before the driver. It returns the node for clt_enqueue_end, if the call must have one by then. */
struct clt_node *clt_enqueue_begin(const struct clt_enqueue *enqueue);
void clt_enqueue_end(const struct clt_enqueue *enqueue, struct clt_node *node, cl_int status);

/* Accepts any handle. */
void clt_enqueue_flush(const void *handle);

#endif
