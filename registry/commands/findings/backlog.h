/* backlog: commands that nobody has waited for pile up, or hold memory that was released. */
#ifndef CLT_REGISTRY_COMMANDS_FINDINGS_BACKLOG_H
#define CLT_REGISTRY_COMMANDS_FINDINGS_BACKLOG_H

#include "registry/commands/state/memory.h"

/* The memory's object has just died, at `site`. It counts as in use until its commands are done. */
void clt_backlog_hold(struct clt_memory *memory, clt_ref site);

/* After the host has waited for something. */
void clt_backlog_settle(void);

/* After `by` has become one of `pending` commands. */
void clt_backlog_count(uint64_t pending, const struct clt_enqueued *by);

#endif
