/* What recording and replay both need of babeltrace2. */
#ifndef CLT_TRACE_BABELTRACE_H
#define CLT_TRACE_BABELTRACE_H

#include <babeltrace2/babeltrace.h>
#include <stdbool.h>

/* Its CTF plug-in, to put. NULL with a message. */
const bt_plugin *clt_babeltrace_load_ctf(void);

/* CTF 2 came with version 1 of the protocol between components, which a graph needs for it. */
static inline bool clt_babeltrace_knows_ctf_2(void)
{
    return bt_get_maximal_mip_version() >= 1;
}

/* Whether this thread has an error. */
bool clt_babeltrace_has_failed(void);

/* The first cause of this thread's latest error, to free. This clears the error. */
char *clt_babeltrace_failure(void);

#endif
