/* What recording and replay both need of babeltrace2. */
#ifndef CLT_TRACE_BABELTRACE_H
#define CLT_TRACE_BABELTRACE_H

#include <babeltrace2/babeltrace.h>

/* Its CTF plug-in, to put. NULL with a message. */
const bt_plugin *clt_babeltrace_load_ctf(void);

/* The first cause of this thread's latest error, to free. This clears the error. */
char *clt_babeltrace_failure(void);

#endif
