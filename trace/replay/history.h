/* `replay --object`: prints all that happened to an object. */
#ifndef CLT_TRACE_REPLAY_HISTORY_H
#define CLT_TRACE_REPLAY_HISTORY_H

#include "trace/replay/folder.h"

/*
 * Adds the observers that print it. `object` is a handle, written 0x..., or a name. A name is given
 * after its object's creation, so this first reads `traces` to find it.
 */
void clt_object_history_start(const char *object, const struct clt_trace_list *traces);

/* False, with a message, if there was no such object. */
bool clt_object_history_finish(void);

#endif
