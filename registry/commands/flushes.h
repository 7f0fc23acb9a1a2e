/* missing-flush: a poll, or another queue, waits for a command that was never flushed. */
#ifndef CLT_REGISTRY_COMMANDS_FLUSHES_H
#define CLT_REGISTRY_COMMANDS_FLUSHES_H

#include "registry/commands/order.h"

/* `node` has `earlier` in its wait list. */
void clt_flushes_depend(const struct clt_node *node, const struct clt_node *earlier);

/* The host is about to wait for `node`, so what that needs of other queues must be flushed. */
void clt_flushes_await(const struct clt_node *node);

/* The call at `site` has asked whether `node` has ended. */
void clt_flushes_poll(const struct clt_node *node, clt_ref site);

#endif
