/* The registry's start in a process, and its new start in a forked child. */
#ifndef CLT_REGISTRY_PROCESS_H
#define CLT_REGISTRY_PROCESS_H

#include "registry/layout.h"

/* Never NULL: a private stand-in until the ledger is open. */
extern CLT_HIDDEN struct clt_summary *clt_summary;

/* As clt_track_start. False if there is no memory for a ledger, so that nothing is tracked. */
bool clt_process_start(void);

/* Whether this process has a ledger. It starts nothing. */
bool clt_process_is_tracking(void);

#endif
