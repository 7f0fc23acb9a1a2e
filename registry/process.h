/* The registry's life in a process: start, fork and exit. */
#ifndef CLT_REGISTRY_PROCESS_H
#define CLT_REGISTRY_PROCESS_H

#include <stdbool.h>

/* As clt_track_start. False if there is no memory for a ledger, so that nothing is tracked. */
bool clt_process_start(void);

/* Whether this process has a ledger. It starts nothing. */
bool clt_process_is_tracking(void);

/* Whether it was started by clt_track_start_offline. */
bool clt_process_is_offline(void);

#endif
