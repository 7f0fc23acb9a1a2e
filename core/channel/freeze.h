/*
 * Holds a process's other threads still while it waits for the scan at exit or its last report.
 *
 * Its destructors have run by then. Alone, it would be gone in microseconds; given longer, a
 * driver's thread that is still compiling a kernel crashes on what they have destroyed. Only a
 * signal stops a thread at once, so each is sent one whose handler waits. That is SIGURG, which any
 * program must expect to get for no reason.
 */
#ifndef CLT_CORE_CHANNEL_FREEZE_H
#define CLT_CORE_CHANNEL_FREEZE_H

#include <sys/types.h>
#include <ucontext.h>

/* Returns once they have stopped, but for those that block the signal or are slow to take it. */
void clt_freeze_other_threads(void);

/* The registers of a thread that the latest freeze stopped, or NULL. Call it before the thaw. */
const ucontext_t *clt_frozen_context(pid_t thread);

/* Lets them go on if the process is still there in a moment, since it may need a lock of theirs. */
void clt_thaw_other_threads(void);

#endif
