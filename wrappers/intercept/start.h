/* Starting the tracker at the first call, and the flags that send a call to its general entry. */
#ifndef CLT_INTERCEPT_START_H
#define CLT_INTERCEPT_START_H

#include "model/findings.h"
#include "observers/call_flags.h"

enum clt_call_flag {
    /* A loader has attached, and no call has come through since. */
    CLT_CALL_FLAG_START = CLT_CALL_FLAG_OBSERVED << 1,
    CLT_CALL_FLAG_FAIL = CLT_CALL_FLAG_OBSERVED << 2,
    CLT_CALL_FLAG_QUARANTINE = CLT_CALL_FLAG_OBSERVED << 3,
};

/*
 * Has the next call start the tracker. That cannot be done while a loader initializes its layers:
 * a plug-in that called OpenCL would re-enter the loader.
 */
void clt_start_at_next_call(void);

/* Starts the tracker, and sets the flags that its options ask for. Repeatable. */
void clt_start_now(void);

/* Notes a gap in the ledger, now or as soon as there is one. */
void clt_start_note_gap(enum clt_gap gap);

#endif
