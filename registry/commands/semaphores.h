/* The edge from the signal of a binary semaphore to its wait, whichever is enqueued first. */
#ifndef CLT_REGISTRY_COMMANDS_SEMAPHORES_H
#define CLT_REGISTRY_COMMANDS_SEMAPHORES_H

#include "registry/commands/order.h"

/* Only a semaphore that is added orders anything. Others are shared with something unseen. */
void clt_semaphores_add(clt_object_id id);

/* Before `node` is submitted. */
void clt_semaphores_await(struct clt_node *node, const void *semaphore);
/* After it. */
void clt_semaphores_signal(struct clt_node *node, const void *semaphore);

#endif
